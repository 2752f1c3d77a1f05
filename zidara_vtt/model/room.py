"""Finding room on the map for several newcomers."""

from itertools import chain, islice, repeat
from math import inf

from zidara_vtt.geometry.grid import Point
from zidara_vtt.geometry.reach import reach
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.ground import terrain_of
from zidara_vtt.model.tokens import tokens_in


def room_from(draft: Draft, start: Point, count: int) -> list[Point]:
    """Places in a row to the right, and round the first where walls or tokens are in the way."""
    terrain, taken = terrain_of(draft, draft.scene), tokens_in(draft, draft.scene)
    lattice = terrain.lattice
    x, y = cell = lattice.cell_of(start)
    costs = reach(terrain, cell, 1, count + 3).costs
    row = [(x + n, y) for n in range(1, count) if costs.get((x + n, y), inf) <= n]
    others = dict.fromkeys([*row, *sorted(costs, key=costs.__getitem__)])
    free = (
        at for at in others if at != cell and all(lattice.distance(at, t.at, 1, t.size) >= 1 for t in taken)
    )
    return list(islice(chain([start], free, repeat(start)), count))
