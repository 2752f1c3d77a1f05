"""From the likely spacings of lines to the one lattice that shows over most of the picture."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from zidara_vtt.formats.gridfind.combs import Comb, combs, peaks, pitches_to_try
from zidara_vtt.formats.gridfind.evidence import Evidence, finer_parts, is_grid, weigh
from zidara_vtt.formats.gridfind.lattice import ROW_PITCH, Lattice, fitted
from zidara_vtt.formats.gridfind.ridges import Ridges

_LEAST_SCORE = 2.5


class Search:
    def __init__(self, ridges: Ridges, stretch: float) -> None:
        """`stretch` is the share by which a cell's width and height may differ."""
        self._ridges, self._stretch = ridges, stretch
        self._pitches = pitches_to_try(*ridges.lines[0].shape)
        self._combs = [combs(sums, self._pitches) for sums in ridges.running_sums]

    def squares(self) -> Evidence | None:
        found = []
        for lattice in self._likely_squares():
            grid = self._as_grid(self._ridges, lattice)
            found.append(grid or self._as_grid(self._ridges, replace(lattice, corners=True)))
        return _widest(found)

    def hexes(self, flat_top: bool) -> Evidence | None:
        """Flat-topped hexes are found as pointy ones in the transposed picture."""
        ridges = self._ridges.transposed() if flat_top else self._ridges
        likely = [
            (score, pitch, shade, comb)
            for shade, comb in self._combs[flat_top].items()
            for score, pitch in peaks(comb.pitches, comb.scores, 4, 0.02)
            if score > _LEAST_SCORE
        ]
        best = sorted(likely, key=lambda each: -each[0])[:6]
        lattices = (_hexes_on(ridges, comb, pitch, shade) for _, pitch, shade, comb in best)
        return _widest([self._as_grid(ridges, lattice) for lattice in lattices if lattice])

    def _likely_squares(self) -> Iterator[Lattice]:
        likely = []
        for shade in (1, -1):
            across, down = (axis[shade] for axis in self._combs)
            pairs = across.scores * down.loosened(self._stretch)
            for score, pitch in peaks(self._pitches, np.sqrt(np.maximum(pairs, 0)), 6, 0.02):
                likely.append((score, pitch, shade))
        likely = sorted((each for each in likely if each[0] > _LEAST_SCORE), reverse=True)[:7]
        # The boldest lines may be floor tiles, several to a cell.
        likely += [(score, pitch * times, shade) for score, pitch, shade in likely[:1] for times in (2, 3, 4)]
        tried: list[float] = []
        for _, pitch, shade in likely:
            if pitch > self._pitches[-1] or any(abs(shade * pitch / other - 1) < 0.004 for other in tried):
                continue
            tried.append(shade * pitch)
            width, left = self._combs[0][shade].best_near(pitch, 0.001)
            height, top = self._combs[1][shade].best_near(pitch, self._stretch)
            yield Lattice(False, (width, height), (left + width / 2, top + height / 2), shade)

    def _as_grid(self, ridges: Ridges, lattice: Lattice) -> Evidence | None:
        if lattice.size < ridges.least_cell:
            return None
        for evidence in weigh(ridges, lattice):
            if not lattice.hexes and (parts := finer_parts(evidence)) > 1:
                return self._as_grid(ridges, fitted(ridges, lattice, evidence.where).divided(parts))
            if is_grid(ridges, evidence):
                return evidence
        return None


def _widest(found: list[Evidence | None]) -> Evidence | None:
    """Of those that show about as widely as any, the first, whose lines are the clearest."""
    grids = [each for each in found if each]
    if not grids:
        return None
    widest = next(each for each in grids if each.share >= 0.9 * max(other.share for other in grids))
    # Squares twice the size got here only if the lines between them stop somewhere, as floor tiles do.
    doubled = (each for each in _sized(grids, 2 * widest.lattice.size) if each.share >= widest.share)
    widest = next((each for each in doubled if each.strength > widest.strength), widest)
    # JPEG puts a light halo beside a dark line, and that is a grid too.
    return max(_sized(grids, widest.lattice.size), key=lambda each: (not each.lattice.corners, each.strength))


def _sized(grids: list[Evidence], size: float) -> list[Evidence]:
    return [each for each in grids if abs(each.lattice.size / size - 1) < 0.01]


def _hexes_on(ridges: Ridges, comb: Comb, pitch: float, shade: int) -> Lattice | None:
    """Upright sides of hexes stand half a cell apart, and take turns row by row."""
    pitch, left = comb.best_near(pitch, 0)
    lines = ridges.lines[0]
    columns = np.rint(np.arange(left, lines.shape[1] - 1, pitch)).astype(np.intp)
    turns = shade * lines[:, columns] @ (-1.0) ** np.arange(len(columns))
    turns -= turns.mean()
    sizes = 2 * pitch * np.linspace(0.98, 1.02, 81)
    length = 1 << 18
    bins = np.rint(length / (2 * ROW_PITCH * sizes)).astype(np.intp)
    waves = np.fft.rfft(turns, length)[bins]
    best = np.argmax(np.abs(waves))
    if abs(waves[best]) ** 2 < 0.05 * len(turns) * np.sum(turns**2):
        return None
    y = float(-np.angle(waves[best]) / (2 * np.pi) * 2 * ROW_PITCH * sizes[best])
    lattice = Lattice(True, (2 * pitch, float(sizes[best])), (left + pitch, y), shade)
    everywhere = np.ones(lattice.middles(ridges)[0].shape, np.bool_)
    return fitted(ridges, lattice, everywhere) if min(everywhere.shape) >= 3 else None
