"""Walking and sight where there is no grid: straight lines of true length, which turn near corners."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import dist

import numpy as np
import shapely

from zidara_vtt.geometry.grid import Point
from zidara_vtt.geometry.terrain import DIFFICULT_COST, Terrain, rays

# Further than this, the search among corners is too slow, and a way is found by the unseen squares.
LONGEST_SEARCH = 16
_MOST_TURNS = 120
_AROUND = np.array([(x, y) for x in (-1, 1) for y in (-1, 1)], dtype=float)
_TURNS = np.linspace(0, 2 * np.pi, 180, endpoint=False)
_COMPASS = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_SAMPLES = 48


def _clearance(size: int) -> float:
    """A token fits where its squares would: only what it is wider than one cell keeps it from a wall."""
    return (size - 1) / 2


def prices(terrain: Terrain, start: Point, size: int, ends: np.ndarray) -> np.ndarray:
    """What it costs a token's middle to go straight to each point. Infinite where it can't."""
    lines = rays(start, ends)
    costs = np.asarray(shapely.length(lines))
    if not shapely.is_empty(terrain.mire):
        wet = shapely.intersects(terrain.mire, lines)
        costs[wet] += shapely.length(shapely.intersection(lines[wet], terrain.mire)) * (DIFFICULT_COST - 1)
    costs[terrain.solid.query(lines, predicate="dwithin", distance=_room(terrain, start, size))[0]] = np.inf
    costs[((ends < size / 2 - 1e-6) | (ends > np.array(terrain.size) - size / 2 + 1e-6)).any(axis=1)] = np.inf
    return costs


def _room(terrain: Terrain, start: Point, size: int) -> float:
    """One that was put down too near a wall can still walk away from it."""
    gaps = terrain.solid.query_nearest(shapely.Point(start), return_distance=True)[1]
    return float(max(min([_clearance(size), *(gaps - 1e-3)]), 0))


@dataclass(frozen=True)
class Ways:
    """The cheapest way to each point where a walk could turn. The first is the start."""

    terrain: Terrain
    size: int
    paths: tuple[tuple[Point, ...], ...]
    costs: tuple[float, ...]

    def to(self, end: Point) -> tuple[tuple[Point, ...], float]:
        best: tuple[tuple[Point, ...], float] = (), np.inf
        for path, cost in zip(self.paths, self.costs, strict=True):
            if cost + dist(path[-1], end) < best[1]:
                total = cost + float(prices(self.terrain, path[-1], self.size, np.array([end]))[0])
                best = ((*path, end), total) if total < best[1] - 1e-9 else best
        return best

    def within(self, budget: float) -> shapely.Geometry:
        """All that the token's middle can get to."""
        turns = ((path[-1], budget - cost) for path, cost in zip(self.paths, self.costs, strict=True))
        fans = [self._fan(at, left) for at, left in turns if left > 0.05]
        half, (width, height) = self.size / 2, self.terrain.size
        return shapely.intersection(
            shapely.union_all(fans), shapely.box(half, half, width - half, height - half)
        )

    def _fan(self, at: Point, budget: float) -> shapely.Geometry:
        lengths = _free_runs(self.terrain.solid, at, budget, _room(self.terrain, at, self.size))
        if not shapely.is_empty(self.terrain.mire):
            stride = budget / _SAMPLES
            along = at + _COMPASS[:, None] * ((np.arange(_SAMPLES) + 0.5) * stride)[None, :, None]
            wet = shapely.intersects_xy(self.terrain.mire, along[..., 0], along[..., 1])
            spent = np.cumsum(np.where(wet, DIFFICULT_COST, 1), axis=1)
            lengths = np.minimum(lengths, (spent <= _SAMPLES).sum(axis=1) * stride)
        return _star(at, lengths)


