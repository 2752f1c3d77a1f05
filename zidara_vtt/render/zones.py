"""Zones and their labels."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, floor

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.grid import Point, Segment
from zidara_vtt.render import theme
from zidara_vtt.render.clearing import Clearing
from zidara_vtt.render.labels import Label, Line, plate_size
from zidara_vtt.render.marks import SECRET_INK, Layer, Mark, Style, grown, path_through, pen
from zidara_vtt.views.canvas import ZoneView

_EDGE = "#b5791a"
_MOST_HATCHES, _MOST_ROWS = 600, 4


@lru_cache(maxsize=256)
def _area(outline: tuple[Point, ...]) -> BaseGeometry:
    return shapely.make_valid(shapely.Polygon(outline))


@lru_cache(maxsize=256)
def _hatches(outline: tuple[Point, ...]) -> list[Segment]:
    left, top, right, bottom = _area(outline).bounds
    first, last = floor((left + top) * 3), ceil((right + bottom) * 3)
    sums = [n / 3 for n in range(first, last, 1 + (last - first) // _MOST_HATCHES)]
    lines = shapely.MultiLineString([[(total - top, top), (total - bottom, bottom)] for total in sums])
    pieces = shapely.get_parts(lines.intersection(_area(outline)))
    return [(*piece.coords[0], *piece.coords[-1]) for piece in pieces if piece.length]


@lru_cache(maxsize=256)
def _label_spots(outline: tuple[Point, ...]) -> tuple[float, float, float]:
    """An x well inside, and the top and bottom of the zone there."""
    area = _area(outline)
    inside = area.centroid if area.contains(area.centroid) else area.representative_point()
    plumb = shapely.LineString([(inside.x, area.bounds[1] - 1), (inside.x, area.bounds[3] + 1)])
    pieces = shapely.get_parts(plumb.intersection(area))
    _, top, _, bottom = min(pieces, key=inside.distance, default=inside).bounds
    return inside.x, top, bottom


@dataclass(frozen=True)
class ZoneMark(Mark):
    layer = Layer.ZONE

    zone: ZoneView

    @property
    def key(self) -> Hashable:
        return self.zone.id

    def bounds(self) -> QRectF:
        return grown(self.style.polygon(self.zone.outline).boundingRect(), self.style.line + 2)

    def contains(self, point: QPointF) -> bool:
        return self.style.polygon(self.zone.outline).containsPoint(point, Qt.FillRule.OddEvenFill)

    def paint(self, painter: QPainter) -> None:
        zone, style = self.zone, self.style
        edge = SECRET_INK if zone.hidden else _EDGE
        path = path_through(style.polygon(zone.outline), closed=True)
        # Smoothing a large fill is dear, and the edge covers its steps.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillPath(path, theme.tint(theme.SECRET if zone.hidden else theme.GOLD, 0.13))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if zone.difficult:
            painter.setPen(pen(theme.tint(edge, 0.5), style.line * 0.55))
            painter.drawLines([QLineF(*(v * style.cell for v in ends)) for ends in _hatches(zone.outline)])
        painter.strokePath(path, pen(edge, style.line * 0.8, dashed=zone.hidden))


@dataclass(frozen=True)
class ZoneLabel(Label):
    layer = Layer.GROUND_LABEL

    words: str = ""

    @property
    def tip(self) -> str:
        return self.words


def zone_label(zone: ZoneView, style: Style, clearing: Clearing) -> ZoneLabel:
    """At the top of its zone if that is clear of tokens, or else elsewhere in it, or just outside."""
    small = round(style.text * 0.88)
    notes = [Line("Difficult ground", small, "#7a4f08")] * zone.difficult
    for tag in zone.tags:
        hidden = Line(f"hidden: {tag.name}", small, "#5d3cb8", longest=14)
        notes.append(hidden if tag.hidden else Line(tag.name, small, "#4d483f", longest=14))
    name = Line(zone.name, style.text, theme.INK, italic=True, longest=14)
    lines = (name, *notes) if style.labelled else (name,)
    words = "\n".join(line.text for line in (name, *notes)) + "\nHidden from the players" * zone.hidden
    top = clearing.place(lines, _tops(zone.outline, plate_size(lines), style))
    return ZoneLabel(style, lines, top, zone.id, pale=True, hidden=zone.hidden, words=words)


@lru_cache(maxsize=256)
def _tops(outline: tuple[Point, ...], size: tuple[int, int], style: Style) -> list[Point]:
    """Where a label of this size could hang, in pixels, the best first."""
    (width, height), cell, area = size, style.cell, _area(outline)
    middle, top, bottom = (value * cell for value in _label_spots(outline))
    left, right, gap = area.bounds[0] * cell, area.bounds[2] * cell, style.line + cell * 0.04
    first, last = top + gap, bottom - gap - height
    rows = [first, last, *(first + n * cell for n in range(1, _MOST_ROWS) if first + n * cell < last)]
    columns = [middle, left + gap + width / 2, right - gap - width / 2] if width < right - left else [middle]
    inside = [
        (x, y)
        for y in rows
        for x in columns
        if x == middle or shapely.contains_xy(area, x / cell, (y + height / 2) / cell)
    ]
    beside = (top + bottom - height) / 2
    outside = [(middle, top - gap - height), (middle, bottom + gap)]
    return [*inside, *outside, (left - gap - width / 2, beside), (right + gap + width / 2, beside)]
