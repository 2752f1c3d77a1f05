"""Cells, footprints and the one distance function. A cell is named by its top left corner."""

from collections.abc import Iterator, Sequence
from math import floor

Cell = tuple[int, int]
Point = tuple[float, float]
Segment = tuple[float, float, float, float]


def cell_under(point: Point) -> Cell:
    return floor(point[0]), floor(point[1])


def nearest_cell(at: Point) -> Cell:
    """The cell that a token counts as standing on, even when it was dropped without snapping."""
    return floor(at[0] + 0.5), floor(at[1] + 0.5)


def centre(at: Point, size: int = 1) -> Point:
    return at[0] + size / 2, at[1] + size / 2


def footprint(cell: Cell, size: int) -> Iterator[Cell]:
    for row in range(size):
        for column in range(size):
            yield cell[0] + column, cell[1] + row


def distance(a: Cell, b: Cell, a_size: int = 1, b_size: int = 1) -> int:
    """Squares between the nearest cells of two footprints. A diagonal costs 1, so neighbours are 1 apart."""
    gaps = (max(a[axis] - (b[axis] + b_size - 1), b[axis] - (a[axis] + a_size - 1), 0) for axis in (0, 1))
    return max(gaps)


def bounding(points: Sequence[Point]) -> tuple[Point, Point]:
    """The top left and bottom right of the box round some points."""
    xs, ys = zip(*points, strict=True)
    return (min(xs), min(ys)), (max(xs), max(ys))


def rectangle(a: Point, b: Point) -> tuple[Point, ...]:
    """The outline that has these opposite corners."""
    return a, (b[0], a[1]), b, (a[0], b[1])


def segments(points: tuple[Point, ...]) -> Iterator[Segment]:
    for index in range(1, len(points)):
        yield *points[index - 1], *points[index]
