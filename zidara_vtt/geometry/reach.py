"""Where a token can walk, and what it can hit from where it stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from math import hypot, inf

from zidara_vtt.geometry.grid import Cell, distance
from zidara_vtt.geometry.terrain import Terrain

_AROUND = [(dx, dy, hypot(dx, dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
# The most stride that is worth showing.
LONGEST_WALK = 60
# Bounds the search for a route. It covers the whole of any map up to 200 × 200.
_MOST_CELLS = 40_000
_ROOM_CELLS = 150


@dataclass(frozen=True)
class Reach:
    costs: dict[Cell, int]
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
        self._best = {start: (0, 0.0)}
        self._queue: list[tuple[int, float, Cell, Cell]] = [(0, 0.0, start, start)]

    @property
    def is_over(self) -> bool:
        return not self._queue

    def run(self, budget: float = inf, goal: Cell | None = None, most_cells: float = inf) -> Reach:
        costs, queue = self.found.costs, self._queue
        while queue and queue[0][0] <= budget and goal not in costs and len(costs) < most_cells:
            cost, drawn, cell, previous = heappop(queue)
            if cell in costs:
                continue
            costs[cell] = cost
            if cell != previous:
                self.found.came_from[cell] = previous
            for dx, dy, length in _AROUND:
                step = cell[0] + dx, cell[1] + dy
                if step in costs or (price := self._terrain.step_cost(cell, step, self._size)) is None:
                    continue
                offer = cost + price, drawn + length
                if step not in self._best or offer < self._best[step]:
                    self._best[step] = offer
                    heappush(queue, (*offer, step, cell))
        return self.found


# A drag asks for one route after another from the same cell, and each goes on where the last stopped.
_search_from = lru_cache(maxsize=4)(_Search)


def reach(terrain: Terrain, start: Cell, size: int, budget: int, goal: Cell | None = None) -> Reach:
    """The cheapest cost of every cell within the budget; with a goal, only what it takes to get there."""
    return _Search(terrain, start, size).run(max(budget, 0), goal)


def route(terrain: Terrain, start: Cell, size: int, end: Cell) -> tuple[tuple[Cell, ...], int] | None:
    """The cheapest path and its cost, or None when there is no way there."""
    search = _search_from(terrain, start, size)
    if end not in search.found.costs and (
        not terrain.holds(end, size) or _is_shut_off(terrain, start, size, end)
    ):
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


def bands(terrain: Terrain, start: Cell, size: int, limits: Sequence[int]) -> list[tuple[Cell, ...]]:
    """For each limit, the cells of the map no further than that and in the line of fire."""
    radius = max(limits, default=0)
    columns, rows = (
        range(max(start[axis] - radius, 0), min(start[axis] + size + radius, terrain.size[axis]))
        for axis in (0, 1)
    )
    cells = [(column, row) for row in rows for column in columns]
    clear = terrain.in_line_of_fire(start, size, cells)
    away = {cell: distance(start, cell, size) for cell, seen in zip(cells, clear, strict=True) if seen}
    return [tuple(cell for cell, squares in away.items() if squares <= limit) for limit in limits]
