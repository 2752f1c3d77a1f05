"""The floor that can be reached only through secret doors."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.grid import Point, Segment
from zidara_vtt.geometry.rooms import Rooms

T = TypeVar("T")
# Enough to take in a room's walls, and what overhangs them.
_RIM = 0.3
_WHOLE, _SPECK = 0.98, 0.05


class Wings:
    """A wing is rooms that plain doors join. Only those that a secret door parts from another are kept."""

    def __init__(
        self, rooms: Rooms, floor: BaseGeometry, plain: Sequence[Segment], secret: Sequence[Segment]
    ) -> None:
        self._floor = floor
        hidden = [sides for sides in map(rooms.beside, secret) if all(map(self._is_floor, sides))]
        alone = [[room] for sides in hidden for room in sides]
        wings = _linked([*alone, *map(rooms.beside, plain)]) if hidden else []
        numbers = {room: number for number, wing in enumerate(wings) for room in wing}
        parted = [{numbers[room] for room in sides} for sides in hidden]
        self._groups = [sorted(group) for group in _linked(parted) if len(group) > 1]
        self._rooms = {n: list(filter(self._is_floor, wings[n])) for group in self._groups for n in group}
        self._areas = {number: shapely.union_all(wing) for number, wing in self._rooms.items()}

    def holding(self, points: Sequence[Point]) -> frozenset[int]:
        return frozenset(
            n for n, area in self._areas.items() if points and shapely.contains_xy(area, points).any()
        )

    def overlapping(self, area: BaseGeometry) -> frozenset[int]:
        return frozenset(n for n, wing in self._areas.items() if (wing & area).area > _SPECK)

    def unfound(self, revealed: BaseGeometry, entered: frozenset[int]) -> BaseGeometry:
        """With the rock round them, the wings that were not entered and have no whole room revealed. Where
        that is true of both sides of a door, the players are taken to be on the side that shows more."""
        behind = []
        for group in self._groups:
            found = [n for n in group if n in entered or self._has_a_room_in(revealed, n)]
            found = found or [max(group, key=lambda n: (self._areas[n] & revealed).area)]
            behind += [self._areas[n] for n in group if n not in found]
        area = shapely.union_all(behind)
        # The rooms' outlines are rounded, which leaves hairlines of floor along their walls.
        before = (self._floor - area).buffer(-0.01, join_style="mitre").buffer(0.01, join_style="mitre")
        return area.buffer(_RIM, join_style="mitre") - before

    def _has_a_room_in(self, area: BaseGeometry, wing: int) -> bool:
        return any((room & area).area > room.area * _WHOLE for room in self._rooms[wing])

    def _is_floor(self, room: BaseGeometry) -> bool:
        return not room.is_empty and self._floor.contains(room.representative_point())


def _linked(sets: Iterable[Iterable[T]]) -> list[set[T]]:
    """Those that share a member are made one."""
    groups: list[set[T]] = []
    for members in map(set, sets):
        met = [group for group in groups if not members.isdisjoint(group)]
        groups = [*(group for group in groups if members.isdisjoint(group)), members.union(*met)]
    return groups
