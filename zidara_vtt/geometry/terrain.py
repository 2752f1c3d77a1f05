"""What the ground of one map allows: single steps, their cost, and lines of fire."""

from collections.abc import Sequence

import numpy as np
import shapely

from zidara_vtt.geometry.grid import Cell, Point, Segment, centre, distance, footprint

_CHUNK = 8
_FORWARD = ((1, 0), (0, 1), (1, 1), (1, -1))
DIFFICULT_COST = 2


def _tree(lines: Sequence[Segment]) -> shapely.STRtree:
    return shapely.STRtree(_lines(np.array(lines, dtype=float).reshape(-1, 4)))


def _lines(rows: np.ndarray) -> np.ndarray:
    return np.asarray(shapely.linestrings(rows.reshape(-1, 2, 2)))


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
    ) -> None:
        self.size = size
        self._solid = _tree([*walls, *windows])
        self._opaque = _tree(walls)
        self._difficult = [shapely.make_valid(shapely.Polygon(outline)) for outline in difficult]
        self._loaded: set[Cell] = set()
        self._blocked: set[tuple[Cell, Cell]] = set()
        self._slow: set[Cell] = set()

    def holds(self, cell: Cell, size: int = 1) -> bool:
        return 0 <= cell[0] <= self.size[0] - size and 0 <= cell[1] <= self.size[1] - size

    def step_cost(self, start: Cell, end: Cell, size: int = 1) -> int | None:
        """The cost of moving a footprint to a neighbouring cell, or None where something is in the way."""
        if not self.holds(end, size):
            return None
        if size == 1:
            return None if self._is_blocked(start, end) else DIFFICULT_COST if self._is_slow(end) else 1
        left, entered = list(footprint(start, size)), list(footprint(end, size))
        if any(self._is_blocked(a, b) for a, b in zip(left, entered, strict=True)):
            return None
        if size > 1 and self._straddles_wall(entered):
            return None
        slow = any(self._is_slow(cell) for cell in entered if cell not in left)
        return distance(start, end) * (DIFFICULT_COST if slow else 1)

    def in_line_of_fire(self, cell: Cell, size: int, targets: Sequence[Cell]) -> list[bool]:
        """For each target, whether a line from any cell of the footprint gets there."""
        clear = np.zeros(len(targets), dtype=bool)
        ends = np.array(targets, dtype=float).reshape(-1, 2) + 0.5
        for origin in footprint(cell, size):
            rays = np.hstack([np.broadcast_to(centre(origin), ends.shape), ends])
            seen = np.ones(len(targets), dtype=bool)
            seen[self._opaque.query(_lines(rays), predicate="intersects")[0]] = False
            clear |= seen
        return [bool(value) for value in clear]

    def _straddles_wall(self, cells: list[Cell]) -> bool:
        inside = set(cells)
        pairs = ((a, (a[0] + dx, a[1] + dy)) for a in cells for dx, dy in _FORWARD)
        return any(b in inside and self._is_blocked(a, b) for a, b in pairs)

    def _is_blocked(self, a: Cell, b: Cell) -> bool:
        if (b[0] - a[0], b[1] - a[1]) not in _FORWARD:
            a, b = b, a
        self._load(a)
        return (a, b) in self._blocked

    def _is_slow(self, cell: Cell) -> bool:
        self._load(cell)
        return cell in self._slow

    def _load(self, cell: Cell) -> None:
        chunk = cell[0] // _CHUNK, cell[1] // _CHUNK
        if chunk in self._loaded:
            return
        self._loaded.add(chunk)
        cells = list(footprint((chunk[0] * _CHUNK, chunk[1] * _CHUNK), _CHUNK))
        steps = [(a, (a[0] + dx, a[1] + dy)) for a in cells for dx, dy in _FORWARD]
        hits = self._solid.query(_lines(np.array(steps, dtype=float) + 0.5), predicate="intersects")[0]
        self._blocked.update(steps[index] for index in hits)
        for area in self._difficult:
            self._slow.update(cells_inside(area, cells))


def cells_inside(area: shapely.Geometry, cells: Sequence[Cell]) -> list[Cell]:
    """A cell is in an area when its centre is, edge included."""
    centres = np.array(cells, dtype=float).reshape(-1, 2) + 0.5
    inside = shapely.intersects_xy(area, centres[:, 0], centres[:, 1])
    return [cell for cell, hit in zip(cells, inside, strict=True) if hit]


def stands_in(outline: Sequence[Point], cell: Cell, size: int) -> bool:
    return bool(cells_inside(shapely.make_valid(shapely.Polygon(outline)), list(footprint(cell, size))))


def anchor(outline: Sequence[Point]) -> Point:
    """A point well inside an outline, for a label or an arrow."""
    area = shapely.make_valid(shapely.Polygon(outline))
    point = area.centroid if area.contains(area.centroid) else area.representative_point()
    return point.x, point.y
