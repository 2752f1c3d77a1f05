"""The rock round a floor: bundles of parallel strokes, each filling one patch of a Voronoi diagram.

The diagram repeats every few cells and is fixed to the sheet, so tiles and zooms all agree on it. Which of
its patches are inked depends on the floor, and that hides the repeat.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import cast

import numpy as np
import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from shapely.geometry.base import BaseGeometry

from zidara_vtt.render.drawing.palette import Palette
from zidara_vtt.render.drawing.paths import chance, path_of

_PERIOD, _ACROSS = 7, 19
_NEAREST, _FURTHEST = 0.36, 0.47
_PATCH_RADIUS = 0.4
_SPACING, _WEIGHT = 0.085, 0.019
# With fewer pixels to a cell, strokes would only make grey.
_FINEST_PX = 13


@dataclass(frozen=True)
class _Pattern:
    middles: np.ndarray
    reaches: np.ndarray
    patches: list[QPolygonF]
    strokes: list[list[QLineF]]


@cache
def _pattern() -> _Pattern:
    column, row = (each.ravel() for each in np.mgrid[-3 : _ACROSS + 3, -3 : _ACROSS + 3])
    dx, dy, turn, reach = (chance(column % _ACROSS, row % _ACROSS, salt) for salt in range(4))
    seeds = np.column_stack([column + 0.15 + dx * 0.7, row + 0.15 + dy * 0.7]) * _PERIOD / _ACROSS
    own = (column == column % _ACROSS) & (row == row % _ACROSS)
    diagram = shapely.get_parts(shapely.voronoi_polygons(shapely.MultiPoint(seeds)))
    patches = diagram[shapely.STRtree(diagram).query(shapely.points(seeds[own]), predicate="within")[1]]
    middles = shapely.get_coordinates(shapely.centroid(patches))
    # Neighbours are a third of a turn apart, give or take, so that no two run together.
    angles = ((column + 2 * row)[own] / 3 + turn[own] * 0.22) * np.pi
    along = np.column_stack([np.cos(angles), np.sin(angles)])[:, None]
    through = middles[:, None] + along[..., ::-1] * (-1, 1) * (np.arange(-3, 4) * _SPACING)[:, None]
    lines = shapely.linestrings(np.stack([through - along, through + along], axis=2))
    cut = shapely.intersection(lines, shapely.buffer(patches, -0.016)[:, None])
    return _Pattern(
        middles,
        _NEAREST + reach[own] * (_FURTHEST - _NEAREST),
        [
            QPolygonF([QPointF(*corner) for corner in patch.exterior.coords])
            for patch in shapely.buffer(patches, 0.035, join_style="bevel")
        ],
        [[QLineF(*s.coords[0], *s.coords[-1]) for s in bundle if s.length > 0.06] for bundle in cut],
    )


def paint_hatching(
    painter: QPainter, floor: BaseGeometry, box: QRectF, cell: float, palette: Palette
) -> None:
    """The painter and `box` are in cells. It spills onto the floor, which is painted over it."""
    if floor.is_empty or not palette.hatch:
        return
    if cell < _FINEST_PX:
        band, hatch = QColor(palette.band), QColor(palette.hatch)
        hatch.setAlphaF(_WEIGHT / _SPACING)
        path = path_of(floor.buffer(_NEAREST + 0.05, quad_segs=2))
        painter.fillPath(path, band)
        painter.fillPath(path, hatch)
        return
    pattern, inked = _pattern(), _inked(floor, box)
    painter.save()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(palette.band))
    for corner, chosen in inked:
        painter.translate(corner)
        for index in chosen:
            painter.drawConvexPolygon(pattern.patches[index])
        painter.translate(-corner)
    painter.setPen(_pen(palette.hatch, cell))
    for corner, chosen in inked:
        painter.translate(corner)
        painter.drawLines([stroke for index in chosen for stroke in pattern.strokes[index]])
        painter.translate(-corner)
    painter.restore()


def _pen(colour: str, cell: float) -> QPen:
    """Qt draws lines of one pixel far faster than others, so finer ones are those, made fainter."""
    ink = QColor(colour)
    if _WEIGHT * cell > 1:
        return QPen(ink, _WEIGHT, c=Qt.PenCapStyle.RoundCap)
    ink.setAlphaF(_WEIGHT * cell)
    return QPen(ink, 0)


def _inked(floor: BaseGeometry, box: QRectF) -> list[tuple[QPointF, list[int]]]:
    """The corner of each repeat that touches the box, and which of its patches lie by a wall."""
    pattern, walls = _pattern(), floor.boundary
    shapely.prepare(walls)
    low = np.array([box.left(), box.top()]) - _PATCH_RADIUS
    high = np.array([box.right(), box.bottom()]) + _PATCH_RADIUS
    repeats = (range(int(low[n] // _PERIOD), int(high[n] // _PERIOD) + 1) for n in (0, 1))
    inked = []
    for column, row in product(*repeats):
        middles = pattern.middles + np.array([column, row]) * _PERIOD
        near = np.flatnonzero(((middles >= low) & (middles <= high)).all(axis=1))
        points = shapely.points(middles[near])
        reaches = np.where(shapely.contains_xy(floor, *middles[near].T), _NEAREST, pattern.reaches[near])
        # It takes a distance for each point, which its stubs don't know.
        if chosen := near[shapely.dwithin(walls, points, cast(float, reaches))].tolist():
            inked.append((QPointF(column * _PERIOD, row * _PERIOD), chosen))
    return inked
