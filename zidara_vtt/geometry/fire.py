"""Lines of fire from one point to thousands."""

import numpy as np

from zidara_vtt.geometry.grid import Point

# A line that misses a wall by less than this touches it, so that rounding decides nothing.
_GRAZE = 1e-9


def clear_lines(walls: np.ndarray, origin: Point, targets: np.ndarray) -> np.ndarray:
    """For each target, whether the line to it touches no wall. `walls` has rows of x1, y1, x2, y2.

    A wall is only tried against the targets whose bearings it spans.
    """
    walls, targets = walls - np.tile(origin, 2), targets - origin
    turn = walls[:, 0] * walls[:, 3] - walls[:, 1] * walls[:, 2]
    x1, y1, x2, y2 = np.where(turn[:, None] < 0, walls[:, [2, 3, 0, 1]], walls).T
    slack, facing = _GRAZE * np.hypot(x2 - x1, y2 - y1), x1 * x2 + y1 * y2
    edge_on = np.abs(turn) <= slack
    if (edge_on & (facing <= _GRAZE)).any():
        return np.zeros(len(targets), dtype=bool)
    first = np.arctan2(y1, x1) - _GRAZE
    wall, target = _spanned(first, np.arctan2(np.abs(turn), facing) + 2 * _GRAZE, targets)
    x, y = targets[target].T
    behind = (x2 - x1)[wall] * (y - y1[wall]) - (y2 - y1)[wall] * (x - x1[wall]) <= slack[wall]
    nearest = np.where(edge_on, np.minimum(np.hypot(x1, y1), np.hypot(x2, y2)), 0)
    clear = np.ones(len(targets), dtype=bool)
    clear[target[behind & (np.hypot(x, y) >= nearest[wall] - _GRAZE)]] = False
    return clear


def _spanned(first: np.ndarray, width: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every pair of a wall and a target within its arc, as two arrays of indexes."""
    bearings = np.arctan2(targets[:, 1], targets[:, 0]) % (2 * np.pi)
    order = np.argsort(bearings)
    twice_round = np.concatenate([bearings[order], bearings[order] + 2 * np.pi])
    first = first % (2 * np.pi)
    low = np.searchsorted(twice_round, first)
    counts = np.searchsorted(twice_round, first + width, side="right") - low
    wall = np.repeat(np.arange(len(first)), counts)
    place = np.arange(len(wall)) - np.repeat(np.cumsum(counts) - counts - low, counts)
    return wall, order[place % len(order)]
