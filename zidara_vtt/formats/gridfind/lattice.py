"""A grid that might be in the picture, and what the picture holds along each side of each of its cells."""

from dataclasses import dataclass, replace
from math import sqrt

import numpy as np

from zidara_vtt.formats.gridfind.ridges import Floats, Mask, Ridges

ROW_PITCH = sqrt(3) / 2
# The outward normals of the sides that a cell owns. Its neighbours own the others.
_SQUARE_NORMALS = ((-1.0, 0.0), (0.0, -1.0))
_HEX_NORMALS = ((-1.0, 0.0), (-0.5, -ROW_PITCH), (0.5, -ROW_PITCH))


@dataclass(frozen=True)
class Lattice:
    """In the ridges' pixels, with pixel centres at whole numbers. Hexes are pointy-topped."""

    hexes: bool
    # The size of a cell as each axis has it: scans and photos are a little stretched.
    cell: tuple[float, float]
    # The middle of any cell.
    middle: tuple[float, float]
    # 1 for dark lines and -1 for light.
    shade: int
    # Only the corners are marked, with dots or crosses.
    corners: bool = False

    @property
    def size(self) -> float:
        return (self.cell[0] + self.cell[1]) / 2

    @property
    def normals(self) -> tuple[tuple[float, float], ...]:
        return _HEX_NORMALS if self.hexes else _SQUARE_NORMALS

    def middles(self, ridges: Ridges) -> tuple[Floats, Floats]:
        """The x and y of each cell in the picture, by row and column."""
        height, width = ridges.lines[0].shape
        across, down = self.cell[0], self.cell[1] * (ROW_PITCH if self.hexes else 1)
        first_row, top = divmod(self.middle[1] - down / 2 - 2, down)
        left = (self.middle[0] - across / 2 - 2) % across
        x, y = np.meshgrid(
            np.arange(left + across / 2 + 2, width, across), np.arange(top + down / 2 + 2, height, down)
        )
        if self.hexes:
            x[int(first_row + 1) % 2 :: 2] += across / 2
        return x, y

    def divided(self, parts: int) -> "Lattice":
        """The squares that cut each of these into parts × parts."""
        (across, down), inset = self.cell, (1 - 1 / parts) / 2
        middle = self.middle[0] - across * inset, self.middle[1] - down * inset
        return replace(self, cell=(across / parts, down / parts), middle=middle)


def sweep_sides(ridges: Ridges, lattice: Lattice) -> Floats:
    """The mean ridge along each side, then along it again at each pixel's step across the cell.

    By kind of side, step, row and column. Step 0 is the side itself.
    """
    steps = round(lattice.size)
    inward = np.arange(steps) / steps
    if lattice.hexes:
        x, y = lattice.middles(ridges)
        return _sample(ridges, lattice, x, y, inward * lattice.size, np.linspace(*_inked(lattice), 5))
    return _sweep_squares(ridges, lattice, inward, _inked(lattice))


