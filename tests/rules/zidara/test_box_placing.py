"""Where a box goes when nobody says."""

from random import Random

import pytest

from zidara_vtt.geometry.grid import bounding
from zidara_vtt.model.boxes import boxes
from zidara_vtt.model.scene import Link


@pytest.mark.parametrize("seed", range(12))
def test_no_line_runs_under_a_box(game, seed):
    chance = Random(seed)
    for n in range(8 if seed else 6):
        joined = {"from_box": f"Room {chance.randrange(n) if seed else 0}"} if n and n != seed else {}
        game.do("add_box", name=f"Room {n}", **joined)
    state = game.table.state
    bounds = {box.id: bounding(box.outline) for box in boxes(state, game.scene)}
    for link in state.all(Link, game.scene):
        (ax, ay), (bx, by) = ((lo[0] + 4, lo[1] + 2.5) for lo, _ in (bounds[link.a], bounds[link.b]))
        points = [(ax + (bx - ax) * n / 100, ay + (by - ay) * n / 100) for n in range(100)]
        under = {
            k for k, (lo, hi) in bounds.items() for x, y in points if lo[0] < x < hi[0] and lo[1] < y < hi[1]
        }
        assert under == {link.a, link.b}
