"""Dragging boxes, the crew's markers and pins."""

from msgspec.structs import replace

from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.actions.boxes import MoveBox
from zidara_vtt.model.actions.notes import EditNote
from zidara_vtt.model.boxes import BOX_SIDES
from zidara_vtt.model.naming import listing
from zidara_vtt.render.boxes import BoxHalo, CrewMark
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.tool import Drag
from zidara_vtt.views.canvas import BoxView, PinView


def changed_box(box: BoxView, by: Point, *, resize: bool) -> BoxView:
    if resize:
        width, height = (min(max(box.size[n] + by[n], BOX_SIDES[0]), BOX_SIDES[1]) for n in (0, 1))
        return replace(box, size=(width, height))
    return replace(box, at=(max(box.at[0] + by[0], 0), max(box.at[1] + by[1], 0)))


class BoxDrag(Drag):
    hint = "Its lines follow. Ctrl skips snapping. Esc cancels."

    def __init__(self, bench: Bench, start: Pointer, box: BoxView, *, resize: bool) -> None:
        super().__init__(bench, start)
        self._was = self._box = box
        self._resize = resize

    def move(self, pointer: Pointer) -> None:
        dx, dy = (round(pointer.at[n] - self.start.at[n], 2 if pointer.ctrl else 0) for n in (0, 1))
        box, view = changed_box(self._was, (dx, dy), resize=self._resize), self.bench.view
        if box != self._box:
            self._box, others = box, (other for other in view.boxes if other.id != box.id)
            self.bench.canvas.show_preview(replace(view, boxes=(*others, box)))

    def marks(self, style: Style) -> list[Mark]:
        return [BoxHalo(style, self._box)]

    def finish(self) -> None:
        if self._box != self._was:
            self.bench.session.submit(MoveBox(box=self._box.id, to=self._box.at, size=self._box.size))

    def clear(self) -> None:
        self.bench.canvas.show_preview(None)


class CrewDrag(Drag):
    def __init__(self, bench: Bench, start: Pointer, mark: CrewMark) -> None:
        super().__init__(bench, start)
        self._mark = mark
        self._everyone = next(box.markers for box in bench.view.boxes if box.id == mark.box)
        self._going, self._at = mark.members, start.at
        self._to: BoxView | None = None

    def move(self, pointer: Pointer) -> None:
        self._going, self._at = self._everyone if pointer.shift else self._mark.members, pointer.at
        under = self.bench.box_at(pointer.at)
        self._to = under if under and under.id != self._mark.box else None
        names = listing([member.name for member in self._going])
        self.hint = (
            f"Release on a {self.bench.wording.box} to take {names} there. Shift takes everyone. Esc cancels."
        )

    def marks(self, style: Style) -> list[Mark]:
        (x, y), width, portraits = self._at, self._mark.width, self.bench.canvas.portraits
        left = x - (len(self._going) - 1) * width * 0.35
        lifted = (
            CrewMark(style, 0, (member,), (left + n * width * 0.7, y), width, portraits.get(member.portrait))
            for n, member in enumerate(self._going)
        )
        return [*([BoxHalo(style, self._to)] if self._to else []), *lifted]

    def finish(self) -> None:
        if self._to:
            self.bench.desk.travel(tuple(member.figure for member in self._going), self._to.id)


class PinDrag(Drag):
    hint = "Release to pin the note here. Esc cancels."

    def __init__(self, bench: Bench, start: Pointer, pin: PinView) -> None:
        super().__init__(bench, start)
        self._was = self._pin = pin

    def move(self, pointer: Pointer) -> None:
        (x, y), view = (self._was.at[n] + pointer.at[n] - self.start.at[n] for n in (0, 1)), self.bench.view
        self._pin = replace(self._was, at=self.bench.corner((x, y), snap=False))
        pins = tuple(self._pin if pin.id == self._pin.id else pin for pin in view.pins)
        self.bench.canvas.show_preview(replace(view, pins=pins))

    def marks(self, style: Style) -> list[Mark]:
        return []

    def finish(self) -> None:
        if self._pin != self._was:
            self.bench.session.submit(EditNote(note=self._pin.id, at=self._pin.at))

    def clear(self) -> None:
        self.bench.canvas.show_preview(None)
