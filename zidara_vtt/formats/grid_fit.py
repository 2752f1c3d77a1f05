"""A grid from a rough drag over a few cells, made exact by the lines in the picture where it has any."""

from dataclasses import dataclass
from math import atan2, degrees, dist

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from zidara_vtt.formats.picture import decoding, open_picture
from zidara_vtt.formats.plain import grid_in
from zidara_vtt.formats.progress import check, watched
from zidara_vtt.geometry.grid import Point
from zidara_vtt.geometry.lattice import Lattice

_NAME = "The map's picture"
# How far from a line, in cells, either end of the drag may be.
_SLIP = 0.2
_LINES_EACH_WAY = 30
# In standard deviations. The best of all the combs tried on mere noise stays below it.
_SURE = 5.5
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Fit:
    cell_px: float
    offset_px: Point
    refined: bool
    flat_top: bool = False


def fit_squares(picture: bytes, start: Point, rough: float, cells: int) -> Fit:
    """The drag was from the corner `start`, over so many cells of a `rough` size, in pixels."""
    with decoding(_NAME), watched(open_picture(picture, _NAME), "fitting the grid") as image:
        grey = image.colourspace("b-w")[0]
        ridges = [_ridges(sums.numpy().ravel().astype(float), rough) for sums in grey.project()]
    step = max(0.5, rough / 200)
    shifts = np.arange(-_SLIP * rough, _SLIP * rough, step)
    lines = min(_LINES_EACH_WAY, int(max(map(len, ridges)) / rough) + 1)
    doubt = min(2 * _SLIP / cells, 0.15) * rough
    best, fit = _SURE, Fit(rough, (start[0] % rough, start[1] % rough), refined=False)
    for cell in np.arange(rough - doubt, rough + doubt, step / lines).tolist():
        check()
        comb = shifts[:, None] + np.arange(-lines, lines + 1) * cell
        across, down = (_along(ridges[axis], start[axis] + comb) for axis in (0, 1))
        # Lines may be darker or lighter than the art.
        for sign in (1, -1):
            x, y = (sign * across).argmax(), (sign * down).argmax()
            if (score := sign * (across[x] + down[y]) / 2**0.5) > best:
                offset = _wrapped(start[0] + shifts[x], cell), _wrapped(start[1] + shifts[y], cell)
                best, fit = score, Fit(cell, offset, refined=True)
    return fit


def fit_hexes(picture: bytes, start: Point, end: Point, steps: int) -> Fit:
    """The drag is along a line of hexes, between two middles. Its slope tells which way up they are."""
    cell = dist(start, end) / steps
    flat_top = 15 < degrees(atan2(end[1] - start[1], end[0] - start[0])) % 60 < 45
    found = grid_in(picture, _NAME)
    if found and found.kind == "hex" and abs(found.cell_px / cell - 1) < min(2 * _SLIP / steps, 0.15):
        return Fit(found.cell_px, found.offset_px, True, found.flat_top)
    x, y = Lattice("hex", flat_top).centre((0, 0))
    return Fit(cell, (start[0] - x * cell, start[1] - y * cell), False, flat_top)


def _ridges(sums: Floats, cell: float) -> Floats:
    """How far each row or column stands out from those near it. One bold wall counts for little."""
    reach = max(round(cell / 8), 2)
    # Averaging leaves the noise evenly spread about nothing, and takes in a line's whole width.
    ridges = sums - sliding_window_view(np.pad(sums, reach, mode="edge"), 2 * reach + 1).mean(axis=1)
    ridges = np.convolve(ridges, [0.25, 0.5, 0.25], "same")
    spread = float(ridges.std()) or 1
    ridges = np.tanh(ridges / spread / 3)
    return ridges / (float(ridges.std()) or 1)


def _along(ridges: Floats, combs: Floats) -> Floats:
    """The evidence for each row of lines."""
    inside = ((combs > 0) & (combs < len(ridges))).sum(axis=1)
    found = np.interp(combs - 0.5, np.arange(len(ridges)), ridges, left=0, right=0).sum(axis=1)
    return np.asarray(found / np.sqrt(np.maximum(inside, 1)))


def _wrapped(at: float, cell: float) -> float:
    """A line on the picture's edge, missed by a hair, must not cost a row of cells."""
    at = float(at % cell)
    return 0.0 if min(at, cell - at) < 1.5 else at
