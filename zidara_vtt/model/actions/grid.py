"""Changing a scene's grid."""

from math import dist
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.grid import Cell, Point
from zidara_vtt.geometry.lattice import Diagonals, GridKind
from zidara_vtt.geometry.terrain import Terrain, rays
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import MapSide, Position
from zidara_vtt.model.ground import terrain_of
from zidara_vtt.model.scene import Grid, Scene, Token, Zone

_LONGEST_SIDE = 5000


def cells_covering(image_px: tuple[int, int], grid: Grid) -> tuple[int, int]:
    """Columns and rows from the grid's origin."""
    across, down = ((image_px[axis] - grid.offset_px[axis]) / grid.cell_px for axis in (0, 1))
    return grid.lattice.covering((across, down))


def _tiling(grid: Grid) -> tuple[GridKind, bool]:
    return grid.kind, grid.flat_top and grid.kind == "hex"


def _near_the_corner(grid: Grid) -> Grid:
    """The same lines, with the origin less than a cell into the picture."""
    periods = (period * grid.cell_px for period in grid.lattice.period)
    x, y = (
        offset % period - period * (offset % period >= grid.cell_px)
        for offset, period in zip(grid.offset_px, periods, strict=True)
    )
    return replace(grid, offset_px=(x, y))


class SetGrid(Action, frozen=True, kw_only=True, tag="set_grid"):
    """Change the grid: its `kind`, whether hexes are `flat_top`, what `diagonals` cost on squares, and the
    `scale` of a cell in some `unit`; `cell_px` and `offset_px` on a picture, `size` in cells without one;
    and whether its lines are `drawn`. Walls, doors and lights stay on the art, and so do tokens and zones
    when the kind changes."""

    kind: GridKind | None = None
    flat_top: bool | None = None
    diagonals: Diagonals | None = None
    scale: Annotated[float, Meta(gt=0, le=1_000_000)] | None = None
    unit: Annotated[str, Meta(max_length=20)] | None = None
    cell_px: Annotated[float, Meta(ge=4, le=20_000)] | None = None
    offset_px: Position | None = None
    size: tuple[MapSide, MapSide] | None = None
    drawn: bool | None = None

    def apply(self, draft: Draft) -> None:
        scene = draft.get(Scene, draft.map)
        old, size = scene.grid, self.size or scene.size
        if scene.image_px is not None and self.size is not None:
            raise Refusal("A picture sets the size of its scene. Change the size of a cell instead.")
        grid = replace(old, **self.given("kind", "flat_top", "diagonals", "scale", "unit", "drawn"))
        grid = replace(grid, **self.given("cell_px", "offset_px"))
        retiled = _tiling(grid) != _tiling(old)
        if refitted := retiled or (grid.cell_px, grid.offset_px) != (old.cell_px, old.offset_px):
            grid = replace(_near_the_corner(grid), detected=False)
            if scene.image_px is not None:
                size = cells_covering(scene.image_px, grid)
            elif retiled and self.size is None:
                # The ragged edge of hexes is left out, or the sheet would grow at every change.
                width, height = (side - 0.5 * (old.kind == "hex") for side in old.lattice.extent(size))
                columns, rows = grid.lattice.covering((width, height))
                size = min(columns, _LONGEST_SIDE), min(rows, _LONGEST_SIDE)
        scene = draft.update(scene, grid=grid, size=size)
        if refitted:
            _keep_on_art(draft, old, scene)
        cells = {"square": "cells", "hex": "hexes", "none": "cells, with no grid"}[grid.kind]
        draft.note(f"The {'map' if grid.kind == 'none' else 'grid'} is {size[0]} × {size[1]} {cells}.")


def _keep_on_art(draft: Draft, old: Grid, scene: Scene) -> None:
    new, has_art = scene.grid, scene.image_px is not None
    scale = old.cell_px / new.cell_px if has_art else 1
    dx, dy = ((old.offset_px[axis] - new.offset_px[axis]) / new.cell_px * has_art for axis in (0, 1))
    # With no grid before or after, nothing belongs to a cell.
    retiled = _tiling(old) != _tiling(new) or new.kind == "none"

    def moved(point: Point) -> Point:
        return point[0] * scale + dx, point[1] * scale + dy

    for record in draft.everything_in(draft.map):
        if retiled and isinstance(record, Zone) and not record.box:
            draft.update(record, outline=tuple(map(moved, record.outline)))
        elif has_art:
            draft.update(record, **record.regridded(moved, scale))
    taken: set[Cell] = set()
    for token in draft.all(Token, draft.map) if retiled else ():
        middle = moved(old.lattice.centre(token.at, token.size))
        draft.update(token, at=_settled(terrain_of(draft, draft.scene), middle, token.size, taken))


def _settled(terrain: Terrain, middle: Point, size: int, taken: set[Cell]) -> Point:
    """The nearest place that is on the same side of any wall and, if it can be, nobody else's."""
    lattice = terrain.lattice
    nearest = lattice.within(lattice.place(middle, size), size, terrain.size)
    if lattice.kind == "none":
        return nearest

    def drawbacks(cell: Cell) -> tuple[bool, bool, float]:
        walled = terrain.solid.query(rays(middle, lattice.body(cell, size)), predicate="intersects").size > 0
        crowded = not taken.isdisjoint(lattice.footprint(cell, size))
        return walled, crowded, dist(middle, lattice.centre(cell, size))

    home = lattice.cell_of(nearest)
    best = min(
        [home, *(cell for cell in lattice.neighbours(home) if terrain.holds(cell, size))], key=drawbacks
    )
    taken.update(lattice.footprint(best, size))
    return best


ACTIONS = (SetGrid,)
