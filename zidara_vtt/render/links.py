"""The lines between boxes, and the tolls on them."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from math import inf

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from zidara_vtt.geometry.grid import Point
from zidara_vtt.render import cards, theme
from zidara_vtt.render.boxes import box_middle
from zidara_vtt.render.marks import SECRET_INK, Layer, Mark, Style, grown, path_through, pen, stroke
from zidara_vtt.views.canvas import BoxView, CanvasView, LinkView

_INK, _FAINT = "#3b372f", "#aaa0c4"
_CLICK_PX = 7
_TOLL_EM_CELLS, _TOLL_EMS, _TOLL_LINES = 0.48, 4.2, 4


def edge_toward(box: BoxView, point: Point) -> Point:
    """Where the way from a box's middle to a point leaves the box."""
    x, y = box_middle(box)
    dx, dy = point[0] - x, point[1] - y
    share = min(1, *(side / 2 / abs(by) if by else inf for side, by in zip(box.size, (dx, dy), strict=True)))
    return x + dx * share, y + dy * share


def ends_between(a: BoxView, b: BoxView) -> tuple[Point, Point]:
    return edge_toward(a, box_middle(b)), edge_toward(b, box_middle(a))


@dataclass(frozen=True)
class OfLink(Mark):
    link: LinkView
    ends: tuple[Point, Point]

    @property
    def key(self) -> Hashable:
        return self.link.id

    @property
    def tip(self) -> str:
        link = self.link
        facts = link.cost, "One way" * link.one_way, "Hidden from the players" * link.hidden
        return "\n".join(filter(None, facts))

    @property
    def line(self) -> QLineF:
        return QLineF(*map(self.style.point, self.ends))


@dataclass(frozen=True)
class LinkMark(OfLink):
    layer = Layer.LINK

    chosen: bool = False
    unreached: bool = False
    """It ends at a box that the players don't see, so they don't see it either."""

    @property
    def _width(self) -> float:
        return max(2.0, self.style.cell * 0.11)

    def bounds(self) -> QRectF:
        return grown(self.style.polygon(self.ends).boundingRect(), self._width * 3 + _CLICK_PX)

    def contains(self, point: QPointF) -> bool:
        start, along = self.line.p1(), self.line.p2() - self.line.p1()
        share = QPointF.dotProduct(point - start, along) / (QPointF.dotProduct(along, along) or 1)
        return QLineF(point, start + along * min(max(share, 0), 1)).length() <= _CLICK_PX + self._width / 2

    def paint(self, painter: QPainter) -> None:
        link, line, width = self.link, self.line, self._width
        ink, tip = SECRET_INK if link.hidden else _FAINT if self.unreached else _INK, line.p2()
        back = (line.p1() - tip) * (width * 5.5 / (line.length() or 1)) * link.one_way
        path = path_through(QPolygonF([line.p1(), tip + back * 0.9]))
        if self.chosen:
            painter.strokePath(path, pen(theme.GOLD, width + 8))
        stroke(painter, path, ink, width, dashed=link.hidden)
        if link.one_way:
            across = QPointF(-back.y(), back.x()) * 0.48
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ink))
            painter.drawPolygon(QPolygonF([tip, tip + back + across, tip + back - across]))


class Toll(OfLink):
    """On a line that has room for it; else beside the line, so that its dashes and arrowhead still show."""

    layer = Layer.GROUND_LABEL
    cached = True

    @cached_property
    def _lines(self) -> tuple[str, ...]:
        ems = _TOLL_EMS
        while len(lines := cards.wrapped(self.link.cost, "tag", ems * cards.EM)) > _TOLL_LINES:
            ems *= 1.25
        return lines

    @cached_property
    def _plate(self) -> tuple[QRectF, float]:
        """Its box, and its pixels to one of a card's units."""
        width = max((cards.width_of(line, "tag") for line in self._lines), default=0) + cards.EM * 0.6
        height = len(self._lines) * cards.leading("tag") + cards.EM * 0.3
        line, cell = self.line, self.style.cell
        upright = abs(line.dy()) > abs(line.dx())
        room = 5 * cell if upright else max(abs(line.dx()) - cell * 0.1, cell * 1.9)
        scale = min(cell * _TOLL_EM_CELLS / cards.EM, room / width)
        box = QRectF(0, 0, width * scale, height * scale)
        box.moveCenter(line.center())
        if line.length() < (box.height() if upright else box.width()) + 2 * cell:
            aside = QPointF(box.width() / 2 + cell * 0.3, 0)
            box.translate(aside if upright else QPointF(0, -box.height() / 2 - cell * 0.3))
        return box, scale

    def bounds(self) -> QRectF:
        return grown(self._plate[0], 2)

    def contains(self, point: QPointF) -> bool:
        return self._plate[0].contains(point)

    def paint(self, painter: QPainter) -> None:
        (box, scale), hidden = self._plate, self.link.hidden
        painter.setPen(pen(SECRET_INK if hidden else "#8a5a10", 1.2, dashed=hidden))
        painter.setBrush(QColor("#efeaf2" if hidden else "#f6d58e"))
        painter.drawRoundedRect(box, 6 * scale, 6 * scale)
        painter.translate(box.center().x(), box.top())
        painter.scale(scale, scale)
        painter.setFont(cards.font("tag"))
        painter.setPen(QColor(theme.INK))
        for index, text in enumerate(self._lines):
            y = cards.EM * 0.15 + (index + 0.79) * cards.leading("tag")
            painter.drawText(QPointF(-cards.width_of(text, "tag") / 2, y), text)


def link_marks(canvas: CanvasView, style: Style) -> list[Mark]:
    boxes, marks = {box.id: box for box in canvas.boxes}, list[Mark]()
    for link in canvas.links:
        ends = ends_between(boxes[link.a], boxes[link.b])
        marks.append(LinkMark(style, link, ends, unreached=boxes[link.a].hidden or boxes[link.b].hidden))
        marks += [Toll(style, link, ends)] * bool(link.cost.strip())
    return marks
