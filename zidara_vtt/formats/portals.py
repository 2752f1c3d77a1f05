"""Tidies the doors of exporters that write several portals for one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from math import dist

import numpy as np

from zidara_vtt.formats.progress import check
from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.map_source import MapDoor

_THICKEST_LEAF = 0.5
_SAME_PLACE = 0.1
# Where more portals than this meet, they are no leaf, and trying each pair would take hours.
_MOST_MEETING = 12


def _ends(door: MapDoor) -> tuple[Point, Point]:
    """Rounded, so that float noise doesn't part two portals that meet."""
    x1, y1, x2, y2 = (round(value, 3) for value in door.ends)
    return (x1, y1), (x2, y2)


def _middle(door: MapDoor) -> Point:
    x1, y1, x2, y2 = door.ends
    return round((x1 + x2) / 2, 6), round((y1 + y2) / 2, 6)


def join_leaves(doors: Sequence[MapDoor]) -> list[MapDoor]:
    """Four portals round a thin leaf, as Arkenforge writes them, become one door along its middle."""
    left = dict(enumerate(doors))
    leaving: defaultdict[Point, list[tuple[int, Point]]] = defaultdict(list)
    for index, door in left.items():
        a, b = _ends(door)
        leaving[a].append((index, b))
        leaving[b].append((index, a))

    def outline(first: int) -> tuple[int, ...] | None:
        """The leaf that has this portal as one narrow end: the two ends, and then the two faces."""
        a, b = _ends(doors[first])
        if max(len(leaving[a]), len(leaving[b])) > _MOST_MEETING:
            return None
        for (face, c), (back, d) in product(leaving[a], leaving[b]):
            if max(dist(a, b), dist(c, d)) > min(_THICKEST_LEAF, dist(a, c) * 0.6):
                continue
            for last in (index for index, end in leaving[c][:_MOST_MEETING] if end == d):
                if len({first, last, face, back} & left.keys()) == 4:
                    return first, last, face, back
        return None

    joined: dict[int, MapDoor] = {}
    for index in range(len(doors)):
        check()
        if index in left and (four := outline(index)):
            sides = [left.pop(side) for side in four]
            solid = any(side.kind == "door" for side in sides)
            ends = *_middle(sides[0]), *_middle(sides[1])
            joined[index] = MapDoor(ends=ends, kind="door" if solid else "window")
    return [door for _, door in sorted((left | joined).items())]


def without_doubles(doors: Sequence[MapDoor]) -> list[MapDoor]:
    """Of portals in one place the first stays, but a door outranks the frame or window under it."""
    kept: list[MapDoor] = []
    middles = np.empty(len(doors), complex)
    for door in doors:
        check()
        near = np.flatnonzero(abs(middles[: len(kept)] - complex(*_middle(door))) <= _SAME_PLACE)
        twin = next((index for index in near[-_MOST_MEETING:] if _same_place(door, kept[index])), None)
        if twin is None:
            middles[len(kept)] = complex(*_middle(door))
            kept.append(door)
        elif kept[twin].kind == "window" and door.kind == "door":
            kept[twin] = door
    return kept


def _same_place(one: MapDoor, other: MapDoor) -> bool:
    a, b, c, d = one.ends[:2], one.ends[2:], other.ends[:2], other.ends[2:]
    return any(dist(a, p) < _SAME_PLACE and dist(b, q) < _SAME_PLACE for p, q in ((c, d), (d, c)))
