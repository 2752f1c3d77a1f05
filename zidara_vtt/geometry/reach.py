"""Where a token can walk, and what it can hit from where it stands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from math import ceil, dist, inf

import numpy as np
import shapely

from zidara_vtt.geometry import gridless
from zidara_vtt.geometry.grid import Cell, Point
from zidara_vtt.geometry.lattice import Lattice
from zidara_vtt.geometry.terrain import Terrain

# The most stride that is worth showing.
LONGEST_WALK = 60
# Bounds the search for a route. It covers the whole of any map up to 200 × 200.
_MOST_CELLS = 40_000
_ROOM_CELLS = 150


@dataclass(frozen=True)
class Reach:
    costs: dict[Cell, float]
    came_from: dict[Cell, Cell]

    def path(self, end: Cell) -> tuple[Cell, ...]:
        cells = [end]
        while cells[-1] in self.came_from:
            cells.append(self.came_from[cells[-1]])
        return tuple(reversed(cells))


class _Search:
    """Dijkstra's, taken only as far as it has been asked to go."""

    def __init__(self, terrain: Terrain, start: Cell, size: int) -> None:
        self.found = Reach({}, {})
        self._terrain = terrain
        self._size = size
        # Of equally cheap paths the shortest as drawn wins, so a straight walk doesn't zigzag.
        self._best = {start: (0.0, 0.0)}
        self._queue: list[tuple[float, float, Cell, Cell]] = [(0, 0.0, start, start)]

    @property
    def is_over(self) -> bool:
        return not self._queue

    def run(self, budget: float = inf, goal: Cell | None = None, most_cells: float = inf) -> Reach:
        costs, queue, lattice = self.found.costs, self._queue, self._terrain.lattice
        while (
            queue and lattice.counted(queue[0][0]) <= budget and goal not in costs and len(costs) < most_cells
        ):
            cost, drawn, cell, previous = heappop(queue)
            if cell in costs:
                continue
            costs[cell] = lattice.counted(cost)
            if cell != previous:
                self.found.came_from[cell] = previous
            for step in lattice.neighbours(cell):
                if step in costs or (price := self._terrain.step_cost(cell, step, self._size)) is None:
                    continue
                offer = cost + price, drawn + (1 if lattice.kind == "hex" else dist(cell, step))
                if step not in self._best or offer < self._best[step]:
                    self._best[step] = offer
                    heappush(queue, (*offer, step, cell))
        return self.found


# A drag asks for one route after another from the same cell, and each goes on where the last stopped.
_search_from = lru_cache(maxsize=4)(_Search)


def reach(terrain: Terrain, start: Cell, size: int, budget: int, goal: Cell | None = None) -> Reach:
    """The cheapest cost of every cell within the budget; with a goal, only what it takes to get there."""
    return _Search(terrain, start, size).run(max(budget, 0), goal)


def route(terrain: Terrain, start: Point, size: int, end: Point) -> tuple[tuple[Point, ...], float] | None:
    """The places on the cheapest way and its cost, or None when there is no way there."""
    lattice = terrain.lattice
    if lattice.kind != "none":
        return _by_cells(terrain, lattice.cell_of(start), size, lattice.cell_of(end))
    here, there = lattice.centre(start, size), lattice.centre(end, size)
    points, cost = gridless.ways_from(terrain, here, size, gridless.LONGEST_SEARCH).to(there)
    far = cost > max(gridless.LONGEST_SEARCH, dist(here, there) + 1e-6)
    first, last = (_foothold(terrain, at, size) if far else None for at in (start, end))
    if first and last and (way := _by_cells(terrain, first, size, last)):
        steps = [here, *(lattice.centre(cell, size) for cell in way[0]), there]
        points, cost = min((points, cost), gridless.pulled(terrain, steps, size), key=lambda found: found[1])
    places = tuple(lattice.place(point, size) for point in points)
    return (places, lattice.counted(cost)) if cost < inf else None


def _foothold(terrain: Terrain, at: Point, size: int) -> Cell | None:
    """The nearest of the unseen squares that is on the same side of any wall."""
    lattice = terrain.lattice
    cells = sorted([cell := lattice.cell_of(at), *lattice.neighbours(cell)], key=lambda each: dist(each, at))
    costs = gridless.prices(terrain, lattice.centre(at, size), size, np.array(cells) + size / 2)
    on_map = terrain.holds(cell, size)
    return next((each for each, cost in zip(cells, costs, strict=True) if on_map and cost < inf), None)


