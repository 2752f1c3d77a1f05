"""Drawn shapes as areas, and the walls that follow their outline."""

from collections.abc import Iterable, Sequence
from math import cos, hypot, radians, sin
from typing import Literal, cast

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.grid import Point, Segment, rectangle, segments

Form = Literal["rectangle", "round", "polygon", "corridor", "cave"]
Ring = tuple[Point, ...]
# An outline, and then its holes.
Island = tuple[Ring, ...]

# How far off a wall a door may be and still sit in it.
DOOR_SLACK = 0.2
_PRECISION = 0.001


def turned(point: Point, about: Point, degrees: float) -> Point:
    """Clockwise, as the map is seen."""
    dx, dy, angle = point[0] - about[0], point[1] - about[1], radians(degrees)
    return about[0] + dx * cos(angle) - dy * sin(angle), about[1] + dx * sin(angle) + dy * cos(angle)


def box_corners(at: Point, size: Point, turn: float) -> Ring:
    """Those of a box with its middle `at`, clockwise from its top left."""
    near, far = ((at[0] + way * size[0] / 2, at[1] + way * size[1] / 2) for way in (-1, 1))
    return tuple(turned(corner, at, turn) for corner in rectangle(near, far))


def box_area(at: Point, size: Point, turn: float, *, round: bool = False) -> BaseGeometry:
    if not round:
        return shapely.Polygon(box_corners(at, size, turn))
    disc = shapely.Point(at).buffer(0.5, quad_segs=min(16, 4 + int(max(size) * 1.5)))
    return affinity.rotate(affinity.scale(disc, size[0], size[1], origin=at), turn, origin=at)


def box_between(a: Point, b: Point) -> tuple[Point, Point]:
    """The middle and size of the box that has these opposite corners."""
    return ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), (abs(b[0] - a[0]), abs(b[1] - a[1]))


def shape_area(form: Form, points: Sequence[Point], width: float = 1, turn: float = 0) -> BaseGeometry:
    """What one shape covers, which may be nothing."""
    if form in ("rectangle", "round"):
        at, size = box_between(points[0], points[-1])
        area = box_area(at, size, turn, round=form == "round") if min(size) > 0 else shapely.Polygon()
    elif form == "corridor":
        area = shapely.LineString(points).buffer(
            width / 2, cap_style="square", join_style="mitre", mitre_limit=2
        )
    elif len(points) < 3:
        area = shapely.Polygon()
    else:
        area = shapely.Polygon(_weathered(points) if form == "cave" else points)
    return solid(shapely.set_precision(solid(shapely.make_valid(area)), _PRECISION))


def solid(area: BaseGeometry) -> shapely.MultiPolygon:
    """Without the lines, points and slivers that cutting leaves."""
    parts = _parts(area)
    kept = parts[(shapely.get_type_id(parts) == shapely.GeometryType.POLYGON) & (shapely.area(parts) > 1e-4)]
    return cast(shapely.MultiPolygon, shapely.multipolygons(kept)) if len(kept) else shapely.MultiPolygon()


def _parts(area: BaseGeometry) -> np.ndarray:
    """Quicker than `get_parts`, which matters because fog cuts dozens of areas for each move."""
    if isinstance(area, shapely.GeometryCollection):
        return np.asarray(shapely.get_parts(shapely.get_parts(area)))
    return np.asarray(shapely.get_geometry(area, np.arange(shapely.get_num_geometries(area))))


def _weathered(points: Sequence[Point]) -> np.ndarray:
    """Corners worn off and the line roughened, the same wherever the cave is moved."""
    ring = np.array(points, dtype=float)
    for _ in range(2):
        ahead = np.roll(ring, -1, axis=0)
        ring = np.stack([ring * 0.75 + ahead * 0.25, ring * 0.25 + ahead * 0.75], axis=1).reshape(-1, 2)
    line = shapely.LinearRing(ring)
    count = min(max(int(line.length / 0.4), 12), 4000)
    along = np.arange(count) / count
    even = shapely.get_coordinates(shapely.line_interpolate_point(line, along, normalized=True))
    rough = np.sin(np.arange(count * 2) ** 2 * 12.9898).reshape(-1, 2)
    return np.asarray(even + rough * min(0.06, line.length / count / 5))


