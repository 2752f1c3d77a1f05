"""The stride and range of the selected token."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from math import dist

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from zidara_vtt.geometry.grid import Cell, centre, distance, nearest_cell
from zidara_vtt.render import theme
from zidara_vtt.render.labels import Label, Line, plate_size
from zidara_vtt.render.marks import STRIDE_INK, Layer, Mark, Style, grown, pen
from zidara_vtt.render.tokens import TokenMark
from zidara_vtt.views.canvas import OverlayView

_RANGE_INK = "#35629c"
# A side of a cell: whether it is upright, the grid line it lies on, and how far along.
_Edge = tuple[bool, int, int]


def _edges(cells: Collection[Cell]) -> frozenset[_Edge]:
    edges: set[_Edge] = set()
    for x, y in cells:
        edges ^= {(False, y, x), (False, y + 1, x), (True, x, y), (True, x + 1, y)}
    return frozenset(edges)


def _runs(units: Iterable[_Edge]) -> Iterator[tuple[bool, int, int, int]]:
    """Joins units that follow one another along a line."""
    present = set(units)
    for upright, line, start in sorted(present):
        if (upright, line, start - 1) not in present:
            end = start + 1
            while (upright, line, end) in present:
                end += 1
            yield upright, line, start, end


@dataclass(frozen=True)
class _Outline(Mark):
    """All its lines follow the grid, so it is drawn without smoothing, at a fraction of the cost."""

    edges: frozenset[_Edge]

    @cached_property
    def _lines(self) -> list[QLineF]:
        ends = ((at, a, at, b) if upright else (a, at, b, at) for upright, at, a, b in _runs(self.edges))
        return [QLineF(*(round(value * self.style.cell) for value in line)) for line in ends]

    def bounds(self) -> QRectF:
        box = QRectF()
        for line in self._lines:
            box |= grown(QRectF(line.p1(), line.p2()), self.style.line + 3)
        return box

    def _draw(self, painter: QPainter, ink: QPen) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(ink)
        painter.drawLines(self._lines)


@dataclass(frozen=True)
class StrideMark(_Outline):
    layer = Layer.STRIDE

    cells: tuple[Cell, ...]

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for _, row, start, end in _runs((False, y, x) for x, y in self.cells):
            left, top, right, bottom = (round(v * self.style.cell) for v in (start, row, end, row + 1))
            painter.fillRect(left, top, right - left, bottom - top, theme.tint(theme.GOOD, 0.22))
        self._draw(painter, pen(STRIDE_INK, round(self.style.line)))


class BandMark(_Outline):
    layer = Layer.RANGE

    def paint(self, painter: QPainter) -> None:
        width = max(2, round(self.style.line * 0.7))
        self._draw(painter, pen(QColor(255, 255, 255, 110), width))
        dotted = pen(theme.tint(_RANGE_INK, 0.8), width, dashed=True)
        dotted.setDashPattern([1.5, 1.5])
        self._draw(painter, dotted)


class OverlayLabel(Label):
    layer = Layer.GROUND_LABEL


def _overlap(a: QRectF, b: QRectF) -> float:
    shared = a & b
    return shared.width() * shared.height()


def overlay_marks(
    overlay: OverlayView, among: Sequence[Mark], style: Style, *, with_range: bool
) -> list[Mark]:
    """`among` is all else on the map, which its labels keep clear of."""
    token = next((m.token for m in among if isinstance(m, TokenMark) and m.token.id == overlay.token), None)
    if token is None:
        return []
    home, middle = nearest_cell(token.at), centre(token.at, token.size)
    marks: list[Mark] = []
    taken = [mark.bounds() for mark in among if mark.cached and style.labelled]

    def label(text: str, colour: str, cells: Collection[Cell]) -> None:
        """In a free cell at the far edge; a corner if it can, where least goes on."""
        lines = (Line(text, round(style.text * 0.88), colour, bold=True),)
        width, height = plate_size(lines)
        ranked = sorted(
            cells,
            key=lambda c: (-distance(home, c, token.size), -dist(centre(c), middle), -c[1], c[0]),
        )
        choices = []
        for cell in ranked[:16] if style.labelled else ():
            x, y = (cell[0] + 0.5) * style.cell, (cell[1] + 0.5) * style.cell - height / 2
            # One wider than its cell leans inwards, so that it stays inside the outline that it names.
            x += max(0, width - style.cell + 6) / 2 * ((cell[0] < home[0]) - (cell[0] > home[0]))
            choices.append(OverlayLabel(style, lines, (x, y), pale=True))
        if choices:
            boxes = {choice: choice.box() for choice in choices}
            near = list(filter(reduce(QRectF.united, boxes.values()).intersects, taken))
            best = min(choices, key=lambda choice: sum(_overlap(boxes[choice], other) for other in near))
            taken.append(boxes[best])
            marks.append(best)

    if overlay.stride_left > 0:
        marks.append(StrideMark(style, _edges(overlay.stride), overlay.stride))
        label(f"Stride {overlay.stride_left}", "#0c6353", overlay.stride)
    nearer: set[Cell] = set()
    drawn: frozenset[_Edge] = frozenset()
    for band in overlay.bands if with_range else ():
        edges = _edges(band.cells)
        if edges - drawn:
            marks.append(BandMark(style, edges - drawn))
        label(band.name, _RANGE_INK, set(band.cells) - nearer)
        nearer, drawn = set(band.cells), drawn | edges
    return marks
