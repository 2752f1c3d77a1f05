"""Finds rooms from walls and doors, which in an imported map seldom quite meet."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from zidara_vtt.geometry.grid import Point, Segment
from zidara_vtt.geometry.sight import Bounds, frame_of, lines_of, noded

# Narrower than any way that is meant to be walked through.
ROOM_GAP = 0.45
_PILLAR_AREA = 1.5
_OVERSHOOT = 1e-4
_BESIDE_A_DOOR = 0.1


def bridges(walls: Sequence[Segment], gap: float) -> list[Segment]:
    """Short walls from each loose end to whatever it stops just short of."""
    if not walls:
        return []
    chains = shapely.get_parts(shapely.line_merge(noded(walls)))
    tips = [shapely.get_coordinates(shapely.get_point(chains, end)).tolist() for end in (0, -1)]
    meeting = Counter(tuple(tip) for side in tips for tip in side)
    tree, found = shapely.STRtree(chains), []
    may_curl = shapely.get_num_coordinates(chains) > 2
    for is_last, side in enumerate(tips):
        loose = np.flatnonzero([meeting[x, y] == 1 for x, y in side])
        asked, near = tree.query(shapely.points(np.array(side)[loose]), predicate="dwithin", distance=gap)
        pairs = np.column_stack([loose[asked], near])
        for own, index in sorted(pairs[(pairs[:, 0] != near) | may_curl[near]].tolist()):
            x, y = side[own]
            tip = shapely.Point(x, y)
            other = _far_part(chains[own], bool(is_last), 3 * gap) if index == own else chains[index]
            if 0 < (away := tip.distance(other)) <= gap:
                far_x, far_y = shapely.shortest_line(tip, other).coords[1]
                # A hair too long, so that it crosses whatever the rounding.
                stretch = 1 + _OVERSHOOT / away
                found.append((x, y, x + (far_x - x) * stretch, y + (far_y - y) * stretch))
    return found


def _far_part(chain: shapely.LineString, from_last: bool, skipped: float) -> BaseGeometry:
    """A wall may curl round and nearly meet itself."""
    if chain.length <= skipped:
        return shapely.LineString()
    return substring(chain.reverse() if from_last else chain, skipped, chain.length)


class Rooms:
    """Every door closes a room, open or shut. What lies outside all walls is one more room."""

    def __init__(self, walls: Sequence[Segment], doors: Sequence[Segment], bounds: Bounds) -> None:
        lines = [*walls, *doors, *frame_of(bounds)]
        faces = shapely.polygonize(shapely.get_parts(noded([*lines, *bridges(lines, ROOM_GAP)])))
        self._faces = shapely.STRtree(shapely.get_parts(faces))
        self._doors = shapely.STRtree(lines_of(doors))
        self._frame = shapely.box(*bounds)

    def at(self, point: Point) -> BaseGeometry:
        """With the pillars that stand in it. Empty off the map."""
        found = self._faces.query(shapely.Point(point), predicate="intersects")
        if not len(found):
            return shapely.Polygon()
        room = self._faces.geometries[min(found)]
        holes = [ring for ring in room.interiors if not self._is_pillar(shapely.Polygon(ring))]
        return shapely.Polygon(room.exterior, holes) & self._frame

    def is_whole_map(self, room: BaseGeometry) -> bool:
        """As it is where the walls enclose nothing."""
        return bool(room.area > self._frame.area - _OVERSHOOT)

    def beside(self, door: Segment) -> list[BaseGeometry]:
        """The room on each side."""
        start, end = np.array(door[:2]), np.array(door[2:])
        across = (end - start)[::-1] * (1, -1) / max(float(np.hypot(*(end - start))), 1e-9)
        return [self._past((start + end) / 2, across * side) for side in (1, -1)]

    def _past(self, middle: np.ndarray, way: np.ndarray) -> BaseGeometry:
        """Exporters often double a door, and the slot between the two is no room."""
        for steps in (1, 2, 3):
            x, y = middle + way * _BESIDE_A_DOOR * steps
            if not (room := self.at((x, y))).buffer(-_BESIDE_A_DOOR * 1.5).is_empty:
                break
        return room

    def _is_pillar(self, hole: shapely.Polygon) -> bool:
        return hole.area <= _PILLAR_AREA and not len(self._doors.query(hole, "dwithin", _BESIDE_A_DOOR))
