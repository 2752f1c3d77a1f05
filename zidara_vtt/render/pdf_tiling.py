"""Cuts a map into sheets of paper. Lengths are in inches, which are also cells."""

from dataclasses import dataclass
from math import ceil
from string import ascii_uppercase

PAPERS = {"a4": (210 / 25.4, 297 / 25.4), "letter": (8.5, 11.0)}
# Most printers leave a quarter of an inch blank. The rest holds the marks and the label.
MARGIN = 0.45
OVERLAP = 0.25


@dataclass(frozen=True)
class Sheet:
    """`box` is the left, top, width and height of its part of the map, overlap included."""

    row: int
    column: int
    box: tuple[float, float, float, float]

    @property
    def label(self) -> str:
        return label_of(self.row, self.column)


@dataclass(frozen=True)
class Tiling:
    """Each sheet starts a `step` after the last, and repeats its last `OVERLAP`."""

    size: tuple[float, float]
    paper: tuple[float, float]

    @property
    def step(self) -> tuple[float, float]:
        return self.paper[0] - 2 * MARGIN - OVERLAP, self.paper[1] - 2 * MARGIN - OVERLAP

    @property
    def columns(self) -> int:
        return self._count(0)

    @property
    def rows(self) -> int:
        return self._count(1)

    def sheets(self) -> list[Sheet]:
        return [self._sheet(row, column) for row in range(self.rows) for column in range(self.columns)]

    def _count(self, axis: int) -> int:
        return max(1, ceil((self.size[axis] - OVERLAP) / self.step[axis] - 1e-9))

    def _sheet(self, row: int, column: int) -> Sheet:
        (across, down), (width, height) = self.step, self.size
        left, top = column * across, row * down
        size = min(across + OVERLAP, width - left), min(down + OVERLAP, height - top)
        return Sheet(row, column, (left, top, *size))


def tiled(size: tuple[float, float], paper: str) -> Tiling:
    """Upright, unless the paper on its side needs fewer sheets."""
    ways = Tiling(size, PAPERS[paper]), Tiling(size, PAPERS[paper][::-1])
    return min(ways, key=lambda way: way.rows * way.columns)


def label_of(row: int, column: int) -> str:
    """Rows are A to Z, then AA; columns count from 1."""
    letters = ""
    while row >= 0:
        letters, row = ascii_uppercase[row % 26] + letters, row // 26 - 1
    return f"{letters}{column + 1}"
