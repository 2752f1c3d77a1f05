"""All that is drawn on a map, seen alike: what it covers, and which of it lies at a point."""

from collections.abc import Sequence
from functools import lru_cache

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.floor import box_area, box_between
from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.drawing import Fixture, Label, Partition, Placed, Shape, Stamp, Stroke
from zidara_vtt.model.floor import area_of
from zidara_vtt.model.scene import Door, Scene, Wall
from zidara_vtt.model.state import Reader

Drawn = Shape | Fixture | Stamp | Stroke | Wall | Partition | Door | Label
# A middle, a size and a turn.
Box = tuple[Point, Point, float]
_LETTER_WIDTH = 0.52


def drawn_in(state: Reader, scene: int) -> list[Drawn]:
    """From the bottom up."""
    return [
        *sorted(state.all(Shape, scene), key=lambda shape: shape.surface != "floor"),
        *state.all(Fixture, scene),
        *state.all(Stamp, scene),
        *state.all(Stroke, scene),
        *state.all(Wall, scene),
        *state.all(Partition, scene),
        *state.all(Door, scene),
        *state.all(Label, scene),
    ]


def box_of(thing: Drawn) -> Box | None:
    """None for what is shaped by its points."""
    if isinstance(thing, Placed):
        return thing.at, thing.size, thing.turn
    if isinstance(thing, Label):
        return thing.at, (thing.height * (len(thing.text) * _LETTER_WIDTH + 0.4), thing.height), thing.turn
    if isinstance(thing, Shape) and thing.form in ("rectangle", "round"):
        return *box_between(thing.points[0], thing.points[-1]), thing.turn
    return None


def points_of(thing: Drawn) -> tuple[Point, ...]:
    if isinstance(thing, Door):
        return thing.ends[:2], thing.ends[2:]
    return (thing.at,) if isinstance(thing, Fixture | Stamp | Label) else thing.points


@lru_cache(maxsize=16_384)
def covered(thing: Drawn) -> BaseGeometry:
    if isinstance(thing, Shape):
        return area_of(thing)
    box = box_of(thing)
    return box_area(*box) if box else shapely.LineString(points_of(thing))


def thing_at(things: Sequence[Drawn], at: Point, slack: float = 0.2) -> Drawn | None:
    """The topmost; but of floor shapes the smallest, so that a room doesn't bury its corridor."""
    away = shapely.distance([covered(thing) for thing in things], shapely.Point(at))
    near = [
        thing for thing, gap in zip(things, away, strict=True) if gap <= (0 if _is_area(thing) else slack)
    ]
    if near and isinstance(top := near[-1], Shape) and top.surface == "floor":
        return min(reversed(near), key=lambda shape: covered(shape).area)
    return near[-1] if near else None


def _is_area(thing: Drawn) -> bool:
    return isinstance(thing, Shape | Fixture | Stamp | Label)


def shifted(thing: Drawn, by: Point) -> Drawn:
    def moved(point: Point) -> Point:
        return round(point[0] + by[0], 4), round(point[1] + by[1], 4)

    return replace(thing, **thing.regridded(moved, 1))


def sheet_holding(scene: Scene, things: Sequence[Drawn]) -> tuple[int, int]:
    """The scene's size, grown to the right and downwards with a cell to spare where things reach its edge."""
    lattice, size = scene.grid.lattice, list(scene.size)
    for thing in things:
        # Floor needs room for its hatching.
        margin = 0.5 if isinstance(thing, Shape) and thing.surface == "floor" else 0
        reach = covered(thing).bounds[2:]
        for axis in (0, 1):
            if reach[axis] + margin > lattice.extent(scene.size)[axis]:
                size[axis] = max(size[axis], lattice.covering(reach)[axis] + 1)
    return size[0], size[1]


def is_secret(thing: Drawn) -> bool:
    if isinstance(thing, Door):
        return thing.secret
    return isinstance(thing, Stamp | Label | Stroke) and thing.hidden


def called(thing: Drawn) -> str:
    """What the log and the hints call it."""
    if isinstance(thing, Shape):
        if thing.surface != "floor":
            return "pool" if thing.surface == "water" else "patch of difficult ground"
        return "cut" if thing.cut else thing.form if thing.form in ("corridor", "cave") else "room"
    if isinstance(thing, Fixture):
        return "pillar" if thing.kind.endswith("pillar") else "staircase"
    if isinstance(thing, Door):
        return "secret " * thing.secret + thing.kind
    return thing.noun
