"""Ties: lines between tokens, which point neither way."""

from collections.abc import Hashable
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from zidara_vtt.render import theme
from zidara_vtt.render.marks import SECRET_INK, Layer, Mark, Style, grown, path_through, pen, stroke
from zidara_vtt.render.tokens import middle_of
from zidara_vtt.views.canvas import CanvasView, TokenView


@dataclass(frozen=True)
class TieMark(Mark):
    """A knot at each rim shows whom it joins, even where it passes under another token."""

    layer = Layer.ARROW

    a: TokenView
    b: TokenView

    @property
    def key(self) -> Hashable:
        return self.a.id, self.b.id

    @property
    def line(self) -> QLineF:
        return QLineF(*(QPointF(*middle_of(token, self.style)) for token in (self.a, self.b)))

    def bounds(self) -> QRectF:
        return grown(QRectF(self.line.p1(), self.line.p2()).normalized(), self.style.line * 3 + 3)

    def paint(self, painter: QPainter) -> None:
        line, width, hidden = self.line, self.style.line, self.a.hidden or self.b.hidden
        colour = SECRET_INK if hidden else theme.ARROW
        stroke(painter, path_through(QPolygonF([line.p1(), line.p2()])), colour, width * 1.7, dashed=hidden)
        painter.setPen(pen(theme.PAPER, 1))
        painter.setBrush(QColor(colour))
        for token, way in ((self.a, line), (self.b, QLineF(line.p2(), line.p1()))):
            radius = token.size / 2 * token.scale * self.style.cell
            rim: QPointF = way.pointAt(min(radius / max(way.length(), 1), 0.5))
            painter.drawEllipse(rim, width * 2.4, width * 2.4)


def tie_marks(canvas: CanvasView, style: Style) -> list[TieMark]:
    tokens = {token.id: token for token in canvas.tokens}
    return [TieMark(style, tokens[a], tokens[b]) for a, b in canvas.ties if a in tokens and b in tokens]
