"""Dragging a piece from box to box."""

from zidara_vtt.render.boxes import BoxHalo
from zidara_vtt.render.labels import Label, Line
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.gm.tools.bench import Bench
from zidara_vtt.ui.gm.tools.tool import Drag
from zidara_vtt.views.canvas import BoxView, Content


class PieceDrag(Drag):
    def __init__(self, bench: Bench, start: Pointer, piece: Content) -> None:
        super().__init__(bench, start)
        self.hint = f"Release on a {bench.wording.box} to take {piece.text} there. Esc cancels."
        self._piece, self._at = piece, start.at
        self._to: BoxView | None = None

    def move(self, pointer: Pointer) -> None:
        under = self.bench.box_at(pointer.at)
        self._at, self._to = pointer.at, under if under and not under.has(self._piece.of) else None

    def marks(self, style: Style) -> list[Mark]:
        at = style.point(self._at)
        lifted = Label(style, (Line(self._piece.text, 15, bold=True),), (at.x(), at.y() - 28))
        return [*([BoxHalo(style, self._to)] if self._to else []), lifted]

    def finish(self) -> None:
        if self._to:
            self.bench.desk.travel((self._piece.of,), self._to.id)
