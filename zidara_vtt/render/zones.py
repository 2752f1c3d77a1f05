"""Zones and their labels."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, floor

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.grid import Point, Segment
from zidara_vtt.render import theme
from zidara_vtt.render.labels import Label, Line, plate_size
from zidara_vtt.render.marks import SECRET_INK, Layer, Mark, Style, grown, path_through, pen
from zidara_vtt.views.canvas import TokenView, ZoneView

_EDGE = "#b5791a"
_MOST_HATCHES = 600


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


def zone_label(zone: ZoneView, tokens: Sequence[TokenView], style: Style) -> ZoneLabel:
    """At the top of its zone, or at the bottom if fewer tokens cover it there."""
    small = round(style.text * 0.88)
    notes = [Line("Difficult ground", small, "#7a4f08")] * zone.difficult
    for tag in zone.tags:
        hidden = Line(f"hidden: {tag.name}", small, "#5d3cb8", longest=14)
        notes.append(hidden if tag.hidden else Line(tag.name, small, "#4d483f", longest=14))
    name = Line(zone.name, style.text, theme.INK, italic=True, longest=14)
    lines = (name, *notes) if style.labelled else (name,)
    words = "\n".join(line.text for line in (name, *notes)) + "\nHidden from the players" * zone.hidden
    x, top, bottom = (value * style.cell for value in _label_spots(zone.outline))
    gap = style.line + style.cell * 0.04
    choices = [
        ZoneLabel(style, lines, (x, y), zone.id, pale=True, hidden=zone.hidden, words=words)
        for y in (top + gap, bottom - gap - plate_size(lines)[1])
    ]
    return min(choices, key=lambda label: _covering(label.box(), tokens, style))


def _covering(box: QRectF, tokens: Sequence[TokenView], style: Style) -> int:
    """How many tokens, with the names under them, overlap a box."""
    left, top, right, bottom = (v / style.cell for v in (box.left(), box.top(), box.right(), box.bottom()))
    bodies = ((*style.centre(token.at, token.size), token.size / 2) for token in tokens)
    return sum(x - r < right and left < x + r and y - r < bottom and top < y + r + 0.2 for x, y, r in bodies)
