"""A drawn map, cut into the pieces that tiles are painted from."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar, cast

import numpy as np
import shapely
from PySide6.QtCore import QRectF
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.floor import area_from, solid
from zidara_vtt.geometry.grid import Point
from zidara_vtt.geometry.sight import lines_of
from zidara_vtt.render.drawing.props import turned_bounds
from zidara_vtt.render.drawing.writing import label_bounds, stroke_bounds
from zidara_vtt.render.marks import grown
from zidara_vtt.views.canvas import MapView
from zidara_vtt.views.drawing import LabelView, PropView, StrokeView

T = TypeVar("T")
# Hatching, shadows and ripples reach this far, so the edges that cutting makes never show.
_MARGIN = 1.5
_NO_WALLS = shapely.MultiLineString()


@dataclass(frozen=True, eq=False)
class Piece:
    """All of a drawing that touches one box. Pieces with equal keys paint equal pixels there."""

    floor: BaseGeometry
    water: BaseGeometry
    difficult: BaseGeometry
    walls: np.ndarray
    """A row of x1, y1, x2, y2 for each."""
    props: tuple[PropView, ...]
    strokes: tuple[StrokeView, ...]
    labels: tuple[tuple[LabelView, bool], ...]
    """Each with whether it stands on rock."""

    @cached_property
    def key(self) -> Hashable:
        """Quicker to hash and compare than its shapes are."""
        shapes = (b"" if shape.is_empty else shape.wkb for shape in (self.floor, self.water, self.difficult))
        return *shapes, self.walls.tobytes(), self.props, self.strokes, self.labels

    def joined_walls(self) -> BaseGeometry:
        """So that corners are mitred, and the ends of a secret door don't show as joins."""
        if not len(self.walls):
            return _NO_WALLS
        lines = cast(BaseGeometry, shapely.multilinestrings(self.walls.reshape(-1, 2, 2)))
        return shapely.line_merge(lines).simplify(0).normalize()


class _Index(Generic[T]):
    def __init__(self, things: Sequence[T], bounds: Callable[[T], QRectF]) -> None:
        self._things = [(bounds(thing), thing) for thing in things]

    def within(self, box: QRectF) -> tuple[T, ...]:
        return tuple(thing for bounds, thing in self._things if bounds.intersects(box))


class Sheet:
    def __init__(self, map: MapView) -> None:
        drawing = map.drawing
        self.floor = area_from(() if map.picture else drawing.floor)
        self._areas = self.floor, area_from(drawing.water), area_from(drawing.difficult)
        self._segments = map.walls
        self._props = _Index(drawing.props, lambda p: grown(turned_bounds(p.at, p.size, p.turn), 0.2))
        self._strokes = _Index(drawing.strokes, stroke_bounds)
        self._labels = _Index(drawing.labels, label_bounds)

    @cached_property
    def _walls(self) -> tuple[np.ndarray, shapely.STRtree]:
        """In an order that an edit elsewhere doesn't disturb."""
        segments = sorted(min(wall, (*wall[2:], *wall[:2])) for wall in self._segments)
        ends = np.array(segments, dtype=float).reshape(-1, 4)
        return ends, shapely.STRtree(lines_of(ends))

    def piece(self, box: QRectF) -> Piece:
        near = grown(box, _MARGIN)
        frame = shapely.box(near.left(), near.top(), near.right(), near.bottom())
        floor, water, difficult = (a if a.is_empty else solid(a & frame).normalize() for a in self._areas)
        ends, tree = self._walls
        walls = ends[np.sort(tree.query(frame))]
        labels = tuple((label, self._is_rock(label.at)) for label in self._labels.within(box))
        return Piece(
            floor, water, difficult, walls, self._props.within(box), self._strokes.within(box), labels
        )

    def _is_rock(self, at: Point) -> bool:
        return not self.floor.is_empty and not shapely.intersects_xy(self.floor, *at)