def combined(shapes: Iterable[tuple[BaseGeometry, bool]]) -> BaseGeometry:
    """Each area is added to, or if its flag is set cut from, all that came before."""
    whole: list[BaseGeometry] = []
    for area, cut in shapes:
        whole = [shapely.union_all(whole).difference(area)] if cut else [*whole, area]
    return solid(shapely.make_valid(solid(shapely.union_all(whole)).simplify(_PRECISION)))


def islands(area: BaseGeometry) -> tuple[Island, ...]:
    return tuple(
        tuple(tuple(map(tuple, shapely.get_coordinates(ring).tolist())) for ring in shapely.get_rings(part))
        for part in shapely.get_parts(solid(area))
    )


def area_from(land: Sequence[Island]) -> shapely.MultiPolygon:
    rings = [ring for island in land for ring in island]
    if not rings:
        return shapely.MultiPolygon()
    points = np.array([point for ring in rings for point in ring], dtype=float)
    closed = shapely.linearrings(points, indices=np.repeat(range(len(rings)), [*map(len, rings)]))
    parts = shapely.polygons(np.asarray(closed), indices=np.repeat(range(len(land)), [*map(len, land)]))
    return cast(shapely.MultiPolygon, shapely.multipolygons(np.asarray(parts)))


def without_holes(area: BaseGeometry) -> tuple[Ring, ...]:
    """Plain outlines that together cover the area."""
    outlines: list[Ring] = []
    for part in solid(area).geoms:
        if not part.interiors:
            outlines.append(islands(part)[0][0])
            continue
        left, top, right, bottom = part.bounds
        through = shapely.Polygon(part.interiors[0]).centroid.x
        for half in (shapely.box(left, top, through, bottom), shapely.box(through, top, right, bottom)):
            outlines += without_holes(part.intersection(half))
    return tuple(outlines)


def edges(lines: BaseGeometry) -> tuple[Segment, ...]:
    parts = shapely.get_parts(shapely.get_parts(lines))
    return tuple(edge for part in parts for edge in segments(tuple((x, y) for x, y in part.coords)))


def doorway(ends: Segment) -> BaseGeometry:
    """The strip of wall that a door takes the place of."""
    return shapely.LineString([ends[:2], ends[2:]]).buffer(DOOR_SLACK, cap_style="flat")


def less_doorways(walls: Sequence[Segment], doors: Sequence[Segment]) -> tuple[Segment, ...]:
    """The walls with a gap wherever a door lies along them. One that only meets them leaves them whole."""
    if not walls or not doors:
        return tuple(walls)
    lines = np.asarray(shapely.linestrings(np.array(walls).reshape(-1, 2, 2)))
    pieces: dict[int, BaseGeometry] = {}
    jambs: list[Segment] = []
    tree = shapely.STRtree(lines)
    for door in doors:
        gap = doorway(door)
        taken = [i for i in sorted(tree.query(gap, predicate="intersects")) if runs_along(walls[i], door)]
        for index in taken:
            pieces[index] = pieces.get(index, tree.geometries[index]).difference(gap)
        if taken:
            jambs += _jambs(door, shapely.union_all(tree.geometries[taken]).intersection(gap))
    kept = (edges(pieces[index]) if index in pieces else (wall,) for index, wall in enumerate(walls))
    return (*(edge for part in kept for edge in part if length(edge) > _PRECISION), *jambs)


def _jambs(door: Segment, removed: BaseGeometry) -> list[Segment]:
    """Short walls that close the chinks between a straight door and a curved wall."""
    if removed.length < _PRECISION:
        return []
    line = shapely.LineString([door[:2], door[2:]])
    cut = sorted(map(shapely.Point, shapely.get_coordinates(removed)), key=line.project)
    feet = ((point, line.interpolate(line.project(point))) for point in (cut[0], cut[-1]))
    return [(a.x, a.y, b.x, b.y) for a, b in feet if a.distance(b) > _PRECISION]


def runs_along(wall: Segment, door: Segment) -> bool:
    dot = (wall[2] - wall[0]) * (door[2] - door[0]) + (wall[3] - wall[1]) * (door[3] - door[1])
    return abs(dot) > 0.6 * length(wall) * length(door)


def length(line: Segment) -> float:
    return hypot(line[2] - line[0], line[3] - line[1])
