"""The outlines of patches of cells, and of what fog leaves of a map."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.grid import Cell, Point, rectangle
from zidara_vtt.geometry.lattice import Lattice

Rings = tuple[tuple[Point, ...], ...]
Side = tuple[Point, Point]


def rim(lattice: Lattice, cells: Iterable[Cell]) -> frozenset[Side]:
    """The sides that only one of the cells has."""
    sides: set[Side] = set()
    for corners in map(lattice.corners, cells):
        turned = zip(corners, (*corners[1:], corners[0]), strict=True)
        sides ^= {(a, b) if a < b else (b, a) for a, b in turned}
    return frozenset(sides)


def patch(lattice: Lattice, cells: Iterable[Cell]) -> shapely.Geometry:
    corners = [lattice.corners(cell) for cell in dict.fromkeys(cells)]
    return shapely.union_all(shapely.polygons(np.array(corners, dtype=float)) if corners else [])


def rings_of(area: shapely.Geometry) -> Rings:
    """Outer and inner alike, to be filled by the odd-even rule."""
    rings = shapely.get_rings(shapely.get_parts(shapely.simplify(area, 0.002)))
    return tuple(tuple((x, y) for x, y in ring.coords[:-1]) for ring in rings)


@lru_cache(maxsize=64)
def rings_round(lattice: Lattice, cells: tuple[Cell, ...]) -> Rings:
    """Without a grid, the steps of the unseen squares are smoothed away."""
    area = patch(lattice, cells)
    if lattice.kind == "none":
        area = shapely.buffer(shapely.buffer(shapely.buffer(area, 3), -3.45), 0.4)
    return rings_of(area)


def block_outline(lattice: Lattice, a: Cell, b: Cell) -> tuple[Point, ...]:
    """Round all the cells in the columns and rows from one to another."""
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    if lattice.kind != "hex":
        return rectangle((left, top), (right + 1, bottom + 1))
    block = product(range(left, right + 1), range(top, bottom + 1))
    return rings_of(patch(lattice, ((x, y) for x, y in block if x in (left, right) or y in (top, bottom))))[0]


def one_outline(area: shapely.Geometry) -> tuple[Point, ...]:
    """Round the whole of an area, even where its parts touch only at corners."""
    joined = shapely.buffer(area, 0.02, join_style="mitre")
    whole = joined if isinstance(joined, shapely.Polygon) else joined.convex_hull
    corners = shapely.get_coordinates(shapely.get_exterior_ring(whole.simplify(0.001)))[:-1]
    return tuple((round(x, 2), round(y, 2)) for x, y in corners.tolist())


def seamless(lines: BaseGeometry, stub: float, gap: float) -> BaseGeometry:
    """Merged lines, without the stubs that poke past their corners or the gaps where they all but meet."""
    chains = shapely.get_parts(lines)
    tips = np.stack([shapely.get_coordinates(shapely.get_point(chains, end)) for end in (0, -1)], axis=1)
    _, which, meeting = np.unique(tips @ (1, 1j), return_inverse=True, return_counts=True)
    loose = (meeting[which] == 1).reshape(-1, 2)
    kept = ~loose.any(axis=1) | (shapely.length(chains) > stub)
    ends = tips[kept][loose[kept]]
    points = np.asarray(shapely.points(ends))
    pairs = shapely.STRtree(points).query(points, "dwithin", gap).T
    links = [shapely.LineString(ends[pair]) for pair in pairs if pair[0] < pair[1]]
    if kept.all() and not links:
        return lines
    return shapely.line_merge(shapely.MultiLineString([*chains[kept], *links]))
