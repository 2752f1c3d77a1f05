"""Finding the grid that is printed on a map, from its pixels alone.

Thin lines are picked out (ridges), their spacings suggest lattices (combs, search), and each lattice is
checked cell by cell (evidence) and then fitted to a fraction of a pixel (lattice).
"""

from dataclasses import dataclass
from math import sqrt
from typing import Literal

import pyvips

from zidara_vtt.formats.gridfind.lattice import ROW_PITCH, Lattice, fitted
from zidara_vtt.formats.gridfind.ridges import ridges_by_scale
from zidara_vtt.formats.gridfind.search import Search
from zidara_vtt.geometry.grid import Point

__all__ = ["FoundGrid", "find_grid", "find_stretched_squares"]

_SCANNER_STRETCH = 0.004
_STRONG_LINES = 0.3


@dataclass(frozen=True)
class FoundGrid:
    """Squares: `offset_px` is the first corner from the top left.

    Hexes: `cell_px` is from flat to flat, and `offset_px` is the top left of the box round hex (0, 0), as
    near the top as can be (the left, if flat-topped). Odd rows or columns are shifted on by half a cell.
    """

    kind: Literal["square", "hex"]
    cell_px: float
    offset_px: Point
    flat_top: bool = False


def find_grid(image: pyvips.Image) -> FoundGrid | None:
    """None if the picture shows no grid. It is read once, from top to bottom."""
    best, strength = None, 0.0
    for ridges in ridges_by_scale(image):
        search = Search(ridges, _SCANNER_STRETCH)
        tries = [(search.squares(), False), (search.hexes(False), False), (search.hexes(True), True)]
        if found := [(evidence, flat_top) for evidence, flat_top in tries if evidence]:
            evidence, flat_top = max(found, key=lambda each: each[0].share)
            lattice = fitted(ridges.transposed() if flat_top else ridges, evidence.lattice, evidence.where)
            if lattice.hexes:
                grid = _hex_grid(lattice, ridges.scale, flat_top)
            else:
                grid = _square_grid(lattice, ridges.scale, (image.width, image.height))
            if best is None or (abs(grid.cell_px / best.cell_px - 1) < 0.01 and evidence.strength > strength):
                best, strength = grid, evidence.strength
        # Weak lines may be only the fringes of thick ones, whose middles a coarser look will find.
        if strength > _STRONG_LINES:
            break
    return best


def find_stretched_squares(image: pyvips.Image, stretch: float) -> tuple[Point, Point] | None:
    """The width and height of squares that may be out of true by this share, and one of their corners."""
    for ridges in ridges_by_scale(image):
        if evidence := Search(ridges, stretch).squares():
            lattice = fitted(ridges, evidence.lattice, evidence.where)
            width, height = (size * ridges.scale for size in lattice.cell)
            x, y = _middle_px(lattice, ridges.scale)
            return (width, height), ((x - width / 2) % width, (y - height / 2) % height)
    return None


def _middle_px(lattice: Lattice, scale: int) -> Point:
    return (lattice.middle[0] + 0.5) * scale, (lattice.middle[1] + 0.5) * scale


def _square_grid(lattice: Lattice, scale: int, size_px: tuple[int, int]) -> FoundGrid:
    cell, noise = lattice.size * scale, _noise(scale)
    corner = [at - cell / 2 for at in _middle_px(lattice, scale)]
    x, y = (_wrapped(at, cell, noise) for at in corner)
    # Lines that meet both edges of the picture give the size more exactly than any fit.
    spans = [
        side
        for side, at, offset in zip(size_px, corner, (x, y), strict=True)
        if offset == 0 and _wrapped(side - at, cell, noise) == 0
    ]
    if spans:
        cell = max(spans) / round(max(spans) / cell)
        x, y = (offset and _wrapped(at, cell, noise) for at, offset in zip(corner, (x, y), strict=True))
    return FoundGrid("square", cell, (x, y))


def _hex_grid(lattice: Lattice, scale: int, flat_top: bool) -> FoundGrid:
    cell, noise = lattice.size * scale, _noise(scale)
    x, y = _middle_px(lattice, scale)
    top = _wrapped(y - cell / sqrt(3), cell * ROW_PITCH, noise)
    rows_up = round((y - cell / sqrt(3) - top) / (cell * ROW_PITCH))
    left = _wrapped(x - cell / 2 - rows_up * cell / 2, cell, noise)
    return FoundGrid("hex", cell, (top, left) if flat_top else (left, top), flat_top)


def _noise(scale: int) -> float:
    """A line one pixel wide is drawn half a pixel to one side of where it belongs."""
    return min(0.8 + 0.25 * scale, 2.0)


def _wrapped(at: float, pitch: float, noise: float) -> float:
    at %= pitch
    return 0.0 if min(at, pitch - at) <= noise else at
