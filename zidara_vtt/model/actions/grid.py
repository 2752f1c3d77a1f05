"""Changing a scene's grid."""

from math import ceil
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import MapSide, Position
from zidara_vtt.model.scene import Grid, Scene


def cells_covering(image_px: tuple[int, int], grid: Grid) -> tuple[int, int]:
    """Cells across and down from the grid's origin. A sliver at the far edge doesn't make another."""
    across, down = (ceil((image_px[axis] - grid.offset_px[axis]) / grid.cell_px - 0.1) for axis in (0, 1))
    return max(across, 1), max(down, 1)


class SetGrid(Action, frozen=True, kw_only=True, tag="set_grid"):
    """Change the grid: `cell_px` and `offset_px` on a picture, `size` in cells without one, and whether its
    lines are `drawn`. Walls, doors and lights stay on the art."""

    cell_px: Annotated[float, Meta(ge=4, le=20_000)] | None = None
    offset_px: Position | None = None
    size: tuple[MapSide, MapSide] | None = None
    drawn: bool | None = None

    def apply(self, draft: Draft) -> None:
        scene = draft.get(Scene, draft.map)
        grid = replace(scene.grid, **self.given("cell_px", "offset_px", "drawn"))
        grid = replace(grid, offset_px=(grid.offset_px[0] % grid.cell_px, grid.offset_px[1] % grid.cell_px))
        size = self.size or scene.size
        if scene.image_px is not None:
            if self.size is not None:
                raise Refusal("A picture sets the size of its scene. Change the size of a cell instead.")
            if replace(grid, drawn=scene.grid.drawn) != scene.grid:
                size, grid = cells_covering(scene.image_px, grid), replace(grid, detected=False)
                _keep_on_art(draft, scene.grid, grid)
        draft.update(scene, grid=grid, size=size)
        draft.note(f"The grid is {size[0]} × {size[1]} cells.")


def _keep_on_art(draft: Draft, old: Grid, new: Grid) -> None:
    scale = old.cell_px / new.cell_px
    dx, dy = ((old.offset_px[axis] - new.offset_px[axis]) / new.cell_px for axis in (0, 1))

    def moved(point: Point) -> Point:
        return point[0] * scale + dx, point[1] * scale + dy

    for record in draft.everything_in(draft.map):
        draft.update(record, **record.regridded(moved, scale))


ACTIONS = (SetGrid,)
