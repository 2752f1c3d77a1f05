"""Where a door goes when it is put near a wall, or across a corridor."""

from collections.abc import Sequence
from math import dist, floor, hypot

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.floor import doorway, length, runs_along
from zidara_vtt.geometry.grid import Point, Segment

_AT_A_WALL = 0.25
_NEAR_A_WALL = 0.75
_WIDEST_CORRIDOR = 3.05


def _line(ends: Segment) -> shapely.LineString:
    return shapely.LineString([ends[:2], ends[2:]])


def _near(walls: Sequence[Segment], at: Point, reach: float) -> list[Segment]:
    ends = np.array(walls, dtype=float).reshape(-1, 2, 2)
    close = ((ends.min(axis=1) - reach <= at) & (ends.max(axis=1) + reach >= at)).all(axis=1)
    return [walls[index] for index in np.flatnonzero(close).tolist() if length(walls[index]) > 0]


def fitted(walls: Sequence[Segment], at: Point, width: float = 1, *, snap: bool = True) -> Segment | None:
    """None where there is neither a wall nor a corridor."""
    walls = _near(walls, at, _WIDEST_CORRIDOR + width)
    if not walls:
        return None
    point = shapely.Point(at)
    lines = shapely.MultiLineString([(wall[:2], wall[2:]) for wall in walls])
    away = lines.distance(point)
    ends = _across(lines, at, snap) if away > _AT_A_WALL else None
    if ends and away < _AT_A_WALL * 2 and length(ends) > 2.1:
        # Close to one wall of a small room, that wall is meant.
        ends = None
    if ends is None and away <= _NEAR_A_WALL:
        ends = _along(lines, min(walls, key=lambda wall: _line(wall).distance(point)), point, width, snap)
    if ends is None or length(ends) < 0.1:
        return None
    return round(ends[0], 3), round(ends[1], 3), round(ends[2], 3), round(ends[3], 3)


def _across(lines: BaseGeometry, at: Point, snap: bool) -> Segment | None:
    (x, y), foot = at, shapely.shortest_line(lines, shapely.Point(at)).coords[0]
    away = hypot(x - foot[0], y - foot[1])
    free = _span(lines, at, ((x - foot[0]) / away, (y - foot[1]) / away))
    on_grid = (_span(lines, (floor(x + 0.5), y), (0, 1)), _span(lines, (x, floor(y + 0.5)), (1, 0)))
    # A slanting corridor is shorter across than along any line of the grid.
    spans = [span for span in on_grid if snap and span and (not free or length(span) < length(free) * 1.1)]
    return min(spans, key=length, default=free or _mouth(lines, at, (foot[0], foot[1])))


def _mouth(lines: BaseGeometry, at: Point, foot: Point) -> Segment | None:
    """From the nearest corner to one that faces it, if the point lies just about between them."""
    corners, point = [(x, y) for x, y in shapely.get_coordinates(lines).tolist()], shapely.Point(at)
    if foot not in corners:
        return None
    spans = ((*foot, *corner) for corner in corners if dist(corner, foot) > dist(at, foot) + _AT_A_WALL)
    near = (span for span in spans if length(span) <= _WIDEST_CORRIDOR and _line(span).distance(point) < 0.3)
    return min(near, key=length, default=None)


def _span(lines: BaseGeometry, at: Point, way: Point) -> Segment | None:
    """From the wall behind a point to the wall ahead of it."""
    start, hits = shapely.Point(at), []
    for reach in (-_WIDEST_CORRIDOR, _WIDEST_CORRIDOR):
        met = lines & shapely.LineString([at, (at[0] + way[0] * reach, at[1] + way[1] * reach)])
        if met.is_empty or met.distance(start) < 0.05:
            return None
        hits.append(shapely.shortest_line(met, start).coords[0])
    span = hits[0][0], hits[0][1], hits[1][0], hits[1][1]
    return span if length(span) <= _WIDEST_CORRIDOR else None


def _along(
    lines: shapely.MultiLineString, wall: Segment, point: shapely.Point, width: float, snap: bool
) -> Segment:
    line: BaseGeometry = _line(wall)
    if line.length < width - 0.01:
        line = min(shapely.get_parts(shapely.line_merge(lines)), key=point.distance)
    start = line.project(point) - width / 2
    if snap and line.length == _line(wall).length and (wall[0] == wall[2] or wall[1] == wall[3]):
        axis = int(wall[0] == wall[2])
        way = 1 if wall[axis + 2] > wall[axis] else -1
        start = (round(wall[axis] + start * way) - wall[axis]) * way
    if line.is_closed:
        reaches = start % line.length, (start + min(width, line.length / 3)) % line.length
    else:
        start = max(0, min(start, line.length - width))
        reaches = start, start + width
    a, b = (line.interpolate(reach) for reach in reaches)
    return a.x, a.y, b.x, b.y


def walled_share(door: Segment, walls: Sequence[Segment]) -> float:
    """How much of a door lies along these walls, from 0 to 1."""
    along = [wall for wall in _near(walls, door[:2], length(door) + 1) if runs_along(wall, door)]
    if not along:
        return 0
    taken = shapely.MultiLineString([(wall[:2], wall[2:]) for wall in along]) & doorway(door)
    return min(taken.length / length(door), 1)
