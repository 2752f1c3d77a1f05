"""Bursts, cones and lines: what they cover, and who is in them."""

from collections import defaultdict
from dataclasses import dataclass
from math import atan2, dist
from typing import Literal

import shapely

from zidara_vtt.geometry.grid import Cell, Point
from zidara_vtt.geometry.gridless import in_sight
from zidara_vtt.geometry.lattice import Lattice
from zidara_vtt.geometry.outlines import one_outline, patch
from zidara_vtt.geometry.terrain import Terrain, covers

Shape = Literal["burst", "cone", "line"]
LONGEST_TEMPLATE = 60


@dataclass(frozen=True)
class Spread:
    """Without a grid it has a `true_shape`, and its `cells` are the unseen squares mostly inside that."""

    lattice: Lattice
    cells: tuple[Cell, ...]
    true_shape: shapely.Geometry | None = None

    @property
    def area(self) -> shapely.Geometry:
        return patch(self.lattice, self.cells) if self.true_shape is None else self.true_shape

    @property
    def outline(self) -> tuple[Point, ...]:
        return one_outline(self.area)

    def catches(self, at: Point, size: int) -> bool:
        if self.true_shape is None:
            return any(cell in self.cells for cell in self.lattice.footprint(self.lattice.cell_of(at), size))
        return any(covers(self.true_shape, self.lattice.body(at, size)))


def template(terrain: Terrain, shape: Shape, origin: Point, toward: Point, length: int) -> Spread:
    """A burst of that radius, a cone that long and as wide at its end, or a line that long. Walls cut it.

    Only a burst covers its origin. Without a direction, a cone or a line points right.
    """
    lattice = terrain.lattice
    start, end = lattice.centre(lattice.spot(origin)), lattice.centre(lattice.spot(toward))
    apart = dist(start, end)
    heading = ((end[0] - start[0]) / apart, (end[1] - start[1]) / apart) if apart else (1.0, 0.0)
    near = terrain.cells_near(origin, 1, length)
    if lattice.kind == "none":
        # A twentieth more, as lengths are counted to the nearest tenth.
        area = in_sight(terrain, start, length + 0.05)
        area = (
            area if shape == "burst" else shapely.intersection(area, _swathe(shape, start, heading, length))
        )
        inside = covers(area, [lattice.centre(cell) for cell in near])
        return Spread(lattice, tuple(cell for cell, hit in zip(near, inside, strict=True) if hit), area)
    if shape != "burst":
        near = [*filter(terrain.holds, _ahead(lattice, shape, lattice.cell_of(origin), heading, length))]
    near = [cell for cell in near if lattice.distance(origin, cell) <= length]
    return Spread(lattice, tuple(terrain.cells_in_line_of_fire(origin, 1, near)))


def _swathe(shape: Shape, start: Point, heading: Point, length: int) -> shapely.Geometry:
    (x, y), (dx, dy) = start, heading
    sides = [(along, along / 2 if shape == "cone" else 0.5) for along in (0.5, length + 0.05)]
    corners = [*sides, *((along, -aside) for along, aside in reversed(sides))]
    return shapely.Polygon([(x + a * dx - b * dy, y + a * dy + b * dx) for a, b in corners])


def _ahead(lattice: Lattice, shape: Shape, origin: Cell, heading: Point, length: int) -> list[Cell]:
    """Of the ring n steps out, the n cells most nearly ahead for a cone, and the one for a line."""
    steps, (x0, y0) = Lattice(lattice.kind, lattice.flat_top), lattice.centre(origin)
    rings: defaultdict[float, list[tuple[float, bool, Cell]]] = defaultdict(list)
    for cell in Lattice().footprint((origin[0] - length, origin[1] - length), 2 * length + 1):
        x, y = lattice.centre(cell)
        along, aside = (
            (x - x0) * heading[0] + (y - y0) * heading[1],
            (y - y0) * heading[0] - (x - x0) * heading[1],
        )
        if along > abs(aside) / 2:
            rings[steps.distance(origin, cell)].append((round(abs(atan2(aside, along)), 9), aside < 0, cell))
    chosen = (sorted(rings[n])[: n if shape == "cone" else 1] for n in range(1, length + 1))
    return [cell for ring in chosen for *_, cell in ring]
