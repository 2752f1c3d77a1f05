"""What the ground of one map allows: single steps, their cost, and lines of fire."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import compress

import numpy as np
import shapely

from zidara_vtt.geometry.fire import clear_lines
from zidara_vtt.geometry.grid import Cell, Point, Segment
from zidara_vtt.geometry.lattice import SQUARES, Lattice

_CHUNK = 8
DIFFICULT_COST = 2


def _tree(ends: np.ndarray) -> shapely.STRtree:
    return shapely.STRtree(as_lines(ends))


def as_lines(ends: np.ndarray) -> np.ndarray:
    return np.asarray(shapely.linestrings(ends.reshape(-1, 2, 2)))


def rays(origin: Point, ends: Sequence[Point] | np.ndarray) -> np.ndarray:
    far = np.array(ends, dtype=float).reshape(-1, 2)
    return as_lines(np.hstack([np.broadcast_to(origin, far.shape), far]))


class Terrain:
    """A step runs from centre to centre, and any touch of a wall blocks it, so corners can't be cut.

    Steps are worked out a chunk at a time, when first asked for: a door then costs a few chunks and not
    the whole map.
    """

    def __init__(
        self,
        size: tuple[int, int],
        walls: Sequence[Segment] = (),
        windows: Sequence[Segment] = (),
        difficult: Sequence[Sequence[Point]] = (),
        lattice: Lattice = SQUARES,
    ) -> None:
        self.size = size
        self.lattice = lattice
        self._opaque = np.array(walls, dtype=float).reshape(-1, 4)
        self.opaque = _tree(self._opaque)
        self.solid = _tree(np.vstack([self._opaque, windows])) if windows else self.opaque
        self._difficult = [shapely.make_valid(shapely.Polygon(outline)) for outline in difficult]
        self._loaded: set[Cell] = set()
        self._blocked: set[tuple[Cell, Cell]] = set()
        self._slow: set[Cell] = set()

    @cached_property
    def mire(self) -> shapely.Geometry:
        """All the difficult ground."""
        parts = shapely.get_parts(shapely.get_parts(self._difficult)) if self._difficult else ()
        area = shapely.union_all([part for part in parts if part.area])
        shapely.prepare(area)
        return area

    def holds(self, cell: Cell, size: int = 1) -> bool:
        if size > 1:
            return all(map(self.holds, self.lattice.footprint(cell, size)))
        return 0 <= cell[0] < self.size[0] and 0 <= cell[1] < self.size[1]

    def cells_near(self, at: Point, size: int, radius: float) -> list[Cell]:
        """At least all those of the map that are within a radius of a token."""
        (x, y), half = self.lattice.centre(at, size), radius + size / 2
        return list(self.lattice.cells_in((x - half, y - half), (x + half, y + half), self.size))

    def step_cost(self, start: Cell, end: Cell, size: int = 1) -> float | None:
        """The cost of moving a footprint to a neighbouring cell, or None where something is in the way."""
        if not self.holds(end, size):
            return None
        if size == 1:
            blocked, slow = self._is_blocked(start, end), self._is_slow(end)
        else:
            left, entered = self.lattice.footprint(start, size), self.lattice.footprint(end, size)
            blocked = any(map(self._is_blocked, left, entered)) or self._straddles_wall(entered)
            slow = any(self._is_slow(cell) for cell in entered if cell not in left)
        return None if blocked else self.lattice.step(start, end) * (DIFFICULT_COST if slow else 1)

    def in_line_of_fire(self, at: Point, size: int, targets: Sequence[Point] | np.ndarray) -> list[bool]:
        """For each point, whether a line from any part of a token gets there."""
        if not len(targets):
            return []
        body, ends = self.lattice.body(at, size), np.array(targets, dtype=float)
        both = np.vstack([ends, body])
        near = self._opaque[self.opaque.query(shapely.box(*both.min(axis=0) - 1, *both.max(axis=0) + 1))]
        return list(np.any([clear_lines(near, origin, ends) for origin in body], axis=0).tolist())

    def cells_in_line_of_fire(self, at: Point, size: int, cells: Sequence[Cell]) -> list[Cell]:
        clear = self.in_line_of_fire(at, size, [self.lattice.centre(cell) for cell in cells])
        return [cell for cell, seen in zip(cells, clear, strict=True) if seen]

    def _straddles_wall(self, cells: list[Cell]) -> bool:
        inside = set(cells)
        pairs = ((a, b) for a in cells for b in self.lattice.neighbours(a) if a < b and b in inside)
        return any(self._is_blocked(a, b) for a, b in pairs)

    def _is_blocked(self, a: Cell, b: Cell) -> bool:
        step = (a, b) if a < b else (b, a)
        self._load(step[0])
        return step in self._blocked

    def _is_slow(self, cell: Cell) -> bool:
        self._load(cell)
        return cell in self._slow

    def _load(self, cell: Cell) -> None:
        chunk = cell[0] // _CHUNK, cell[1] // _CHUNK
        if chunk in self._loaded:
            return
        self._loaded.add(chunk)
        cells, steps, lines = _steps_in(self.lattice, chunk)
        self._blocked.update(steps[index] for index in self.solid.query(lines, predicate="intersects")[0])
        if self._difficult:
            self._slow.update(compress(cells, covers(self.mire, [*map(self.lattice.centre, cells)])))


# The players' terrain is new whenever they have seen more.
@lru_cache(maxsize=32)
def _steps_in(lattice: Lattice, chunk: Cell) -> tuple[list[Cell], list[tuple[Cell, Cell]], np.ndarray]:
    """Its cells, the steps from them, and a line for each step."""
    cells = SQUARES.footprint((chunk[0] * _CHUNK, chunk[1] * _CHUNK), _CHUNK)
    steps = [(a, b) for a in cells for b in lattice.neighbours(a) if a < b]
    return cells, steps, as_lines(np.array([(lattice.centre(a), lattice.centre(b)) for a, b in steps]))


def covers(area: shapely.Geometry, points: Sequence[Point]) -> list[bool]:
    """Its edge included."""
    xs, ys = np.array(points, dtype=float).reshape(-1, 2).T
    return [bool(hit) for hit in np.atleast_1d(shapely.intersects_xy(area, xs, ys))]


def anchor(outline: Sequence[Point]) -> Point:
    """A point well inside an outline, for a label or an arrow."""
    area = shapely.make_valid(shapely.Polygon(outline))
    point = area.centroid if area.contains(area.centroid) else area.representative_point()
    return point.x, point.y
