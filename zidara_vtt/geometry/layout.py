"""Arranges linked boxes in rows and columns, with short lines that avoid the boxes and each other."""

from collections.abc import Iterable, Sequence
from math import ceil, gcd, sqrt

from zidara_vtt.geometry.grid import Cell

Edge = tuple[int, int]
_THROUGH_A_BOX, _CROSSING = 30, 8
_MOST_PASSES = 8
# Counting crossings grows with the square of the lines, and large maps can do without.
_MOST_LINES_UNCROSSED = 40


def slots_for(count: int) -> tuple[int, int]:
    """Columns and rows, wider than high as a screen is, with room to spare."""
    rows = max(3, ceil(sqrt(count * 0.8)))
    return max(4, ceil(count * 1.2 / rows)), rows


def arrange(nodes: Sequence[int], edges: Iterable[Edge]) -> dict[int, Cell]:
    """A slot for each node. The first stays at the middle of the left side, as the way in."""
    columns, rows = slots_for(len(nodes))
    slots = [(column, row) for column in range(columns) for row in range(rows)]
    lines = [edge for edge in dict.fromkeys(edges) if edge[0] != edge[1]]
    order = _breadth_first(nodes, lines)
    placed = dict.fromkeys(order[:1], (0, rows // 2))
    for node in order[1:]:
        free = [slot for slot in slots if slot not in placed.values()]
        placed[node] = min(free, key=lambda slot: _cost({**placed, node: slot}, lines, {node}))
    for _ in range(_MOST_PASSES if len(lines) <= _MOST_LINES_UNCROSSED else 0):
        if not _improve(placed, order[1:], [slot for slot in slots if slot != placed[order[0]]], lines):
            break
    return placed


def _breadth_first(nodes: Sequence[int], lines: Sequence[Edge]) -> list[int]:
    order: list[int] = []
    for start in nodes:
        queue = [] if start in order else [start]
        for node in queue:
            order.append(node)
            beside = (b if a == node else a for a, b in lines if node in (a, b))
            queue += [other for other in dict.fromkeys(beside) if other not in queue]
    return order


def _improve(placed: dict[int, Cell], nodes: Sequence[int], slots: Sequence[Cell], lines: list[Edge]) -> bool:
    improved = False
    for node in nodes:
        for slot in slots:
            swapped = {other: placed[node] for other, at in placed.items() if at == slot} | {node: slot}
            if _cost(placed | swapped, lines, set(swapped)) < _cost(placed, lines, set(swapped)):
                placed.update(swapped)
                improved = True
    return improved


def _cost(placed: dict[int, Cell], lines: list[Edge], moved: set[int]) -> float:
    """As much of the cost as depends on where the moved nodes are."""
    drawn = {(a, b): (placed[a], placed[b]) for a, b in lines if a in placed and b in placed}
    own = [ends for edge, ends in drawn.items() if moved.intersection(edge)]
    taken = set(placed.values())
    cost = sum((a[0] - b[0]) ** 2 + 1.1 * (a[1] - b[1]) ** 2 for a, b in own)
    if len(lines) > _MOST_LINES_UNCROSSED:
        return cost
    cost += _THROUGH_A_BOX * sum(slot in taken for ends in drawn.values() for slot in _passed(*ends))
    return cost + _CROSSING * sum(_cross(one, other) for one in own for other in drawn.values())


def _passed(a: Cell, b: Cell) -> set[Cell]:
    """The slots between two others that their line runs over."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    steps = max(abs(dx), abs(dy))
    if gcd(dx, dy) == steps:
        return {(a[0] + dx * n // steps, a[1] + dy * n // steps) for n in range(1, steps)}
    sides = ((n, up) for n in range(1, steps) for up in (0, steps - 1))
    return {(a[0] + (dx * n + up) // steps, a[1] + (dy * n + up) // steps) for n, up in sides}


def _cross(one: tuple[Cell, Cell], other: tuple[Cell, Cell]) -> bool:
    def apart(line: tuple[Cell, Cell], ends: tuple[Cell, Cell]) -> bool:
        (ax, ay), (bx, by) = line
        first, second = ((bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in ends)
        return first * second < 0

    return apart(one, other) and apart(other, one)
