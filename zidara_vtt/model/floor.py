"""What the shapes of a drawn map come to. `scene` is always the one whose map it is: see `map_of`."""

from functools import lru_cache

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.floor import (
    Ring,
    box_area,
    combined,
    edges,
    less_doorways,
    shape_area,
    without_holes,
)
from zidara_vtt.geometry.grid import Segment, segments
from zidara_vtt.model.drawing import Fixture, Partition, Shape, Surface
from zidara_vtt.model.scene import Door, Wall
from zidara_vtt.model.state import Reader


def surface_of(state: Reader, scene: int, surface: Surface = "floor") -> BaseGeometry:
    """Where there is any floor, water and difficult ground stop at its walls."""
    return _surface(tuple(state.all(Shape, scene)), surface)


def floor_walls(state: Reader, scene: int, *, as_players_know: bool = False) -> tuple[Segment, ...]:
    """All that blocks stride and sight besides Walls and Doors: the floor's outline and partitions, less the
    gaps of their doors and windows, and pillars. To the players a shut secret door makes no gap."""
    doors = doors_in(state, scene, as_players_know=as_players_know)
    return walls_round(state, scene, [d for d in doors if d.open or not (as_players_know and d.secret)])


def walls_round(state: Reader, scene: int, gaps: list[Door]) -> tuple[Segment, ...]:
    pillars = tuple(fixture for fixture in state.all(Fixture, scene) if fixture.kind.endswith("pillar"))
    doors = tuple(door.ends for door in gaps)
    return _walls(tuple(state.all(Shape, scene)), tuple(state.all(Partition, scene)), doors, pillars)


def doors_in(state: Reader, scene: int, *, as_players_know: bool) -> list[Door]:
    """To the players, each is open or shut as they last saw it."""
    doors = state.all(Door, scene)
    return [replace(d, open=not d.open) if as_players_know and d.misremembered else d for d in doors]


def unbroken_walls(state: Reader, scene: int) -> tuple[Segment, ...]:
    """Every wall that a door could be put in, as if it had none."""
    plain = straightened(tuple(state.all(Wall, scene)))
    return (*_walls(tuple(state.all(Shape, scene)), tuple(state.all(Partition, scene)), (), ()), *plain)


def floor_difficult(state: Reader, scene: int) -> tuple[Ring, ...]:
    """The outlines of water and difficult ground. None has holes: an island splits its pool in two."""
    return _difficult(tuple(state.all(Shape, scene)))


@lru_cache(maxsize=4)
def straightened(walls: tuple[Wall, ...]) -> tuple[Segment, ...]:
    return tuple(segment for wall in walls for segment in segments(wall.points))


@lru_cache(maxsize=4096)
def area_of(shape: Shape) -> BaseGeometry:
    return shape_area(shape.form, shape.points, shape.width, shape.turn)


@lru_cache(maxsize=24)
def _combined(shapes: tuple[Shape, ...]) -> BaseGeometry:
    return combined((area_of(shape), shape.cut) for shape in shapes)


@lru_cache(maxsize=24)
def _surface(shapes: tuple[Shape, ...], surface: Surface) -> BaseGeometry:
    area = _combined(tuple(shape for shape in shapes if shape.surface == surface))
    if surface == "floor" or (floor := _surface(shapes, "floor")).is_empty:
        return area
    # A pool that touches no floor is out of doors, and stays whole.
    pools = [pool & floor if (pool & floor).area > 0 else pool for pool in shapely.get_parts(area)]
    return shapely.union_all(pools)


@lru_cache(maxsize=8)
def _walls(
    shapes: tuple[Shape, ...],
    partitions: tuple[Partition, ...],
    doors: tuple[Segment, ...],
    pillars: tuple[Fixture, ...],
) -> tuple[Segment, ...]:
    inner = (edge for partition in partitions for edge in segments(partition.points))
    outline = less_doorways((*edges(_surface(shapes, "floor").boundary), *inner), doors)
    areas = (box_area(p.at, p.size, p.turn, round=p.kind == "pillar") for p in pillars)
    return (*outline, *(edge for area in areas for edge in edges(area.boundary)))


@lru_cache(maxsize=8)
def _difficult(shapes: tuple[Shape, ...]) -> tuple[Ring, ...]:
    return (*without_holes(_surface(shapes, "water")), *without_holes(_surface(shapes, "difficult")))
