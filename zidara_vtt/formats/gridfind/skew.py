"""The perspective that is left in a photo of graph paper when its corners were marked only roughly."""

import numpy as np
import pyvips

from zidara_vtt.formats.gridfind.ridges import Floats, ridges_by_scale, window_mean
from zidara_vtt.geometry.grid import Point

# At this many pixels a cell, a camera's blurred lines are thin enough to be ridges.
_CLEAREST_CELL = 30
_CORNERS = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])


def corner_slips(image: pyvips.Image, cell_px: Point) -> Floats:
    """How far, in px, to move each corner (clockwise from the top left) to make the dark lines true."""
    ridges = min(ridges_by_scale(image), key=lambda each: abs(cell_px[0] / each.scale - _CLEAREST_CELL))
    waves = [_waves(lines, cell / ridges.scale) for lines, cell in zip(ridges.lines, cell_px, strict=True)]
    waves[1] = waves[1].T
    rows, columns = waves[0].shape
    x, y = (at.ravel() for at in np.meshgrid(np.linspace(-1, 1, columns), np.linspace(-1, 1, rows)))
    reach = np.tile(np.maximum(np.abs(x), np.abs(y)), 2)
    terms = _terms(x, y) * np.repeat(2 * np.pi / np.array(cell_px), len(x))[:, None]
    middles = [np.angle(wave.ravel()[reach[: len(x)] < 0.25].sum()) for wave in waves]
    seen = np.concatenate([wave.ravel() * np.exp(-1j * at) for wave, at in zip(waves, middles, strict=True)])
    slip = np.zeros(8)
    # Outwards from the middle, so that no line is ever taken for its neighbour.
    for limit in (0.3, 0.4, 0.5, 0.65, 0.8, 0.95, 0.95):
        left = np.angle(seen * np.exp(-1j * (terms @ slip)))
        weight = np.sqrt(np.abs(seen)) * (reach < limit) / (1 + left**2)
        slip += np.linalg.lstsq(terms * weight[:, None], left * weight, rcond=None)[0]
    agreement = np.real(np.sum(seen * np.exp(-1j * (terms @ slip)))) / (np.abs(seen).sum() + 1e-9)
    if agreement < 0.6:
        return np.zeros((4, 2))
    slips: Floats = (_terms(*_CORNERS.T) @ slip).reshape(2, 4).T
    slips -= slips.mean(axis=0)
    return slips


def _waves(lines: Floats, cell: float, blocks: int = 40) -> Floats:
    """For each block, a complex number whose angle is where the lines lie within their cell."""
    height, width = lines.shape
    bands = np.add.reduceat(lines, np.arange(blocks) * height // blocks, axis=0)
    turned = bands * np.exp(2j * np.pi * np.arange(width) / cell)
    return window_mean(np.add.reduceat(turned, np.arange(blocks) * width // blocks, axis=1), 3)


def _terms(x: Floats, y: Floats) -> Floats:
    """How a slight change of perspective moves these points: first across, then down."""
    one, none = np.ones_like(x), np.zeros_like(x)
    across = np.stack([one, x, y, none, none, none, x * x, x * y], axis=1)
    down = np.stack([none, none, none, one, x, y, x * y, y * y], axis=1)
    return np.concatenate([across, down])
