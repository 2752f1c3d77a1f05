"""The handles of a drawn thing, and the edit that dragging each one makes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise
from math import atan2, degrees, dist

from zidara_vtt.geometry.floor import box_between, box_corners, turned
from zidara_vtt.geometry.grid import Point, bounding
from zidara_vtt.model.actions.drawing_edits import EditDrawn
from zidara_vtt.model.drawing import Label, Shape, Stroke
from zidara_vtt.model.drawn import Box, Drawn, box_of, points_of
from zidara_vtt.model.scene import Door

# With more points than this, handles would bury the thing, and it is resized as a whole.
_MOST_POINTS = 80
_LEAST_SIDE = 0.1
_TURN_STEP = 15


@dataclass(frozen=True)
class Grip:
    """`edit` takes where it is dropped, which is on the grid if it `snaps`, and whether Ctrl is held."""

    at: Point
    says: str
    edit: Callable[[Point, bool], EditDrawn]
    snaps: bool = True
    is_round: bool = False


def grips_of(thing: Drawn, reach: float) -> list[Grip]:
    """`reach` is how far above the thing the handle that turns it stands."""
    points = points_of(thing)
    at, size, turn = box = _frame(thing)
    if box_of(thing) or isinstance(thing, Stroke) or len(points) > _MOST_POINTS:
        snaps = not isinstance(thing, Label | Stroke)
        grips = [
            Grip(corner, "Drag to resize", partial(_resized, thing, box, index), snaps)
            for index, corner in enumerate(box_corners(*box))
        ]
    else:
        grips = _point_grips(thing, points)
    above = turned((at[0], at[1] - size[1] / 2 - reach), at, turn)
    return [*grips, Grip(above, "Drag to turn", partial(_turned_to, thing), snaps=False, is_round=True)]


def turned_by(thing: Drawn, angle: float) -> EditDrawn:
    at, _, turn = _frame(thing)
    if box_of(thing):
        return EditDrawn(thing=thing.id, turn=round(turn + angle, 1) % 360)
    return _with_points(thing, [turned(point, at, angle) for point in points_of(thing)])


def _frame(thing: Drawn) -> Box:
    return box_of(thing) or (*box_between(*bounding(points_of(thing))), 0)


def _with_points(thing: Drawn, points: Sequence[Point]) -> EditDrawn:
    return EditDrawn(thing=thing.id, points=tuple((round(x, 3), round(y, 3)) for x, y in points))


def _turned_to(thing: Drawn, to: Point, free: bool) -> EditDrawn:
    at, _, turn = _frame(thing)
    angle = degrees(atan2(to[0] - at[0], at[1] - to[1]))
    return turned_by(thing, (angle if free else round(angle / _TURN_STEP) * _TURN_STEP) - turn)


def _resized(thing: Drawn, box: Box, index: int, to: Point, free: bool) -> EditDrawn:
    """The opposite corner stays where it is."""
    (_, old, turn), corners = box, box_corners(*box)
    fixed = corners[index - 2]
    middle, size = box_between(fixed, turned(to, fixed, -turn))
    at, size = turned(middle, fixed, turn), (max(size[0], _LEAST_SIDE), max(size[1], _LEAST_SIDE))
    if isinstance(thing, Label):
        return EditDrawn(thing=thing.id, height=max(thing.height * size[0] / old[0], _LEAST_SIDE))
    if not box_of(thing):
        sx, sy = ((to[n] - fixed[n]) / (corners[index][n] - fixed[n]) if old[n] else 1 for n in (0, 1))
        x0, y0 = fixed
        return _with_points(thing, [(x0 + (x - x0) * sx, y0 + (y - y0) * sy) for x, y in points_of(thing)])
    if isinstance(thing, Shape):
        return _with_points(thing, box_corners(at, size, 0)[::2])
    return EditDrawn(thing=thing.id, at=at, size=size)


def _point_grips(thing: Drawn, points: tuple[Point, ...]) -> list[Grip]:
    def put(start: int, end: int, to: Point, free: bool) -> EditDrawn:
        new = [*points[:start], to, *points[end:]]
        merged = [point for point, _ in groupby(new)]
        return _with_points(thing, merged if len(merged) > 1 else new)

    form = thing.form if isinstance(thing, Shape) else ""
    says, snaps = "Drag to reshape. Drop on the next corner to remove it.", form != "cave"
    grips = [Grip(point, says, partial(put, index, index + 1), snaps) for index, point in enumerate(points)]
    if isinstance(thing, Door):
        return grips
    sides = pairwise((*points, points[0]) if form in ("polygon", "cave") else points)
    for index, (a, b) in enumerate(sides, 1):
        if dist(a, b) > 1:
            add = partial(put, index, index)
            grips.append(Grip(box_between(a, b)[0], "Drag to add a corner", add, snaps, is_round=True))
    if isinstance(thing, Shape) and form == "corridor":
        grips.append(_width_grip(thing))
    return grips


def _width_grip(corridor: Shape) -> Grip:
    a, b = corridor.points[:2]
    heading = degrees(atan2(b[1] - a[1], b[0] - a[0]))

    def widen(to: Point, free: bool) -> EditDrawn:
        width = 2 * abs(turned(to, a, -heading)[1] - a[1])
        return EditDrawn(thing=corridor.id, width=max(round(width, 2) if free else round(width * 2) / 2, 0.5))

    at = turned((a[0] + dist(a, b) / 4, a[1] + corridor.width / 2), a, heading)
    return Grip(at, "Drag to widen", widen, snaps=False, is_round=True)
