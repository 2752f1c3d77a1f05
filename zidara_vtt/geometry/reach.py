"""Where a token can walk, and what it can hit from where it stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from math import hypot

from zidara_vtt.geometry.grid import Cell, distance
from zidara_vtt.geometry.terrain import Terrain

_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
# Bounds the search for a cell that can't be reached at all.
LONGEST_WALK = 60


@dataclass(frozen=True)
class Reach:
    costs: dict[Cell, int]
    came_from: dict[Cell, Cell]

    def path(self, end: Cell) -> tuple[Cell, ...]:
        cells = [end]
        while cells[-1] in self.came_from:
            cells.append(self.came_from[cells[-1]])
        return tuple(reversed(cells))


def reach(terrain: Terrain, start: Cell, size: int, budget: int, goal: Cell | None = None) -> Reach:
    """The cheapest cost of every cell within the budget; with a goal, only what it takes to get there."""
    found = Reach({}, {})
    # Of equally cheap paths the shortest as drawn wins, so a straight walk doesn't zigzag.
    queue: list[tuple[int, float, int, Cell, Cell]] = [(0, 0.0, 0, start, start)]
    while queue:
        _, drawn, cost, cell, previous = heappop(queue)
        if cell in found.costs:
            continue
        found.costs[cell] = cost
        if cell != start:
            found.came_from[cell] = previous
        if cell == goal:
            break
        for dx, dy in _AROUND:
            step = cell[0] + dx, cell[1] + dy
            if step in found.costs or (price := terrain.step_cost(cell, step, size)) is None:
                continue
            at_least = cost + price + (distance(step, goal) if goal else 0)
            if at_least <= budget:
                heappush(queue, (at_least, drawn + hypot(dx, dy), cost + price, step, cell))
    return found


def route(terrain: Terrain, start: Cell, size: int, end: Cell) -> tuple[tuple[Cell, ...], int] | None:
    """The cheapest path and its cost, or None when there is no way there."""
    found = reach(terrain, start, size, LONGEST_WALK, end)
    return (found.path(end), found.costs[end]) if end in found.costs else None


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
