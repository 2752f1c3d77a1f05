"""Ground that the fog's mask spares for a moment. Its edge is hard, and so costs none of the mask's tiles."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, compress

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.floor import Island, area_from
from zidara_vtt.render.ground import scaled
from zidara_vtt.render.tiles import TILE, Key, keys_in


@lru_cache(maxsize=2)
def _area(land: tuple[Island, ...]) -> BaseGeometry:
    area = shapely.make_valid(area_from(land))
    shapely.prepare(area)
    return area


class Glimpse:
    """Areas are in device pixels from the grid's origin, with `cell` of them to a cell."""

    def __init__(self, land: tuple[Island, ...]) -> None:
        self._land, self._area = land, _area(land)
        left, top, right, bottom = self._area.bounds
        self._bounds = QRectF(left, top, right - left, bottom - top)
        self._keys: tuple[QRect, float, set[Key]] = QRect(), 0, set()

    def box(self, cell: float) -> QRect:
        return scaled(self._bounds, cell).toAlignedRect()

    def keys(self, area: QRect, cell: float) -> set[Key]:
        """The tiles that it may lie in: at least those of an area."""
        if cell != self._keys[1] or not self._keys[0].contains(area):
            keys = keys_in(area & self.box(cell))
            x, y = np.array(keys, dtype=float).reshape(-1, 2).T * TILE / cell
            touched = shapely.intersects(self._area, shapely.box(x, y, x + TILE / cell, y + TILE / cell))
            self._keys = area, cell, set(compress(keys, touched))
        return self._keys[2]

    def outside(self, area: QRect, cell: float, margin: float) -> QPainterPath:
        """The rest of an area, and a `margin` of pixels inside the edge."""
        path = QPainterPath()
        path.addRect(QRectF(area))
        for ring in self._rings(margin / cell):
            path.addPolygon(QPolygonF([QPointF(x * cell, y * cell) for x, y in ring]))
        return path

    def _rings(self, margin: float) -> Iterable[Iterable[Sequence[float]]]:
        if not margin:
            return chain.from_iterable(self._land)
        # A colour bleeds by the margin along both axes at once.
        edge = shapely.boundary(shapely.buffer(self._area, -margin * 1.5, join_style="mitre"))
        rings = shapely.get_geometry(edge, range(shapely.get_num_geometries(edge)))
        return (shapely.get_coordinates(ring).tolist() for ring in rings)
