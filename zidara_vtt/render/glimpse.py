"""Ground that the fog's mask spares for a moment. Its edge is hard, and so costs none of the mask's tiles."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain, starmap

import shapely
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBitmap, QPainter, QPainterPath, QPen, QPolygonF, QRegion, QTransform
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.floor import Island, area_from
from zidara_vtt.geometry.grid import Point

_GRAIN = 64


def _path(rings: Iterable[Iterable[Point]]) -> QPainterPath:
    path = QPainterPath()
    for ring in rings:
        path.addPolygon(QPolygonF(list(starmap(QPointF, ring))))
    return path


class Glimpse:
    """Areas are in device pixels from the grid's origin, with `cell` of them to a cell."""

    def __init__(self, land: tuple[Island, ...]) -> None:
        self._land = land
        self._path = _path(chain.from_iterable(land))
        self._around: dict[tuple[object, float], QRegion] = {}

    def around(self, area: QRect, cell: float) -> QRegion:
        """At least the part of an area that it lies in, which for thin rays is far less than its box."""
        if (key := (area.getRect(), cell)) not in self._around:
            self._around[key] = self._grains(area, cell)
        return self._around[key]

    def _grains(self, area: QRect, cell: float) -> QRegion:
        grains = QBitmap(area.width() // _GRAIN + 1, area.height() // _GRAIN + 1)
        grains.clear()
        with QPainter(grains) as painter:
            painter.scale(1 / _GRAIN, 1 / _GRAIN)
            painter.translate(-area.topLeft())
            painter.scale(cell, cell)
            # Wide enough to reach the middle of each grain that the edge crosses.
            edge = QPen(Qt.GlobalColor.color1, 1.6 * _GRAIN / cell, c=Qt.PenCapStyle.RoundCap)
            painter.fillPath(self._path, Qt.GlobalColor.color1)
            painter.strokePath(self._path, edge)
        return QTransform(_GRAIN, 0, 0, _GRAIN, area.left(), area.top()).map(QRegion(grains))

    def outside(self, area: QRect, cell: float, margin: float) -> QPainterPath:
        """The rest of an area, and a `margin` of pixels inside the edge."""
        path = QTransform.fromScale(cell, cell).map(self._shrunk(margin / cell) if margin else self._path)
        path.addRect(QRectF(area))
        return path

    @cached_property
    def _area(self) -> BaseGeometry:
        return shapely.make_valid(area_from(self._land))

    def _shrunk(self, margin: float) -> QPainterPath:
        # A colour bleeds by the margin along both axes at once.
        edge = shapely.boundary(shapely.buffer(self._area, -margin * 1.5, join_style="mitre"))
        rings = shapely.get_geometry(edge, range(shapely.get_num_geometries(edge)))
        return _path(shapely.get_coordinates(ring).tolist() for ring in rings)


# Both windows show the same one.
glimpse_of = lru_cache(maxsize=1)(Glimpse)
