"""The one place that knows where cells lie, which are neighbours, and how far apart they are.

A *point* is a length from the origin, in cells: one cell is the distance between neighbouring centres. A
token's *place* is its column and row, which need not be whole. Odd rows of hexes are shifted by half a
cell, or odd columns if they are flat-topped. Without a grid, places count in squares that nobody sees.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from math import ceil, cos, dist, floor, hypot, pi, sin, sqrt
from typing import Literal, TypeVar

from zidara_vtt.geometry.grid import Cell, Point, nearest_cell

GridKind = Literal["square", "hex", "none"]
# What a diagonal step costs on squares: 1, 1 and 2 by turns, 2, or its true length.
Diagonals = Literal["one", "alternate", "two", "true"]
N = TypeVar("N", int, float)

_ROW, _RADIUS = sqrt(3) / 2, 1 / sqrt(3)
_DIAGONAL = {"one": 1.0, "alternate": 1.5, "two": 2.0, "true": sqrt(2)}
_SQUARE_STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
# Hexes are worked out pointy-topped and in axial coordinates, where a step is the same from every row.
_HEX_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
# In half cells across and half radii down.
_HEX_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


@cache
def _hex_body(size: int) -> tuple[Cell, ...]:
    """1, 3, 7, 12, 19… hexes: the roundest patch that is `size` across."""
    across = range(size // 2 + 1 - size, size // 2 + 1)
    return tuple((q, r) for r in range(size) for q in across if 0 <= q + r < size)


@cache
def _hex_middle(size: int) -> Point:
    body = _hex_body(size)
    return sum(q + r / 2 for q, r in body) / len(body), sum(r for _, r in body) * _ROW / len(body)


@dataclass(frozen=True)
class Lattice:
    kind: GridKind = "square"
    flat_top: bool = False
    diagonals: Diagonals = "one"

    # The sheet

    def extent(self, size: tuple[int, int]) -> Point:
        """The width and height of so many columns and rows."""
        if self.kind != "hex":
            return size
        columns, rows = self._turned(size)
        return self._turned((columns + 0.5 * (rows > 1), (rows - 1) * _ROW + 2 * _RADIUS))

    def covering(self, extent: Point) -> tuple[int, int]:
        """The columns and rows that fill a width and height. A sliver at the far edge doesn't count."""
        if self.kind != "hex":
            return max(ceil(extent[0] - 0.1), 1), max(ceil(extent[1] - 0.1), 1)
        width, height = self._turned(extent)
        return self._turned((max(ceil(width - 0.6), 1), max(ceil((height - _RADIUS / 2) / _ROW - 0.1), 1)))

    @property
    def period(self) -> Point:
        """The shifts, across and down, that lay the grid on itself."""
        return self._turned((1.0, 2 * _ROW)) if self.kind == "hex" else (1.0, 1.0)

    # Places and points

    def centre(self, at: Point, size: int = 1) -> Point:
        """The middle of a cell, or of a token whose top left cell it is."""
        if self.kind != "hex":
            return at[0] + size / 2, at[1] + size / 2
        (column, row), (dx, dy) = self._turned(at), _hex_middle(size)
        return self._turned((column + 0.5 + floor(row + 0.5) % 2 / 2 + dx, row * _ROW + _RADIUS + dy))

    def place(self, point: Point, size: int = 1, *, snap: bool = True) -> Point:
        """Where a token is when its middle is at a point. Nothing snaps without a grid."""
        if self.kind != "hex":
            at = point[0] - size / 2, point[1] - size / 2
        else:
            (x, y), (dx, dy) = self._turned(point), _hex_middle(size)
            row = round((y - dy - _RADIUS) / _ROW, 2)
            at = self._turned((x - dx - 0.5 - floor(row + 0.5) % 2 / 2, row))
        return self.spot(at) if snap and self.kind != "none" else (round(at[0], 2) + 0, round(at[1], 2) + 0)

    def spot(self, at: Point) -> Point:
        """Where a token is measured from: its cell, or without a grid just where it stands."""
        return at if self.kind == "none" else self.cell_of(at)

    def cell_of(self, at: Point) -> Cell:
        cell = nearest_cell(at)
        return self.cell_under(self.centre(at)) if self.kind == "hex" and cell != at else cell

    def cell_under(self, point: Point) -> Cell:
        if self.kind != "hex":
            return floor(point[0]), floor(point[1])
        x, y = self._turned(point)
        above = floor((y - _RADIUS) / _ROW)
        near = (self._turned((floor(x - row % 2 / 2), row)) for row in (above, above + 1))
        return min(near, key=lambda cell: dist(self.centre(cell), point))

    def shifted(self, at: Point, by: Point, lead: Point) -> Point:
        """Where a token goes, keeping formation, when the one at `lead` moves by columns and rows."""
        if self.kind != "hex":
            return round(at[0] + by[0], 6), round(at[1] + by[1], 6)
        (x, y), start, end = map(self.centre, (at, lead, (lead[0] + by[0], lead[1] + by[1])))
        return self.place((x + end[0] - start[0], y + end[1] - start[1]), snap=False)

    def within(self, at: Point, size: int, sheet: tuple[int, int]) -> Point:
        """The nearest place where a token lies wholly on a sheet, or at its top left if it is too large."""
        place = [*at]
        # On hexes, how far it reaches along a row depends on the row.
        for axis in self._turned((1, 0)):
            cell = nearest_cell((place[0], place[1]))
            reached = [each[axis] - cell[axis] for each in self.footprint(cell, size)]
            place[axis] = max(-min(reached), min(place[axis], sheet[axis] - 1 - max(reached)))
        return place[0], place[1]

    def corners(self, cell: Cell) -> tuple[Point, ...]:
        """Clockwise or not, but in order. Neighbours' corners are exactly equal."""
        if self.kind != "hex":
            x, y = cell
            return (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
        column, row = self._turned(cell)
        x, y = 2 * column + 1 + row % 2, 3 * row + 2
        return tuple(self._turned(((x + dx) / 2, (y + dy) * _RADIUS / 2)) for dx, dy in _HEX_CORNERS)

    def nearest_corner(self, point: Point) -> Point:
        if self.kind == "none":
            return round(point[0], 2), round(point[1], 2)
        return min(self.corners(self.cell_under(point)), key=lambda corner: dist(corner, point))

    # Cells

    def neighbours(self, cell: Cell) -> list[Cell]:
        if self.kind == "hex":
            return self._hexes_from(cell, _HEX_STEPS)
        return [(cell[0] + dx, cell[1] + dy) for dx, dy in _SQUARE_STEPS]

    def footprint(self, cell: Cell, size: int = 1) -> list[Cell]:
        """In the same order wherever it stands."""
        if self.kind == "hex":
            return self._hexes_from(cell, _hex_body(size))
        return [(cell[0] + column, cell[1] + row) for row in range(size) for column in range(size)]

    def body(self, at: Point, size: int = 1) -> list[Point]:
        """The middles of a token's cells: all of it that counts, to hit, be hit or be in an area."""
        if self.kind == "none":
            (x, y), radius = self.centre(at, size), (size - 1) / 2
            rim = [(x + radius * cos(n * pi / 8), y + radius * sin(n * pi / 8)) for n in range(16)]
            return [(x, y), *rim] if radius else [(x, y)]
        return [self.centre(cell) for cell in self.footprint(self.cell_of(at), size)]

    def cells_in(self, low: Point, high: Point, size: tuple[int, int]) -> Iterator[Cell]:
        """The cells of a sheet that touch a rectangle, and perhaps their neighbours, row by row."""
        first, last = self.cell_under(low), self.cell_under(high)
        columns, rows = (range(max(first[n] - 1, 0), min(last[n] + 2, size[n])) for n in (0, 1))
        return ((column, row) for row in rows for column in columns)

    # Lengths

    def distance(self, a: Point, b: Point, a_size: int = 1, b_size: int = 1) -> float:
        """Between the nearest cells of two tokens, so that neighbours are 1 apart. Without a grid it is
        between their middles, less what each is wider than one cell."""
        if self.kind == "none":
            apart = dist(self.centre(a, a_size), self.centre(b, b_size))
            return self.counted(max(apart - (a_size + b_size) / 2 + 1, 0))
        a, b = self.cell_of(a), self.cell_of(b)
        if self.kind == "hex":
            ours, theirs = ([*map(self._axial, self.footprint(*each))] for each in ((a, a_size), (b, b_size)))
            return min(max(abs(q - s), abs(r - t), abs(q + r - s - t)) for q, r in ours for s, t in theirs)
        short, long = sorted(max(a[n] - b[n] - b_size + 1, b[n] - a[n] - a_size + 1, 0) for n in (0, 1))
        if self.diagonals == "true":
            return self.counted(hypot(short, long))
        return self.counted(long + short * (_DIAGONAL[self.diagonals] - 1))

    def step(self, a: Cell, b: Cell) -> float:
        """The length of a step between neighbours. Sum them, and then have the sum `counted`."""
        if self.kind == "hex" or a[0] == b[0] or a[1] == b[1]:
            return 1
        return _DIAGONAL["true" if self.kind == "none" else self.diagonals]

    def counted(self, length: float) -> float:
        """As the table counts it: a true length to a tenth, and any other in whole cells."""
        exact = self.kind == "none" or (self.kind == "square" and self.diagonals == "true")
        return round(length, 1) if exact else floor(length)

    def words(self, length: float) -> str:
        one, many = ("hex", "hexes") if self.kind == "hex" else ("square", "squares")
        return f"{length:g} {one if length == 1 else many}"

    def _turned(self, pair: tuple[N, N]) -> tuple[N, N]:
        """To pointy-topped terms, and back."""
        return (pair[1], pair[0]) if self.flat_top else pair

    def _axial(self, cell: Cell) -> Cell:
        column, row = self._turned(cell)
        return column - row // 2, row

    def _hexes_from(self, cell: Cell, steps: Iterable[Cell]) -> list[Cell]:
        q, r = self._axial(cell)
        return [self._turned((q + dq + (r + dr) // 2, r + dr)) for dq, dr in steps]


SQUARES = Lattice()
