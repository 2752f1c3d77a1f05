"""Bursts, cones and lines: those that have been laid, and the one being dragged out."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from zidara_vtt.geometry.grid import Point
from zidara_vtt.geometry.outlines import Rings, rings_round
from zidara_vtt.render import theme
from zidara_vtt.render.clearing import Clearing
from zidara_vtt.render.labels import Label, Line, plate_size
from zidara_vtt.render.marks import Layer, Mark, Style, around, grown, path_round, pen, stroke
from zidara_vtt.render.pointers import Trail
from zidara_vtt.render.tokens import Halo, TokenMark, middle_of
from zidara_vtt.views.canvas import AreaView, TokenView
from zidara_vtt.views.templates import TemplateView

_FILL, _EDGE = "#f08a3c", "#b9500c"


@dataclass(frozen=True)
class AreaMark(Mark):
    layer = Layer.RANGE

    name: str
    rings: Rings

    @property
    def key(self) -> Hashable:
        return self.name

    @property
    def _path(self) -> QPainterPath:
        return path_round(self.rings, self.style)

    def bounds(self) -> QRectF:
        return grown(self._path.boundingRect(), self.style.line + 3)

    def paint(self, painter: QPainter) -> None:
        painter.fillPath(self._path, theme.tint(_FILL, 0.28))
        stroke(painter, self._path, _EDGE, self.style.line)


class CaughtRing(Halo):
    def bounds(self) -> QRectF:
        return grown(super().bounds(), self.style.line * 2)

    def paint(self, painter: QPainter) -> None:
        ring = QPainterPath()
        ring.addEllipse(around(self.middle, self.radius + self.style.cell * 0.05 + self.style.line * 1.5))
        painter.strokePath(ring, pen(theme.PAPER, self.style.line * 3))
        painter.strokePath(ring, pen(theme.ARROW, self.style.line * 1.7))


class AreaLabel(Label):
    layer = Layer.NAME


def _round_about(area: AreaMark, lines: tuple[Line, ...]) -> list[Point]:
    """Where its label could hang: above it, below it or beside it, and then a cell further off."""
    (width, height), tops = plate_size(lines), list[Point]()
    for box in (area.extent, grown(area.extent, area.style.cell)):
        x, y = box.center().x(), box.center().y() - height / 2
        tops += [(x, box.top() - height), (x, box.bottom())]
        tops += [(box.right() + width / 2, y), (box.left() - width / 2, y)]
    return tops


def area_marks(area: AreaView, style: Style, clearing: Clearing) -> list[Mark]:
    if not area.cells:
        return []
    mark = AreaMark(style, area.label, rings_round(style.lattice, area.cells))
    lines = (Line(area.label, style.text, "#ffc596", bold=True),)
    return [mark, AreaLabel(style, lines, clearing.place(lines, _round_about(mark, lines)))]


def template_marks(template: TemplateView, tokens: Sequence[TokenView], style: Style) -> list[Mark]:
    caught = [token for token in tokens if token.id in template.caught]
    lines = (
        Line(template.label, style.text + 1, bold=True),
        Line(", ".join(token.name for token in caught) or "Nobody in it", style.text, "#ffc596"),
    )
    origin = style.centre(template.origin)
    area = AreaMark(style, "", template.rings or ((origin,),))
    rings = (CaughtRing(style, token) for token in caught)
    near = grown(area.extent, plate_size(lines)[0] + 2 * style.cell)
    taken = [TokenMark(style, token) for token in tokens if near.contains(*middle_of(token, style))]
    # Only the top and left of the map are known here, and no export shows a template.
    top = Clearing(style, taken, QRectF(QPointF(), near.bottomRight())).place(
        lines, _round_about(area, lines)
    )
    return [area, Trail(style, (origin,), _EDGE), *rings, Label(style, lines, top)]
