"""What the shapes of a drawn map come to. `scene` is always the one whose map it is: see `map_of`."""

from functools import lru_cache

import shapely

from zidara_vtt.geometry.floor import (
    Ring,
    box_area,
    combined,
    edges,
    less_doorways,
    shape_area,
    without_holes,
)
from zidara_vtt.geometry.grid import Segment
from zidara_vtt.model.drawing import Fixture, Shape, Surface
from zidara_vtt.model.scene import Door
from zidara_vtt.model.state import Reader


def surface_of(state: Reader, scene: int, surface: Surface = "floor") -> shapely.Geometry:
    """Where there is any floor, water and difficult ground stop at its walls."""
    return _surface(tuple(state.all(Shape, scene)), surface)


def floor_walls(state: Reader, scene: int) -> tuple[Segment, ...]:
    """All that blocks stride and sight: the floor's outline, less its doors and windows, and pillars."""
    pillars = tuple(fixture for fixture in state.all(Fixture, scene) if fixture.kind.endswith("pillar"))
    doors = tuple(door.ends for door in state.all(Door, scene))
    return _walls(tuple(state.all(Shape, scene)), doors, pillars)


def floor_difficult(state: Reader, scene: int) -> tuple[Ring, ...]:
    """The outlines of water and difficult ground. None has holes: an island splits its pool in two."""
    return _difficult(tuple(state.all(Shape, scene)))


@lru_cache(maxsize=4096)
def area_of(shape: Shape) -> shapely.Geometry:
    return shape_area(shape.form, shape.points, shape.width, shape.turn)


@lru_cache(maxsize=24)
def _combined(shapes: tuple[Shape, ...]) -> shapely.Geometry:
    return combined((area_of(shape), shape.cut) for shape in shapes)


@lru_cache(maxsize=24)
def _surface(shapes: tuple[Shape, ...], surface: Surface) -> shapely.Geometry:
    area = _combined(tuple(shape for shape in shapes if shape.surface == surface))
    if surface == "floor" or (floor := _surface(shapes, "floor")).is_empty:
        return area
    # A pool that touches no floor is out of doors, and stays whole.
    pools = [pool & floor if (pool & floor).area > 0 else pool for pool in shapely.get_parts(area)]
    return shapely.union_all(pools)


@lru_cache(maxsize=8)
def _walls(
    shapes: tuple[Shape, ...], doors: tuple[Segment, ...], pillars: tuple[Fixture, ...]
) -> tuple[Segment, ...]:
    floor = _surface(shapes, "floor")
    outline = () if floor.is_empty else less_doorways(edges(floor.boundary), doors)
    areas = (box_area(p.at, p.size, p.turn, round=p.kind == "pillar") for p in pillars)
    return (*outline, *(edge for area in areas for edge in edges(area.boundary)))


@lru_cache(maxsize=8)
def _difficult(shapes: tuple[Shape, ...]) -> tuple[Ring, ...]:
    return (*without_holes(_surface(shapes, "water")), *without_holes(_surface(shapes, "difficult")))
