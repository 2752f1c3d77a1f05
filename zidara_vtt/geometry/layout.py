"""Arranges linked boxes in rows and columns, with short lines that avoid the boxes and each other."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import ceil, dist, exp, gcd, sqrt
from random import Random

from zidara_vtt.geometry.grid import Cell, Point

Edge = tuple[int, int]
Bounds = tuple[Point, Point]
# A line to any but the next slot is apt to run behind a box, and then seems to end there.
_LONG, _THROUGH_A_BOX, _CROSSING = 6, 30, 8
_CLEARANCE = 0.4
_HOT, _COLD = 4.0, 0.06
_MOVES_A_BOX, _MOST_MOVES, _MOST_TRIES = 700, 120_000, 6


def slots_for(count: int) -> tuple[int, int]:
    """Columns and rows, wider than high as a screen is, with room to spare."""
    wanted = count * 1.6
    rows = max(3, round(sqrt(wanted * 0.75)))
    return max(4, ceil(wanted / rows)), rows


def arrange(nodes: Sequence[int], edges: Iterable[Edge]) -> dict[int, Cell]:
    """A slot for each node. The first stays at the middle of the left side, as the way in. The same boxes
    and lines always come out the same."""
    if not nodes:
        return {}
    lines = sorted({(min(edge), max(edge)) for edge in edges if edge[0] != edge[1]})
    moves = min(_MOVES_A_BOX * len(nodes), _MOST_MOVES)
    tries: list[tuple[int, dict[int, Cell]]] = []
    for seed in range(min(_MOST_TRIES, _MOST_MOVES // moves)):
        layout = _Layout(nodes, lines)
        layout.anneal(Random(seed), moves if lines else 0)
        tries.append((flaws(layout.placed, lines), layout.placed))
        if not tries[-1][0]:
            break
    return min(tries, key=lambda each: each[0])[1]


def flaws(placed: dict[int, Cell], lines: Sequence[Edge]) -> int:
    """The cost of lines that run over boxes or cross."""
    drawn, taken = [(placed[a], placed[b]) for a, b in lines], set(placed.values())
    over = sum(slot in taken for ends in drawn for slot in _passed(*ends))
    return _THROUGH_A_BOX * over + _CROSSING * sum(_cross(*pair) for pair in combinations(drawn, 2))


def clear_spot(
    spots: Sequence[Point],
    size: Point,
    taken: Sequence[Bounds],
    lines: Sequence[tuple[Bounds, Bounds]],
    beside: Bounds | None,
) -> Point:
    """The top left corner for one more box: on no box, on no line, and with a clear line to the box that it
    is `beside`. Of those it is the nearest to that box, or else the first. Failing that, the least flawed."""

    def bounds(at: Point) -> Bounds:
        return at, (at[0] + size[0], at[1] + size[1])

    def flaws_at(at: Point) -> int:
        new = bounds(at)
        own = sum(runs_under(beside, new, box) for box in taken if box != beside) if beside else 0
        return own + sum(runs_under(a, b, new) for a, b in lines)

    if beside:
        # Onwards to the right, before up or down.
        x, y = _middle(beside)
        spots = sorted(spots, key=lambda at: dist(_middle(bounds(at)), (x + size[0] / 3, y + 0.1)))
    flawed = []
    for at in (at for at in spots if not any(_overlap(bounds(at), box) for box in taken)):
        if not (count := flaws_at(at)):
            return at
        flawed.append((count, at))
    return min(flawed, key=lambda each: each[0])[1]


def runs_under(a: Bounds, b: Bounds, box: Bounds) -> bool:
    """Whether the line between two boxes passes under a third, or grazes it."""
    enters, leaves = 0.0, 1.0
    for start, end, low, high in zip(_middle(a), _middle(b), *box, strict=True):
        edges = low - _CLEARANCE - start, high + _CLEARANCE - start
        if start != end:
            first, last = sorted(edge / (end - start) for edge in edges)
            enters, leaves = max(enters, first), min(leaves, last)
        elif not edges[0] < 0 < edges[1]:
            return False
    return enters < leaves


def _middle(box: Bounds) -> Point:
    return (box[0][0] + box[1][0]) / 2, (box[0][1] + box[1][1]) / 2


def _overlap(a: Bounds, b: Bounds) -> bool:
    return all(a[0][axis] < b[1][axis] and b[0][axis] < a[1][axis] for axis in (0, 1))


class _Layout:
    def __init__(self, nodes: Sequence[int], lines: Sequence[Edge]) -> None:
        self._columns, self._rows = slots_for(len(nodes))
        self._beside: dict[int, list[int]] = {node: [] for node in nodes}
        for a, b in lines:
            self._beside[a].append(b)
            self._beside[b].append(a)
        self._way_in = 0, self._rows // 2
        slots = [(column, row) for column in range(self._columns) for row in range(self._rows)]
        slots.sort(key=lambda slot: (slot[0], abs(slot[1] - self._way_in[1])))
        self.placed = dict(zip(self._breadth_first(nodes), slots, strict=False))
        self._in_slot = {slot: node for node, slot in self.placed.items()}

    def anneal(self, chance: Random, moves: int) -> None:
        """Swaps boxes about, ever less willing to make things worse on the way to making them better."""
        movable = list(self.placed)[1:]
        for move in range(moves):
            node = chance.choice(movable)
            column, row = self.placed[chance.choice([node, *self._beside[node]])]
            old, new = self.placed[node], (column + chance.randrange(3) - 1, row + chance.randrange(3) - 1)
            if new in (old, self._way_in) or not (0 <= new[0] < self._columns and 0 <= new[1] < self._rows):
                continue
            before = self._cost(old) + self._cost(new)
            self._swap(old, new)
            worse = self._cost(old) + self._cost(new) - before
            if worse > 0 and chance.random() > exp(-worse / (_HOT * (_COLD / _HOT) ** (move / moves))):
                self._swap(old, new)

    def _swap(self, a: Cell, b: Cell) -> None:
        for node, slot in ((self._in_slot.pop(a, None), b), (self._in_slot.pop(b, None), a)):
            if node is not None:
                self.placed[node], self._in_slot[slot] = slot, node

    def _cost(self, slot: Cell) -> float:
        """That of the lines of whatever is there."""
        (x, y), cost = slot, 0.0
        for other in self._beside[self._in_slot[slot]] if slot in self._in_slot else ():
            column, row = self.placed[other]
            across, down = abs(column - x), abs(row - y)
            cost += across**2 + 1.4 * down**2
            if across > 1 or down > 1:
                cost += _LONG
            elif across and down and (corner := self._in_slot.get((x, row))) is not None:
                cost += _CROSSING * (self._in_slot.get((column, y)) in self._beside[corner])
        return cost

    def _breadth_first(self, nodes: Sequence[int]) -> list[int]:
        order: dict[int, None] = {}
        for start in nodes:
            queue = [start]
            for node in queue:
                if node not in order:
                    order[node] = None
                    queue += self._beside[node]
        return list(order)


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
