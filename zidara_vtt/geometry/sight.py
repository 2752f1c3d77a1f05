"""What can be seen from a point, past walls."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from zidara_vtt import limits
from zidara_vtt.geometry.floor import solid
from zidara_vtt.geometry.grid import Point, Segment

# Left, top, right and bottom.
Bounds = tuple[float, float, float, float]
_NODE_GRID = 1e-6
_ON_A_WALL, _STEP_OFF = 0.002, 0.02
_NEAR_WALLS, _SECTORS = 120, 4096
# None of them along a grid line or a diagonal, where walls tend to run.
_WAYS_OFF = [(np.cos(turn), np.sin(turn)) for turn in 0.3 + np.arange(16) * np.pi / 8]


def lines_of(segments: Sequence[Segment] | np.ndarray) -> np.ndarray:
    return np.asarray(shapely.linestrings(np.array(segments, dtype=float).reshape(-1, 2, 2)))


def segments_of(lines: BaseGeometry | np.ndarray) -> np.ndarray:
    """A row of x1, y1, x2, y2 for each straight piece."""
    points, line = shapely.get_coordinates(shapely.get_parts(lines), return_index=True)
    return np.asarray(np.hstack([points[:-1], points[1:]])[line[:-1] == line[1:]])


def noded(segments: Sequence[Segment] | np.ndarray) -> BaseGeometry:
    """Split wherever two cross or meet."""
    return shapely.union_all(lines_of(segments), grid_size=_NODE_GRID)


def frame_of(bounds: Bounds) -> list[Segment]:
    left, top, right, bottom = bounds
    return [
        (left, top, right, top),
        (right, top, right, bottom),
        (right, bottom, left, bottom),
        (left, bottom, left, top),
    ]


class Sightlines:
    """Sight stops at the `bounds`, as at a wall."""

    def __init__(self, walls: Sequence[Segment], bounds: Bounds) -> None:
        self._bounds = bounds
        self._walls = segments_of(noded([*walls, *frame_of(bounds)]))
        self._tree = shapely.STRtree(lines_of(self._walls))
        left, top, right, bottom = shapely.total_bounds(self._tree.geometries)
        self._beyond = frame_of((left - 1, top - 1, right + 1, bottom + 1))

    def standpoints(self, at: Point) -> list[Point]:
        """The point itself. But one on a wall would see both sides of it, so then the points just off it."""
        if not self._is_on_wall(at):
            return [at] if self._holds(at) else []
        steps = ((float(at[0] + x * _STEP_OFF), float(at[1] + y * _STEP_OFF)) for x, y in _WAYS_OFF)
        return [step for step in steps if self._holds(step) and not self._is_on_wall(step)]

    def seen_from(self, at: Point, radius: float | None = None) -> BaseGeometry:
        eye = next(iter(self.standpoints(at)), None)
        if eye is None:
            return shapely.Polygon()
        walls = self._walls
        if radius is not None:
            walls = self._within(eye, radius)
        outline = _outline(_unhidden(walls - np.tile(eye, 2)))
        radius = _clear_for(outline, radius)
        seen = solid(shapely.make_valid(shapely.Polygon(outline + eye)))
        return seen if radius is None else solid(seen & shapely.Point(eye).buffer(radius, quad_segs=12))

    def _within(self, eye: Point, radius: float) -> np.ndarray:
        """The walls that come within a radius, inside a frame that crosses none of them."""
        near = self._walls[self._tree.query(shapely.Point(eye), predicate="dwithin", distance=radius)]
        return np.vstack([near, self._beyond])

    def _holds(self, at: Point) -> bool:
        left, top, right, bottom = self._bounds
        return left < at[0] < right and top < at[1] < bottom

    def _is_on_wall(self, at: Point) -> bool:
        return bool(len(self._tree.query(shapely.Point(at), predicate="dwithin", distance=_ON_A_WALL)))


def _unhidden(walls: np.ndarray) -> np.ndarray:
    """Without the far walls that the near ones plainly hide from the origin, which indoors is most."""
    if len(walls) < 2 * _NEAR_WALLS:
        return walls
    x1, y1, x2, y2 = np.ascontiguousarray(walls.T)
    furthest = np.sqrt(np.maximum(x1 * x1 + y1 * y1, x2 * x2 + y2 * y2))
    radius = np.partition(furthest, _NEAR_WALLS)[_NEAR_WALLS]
    a, b = ((np.arctan2(y, x) + np.pi) * (_SECTORS / 2 / np.pi) for x, y in ((x1, y1), (x2, y2)))
    low, high = np.minimum(a, b), np.maximum(a, b)
    # One that lies across the seam of the circle neither hides nor is hidden.
    plain = high - low < _SECTORS / 2 - 1
    first, last = low.astype(int), high.astype(int)
    near = plain & (furthest <= radius) & (last > first + 1)
    starts, ends = (np.bincount(each, minlength=_SECTORS + 2) for each in (first[near] + 1, last[near]))
    open_before = np.concatenate([[0], np.cumsum(np.cumsum(starts - ends) == 0)])
    far = furthest - np.sqrt((x2 - x1) ** 2 + (y2 - y1) ** 2) > radius
    return np.asarray(walls[~(plain & far & (open_before[last + 1] == open_before[first]))])


def _outline(walls: np.ndarray) -> np.ndarray:
    """Round what the origin sees of walls that enclose it and don't cross.

    The walls' ends cut the circle into wedges. In each, one wall is nearest throughout, and a wall is only
    tried against the wedges that it spans.
    """
    turn = walls[:, 0] * walls[:, 3] - walls[:, 1] * walls[:, 2]
    walls = np.where(turn[:, None] < 0, walls[:, [2, 3, 0, 1]], walls)[np.abs(turn) > 1e-12]
    angles, ends = np.unique(np.arctan2(walls[:, 1::2], walls[:, 0::2]).ravel(), return_inverse=True)
    first, last = ends.reshape(-1, 2).T
    after = np.append(angles[1:], angles[0] + 2 * np.pi)
    spans = (last - first) % len(angles)
    wall = np.repeat(np.arange(len(walls)), spans)
    wedge = (np.arange(len(wall)) - np.repeat(np.cumsum(spans) - spans - first, spans)) % len(angles)
    away = _distances(walls[wall], _rays((angles + after) / 2)[wedge])
    least = np.full(len(angles), np.inf)
    np.minimum.at(least, wedge, away)
    nearest = np.zeros(len(angles), dtype=int)
    nearest[wedge[away == least[wedge]]] = wall[away == least[wedge]]
    # There is a corner only where the nearest wall changes.
    changes = np.flatnonzero(nearest != np.roll(nearest, 1))
    rays = _rays(angles[changes])
    sides = [rays * _distances(walls[nearest[each]], rays)[:, None] for each in (changes - 1, changes)]
    return np.stack(sides, axis=1).reshape(-1, 2)


def _clear_for(outline: np.ndarray, radius: float | None) -> float | None:
    """Among thousands of posts sight ends early, since each shadow costs time in all that uses it."""
    away = np.hypot(*outline.T).reshape(-1, 2)
    casting = away.min(axis=1)[np.ptp(away, axis=1) > _ON_A_WALL]
    if len(casting) <= limits.SHADOW_EDGES:
        return radius
    return min(float(np.partition(casting, limits.SHADOW_EDGES)[limits.SHADOW_EDGES]), radius or np.inf)


def _rays(angles: np.ndarray) -> np.ndarray:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _distances(walls: np.ndarray, rays: np.ndarray) -> np.ndarray:
    """How far along each ray its wall is."""
    x1, y1, x2, y2 = walls.T
    slant = np.maximum(rays[:, 0] * (y2 - y1) - rays[:, 1] * (x2 - x1), 1e-300)
    # Rounding must not carry a wall that is seen edge on past its far end.
    return np.asarray(
        np.minimum((x1 * y2 - y1 * x2) / slant, np.sqrt(np.maximum(x1**2 + y1**2, x2**2 + y2**2)))
    )
