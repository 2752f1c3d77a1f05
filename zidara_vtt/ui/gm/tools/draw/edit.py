"""The mode that selects, moves and reshapes what has been drawn or imported."""

from math import dist

import shapely
from PySide6.QtCore import Qt

from zidara_vtt.geometry.grid import Point, rectangle
from zidara_vtt.model.actions.drawing_edits import EditDrawn, HideDrawn, MoveDrawn, RemoveDrawn
from zidara_vtt.model.drawing import Label, Shape
from zidara_vtt.model.drawn import Drawn, called, covered, is_secret, shifted, thing_at
from zidara_vtt.render.drawing.previews import GripMark, Outline
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.render.pointers import Lasso
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.draw.grips import Grip, grips_of, turned_by
from zidara_vtt.ui.gm.tools.draw.mode import Button, Mode
from zidara_vtt.ui.widgets.arrow_keys import ARROWS

_Key = Qt.Key
_CYCLE: dict[int, int] = {_Key.Key_BracketLeft: -1, _Key.Key_BracketRight: 1}
_SLACK_PX, _TURN_GRIP_PX = 8, 22


def _is_floor(thing: Drawn) -> bool:
    return isinstance(thing, Shape) and thing.surface == "floor"


class EditMode(Mode):
    title, icon, key = "Edit", "mouse-pointer-2", "E"
    how = (
        "Click what is drawn to move or reshape it. Shift adds to the selection, and Shift-drag takes a box."
    )

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._chosen: set[int] = set()
        self._grip: Grip | None = None
        self._held: Drawn | None = None
        self.settings = [
            Button("Duplicate", "Ctrl+D", "copy", self._duplicate, self._has_any),
            Button("Turn", "T", "rotate-cw", self._turn, lambda: len(self.selected) == 1),
            Button("Hide or reveal", "H", "eye-off", self._hide, self._has_any),
            Button("Delete", "Del", "trash-2", self._delete, self._has_any),
        ]

    @property
    def selected(self) -> list[Drawn]:
        return [thing for thing in self.things if thing.id in self._chosen] if self._chosen else []

    @property
    def hint(self) -> str:
        if self.trail or not (selected := self.selected):
            return super().hint
        if len(selected) > 1:
            return f"Drag these {len(selected)} things, or use the arrow keys. Esc clears the selection."
        retype = " Double-click to retype it." * isinstance(selected[0], Label)
        return f"Drag the {called(selected[0])} or its handles. Ctrl skips snapping.{retype}"

    @property
    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.ArrowCursor

    def _cells(self, pixels: float) -> float:
        return pixels / self.bench.canvas.transform().m11()

    def _under(self, pointer: Pointer) -> Drawn | None:
        return thing_at(self.things, pointer.at, self._cells(_SLACK_PX))

    def _grips(self) -> list[Grip]:
        selected = self.selected
        return grips_of(selected[0], self._cells(_TURN_GRIP_PX)) if len(selected) == 1 else []

    def _carried(self) -> list[Drawn]:
        """A room takes its doors and furniture along."""
        selected = self.selected
        rooms = shapely.union_all([covered(thing) for thing in selected if _is_floor(thing)]).buffer(0.25)
        shapely.prepare(rooms)
        inside = (t for t in self.things if not _is_floor(t) and rooms.covers(covered(t)))
        return list(dict.fromkeys([*selected, *inside]))

    def press(self, pointer: Pointer) -> None:
        super().press(pointer)
        near = [grip for grip in self._grips() if dist(grip.at, pointer.at) <= self._cells(_SLACK_PX)]
        self._grip = min(near, key=lambda grip: dist(grip.at, pointer.at), default=None)
        self._held = None if self._grip or pointer.shift else self._under(pointer)
        if not self._grip and not pointer.shift and not (self._held and self._held.id in self._chosen):
            self._chosen = {self._held.id} if self._held else set()

    def double_click(self, pointer: Pointer) -> None:
        label = self._under(pointer)
        if not isinstance(label, Label):
            self.press(pointer)
            return

        def retype(text: str) -> None:
            if text != label.text:
                self.bench.session.submit(EditDrawn(thing=label.id, text=text))

        self.bench.ask_name("Label", label.text, label.at, retype)

    def _shift(self) -> Point:
        start, end = self.trail[0], self.trail[-1]
        dx, dy = end.at[0] - start.at[0], end.at[1] - start.at[1]
        lattice = self.bench.view.map.lattice
        if end.ctrl or lattice.kind == "none":
            return round(dx, 3), round(dy, 3)
        if lattice.kind == "hex":
            a, b = (lattice.centre(lattice.cell_under(pointer.at)) for pointer in (start, end))
            return b[0] - a[0], b[1] - a[1]
        parts = 1 if any(map(_is_floor, self.selected)) and not end.shift else 2
        return round(dx * parts) / parts, round(dy * parts) / parts

    def _reshaping(self, grip: Grip, thing: Drawn) -> EditDrawn:
        pointer = self.trail[-1]
        middle = isinstance(thing, Shape) and thing.form == "corridor" and thing.width != 2
        to = self.snapped(pointer, middle=middle, halves=not isinstance(thing, Shape))
        return grip.edit(to if grip.snaps else pointer.at, pointer.ctrl)

    def marks(self, style: Style) -> list[Mark]:
        shown = self.selected
        if self.dragged and self._grip and shown:
            return [Outline(style, covered(self._reshaping(self._grip, shown[0]).applied_to(shown[0])))]
        if self.dragged and self._held:
            by = self._shift()
            return [Outline(style, covered(shifted(thing, by))) for thing in self._carried()]
        marks: list[Mark] = [
            Outline(style, covered(thing), isinstance(thing, Shape) and thing.cut) for thing in shown
        ]
        if self.dragged:
            return [*marks, Lasso(style, rectangle(self.trail[0].at, self.trail[-1].at))]
        if self.pointer and (under := self._under(self.pointer)) and under not in shown:
            marks.append(Outline(style, covered(under), faint=True))
        return [*marks, *(GripMark(style, g.at, n, g.is_round, g.says) for n, g in enumerate(self._grips()))]

    def finish(self) -> None:
        start, end, selected = self.trail[0], self.trail[-1], self.selected
        if self._grip:
            if self.dragged and selected:
                edit = self._reshaping(self._grip, selected[0])
                if edit.applied_to(selected[0]) != selected[0]:
                    self.bench.session.submit(edit)
        elif not self.dragged:
            under = {thing.id for thing in [self._under(end)] if thing}
            self._chosen = self._chosen ^ under if start.shift else under
        elif self._held:
            self._move(self._shift())
        else:
            band = shapely.MultiPoint([start.at, end.at]).envelope
            self._chosen |= {thing.id for thing in self.things if band.covers(covered(thing))}

    def _move(self, by: Point, *, copy: bool = False) -> None:
        things = tuple(thing.id for thing in self._carried())
        if any(by) and things:
            self.bench.session.submit(MoveDrawn(things=things, by=by, copy=copy))

    def _has_any(self) -> bool:
        return bool(self.selected)

    def _duplicate(self) -> None:
        before = {thing.id for thing in self.things}
        # Beside the first, as floor that overlapped it would only merge with it.
        left, _, right, _ = shapely.total_bounds([covered(thing) for thing in self.selected])
        self._move((round(right - left) + 1, 0) if any(map(_is_floor, self.selected)) else (1, 1), copy=True)
        self._chosen = {thing.id for thing in self.things} - before or self._chosen

    def _turn(self) -> None:
        self.bench.session.submit(turned_by(self.selected[0], 90))

    def _hide(self) -> None:
        selected = self.selected
        hidden = not any(map(is_secret, selected))
        self.bench.session.submit(HideDrawn(things=tuple(thing.id for thing in selected), hidden=hidden))

    def _delete(self) -> None:
        self.bench.session.submit(RemoveDrawn(things=tuple(thing.id for thing in self.selected)))

    def wants_key(self, key: int) -> bool:
        return key in _CYCLE or ((key in ARROWS or key == _Key.Key_Backspace) and self._has_any())

    def take_key(self, key: int) -> None:
        if key in ARROWS:
            self._move(ARROWS[key])
        elif key == _Key.Key_Backspace:
            self._delete()
        elif ids := [thing.id for thing in self.things]:
            here = next((index for index, each in enumerate(ids) if each in self._chosen), None)
            self._chosen = {ids[0 if here is None else (here + _CYCLE[key]) % len(ids)]}

    def cancel(self) -> bool:
        if super().cancel():
            return True
        had_any, self._chosen = self._has_any(), set()
        return had_any
