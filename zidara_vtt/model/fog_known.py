"""The part of a map that the fog has given up, and what of a wall, door or area lies in it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain, filterfalse
from math import ceil, floor
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.floor import Ring, length, without_holes
from zidara_vtt.geometry.grid import Point, Segment
from zidara_vtt.geometry.lattice import Lattice
from zidara_vtt.geometry.outlines import seamless
from zidara_vtt.geometry.sight import lines_of, segments_of
from zidara_vtt.model.fog import PRECISION, joined, snapped
from zidara_vtt.model.scene import Token

# A wall that bounds a known room lies on the very edge of what is known.
_EDGE = 4 * PRECISION
# A wall behind that one pokes through it by less than this.
_STUB = 0.05
_DOOR_EDGE = 0.03
SPECK = 0.01
TRIFLE = 0.005
_lines = lru_cache(maxsize=4)(lines_of)
_body = lru_cache(maxsize=8192)(Lattice.body)


class Known:
    """Some areas joined into one. Much is cached by it, so have it from `knowledge`."""

    def __init__(self, *areas: BaseGeometry) -> None:
        self.area = _mended(*areas)
        shapely.prepare(self.area)
        self._shown: defaultdict[Lattice, dict[Token, bool]] = defaultdict(dict)

    def shows(self, tokens: Sequence[Token], lattice: Lattice) -> list[bool]:
        """For each token, whether any of it is here. Only those that are new to this fog cost time."""
        shown = self._shown[lattice]
        if len(shown) > 2 * len(tokens):
            shown.clear()
        if new := list(filterfalse(shown.__contains__, tokens)):
            bodies = [_body(lattice, token.at, token.size) for token in new]
            inside = shapely.contains_xy(self.area, np.array(list(chain.from_iterable(bodies))))
            starts = list(accumulate(map(len, bodies[:-1]), initial=0))
            shown.update(zip(new, np.logical_or.reduceat(inside, starts).tolist(), strict=True))
        return list(map(shown.__getitem__, tokens))

    def holds(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self.area, *point))

    def touches(self, thing: BaseGeometry) -> bool:
        """By more than its edge."""
        if not self.area.intersects(thing):
            return False
        part = thing & self.area
        return self.area.covers(thing) or (part.area > SPECK if thing.area else part.length > _STUB)

    def has_door(self, ends: Segment) -> bool:
        (line,), enough, area = lines_of([ends]), min(4 * _DOOR_EDGE, length(ends) / 2), self._by_doors
        return area.intersects(line) and shapely.length(_clipped(np.array([line]), area)).sum() >= enough

    def part_of(self, area: BaseGeometry) -> BaseGeometry:
        return area if area.is_empty else _plain(snapped(shapely.make_valid(area) & self.area))

    def outlines(self, outlines: Sequence[Ring]) -> tuple[Ring, ...]:
        return without_holes(self.part_of(_filled(tuple(outlines))))

    def walls(self, walls: Sequence[Segment]) -> tuple[Segment, ...]:
        """Redrawn from their shape alone, so that no joint tells of a wall or a door behind them."""
        return _cut(self, tuple(walls)) if walls else ()

    def barriers(self, walls: Sequence[Segment]) -> list[Segment]:
        """The same ground as `walls` covers, and much sooner, for what minds only where they stand."""
        ends = np.round(segments_of(_stretches(self, tuple(walls))) / PRECISION) / round(1 / PRECISION)
        return [(x1, y1, x2, y2) for x1, y1, x2, y2 in ends.tolist()]

    @cached_property
    def by_walls(self) -> BaseGeometry:
        return grown(self.area, _EDGE)

    @cached_property
    def _by_doors(self) -> BaseGeometry:
        return grown(self.area, _DOOR_EDGE)


class Knowledge(NamedTuple):
    """`clear` is revealed or in sight, so tokens show there. `known` is that and all that is remembered."""

    clear: Known
    known: Known


_known = lru_cache(maxsize=16)(Known)


def knowledge(revealed: BaseGeometry, seen: BaseGeometry, explored: BaseGeometry) -> Knowledge:
    clear = _known(revealed, seen)
    if explored.is_empty:
        return Knowledge(clear, clear)
    # A move that finds nothing new leaves what is known the same object, with all that was made from it.
    news = () if unexplored(seen, explored) is None else (seen,)
    return Knowledge(clear, _known(revealed, explored, *news))


@lru_cache(maxsize=8)
def unexplored(seen: BaseGeometry, explored: BaseGeometry) -> BaseGeometry | None:
    """The part of `seen` round all that is new in it. The hairlines that rounding leaves are not new."""
    parts = shapely.get_parts(seen - explored)
    parts = parts[shapely.area(parts) > shapely.length(parts) * PRECISION]
    if shapely.area(parts).sum() <= TRIFLE:
        return None
    left, top, right, bottom = map(float, shapely.total_bounds(parts))
    return seen & shapely.box(floor(left), floor(top), ceil(right), ceil(bottom))


def grown(area: BaseGeometry, by: float) -> BaseGeometry:
    # GEOS sometimes divides by zero at a mitre and copes, and numpy would print that.
    with np.errstate(divide="ignore", invalid="ignore"):
        result = shapely.buffer(area, by, join_style="mitre", mitre_limit=2)
    shapely.prepare(result)
    return result


def _plain(area: BaseGeometry) -> BaseGeometry:
    """Without corners along its straight sides, which would mark the ends of secret doors."""
    return shapely.simplify(area.normalize(), 1.5 * PRECISION).normalize()


def _mended(*areas: BaseGeometry) -> BaseGeometry:
    """Joined, without the hairlines that rounding leaves between them, which the mask would widen."""
    closed = grown(shapely.GeometryCollection(areas), 2 * PRECISION)
    return _plain(snapped(grown(closed, -2 * PRECISION)))


@lru_cache(maxsize=4)
def _filled(outlines: tuple[Ring, ...]) -> BaseGeometry:
    return joined([snapped(shapely.Polygon(ring)) for ring in outlines])


@lru_cache(maxsize=16)
def _cut(known: Known, walls: tuple[Segment, ...]) -> tuple[Segment, ...]:
    merged = shapely.line_merge(shapely.union_all(_stretches(known, walls), grid_size=PRECISION))
    plain = _plain(seamless(shapely.set_precision(merged, 0), _STUB, _EDGE))
    return tuple((x1, y1, x2, y2) for x1, y1, x2, y2 in segments_of(plain).tolist())


def _stretches(known: Known, walls: tuple[Segment, ...]) -> np.ndarray:
    lines = _lines(walls)
    lines = lines[shapely.intersects(known.by_walls, lines)]
    whole = shapely.covers(known.by_walls, lines)
    parts = _clipped(lines[~whole], known.by_walls)
    return np.concatenate([lines[whole], _trimmed(known, parts[shapely.length(parts) > _STUB])])


def _clipped(lines: np.ndarray, area: BaseGeometry) -> np.ndarray:
    """Each line against only its own corner of the area, which may have thousands."""
    boxes = shapely.bounds(lines) + np.array([-1, -1, 1, 1]) * _STUB
    near = [shapely.clip_by_rect(area, *box) for box in boxes.tolist()]
    return np.asarray(shapely.get_parts(shapely.intersection(lines, shapely.make_valid(near))))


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