def fitted(ridges: Ridges, lattice: Lattice, where: Mask) -> Lattice:
    """Moved and stretched onto the middles of the lines in these cells, and given by a cell amid them."""
    x, y = (values[where][:: 1 + int(where.sum()) // 1200] for values in lattice.middles(ridges))
    anchor = np.argmin(np.hypot(x - x.mean(), y - y.mean()))
    dx, dy = x - x[anchor], y - y[anchor]
    terms = np.concatenate(
        [np.stack([nx + 0 * x, ny + 0 * y, nx * dx, ny * dy], 1) for nx, ny in lattice.normals]
    )
    reach = max(2, round(lattice.size / 30))
    inward = np.arange(-reach, reach + 1.0)
    for _ in range(4):
        swept = _sample(
            ridges, lattice, x, y, inward, np.linspace(*_inked(lattice), 12), smooth=True
        ).transpose(0, 2, 1)
        swept = np.maximum(swept.reshape(-1, len(inward)), 0)
        ink = swept.sum(axis=1) + 1e-6
        aside = -(swept @ inward) / ink
        weight = np.sqrt(ink)
        for _ in range(3):
            change = np.linalg.lstsq(terms * weight[:, None], aside * weight, rcond=None)[0]
            # Walls are often drawn just outside the floor, and must not pull the grid with them.
            error = np.abs(aside - terms @ change)
            weight = np.sqrt(ink) / (1 + (error / (3 * np.median(error) + 0.1)) ** 2)
        x, y = x + change[0] + change[2] * dx, y + change[1] + change[3] * dy
        cell = float(lattice.cell[0] * (1 + change[2])), float(lattice.cell[1] * (1 + change[3]))
        lattice = replace(lattice, cell=cell, middle=(float(x[anchor]), float(y[anchor])))
    return lattice


def side_halves(ridges: Ridges, lattice: Lattice, where: Mask) -> Floats:
    """The mean ridge along the two halves of the squares' sides, by half and kind of side."""
    half, near = lattice.size / 2, np.arange(-1, 2) / lattice.size
    swept = np.stack(
        [_sweep_squares(ridges, lattice, near, inked) for inked in ((1 - half, 0), (0, half - 1))]
    )
    means: Floats = swept[..., where].mean(axis=(2, 3))
    return means


def mean_corner(ridges: Ridges, lattice: Lattice, where: Mask) -> Floats:
    """How like a dot each pixel of the average cell is. The corner is at [0, 0]."""
    steps = np.arange(round(lattice.size)) - lattice.size / 2
    x, y = (values[where][:: 1 + int(where.sum()) // 200, None, None] for values in lattice.middles(ridges))
    x, y = x + steps, y + steps[:, None]
    upright, level = _at(ridges.lines[0], x, y).mean(axis=0), _at(ridges.lines[1], y, x).mean(axis=0)
    dots: Floats = np.minimum(lattice.shade * upright, lattice.shade * level)
    return dots


def _inked(lattice: Lattice) -> tuple[float, float]:
    """The stretch of a side in which to look for ink, measured from its middle."""
    half, arm = lattice.size / 2, max(2.5, lattice.size / 25)
    if lattice.hexes:
        return -0.4 * half, 0.4 * half
    return (-half - arm, -half + arm) if lattice.corners else (-half + 1, half - 1)


def _sweep_squares(ridges: Ridges, lattice: Lattice, inward: Floats, inked: tuple[float, float]) -> Floats:
    x, y = lattice.middles(ridges)
    upright = _sweep(ridges.running_sums[0], x[0], y[:, 0], lattice.cell[0], inward, inked)
    level = _sweep(ridges.running_sums[1], y[:, 0], x[0], lattice.cell[1], inward, inked)
    return lattice.shade * np.stack([upright.transpose(1, 0, 2), level.transpose(1, 2, 0)])


def _sweep(
    sums: Floats, x: Floats, y: Floats, size: float, inward: Floats, inked: tuple[float, float]
) -> Floats:
    start, end = inked
    top, bottom = (np.clip(np.rint(y + 0.5 + at).astype(np.intp), 0, len(sums) - 1) for at in (start, end))
    bands = (sums[bottom] - sums[top]) / np.float32(end - start)
    columns = np.rint(x + (inward[:, None] - 0.5) * size).astype(np.intp)
    return bands.take(columns, axis=1, mode="clip")


def _sample(
    ridges: Ridges,
    lattice: Lattice,
    x: Floats,
    y: Floats,
    inward: Floats,
    points: Floats,
    smooth: bool = False,
) -> Floats:
    inward = inward.reshape(-1, *[1] * x.ndim)
    swept = np.zeros((len(lattice.normals), len(inward), *x.shape), np.float32)
    for side, (nx, ny) in enumerate(lattice.normals):
        side_x = (x + nx * (lattice.cell[0] / 2 - inward)).astype(np.float32)
        side_y = (y + ny * (lattice.cell[1] / 2 - inward)).astype(np.float32)
        for along in points.tolist():
            at_x, at_y = side_x - ny * along, side_y + (nx if lattice.hexes else -nx) * along
            lines, across, down = (ridges.lines[1], at_y, at_x) if ny else (ridges.lines[0], at_x, at_y)
            if smooth:
                whole, part = np.divmod(across, 1)
                swept[side] += _at(lines, whole, down) * (1 - part) + _at(lines, whole + 1, down) * part
            else:
                swept[side] += _at(lines, across, down)
    return swept * (lattice.shade / len(points))


def _at(lines: Floats, x: Floats, y: Floats) -> Floats:
    height, width = lines.shape
    column, row = (
        np.clip(x + 0.5, 0, width - 1).astype(np.int32),
        np.clip(y + 0.5, 0, height - 1).astype(np.int32),
    )
    values: Floats = lines.take(row * width + column)
    return values
