from random import Random

import numpy as np
import pytest
import shapely

from zidara_vtt.geometry.fire import clear_lines
from zidara_vtt.geometry.sight import lines_of
from zidara_vtt.geometry.terrain import rays


@pytest.mark.parametrize("step", [0.5, 1 / 1024])
def test_it_agrees_with_trying_every_line_against_every_wall(step):
    """On half cells many lines graze a wall's end or run along it, and some start on one."""
    chance, blocked, clear = Random(1), 0, 0

    def numbers(count):
        return np.array([chance.randint(0, int(8 / step)) * step for _ in range(count)])

    for _ in range(300):
        walls, origin, targets = numbers(20).reshape(-1, 4), tuple(numbers(2)), numbers(120).reshape(-1, 2)
        walls = walls[(walls[:, :2] != walls[:, 2:]).any(axis=1)]
        targets = targets[(targets != origin).any(axis=1)]
        expected = ~shapely.intersects(rays(origin, targets)[:, None], lines_of(walls)).any(axis=1)
        assert clear_lines(walls, origin, targets).tolist() == expected.tolist()
        clear, blocked = clear + expected.sum(), blocked + (~expected).sum()
    assert min(clear, blocked) > 1000


def test_without_walls_every_line_is_clear():
    assert clear_lines(np.empty((0, 4)), (1, 1), np.array([[1.0, 1.0], [3.0, 2.0]])).all()
