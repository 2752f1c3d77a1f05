"""The modes that put in doors, stairs and pillars."""

from typing import Any

import shapely

from zidara_vtt.geometry.floor import box_between, length
from zidara_vtt.geometry.floor_doors import fitted
from zidara_vtt.geometry.grid import Segment
from zidara_vtt.model.actions.drawing import AddFixture, FitDoor
from zidara_vtt.model.actions.walls import AddDoor
from zidara_vtt.model.drawing import FixtureKind
from zidara_vtt.model.floor import unbroken_walls
from zidara_vtt.render.drawing.previews import Ghost, Outline
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.draw.mode import SNAPPING, Choice, Mode, Switch
from zidara_vtt.views.drawing import PropView

_DOORS: dict[str, dict[str, Any]] = {
    "Door": {},
    "Double door": {"look": "double"},
    "Locked door": {"look": "locked"},
    "Portcullis": {"look": "portcullis"},
    "Archway": {"look": "archway"},
    "Window": {"kind": "window"},
}


class DoorMode(Mode):
    title, icon, key = "Door or window", "door-open", "7"
    how = "Click by a wall or in a corridor to fit one. Drag from end to end to trace one."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._kind = Choice("Kind", _DOORS)
        self._secret = Switch("Secret", "H", "The players see a wall until it is opened")
        self.settings = [self._kind, self._secret]

    def _fit(self, pointer: Pointer) -> FitDoor:
        width = 2 if self._kind.value.get("look") == "double" else 1
        snap = not pointer.ctrl and self.bench.view.map.lattice.kind == "square"
        at = self.on_sheet(pointer.at)
        return FitDoor(at=at, width=width, snap=snap, secret=self._secret.on, **self._kind.value)

    def _traced_ends(self) -> Segment | None:
        if not self.dragged:
            return None
        ends = (*self.snapped(self.trail[0]), *self.snapped(self.trail[-1]))
        # A click that slipped across the middle of a cell is still a click.
        slipped = length((*self.trail[0].at, *self.trail[-1].at)) < 0.3
        return ends if length(ends) and not slipped else None

    def marks(self, style: Style) -> list[Mark]:
        if self.pointer is None:
            return []
        fit, walls = (
            self._fit(self.pointer),
            unbroken_walls(self.bench.session.table.shown, self.bench.view.scene),
        )
        ends = self._traced_ends() or fitted(walls, fit.at, fit.width, snap=fit.snap)
        if ends is None:
            return []
        return [Outline(style, shapely.LineString([ends[:2], ends[2:]]).buffer(0.1, cap_style="flat"))]

    def finish(self) -> None:
        session, ends, secret = self.bench.session, self._traced_ends(), self._secret.on
        door = AddDoor(ends=ends, secret=secret, **self._kind.value) if ends else self._fit(self.trail[-1])
        if session.submit(door) and secret and not self.bench.view.fog:
            session.noticed.emit(
                "The players see a wall there, but also what is behind it. Fog (F) hides that."
            )


class StairsMode(Mode):
    title, icon, key = "Stairs", "stairs", "8"
    how = f"Drag from the top of the stairs to their foot. {SNAPPING}"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._kind = Choice[FixtureKind]("Kind", self.kinds())
        self.settings = [self._kind]

    def kinds(self) -> dict[str, FixtureKind]:
        return {"Straight": "stairs", "Spiral": "spiral_stairs"}

    def clicked(self, pointer: Pointer) -> AddFixture:
        return AddFixture(kind=self._kind.value, at=self.snapped(pointer, middle=True))

    def _action(self, pointer: Pointer) -> AddFixture:
        start, end = self.snapped(self.trail[0] if self.dragged else pointer), self.snapped(pointer)
        at, (width, height) = box_between(start, end)
        if not width and not height:
            return self.clicked(pointer)
        if not width or not height:
            # A drag straight down a corridor fills the cells that it ran through.
            middle = self.snapped(pointer, middle=True)
            at, width, height = (
                (at[0] if width else middle[0], at[1] if height else middle[1]),
                width or 1,
                height or 1,
            )
        dx, dy = end[0] - start[0], end[1] - start[1]
        if abs(dx) > abs(dy):
            return AddFixture(kind=self._kind.value, at=at, size=(height, width), turn=270 if dx > 0 else 90)
        return AddFixture(kind=self._kind.value, at=at, size=(width, height), turn=0 if dy > 0 else 180)

    def marks(self, style: Style) -> list[Mark]:
        if self.pointer is None:
            return []
        new = self._action(self.pointer)
        return [
            Ghost(style, PropView(new.kind, new.at, new.size, new.turn), self.bench.view.map.drawing.style)
        ]

    def finish(self) -> None:
        self.bench.session.submit(self._action(self.trail[-1]))


class PillarMode(StairsMode):
    title, icon, key = "Pillar", "circle-dot", "9"
    how = "Click to put up a pillar, or drag out a larger one. It blocks movement and sight."

    def kinds(self) -> dict[str, FixtureKind]:
        return {"Round": "pillar", "Square": "square_pillar"}

    def clicked(self, pointer: Pointer) -> AddFixture:
        return AddFixture(kind=self._kind.value, at=self.snapped(pointer, halves=True), size=(0.6, 0.6))
