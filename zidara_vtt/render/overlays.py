"""The stride and range of the selected token."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import compress, islice
from math import dist

import numpy as np
import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPen

from zidara_vtt.geometry.floor import area_from
from zidara_vtt.geometry.grid import Cell, Point
from zidara_vtt.geometry.lattice import Lattice
from zidara_vtt.geometry.outlines import Rings, Side, rim, rings_round
from zidara_vtt.render import theme
from zidara_vtt.render.labels import Label, Line, plate_size
from zidara_vtt.render.marks import STRIDE_INK, Layer, Mark, Style, grown, path_round, pen
from zidara_vtt.render.tokens import TokenMark
from zidara_vtt.views.canvas import OverlayView
from zidara_vtt.views.fog import FogView

_RANGE_INK = "#35629c"


# These two are cached because both windows show the same outlines, at every zoom.
@lru_cache(maxsize=16)
def _sides(lattice: Lattice, cells: tuple[Cell, ...], rings: Rings) -> frozenset[Side]:
    if rings:
        return frozenset(side for ring in rings for side in zip(ring, (*ring[1:], ring[0]), strict=True))
    return rim(lattice, cells)


@lru_cache(maxsize=16)
def _lines(edges: frozenset[Side]) -> list[list[Point]]:
    sides = shapely.multilinestrings(np.array(sorted(edges), dtype=float).reshape(-1, 2, 2))
    lines = shapely.get_parts(shapely.simplify(shapely.line_merge(sides), 1e-6, preserve_topology=False))
    points = iter(shapely.get_coordinates(lines).tolist())
    return [list(islice(points, count)) for count in shapely.get_num_coordinates(lines)]


@dataclass(frozen=True)
class _Outline(Mark):
    """On squares its lines follow the pixels, so it is drawn without smoothing, at a fraction of the cost."""

    edges: frozenset[Side]

    @cached_property
    def _path(self) -> QPainterPath:
        path = QPainterPath()
        for line in _lines(self.edges):
            path.addPolygon(self.style.polygon(line))
        return path

    def _stroked(self, line: QPen) -> QPainterPath:
        """A drag repaints it in every frame, and working out a stroke costs more than filling it."""
        return QPainterPathStroker(line).createStroke(self._path)

    def bounds(self) -> QRectF:
        return grown(self._path.boundingRect(), self.style.line + 3)

    def _smooth(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.style.lattice.kind != "square")


@dataclass(frozen=True)
class StrideMark(_Outline):
    layer = Layer.STRIDE

    rings: Rings

    @cached_property
    def _shapes(self) -> tuple[QPainterPath, QPainterPath]:
        inside = path_round(self.rings, self.style)
        return inside, self._stroked(pen(STRIDE_INK, round(self.style.line)))

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillPath(self._shapes[0], theme.tint(theme.GOOD, 0.22))
        self._smooth(painter)
        painter.fillPath(self._shapes[1], QColor(STRIDE_INK))


class BandMark(_Outline):
    layer = Layer.RANGE

    @cached_property
    def _shapes(self) -> tuple[QPainterPath, QPainterPath]:
        width = max(2, round(self.style.line * 0.7))
        dotted = pen(_RANGE_INK, width, dashed=True)
        dotted.setDashPattern([1.5, 1.5])
        return self._stroked(pen(_RANGE_INK, width)), self._stroked(dotted)

    def paint(self, painter: QPainter) -> None:
        self._smooth(painter)
        painter.fillPath(self._shapes[0], QColor(255, 255, 255, 110))
        painter.fillPath(self._shapes[1], theme.tint(_RANGE_INK, 0.8))


class OverlayLabel(Label):
    layer = Layer.GROUND_LABEL


def _overlap(box: QRectF, others: Sequence[QRectF]) -> float:
    shared = (box & other for other in filter(box.intersects, others))
    return sum(part.width() * part.height() for part in shared)


def _off_fog(points: list[Point], fog: FogView) -> list[Point]:
    return list(compress(points, shapely.contains_xy(_lifted(fog), np.array(points))))


@lru_cache(maxsize=1)
def _lifted(fog: FogView) -> shapely.Geometry:
    area = area_from(fog.dim or fog.clear)
    shapely.prepare(area)
    return area


def overlay_marks(
    overlay: OverlayView, among: Sequence[Mark], style: Style, fog: FogView | None = None, *, with_range: bool
) -> list[Mark]:
    """Its labels keep clear of all that it is `among`, and off the players' `fog`."""
    token = next((m.token for m in among if isinstance(m, TokenMark) and m.token.id == overlay.token), None)
    if token is None:
        return []
    middle = style.centre(token.at, token.size)
    marks: list[Mark] = []
    # These few labels stay after the tokens' names have gone: a ring means little without its own.
    named = style.cell >= 14
    taken = [mark.extent for mark in among if mark.cached] if named else []

    def spots(cells: Collection[Cell], rings: Rings) -> list[Point]:
        """The far edge first; and of that the corners, where least goes on."""
        away = {style.centre(cell): style.lattice.distance(token.at, cell, token.size) for cell in cells}
        for x, y in (point for ring in rings for point in ring[:: max(1, len(ring) // 16)]):
            inwards = 1 - 0.3 / max(far := dist((x, y), middle), 0.3)
            away[middle[0] + (x - middle[0]) * inwards, middle[1] + (y - middle[1]) * inwards] = round(far)
        bare = _off_fog(list(away), fog) if away and fog and style.for_players else away
        return sorted(bare, key=lambda p: (-away[p], -round(dist(p, middle), 1), -p[1], p[0]))[:16]

    def label(text: str, colour: str, cells: Collection[Cell], rings: Rings) -> None:
        lines = (Line(text, round(style.text * 0.88), colour, bold=True),)
        width, height = plate_size(lines)
        choices = []
        for x, y in spots(cells, rings) if named else ():
            # One wider than its cell leans inwards, so that it stays inside the outline that it names.
            lean = max(0, width - style.cell + 6) / 2 * ((x < middle[0]) - (x > middle[0]))
            top = x * style.cell + lean, y * style.cell - height / 2
            choices.append(OverlayLabel(style, lines, top, pale=True))
        if choices:
            boxes = {choice: choice.box() for choice in choices}
            near = list(filter(reduce(QRectF.united, boxes.values()).intersects, taken))
            best = min(choices, key=lambda choice: _overlap(boxes[choice], near))
            taken.append(boxes[best])
            marks.append(best)

    if overlay.stride_left > 0 and (edges := _sides(style.lattice, overlay.stride, overlay.rings)):
        marks.append(StrideMark(style, edges, overlay.rings or rings_round(style.lattice, overlay.stride)))
        label(overlay.called or f"Stride {overlay.stride_left}", "#0c6353", overlay.stride, overlay.rings)
    nearer: set[Cell] = set()
    drawn: frozenset[Side] = frozenset()
    for band in overlay.bands if with_range else ():
        edges = _sides(style.lattice, band.cells, band.rings)
        if edges - drawn:
            marks.append(BandMark(style, edges - drawn))
            label(band.name, _RANGE_INK, set(band.cells) - nearer, band.rings)
        nearer, drawn = set(band.cells), drawn | edges
    return marks
