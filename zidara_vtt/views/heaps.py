"""Fans out the tokens that stand on one spot, so that each can be seen and picked."""

from collections.abc import Iterator
from itertools import chain
from math import ceil, sqrt

import numpy as np
import shapely
from msgspec.structs import replace

from zidara_vtt.geometry.grid import Point
from zidara_vtt.views.canvas import TokenView

# Any further apart, and half of the lower one's face shows.
_NEAR = 0.35


def fanned(tokens: list[TokenView]) -> tuple[TokenView, ...]:
    """Give it only those that a screen shows, or a hidden one would push the others aside."""
    spread = list(tokens)
    for heap in _heaps(tokens):
        x, y = tokens[heap[0]].at
        for index, (dx, dy, scale) in zip(heap, _fan(len(heap)), strict=True):
            token = tokens[index]
            shift = x - token.at[0] + dx * token.size, y - token.at[1] + dy * token.size
            spread[index] = replace(token, shift=shift, scale=scale)
    return tuple(spread)


def unfanned(token: TokenView) -> TokenView:
    return token if token.scale == 1 else replace(token, shift=(0, 0), scale=1)


def _heaps(tokens: list[TokenView]) -> Iterator[list[int]]:
    """Tokens of one size. A smaller one is drawn on top of a larger, and hides little of it."""
    if not len(some := _perhaps_heaped([token.at for token in tokens])):
        return
    points = np.asarray(shapely.points([tokens[index].at for index in some]))
    pairs = some[shapely.STRtree(points).query(points, "dwithin", _NEAR).T]
    heaps: dict[int, list[int]] = {}
    taken: set[int] = set()
    for first, other in sorted(pairs[pairs[:, 0] < pairs[:, 1]].tolist()):
        if first not in taken and other not in taken and tokens[first].size == tokens[other].size:
            heaps.setdefault(first, [first]).append(other)
            taken.add(other)
    yield from heaps.values()


def _perhaps_heaped(places: list[Point]) -> np.ndarray:
    """Their indices. While all stand in whole cells, only those that share one need be looked at."""
    x, y = np.fromiter(chain.from_iterable(places), float).reshape(-1, 2).T
    if (x % 1).any() or (y % 1).any():
        return np.arange(len(places))
    # Two cells that came to one number would only be looked at for nothing.
    _, cell, counts = np.unique(x * 4096 + y, return_inverse=True, return_counts=True)
    return np.flatnonzero(counts[cell] > 1)


def _fan(count: int) -> list[tuple[float, float, float]]:
    """The middle of each from that of a cell, and its scale. Two stand corner to corner, and more in rows."""
    if count == 2:
        return [(-0.2, -0.2, 0.64), (0.2, 0.2, 0.64)]
    across = ceil(sqrt(count))
    rows = [min(across, count - start) for start in range(0, count, across)]
    return [
        ((column - (length - 1) / 2) / across, (row - (len(rows) - 1) / 2) / across, 1.1 / across)
        for row, length in enumerate(rows)
        for column in range(length)
    ]
