"""Adding, moving, resizing and removing lights."""

from collections.abc import Callable
from math import dist

from msgspec.structs import replace
from PySide6.QtCore import Qt

from zidara_vtt.model.actions.fog import CANDLELIGHT, AddLight, EditLight, RemoveLight
from zidara_vtt.model.fog_sight import fog_over
from zidara_vtt.model.scene import Light
from zidara_vtt.render.fog_marks import Lamp
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.fog.modes import Mode

_RIM_PX = 7
_USUAL_RANGE, _LONGEST = 5.0, 1_000.0


class LightMode(Mode):
    title, icon, key = "Lights", "lamp", "5"
    switched = False

    def __init__(self, bench: Bench, hiding: Callable[[], bool]) -> None:
        super().__init__(bench, hiding)
        self._chosen = 0
        self._start: Pointer | None = None
        # As the drag has it so far. A new one has no id.
        self._held: Light | None = None
        self._moving = False

    @property
    def hint(self) -> str:
        if self._held:
            return f"{self._held.range:g} cells. Esc cancels."
        if self.chosen:
            return "Drag the light to move it, or its rim to change its range. Del removes it."
        fog = fog_over(self.bench.session.table.shown, self.bench.view.scene)
        dark = "" if fog and fog.sight and fog.dark else " Lights matter once Darkness is on."
        return f"Click to add a light, or drag out its range.{dark}"

    @property
    def chosen(self) -> Light | None:
        return next((light for light in self._lights() if light.id == self._chosen), None)

    def marks(self, style: Style) -> list[Mark]:
        held = self._held or self.chosen
        lights = [light for light in self._lights() if not held or light.id != held.id]
        return [
            Lamp(style, light.id, light.at, light.range, light.colour, light.intensity > 0, light is held)
            for light in (*lights, *filter(None, [held]))
        ]

    def press(self, pointer: Pointer) -> None:
        lamp = next(iter(self.bench.marks_at(pointer.at, Lamp)), None)
        self._start, self._moving = pointer, lamp is not None
        if lamp:
            self._chosen = lamp.id
        elif not self._is_on_rim(pointer):
            self._chosen = 0
        at = round(pointer.at[0], 2), round(pointer.at[1], 2)
        self._held = self.chosen or Light(id=0, at=at, colour=CANDLELIGHT, range=_USUAL_RANGE)

    def move(self, pointer: Pointer) -> None:
        if not (self._held and self._start and pointer.is_far_from(self._start)):
            return
        if self._moving:
            self._held = replace(self._held, at=self.bench.corner(pointer.at, snap=False))
        else:
            reach = dist(self._held.at, pointer.at)
            reach = round(reach, 1) if pointer.ctrl else round(reach * 2) / 2
            self._held = replace(self._held, range=min(max(reach, 0.5), _LONGEST))

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        held, old, submit = self._held, self.chosen, self.bench.session.submit
        self._held = self._start = None
        if held and old is None:
            if submit(AddLight(at=held.at, range=held.range)):
                self._chosen = self._lights()[-1].id
        elif held and held != old:
            submit(
                EditLight(light=held.id, at=held.at)
                if self._moving
                else EditLight(light=held.id, range=held.range)
            )

    def double_click(self, pointer: Pointer) -> None:
        """The first click has chosen or added it."""

    def wants_key(self, key: int) -> bool:
        return self.chosen is not None and key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)

    def take_key(self, key: int) -> None:
        self.remove()

    def remove(self) -> None:
        self._held = None
        self.bench.session.submit(RemoveLight(light=self._chosen))

    def toggle(self) -> None:
        if light := self.chosen:
            self.bench.session.submit(EditLight(light=light.id, lit=light.intensity <= 0))

    def cancel(self) -> bool:
        busy = bool(self._held or self.chosen)
        self._chosen = self._chosen if self._held else 0
        self._held = self._start = None
        return busy

    def _lights(self) -> list[Light]:
        return self.bench.session.table.shown.all(Light, self.bench.view.scene)

    def _is_on_rim(self, pointer: Pointer) -> bool:
        if (light := self.chosen) is None:
            return False
        canvas = self.bench.canvas
        cell = dist(*(canvas.to_viewport((x, 0)).toTuple() for x in (0, 1)))
        return abs(dist(light.at, pointer.at) - light.range) * cell <= _RIM_PX
