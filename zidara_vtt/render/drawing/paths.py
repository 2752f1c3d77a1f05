"""Shapely's geometry as Qt's, and chance that depends only on place."""

import numpy as np
import shapely
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF
from shapely.geometry.base import BaseGeometry


def path_of(geometry: BaseGeometry) -> QPainterPath:
    path = QPainterPath()
    for part in shapely.get_parts(shapely.get_parts(geometry)):
        for line in shapely.get_rings(part) if isinstance(part, shapely.Polygon) else [part]:
            points = shapely.get_coordinates(line).tolist()
            if len(points) > 1:
                path.addPolygon(QPolygonF([QPointF(x, y) for x, y in points]))
                if points[0] == points[-1]:
                    path.closeSubpath()
    return path


def chance(x: np.ndarray, y: np.ndarray, salt: int) -> np.ndarray:
    """A number from 0 to 1 for each pair of whole numbers, the same in every tile and on every machine."""
    mixed = (x.astype(np.int64) * 73_856_093 ^ y.astype(np.int64) * 19_349_663 ^ salt * 83_492_791) % 2**31
    for _ in range(2):
        mixed = (mixed ^ mixed >> 15) * 1_597_334_677 % 2**31
    return np.asarray((mixed ^ mixed >> 15) / 2**31)


def scattered(area: BaseGeometry, step: float, share: float, salt: int) -> list[list[float]]:
    """Points in an area, in that share of the squares of a fine grid: x, y and two numbers of chance."""
    if area.is_empty:
        return []
    left, top, right, bottom = (int(side // step) for side in area.bounds)
    column, row = (each.ravel() for each in np.mgrid[left : right + 1, top : bottom + 1])
    chosen = chance(column, row, salt) < share
    column, row = column[chosen], row[chosen]
    dx, dy, first, second = (chance(column, row, salt + n) for n in range(1, 5))
    x, y = (column + 0.2 + dx * 0.6) * step, (row + 0.2 + dy * 0.6) * step
    points: list[list[float]] = np.column_stack([x, y, first, second])[
        shapely.contains_xy(area, x, y)
    ].tolist()
    return points
