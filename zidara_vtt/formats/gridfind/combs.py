"""Which spacings of parallel lines are worth a closer look."""

from dataclasses import dataclass
from math import ceil, log, sqrt

import numpy as np

from zidara_vtt.formats.gridfind.ridges import Floats

_LEAST_PITCH = 7.0
_MOST_PITCH = 420.0
_FEWEST_CELLS = 3.5
_BAND = 48
# In cycles a pixel. A line has little to say above this.
_FINEST_WAVE = 0.25


@dataclass(frozen=True)
class Comb:
    """For each pitch, how well evenly spaced lines of one shade fit an axis, and where the first lies."""

    pitches: Floats
    scores: Floats
    phases: Floats

    def best_near(self, pitch: float, slack: float) -> tuple[float, float]:
        """The best pitch within a share of this one, and its phase."""
        low, high = np.searchsorted(self.pitches, (pitch / (1 + slack), pitch * (1 + slack)))
        low = max(low - 1, 0)
        best = low + np.argmax(self.scores[low : high + 1])
        return float(self.pitches[best]), float(self.phases[best])

    def loosened(self, slack: float) -> Floats:
        """The scores, each raised to the best within a share of its pitch."""
        reach = ceil(slack / log(self.pitches[1] / self.pitches[0]))
        best: Floats = np.lib.stride_tricks.sliding_window_view(
            np.pad(self.scores, reach), 2 * reach + 1
        ).max(1)
        return best


def pitches_to_try(width: int, height: int) -> Floats:
    """So close together that neighbours part by about a pixel over the whole picture."""
    most = min(min(width, height) / _FEWEST_CELLS, _MOST_PITCH)
    return np.geomspace(_LEAST_PITCH, most, ceil(log(most / _LEAST_PITCH) * max(width, height) / 1.5))


def combs(running_sums: Floats, pitches: Floats) -> dict[int, Comb]:
    """The combs for dark lines (1) and light ones (-1)."""
    bands = np.diff(running_sums[:: min(_BAND, len(running_sums) // 2)], axis=0).astype(np.float64) / _BAND
    # A line with bare floor on each side counts for more than the strokes of text or hatching.
    bands /= np.sqrt(np.abs(_running_mean(bands**2, 16))) + 0.02
    profile = np.sum(bands * np.abs(bands) ** 1.3, axis=0)
    profile -= _running_mean(profile, 6)
    # Many modest lines must outweigh one long wall or the frame.
    profile = np.arcsinh(profile / (2 * np.mean(np.abs(profile)) + 1e-6))
    profile -= profile.mean()
    length = 1 << (16 * len(profile)).bit_length()
    spectrum = (np.fft.rfft(profile, length) / (np.linalg.norm(profile) + 1e-6)).astype(np.complex64)
    scores: dict[int, list[Floats]] = {1: [], -1: []}
    phases: dict[int, list[Floats]] = {1: [], -1: []}
    for group in np.array_split(pitches, 12):
        # The harmonics of a pitch add up to the profile folded at that pitch.
        waves = np.arange(int(group[-1] * _FINEST_WAVE) + 1) / group[:, None]
        heard = waves <= _FINEST_WAVE
        harmonics = spectrum[np.rint(waves * length).astype(np.intp)] * heard
        steps = 1 << int(1.5 * group[-1]).bit_length()
        folded = np.fft.irfft(harmonics, steps) * steps / sqrt(2)
        for shade, peak in ((1, folded.argmax(axis=1)), (-1, folded.argmin(axis=1))):
            scores[shade].append(shade * folded[np.arange(len(group)), peak] / np.sqrt(heard.sum(axis=1)))
            phases[shade].append(peak / steps * group)
    return {
        shade: Comb(pitches, np.concatenate(scores[shade]), np.concatenate(phases[shade])) for shade in scores
    }


def _running_mean(values: Floats, reach: int) -> Floats:
    sums = np.cumsum(np.pad(values, [(0, 0)] * (values.ndim - 1) + [(reach + 1, reach)], "reflect"), axis=-1)
    return (sums[..., 2 * reach + 1 :] - sums[..., : -2 * reach - 1]) / (2 * reach + 1)


def peaks(pitches: Floats, scores: Floats, most: int, apart: float) -> list[tuple[float, float]]:
    """The best scores with their pitches, no two within a share of each other."""
    scores, found = scores.copy(), []
    for _ in range(most):
        best = int(np.argmax(scores))
        found.append((float(scores[best]), float(pitches[best])))
        scores[np.abs(pitches / pitches[best] - 1) < apart] = 0
    return found
