"""Where a picture has thin lines, however faint, and whatever the art beneath them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, sqrt

import numpy as np
import pyvips
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Mask = NDArray[np.bool_]

USUAL_PIXELS = 6_000_000
MOST_PIXELS = 16_500_000
# Above JPEG's blocks of 8 and 16 px, and below any cell that a token would be played on.
LEAST_CELL_PX = 17.0
_BLOCK = 16
_LEAST_SIDE = 48


@dataclass(frozen=True)
class Ridges:
    """Each value is in (-1, 1): above zero on a dark line and below on a light one."""

    # Upright lines of the picture, then upright lines of its transpose, so that both axes share their code.
    lines: tuple[Floats, Floats]
    # Pixels of the picture in one of ours.
    scale: int
    # The share of the picture that is not blank paper.
    drawn: float
    # The smallest cell worth seeking, in our pixels.
    least_cell: float

    @cached_property
    def running_sums(self) -> tuple[Floats, ...]:
        """Sums down each column, so that the mean along any stretch of line takes two look-ups."""
        sums = tuple(np.zeros((len(lines) + 1, lines.shape[1]), np.float32) for lines in self.lines)
        for lines, total in zip(self.lines, sums, strict=True):
            # Several times quicker than cumsum, which walks down the columns one by one.
            for row, values in enumerate(lines):
                np.add(total[row], values, out=total[row + 1])
        return sums

    def transposed(self) -> "Ridges":
        return replace(self, lines=self.lines[::-1])


def ridges_by_scale(image: pyvips.Image) -> Iterator[Ridges]:
    """Finest first. The coarser ones see lines that are thick or wobbly. The picture is read once."""
    pixels = image.width * image.height
    # A vast map has more cells rather than larger ones, so it gets more pixels.
    scale = max(min(ceil(sqrt(pixels / USUAL_PIXELS)), 4), ceil(sqrt(pixels / MOST_PIXELS)))
    if min(image.width, image.height) < _LEAST_SIDE * scale:
        return
    grey = _grey(image, scale)
    for least_cell in (max(LEAST_CELL_PX / scale, 7.0), 12.0, 18.0):
        (upright, busy_across), (level, busy_down) = (
            _upright_lines(g) for g in (grey, grey.rot90().fliphor())
        )
        yield Ridges((upright, level), scale, float(np.mean(busy_across + busy_down.T > 0.5)), least_cell)
        if min(grey.width, grey.height) < 2 * _LEAST_SIDE:
            return
        grey, scale = grey.shrink(2, 2).copy_memory(), scale * 2


def window_mean(values: Floats, side: int) -> Floats:
    """The mean over a square round each value of the last two axes, mirrored at the edges."""
    rows, columns = values.shape[-2:]
    padded = np.pad(values, [(0, 0)] * (values.ndim - 2) + [(side // 2, side // 2)] * 2, mode="reflect")
    down = np.sum([padded[..., step : step + rows, :] for step in range(side)], axis=0)
    mean: Floats = np.sum([down[..., step : step + columns] for step in range(side)], axis=0) / side**2
    return mean


def _grey(image: pyvips.Image, scale: int) -> pyvips.Image:
    if scale > 1:
        image = image.shrink(scale, scale)
    if image.format != "uchar" or image.interpretation not in ("srgb", "b-w"):
        image = image.colourspace("srgb").cast("uchar")
    if image.bands in (2, 4):
        # On grey, both black and white lines show.
        image = image.flatten(background=128)
    if image.bands >= 3:
        image = image[:3].recomb([[0.35, 0.5, 0.15]]).cast("uchar")
    return image.copy_memory()


def _upright_lines(grey: pyvips.Image) -> tuple[Floats, Floats]:
    """The lines, and how busy each block of the picture is, in grey levels."""
    pixels = grey.numpy()
    height, width = pixels.shape
    rows, columns = ceil(height / _BLOCK), ceil(width / _BLOCK)
    padding = ((2, 2 + rows * _BLOCK - height), (3, 3 + columns * _BLOCK - width))
    padded = np.pad(pixels, padding, mode="reflect").astype(np.int16)
    # Summing along the line joins up its dots and quietens the art.
    along = padded[:-4] + padded[1:-3] + padded[2:-2] + padded[3:-1] + padded[4:]
    left, middle, right = along[:, :-4], along[:, 2:-2], along[:, 4:]
    # A line differs from both its sides in the same way. Edges, as of JPEG's blocks, come to nothing.
    ridge = np.minimum(np.maximum(middle, np.minimum(left, right)), np.maximum(left, right)) - middle
    ridge = (ridge[:, :-2] + 2 * ridge[:, 1:-1] + ridge[:, 2:]).reshape(rows, _BLOCK, -1)
    size = np.abs(ridge)
    blocks = size.sum(axis=1, dtype=np.float32).reshape(rows, columns, _BLOCK).mean(axis=2) / _BLOCK
    # Judged against its surroundings, a faint line on calm water counts as much as a bold one on rubble.
    unit = 20
    usual = np.repeat(2 * window_mean(blocks, 3) + unit, _BLOCK, axis=1).astype(np.float32)
    lines = size + usual[:, None, :]
    np.divide(ridge, lines, out=lines)
    return np.ascontiguousarray(lines.reshape(rows * _BLOCK, -1)[:height, :width]), blocks / unit
