"""Bursts, cones and lines, as the cells that they cover."""

from collections.abc import Sequence
from typing import Literal

import shapely

from zidara_vtt.geometry.grid import Cell, Point, distance, footprint
from zidara_vtt.geometry.terrain import Terrain

Shape = Literal["burst", "cone", "line"]


def template(terrain: Terrain, shape: Shape, origin: Cell, toward: Cell, length: int) -> tuple[Cell, ...]:
    """A burst of that radius, a cone that long and as wide at its end, or a line that long. Walls cut it.

    Only a burst covers its origin. Without a direction, a cone or a line points right.
    """
    square = footprint((origin[0] - length, origin[1] - length), 2 * length + 1)
    near = [cell for cell in square if terrain.holds(cell) and distance(origin, cell) <= length]
    if shape != "burst":
        dx, dy = (toward[0] - origin[0], toward[1] - origin[1]) if toward != origin else (1, 0)
        near = [cell for cell in near if _ahead(shape, dx, dy, cell[0] - origin[0], cell[1] - origin[1])]
    return tuple(
        cell for cell, clear in zip(near, terrain.in_line_of_fire(origin, 1, near), strict=True) if clear
    )


def _ahead(shape: Shape, dx: int, dy: int, x: int, y: int) -> bool:
    if x * dx + y * dy <= 0:
        return False
    away = max(abs(x), abs(y))
    # In cells along the ring at that distance. Half-open, so that an even width is exact.
    aside = (y * dx - x * dy) / max(abs(dx), abs(dy))
    half = away / 2 if shape == "cone" else 0.5
    return -half < aside <= half


def outline_of(cells: Sequence[Cell]) -> tuple[Point, ...]:
    """One outline round some cells, even where they touch only at corners."""
    area = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in cells]).buffer(
        0.02, join_style="mitre"
    )
    whole = area if isinstance(area, shapely.Polygon) else area.convex_hull
    corners = shapely.get_coordinates(shapely.get_exterior_ring(whole.simplify(0.001)))[:-1]
    return tuple((round(x, 2), round(y, 2)) for x, y in corners.tolist())
