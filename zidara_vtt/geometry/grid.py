"""Cells, points and outlines. Where the cells lie is for `lattice` to say."""

from collections.abc import Iterator, Sequence
from math import floor

Cell = tuple[int, int]
Point = tuple[float, float]
Segment = tuple[float, float, float, float]


def nearest_cell(at: Point) -> Cell:
    """The nearest whole column and row."""
    return floor(at[0] + 0.5), floor(at[1] + 0.5)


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
