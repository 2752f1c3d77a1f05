"""The part of a map that the fog has given up, and what of a wall, door or area lies in it."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.floor import Ring, length, without_holes
from zidara_vtt.geometry.grid import Point, Segment
from zidara_vtt.geometry.sight import lines_of, segments_of
from zidara_vtt.model.fog import PRECISION, joined, snapped

# A wall that bounds a known room lies on the very edge of what is known.
_EDGE = 4 * PRECISION
# A wall behind that one pokes through it by less than this.
_STUB = 0.05
_DOOR_EDGE = 0.03
_SPECK = 0.01


class Known:
    """`clear` is revealed or in sight, so tokens show there. `area` is that and all that is remembered."""

    def __init__(self, revealed: BaseGeometry, seen: BaseGeometry, explored: BaseGeometry) -> None:
        self.clear = _mended(joined([revealed, seen]))
        self.area = self.clear if explored.is_empty else _mended(joined([self.clear, explored]))
        shapely.prepare([self.clear, self.area])

    def shows(self, body: Sequence[Point]) -> bool:
        """Whether a token with these points can be seen."""
        return bool(shapely.contains_xy(self.clear, np.array(body)).any())

    def holds(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self.area, *point))

    def touches(self, thing: BaseGeometry) -> bool:
        """By more than its edge."""
        if not self.area.intersects(thing):
            return False
        part = thing & self.area
        return self.area.covers(thing) or (part.area > _SPECK if thing.area else part.length > _STUB)

    def has_door(self, ends: Segment) -> bool:
        (line,) = lines_of([ends])
        near = self._by_doors
        return near.intersects(line) and (line & near).length >= min(4 * _DOOR_EDGE, length(ends) / 2)

    def part_of(self, area: BaseGeometry) -> BaseGeometry:
        return _plain(snapped(shapely.make_valid(area) & self.area))

    def outlines(self, outlines: Sequence[Ring]) -> tuple[Ring, ...]:
        return without_holes(self.part_of(joined([snapped(shapely.Polygon(ring)) for ring in outlines])))

    def walls(self, walls: Sequence[Segment]) -> tuple[Segment, ...]:
        """Redrawn from their shape alone, so that no joint tells of a wall or a door behind them."""
        return _cut(self, tuple(walls))

    @cached_property
    def by_walls(self) -> BaseGeometry:
        return _grown(self.area, _EDGE)

    @cached_property
    def _by_doors(self) -> BaseGeometry:
        return _grown(self.area, _DOOR_EDGE)


def _grown(area: BaseGeometry, by: float) -> BaseGeometry:
    grown = shapely.buffer(area, by, join_style="mitre", mitre_limit=2)
    shapely.prepare(grown)
    return grown


def _plain(area: BaseGeometry) -> BaseGeometry:
    """Without corners along its straight sides, which would mark the ends of secret doors."""
    return shapely.simplify(area.normalize(), 1.5 * PRECISION).normalize()


def _mended(area: BaseGeometry) -> BaseGeometry:
    """Without the hairlines that rounding leaves between two areas, which the mask would widen."""
    return _plain(snapped(_grown(_grown(area, 2 * PRECISION), -2 * PRECISION)))


@lru_cache(maxsize=16)
def _cut(known: Known, walls: tuple[Segment, ...]) -> tuple[Segment, ...]:
    lines = lines_of(walls)
    lines = lines[shapely.intersects(known.by_walls, lines)]
    whole = shapely.covers(known.by_walls, lines)
    parts = shapely.get_parts(shapely.intersection(lines[~whole], known.by_walls))
    parts = np.concatenate([lines[whole], _trimmed(known, parts[shapely.length(parts) > _STUB])])
    merged = shapely.line_merge(shapely.union_all(parts, grid_size=PRECISION))
    plain = _plain(shapely.set_precision(merged, 0))
    return tuple((x1, y1, x2, y2) for x1, y1, x2, y2 in segments_of(plain).tolist())


def _trimmed(known: Known, parts: np.ndarray) -> np.ndarray:
    """A wall that runs on past a known corner must end there, just as one that doesn't."""
    ends = segments_of(parts).reshape(-1, 2)
    if len(ends):
        corners = shapely.get_coordinates(known.area)
        near = shapely.STRtree(np.asarray(shapely.points(corners))).query_nearest(
            shapely.points(ends), 4 * _EDGE
        )
        ends[near[0]] = corners[near[1]]
    return lines_of(ends)