@lru_cache(maxsize=8)
def ways_from(terrain: Terrain, start: Point, size: int, budget: float) -> Ways:
    points = np.vstack([[start], _turning_points(terrain, start, size, budget)])
    costs, settled = np.full(len(points), np.inf), np.zeros(len(points), dtype=bool)
    costs[0], before = 0, np.zeros(len(points), dtype=int)
    paths: dict[int, tuple[Point, ...]] = {}
    while not settled.all() and costs[here := int(np.where(settled, np.inf, costs).argmin())] <= budget:
        if settled[here]:
            break
        at = float(points[here][0]), float(points[here][1])
        settled[here], paths[here] = True, (*paths.get(int(before[here]), ()), at)
        least = costs[here] + np.hypot(*(points - at).T)
        hopeful = np.flatnonzero(~settled & (least < costs) & (least <= budget))
        offers = costs[here] + prices(terrain, at, size, points[hopeful])
        better = offers < costs[hopeful] - 1e-9
        costs[hopeful[better]], before[hopeful[better]] = offers[better], here
    return Ways(terrain, size, tuple(paths.values()), tuple(float(costs[index]) for index in paths))


def _turning_points(terrain: Terrain, start: Point, size: int, budget: float) -> np.ndarray:
    disc = shapely.Point(start).buffer(budget + size, quad_segs=4)
    near = terrain.solid.geometries.take(terrain.solid.query(disc))
    outlines: list[shapely.Geometry] = [
        shapely.line_merge(shapely.MultiLineString(list(near))),
        shapely.intersection(terrain.mire, disc),
    ]
    corners = shapely.get_coordinates(shapely.simplify(outlines, 0.08))
    points = (corners[:, None] + _AROUND * (_clearance(size) + 0.1)).reshape(-1, 2)
    points, apart = points[np.hypot(*(points - start).T) <= budget], 0.1
    # A cave has more corners than are worth turning at.
    while len(points := points[np.unique(points // apart, axis=0, return_index=True)[1]]) > _MOST_TURNS:
        apart *= 1.4
    return np.asarray(points)


def pulled(terrain: Terrain, points: list[Point], size: int) -> tuple[tuple[Point, ...], float]:
    """A way by many short steps, drawn tight wherever a straight line costs no more."""
    steps = [float(prices(terrain, a, size, np.array([b]))[0]) for a, b in pairwise(points)]
    spent = np.cumsum(
        [0, *(s if s < np.inf else dist(*p) for s, p in zip(steps, pairwise(points), strict=True))]
    )
    index, path, total = 0, [points[0]], 0.0
    while index < len(points) - 1:
        long_way = spent[index + 1 :] - spent[index]
        straight = prices(terrain, points[index], size, np.array(points[index + 1 :]))
        skip = int(np.flatnonzero(straight <= long_way + 1e-9).max(initial=0))
        total, index = total + float(min(straight[skip], long_way[skip])), index + skip + 1
        path.append(points[index])
    return tuple(path), total


def in_sight(terrain: Terrain, at: Point, radius: float) -> shapely.Geometry:
    """All of the map within a radius of a point and in its line of fire."""
    whole = _star(at, _free_runs(terrain.opaque, at, radius, 0))
    return shapely.intersection(whole, shapely.box(0, 0, *terrain.size))


def _free_runs(walls: shapely.STRtree, at: Point, radius: float, room: float) -> np.ndarray:
    """How far one can go to each point of the compass before coming within `room` of a wall."""
    near = walls.geometries.take(walls.query(shapely.Point(at), "dwithin", radius + room))
    if room:
        near = shapely.get_rings(shapely.buffer(near, room, quad_segs=3))
    corners, owners = shapely.get_coordinates(near, return_index=True)
    joined = owners[1:] == owners[:-1]
    (x, y), (dx, dy) = (corners[:-1][joined] - at).T, np.diff(corners, axis=0)[joined].T
    cos, sin = _COMPASS[:, :1], _COMPASS[:, 1:]
    with np.errstate(divide="ignore", invalid="ignore"):
        away, share = (x * dy - y * dx) / (cos * dy - sin * dx), (x * sin - y * cos) / (cos * dy - sin * dx)
    hit = (away >= 0) & (share >= -1e-9) & (share <= 1 + 1e-9)
    return np.asarray(np.where(hit, away, radius).min(axis=1, initial=radius))


def _star(at: Point, lengths: np.ndarray) -> shapely.Geometry:
    return shapely.Polygon(at + _COMPASS * np.maximum(lengths, 1e-3)[:, None])
