"""The records of a map's fog. What has been uncovered is kept in chunks, so that a change stays small."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ClassVar, Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.floor import area_from, solid
from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.fields import MapSide, Position, Square
from zidara_vtt.model.records import Record

# The GM reveals, and the crew's line of sight explores.
Uncovering = Literal["revealed", "explored"]
PRECISION = 0.001


class Fog(Record, frozen=True, kw_only=True, tag="fog"):
    """A map has one at most. `sheet` is the map's size when the fog came down."""

    noun: ClassVar[str] = "fog"
    on_map: ClassVar[bool] = True

    sheet: tuple[MapSide, MapSide]
    on: bool = True
    doors_reveal: bool = True
    wall_art: bool = False
    sight: bool = False
    dark: bool = False
    remember: bool = True


class FogChunk(Record, frozen=True, kw_only=True, tag="fog_chunk"):
    """What is uncovered in one square of the map. Each island is an outline, and then its holes."""

    noun: ClassVar[str] = "fog"
    on_map: ClassVar[bool] = True

    how: Uncovering
    square: Square
    islands: tuple[tuple[tuple[Position, ...], ...], ...]

    def regridded(self, moved: Callable[[Point], Point], scale: float) -> dict[str, Any]:
        return {"islands": tuple(tuple(tuple(map(moved, ring)) for ring in each) for each in self.islands)}


FOG_RECORDS: tuple[type[Record], ...] = (Fog, FogChunk)


def snapped(area: BaseGeometry) -> BaseGeometry:
    """Valid, and with its corners on the fine grid that lets areas be joined without slivers."""
    rounded = shapely.transform(area, lambda points: np.round(points / PRECISION) / round(1 / PRECISION))
    # Usually that is enough, at a tenth of the cost.
    if rounded.geom_type.endswith("Polygon") and rounded.is_valid:
        return solid(shapely.remove_repeated_points(rounded))
    on_grid = shapely.set_precision(solid(shapely.make_valid(area)), PRECISION)
    return solid(shapely.set_precision(on_grid, 0))


def joined(areas: list[BaseGeometry]) -> BaseGeometry:
    return solid(shapely.set_precision(shapely.union_all(areas, grid_size=PRECISION), 0))


@lru_cache(maxsize=1024)
def area_in(chunk: FogChunk) -> BaseGeometry:
    return snapped(area_from(chunk.islands))