def _by_cells(terrain: Terrain, start: Cell, size: int, end: Cell) -> tuple[tuple[Cell, ...], float] | None:
    if start == end:
        return (start,), 0
    search = _search_from(terrain, start, size)
    if end not in search.found.costs and not terrain.holds(end, size):
        return None
    # A drag's next cell is seldom far past those already found.
    near = search.run(goal=end, most_cells=len(search.found.costs) + _ROOM_CELLS)
    if end not in near.costs and _is_shut_off(terrain, start, size, end):
        return None
    found = search.run(goal=end, most_cells=_MOST_CELLS)
    return (found.path(end), found.costs[end]) if end in found.costs else None


def _is_shut_off(terrain: Terrain, start: Cell, size: int, end: Cell) -> bool:
    """Finds a shut room from inside, which is far quicker than searching all that lies outside it."""
    if size > 1 or not terrain.holds(start):
        # Such a token may stand where it couldn't step, so ways there aren't ways back.
        return False
    back = _Search(terrain, end, size)
    return start not in back.run(goal=start, most_cells=_ROOM_CELLS).costs and back.is_over


def open_reach(terrain: Terrain, start: Point, size: int, budget: int) -> shapely.Geometry:
    """Without a grid: all that a token's middle can get to."""
    searched = max(budget, gridless.LONGEST_SEARCH)
    return gridless.ways_from(terrain, terrain.lattice.centre(start, size), size, searched).within(budget)


def can_touch(terrain: Terrain, start: Point, size: int, budget: int, other: Point, other_size: int) -> bool:
    """Whether a token can walk until it shares a cell with another."""
    lattice = terrain.lattice
    if lattice.distance(start, other, size, other_size) > budget:
        return False
    if lattice.kind == "none":
        middle = shapely.Point(lattice.centre(other, other_size))
        near = (size + other_size) / 2 - 1 + 0.05
        return bool(shapely.dwithin(open_reach(terrain, start, size, budget), middle, near)) or not budget
    theirs = set(lattice.footprint(lattice.cell_of(other), other_size))
    places = reach(terrain, lattice.cell_of(start), size, budget).costs
    return any(not theirs.isdisjoint(lattice.footprint(place, size)) for place in places)


@lru_cache(maxsize=16)
def _distances(lattice: Lattice, start: Cell, size: int) -> Callable[[int, int], float]:
    return lru_cache(maxsize=_MOST_CELLS)(lambda x, y: lattice.distance(start, (x, y), size))


@lru_cache(maxsize=16)
def _cells_round(lattice: Lattice, start: Cell, size: int, columns: range, rows: range) -> np.ndarray:
    """For each cell, row by row: its column, its row, the x and y of its middle, and its distance."""
    distance = _distances(lattice, start, size)
    found = [(x, y, *lattice.centre((x, y)), distance(x, y)) for y in rows for x in columns]
    return np.array(found, dtype=float).reshape(-1, 5)


def bands(terrain: Terrain, start: Cell, size: int, limits: Sequence[float]) -> list[tuple[Cell, ...]]:
    """For each limit, the cells of the map no further than that and in the line of fire."""
    lattice, radius = terrain.lattice, max(limits, default=0)
    # Worked out near the origin, where it can be reused. An even shift lays hexes on themselves too.
    shift, far = (start[0] // 2 * 2, start[1] // 2 * 2), ceil(radius) + size + 1
    # For the same reason it is cut at the map's edges only roughly at first.
    room = [[ceil(side / 16) * 16 for side in (shift[n], terrain.size[n] - shift[n])] for n in (0, 1)]
    spans = (range(-min(far, before), min(far + 1, after)) for before, after in room)
    near = _cells_round(lattice, (start[0] - shift[0], start[1] - shift[1]), size, *spans)
    on_map = ((near[:, :2] + shift >= 0) & (near[:, :2] + shift < terrain.size)).all(axis=1)
    near = near[on_map & (near[:, 4] <= radius)]
    middles = near[:, 2:4] + np.subtract(lattice.centre(shift), lattice.centre((0, 0)))
    seen = near[np.array(terrain.in_line_of_fire(start, size, middles), dtype=bool)]
    cells = seen[:, :2].astype(int) + shift
    return [tuple(map(tuple, cells[seen[:, 4] <= limit].tolist())) for limit in limits]
