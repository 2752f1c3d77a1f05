"""Whether a lattice is a printed grid, or only planks, bricks, walls or a texture that repeats."""

from dataclasses import dataclass, replace

import numpy as np

from zidara_vtt.formats.gridfind.lattice import Lattice, mean_corner, side_halves, sweep_sides
from zidara_vtt.formats.gridfind.ridges import Floats, Mask, Ridges, window_mean

# A window of cells, and how far its sides must outdo the lines beside them, from 0 (chance) to 1 (always).
# The small one finds a grid on a few floors. The large one finds a grid too faint to see in any one cell.
_WINDOWS = ((7, 0.36), (3, 0.68))
_FEWEST_WINDOWS = 9
# Of the drawn part of the picture. Less is a tiled hearth or a window's leading.
_LEAST_SHARE = 0.08


@dataclass(frozen=True)
class Evidence:
    lattice: Lattice
    # The cells amid which it shows.
    where: Mask
    # The share of the picture in which it shows.
    share: float
    # The strength of each side and of each step across its cell, as sweep_sides has them.
    swept: Floats

    @property
    def strength(self) -> float:
        return float(self.swept[:, 0, self.where].mean())


def weigh(ridges: Ridges, lattice: Lattice) -> list[Evidence]:
    """Where the lattice's lines show, for each size of window in which they do."""
    swept = sweep_sides(ridges, lattice)
    if min(swept.shape[2:]) < 3:
        return []
    beside = _beside(swept)
    wins = np.clip((swept[:, :1] - beside) * 40, -1, 1).mean(axis=1)
    swept -= beside.mean(axis=1, keepdims=True)
    found = []
    for side, least in _WINDOWS:
        where = window_mean(wins, side).min(axis=0) > least
        share = float(np.mean(window_mean(where.astype(np.float32), 3) > 0))
        if where.sum() >= _FEWEST_WINDOWS and share >= _LEAST_SHARE * ridges.drawn:
            found.append(Evidence(lattice, where, share, swept))
    return found


def finer_parts(evidence: Evidence) -> int:
    """Into how many parts finer lines cut these squares wherever they show: 1 if they are the finest.

    Bolder lines every five cells have the grid between them everywhere. Tiles stop where the floor does.
    """
    swept, where = evidence.swept, evidence.where
    steps = swept.shape[1]
    floor = np.quantile(swept[:, :, where].mean(axis=2), 0.3, axis=1)[:, None, None]
    lines = swept[:, 0] - floor
    for parts in (2, 3, 5, 7):
        if steps / parts < 4:
            break
        between = swept[:, np.rint(np.arange(1, parts) * steps / parts).astype(np.intp)] - floor[:, None]
        strength = between[:, :, where].mean(axis=2).min(axis=1) / np.maximum(
            lines[:, where].mean(axis=1), 1e-3
        )
        nearby = window_mean(between.mean(axis=1), 3) / np.maximum(window_mean(lines, 3), 1e-3)
        bare = np.mean(nearby.mean(axis=0)[where] < 0.3 * min(strength.mean(), 1))
        if strength.min() > (0.6 if parts == 2 else 0.25) and bare < 0.1:
            return parts
    return 1


def is_grid(ridges: Ridges, evidence: Evidence) -> bool:
    lattice, where = evidence.lattice, evidence.where
    sides = evidence.swept[:, 0]
    mean_cell = evidence.swept[:, :, where].mean(axis=2)
    strength = mean_cell[:, [-1, 0, 1]].max(axis=1)
    beside = _beside(mean_cell)
    usual = np.median(beside, axis=1)
    # Any line of a texture that repeats shows in every cell, but it is one among many like it.
    clear = (strength - usual) / (1.5 * np.median(np.abs(beside - usual[:, None]), axis=1) + 1e-3)
    rival = (beside.max(axis=1) - usual) / np.maximum(strength - usual, 1e-3)
    # Walls ink a few of the sides, and bricks every other one.
    rows, columns = np.indices(where.shape) % 2
    quarters = [where & (2 * rows + columns == quarter) for quarter in range(4)]
    even = min(
        np.min(np.median(sides[:, quarter], axis=1) / strength) for quarter in quarters if quarter.any()
    )
    balance = strength.min() / strength.max()
    if even < 0.5 or balance < 0.35 or clear.min() < 3 or clear.mean() < 6:
        return False
    # Planks may rival a grid along one axis, but then it must show in many cells.
    widespread = evidence.share > 0.6 * ridges.drawn and where.sum() >= 40
    if rival.min() > 0.7 or rival.max() > (1.1 if widespread else 0.6):
        return False
    if lattice.hexes:
        return True
    if lattice.corners:
        return _only_corners(ridges, evidence)
    halves = side_halves(ridges, lattice, where)
    return bool(np.all(halves.min(axis=0) > 0.4 * halves.max(axis=0)))


def _only_corners(ridges: Ridges, evidence: Evidence) -> bool:
    """Whether the corner is the one mark in the cell, and not a joint of bricks or a pebble in a texture."""
    dots = mean_corner(ridges, evidence.lattice, evidence.where)
    apart = max(4, len(dots) // 6)
    elsewhere = np.roll(dots, (apart, apart), axis=(0, 1))
    corner = elsewhere[: 2 * apart + 1, : 2 * apart + 1].max()
    elsewhere[: 2 * apart + 1, : 2 * apart + 1] = 0
    whole = sweep_sides(ridges, replace(evidence.lattice, corners=False))[:, 0, evidence.where].mean(axis=1)
    return bool(elsewhere.max() < 0.45 * corner and whole.max() < 0.7 * corner)


def _beside(swept: Floats) -> Floats:
    """The steps that are clear of the side itself."""
    gap = max(3, swept.shape[1] // 20)
    return swept[:, gap : 1 - gap]
