"""The lines between boxes, and the tolls on them."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import copysign, dist, inf

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from zidara_vtt.geometry.grid import Point
from zidara_vtt.render import cards, theme
from zidara_vtt.render.boxes import box_middle
from zidara_vtt.render.marks import SECRET_INK, Layer, Mark, Style, grown, path_through, pen, stroke
from zidara_vtt.views.canvas import BoxView, CanvasView, LinkView

_INK, _FAINT = "#3b372f", "#aaa0c4"
_CLICK_PX = 7
_TOLL_EM_CELLS, _TOLL_REACH = 0.48, 9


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
    over_art: bool = False

    @property
    def _width(self) -> float:
        return max(3.0, self.style.cell * 0.16) if self.over_art else max(2.0, self.style.cell * 0.11)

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
        rim = width * 2.3 if self.over_art else width
        if self.chosen:
            painter.strokePath(path, pen(theme.GOLD, rim + 8))
        if self.over_art:
            painter.strokePath(path, pen(theme.PAPER, rim))
        stroke(painter, path, ink, width, dashed=link.hidden)
        if link.one_way:
            across = QPointF(-back.y(), back.x()) * 0.48
            painter.setPen(pen(theme.PAPER, width / 2) if self.over_art else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ink))
            painter.drawPolygon(QPolygonF([tip, tip + back + across, tip + back - across]))


@lru_cache(maxsize=512)
def _toll_plate(
    cost: str, ends: tuple[Point, Point], boxes: tuple[tuple[float, float, float, float], ...]
) -> tuple[tuple[str, ...], QRectF, float]:
    """Its wording, its box in cells, and the cells in one of a card's units. It lies on a line that has
    room, and else beside it so that dashes and arrowhead still show, in whatever shape clears the boxes."""
    line, choices = QLineF(*ends[0], *ends[1]), []
    across, down = max(abs(line.dx()), 1e-3), max(abs(line.dy()), 1e-3)
    for ems, share in product((8, 4.2, 14), (1, 0.8, 0.64)):
        lines, scale = cards.wrapped(cost, "tag", ems * cards.EM), share * _TOLL_EM_CELLS / cards.EM
        width = (max(cards.width_of(text, "tag") for text in lines) + cards.EM * 0.6) * scale
        height = (len(lines) * cards.leading("tag") + cards.EM * 0.3) * scale
        dx, dy = width / 2 + height / 2 * across / down + 0.3, height / 2 + width / 2 * down / across + 0.3
        roomy = min(width / across, height / down) < 1 - 2 / max(line.length(), 2)
        shifts: list[Point] = [(0, 0)] if roomy else []
        if dx < width + 2 and dy < height + 2:
            rise = copysign(dy / 2, line.dx() * line.dy())
            shifts += [(dx / 2, -rise), (-dx / 2, rise)]
        shifts += [(dx, 0), (-dx, 0)] if dx < width + 2 else [(0, -dy), (0, dy)]
        for rank, (x, y) in enumerate(shifts):
            plate = QRectF(0, 0, width, height)
            plate.moveCenter(line.center() + QPointF(x, y))
            covered = sum((part := plate & QRectF(*box)).width() * part.height() for box in boxes)
            choices.append((2 * covered + 1 - share + 0.02 * rank, lines, plate, scale))
    return min(choices, key=lambda choice: choice[0])[1:]


@dataclass(frozen=True)
class Toll(OfLink):
    """`among` are the boxes near it, as left, top, width and height."""

    layer = Layer.GROUND_LABEL
    cached = True

    among: tuple[tuple[float, float, float, float], ...]

    @property
    def _lines(self) -> tuple[str, ...]:
        return _toll_plate(self.link.cost, self.ends, self.among)[0]

    @property
    def _plate(self) -> tuple[QRectF, float]:
        (_, box, scale), cell = _toll_plate(self.link.cost, self.ends, self.among), self.style.cell
        return QRectF(box.topLeft() * cell, box.size() * cell), scale * cell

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


def link_marks(canvas: CanvasView, style: Style, *, over_art: bool = False) -> list[Mark]:
    boxes, marks = {box.id: box for box in canvas.boxes}, list[Mark]()
    for link in canvas.links:
        ends = ends_between(boxes[link.a], boxes[link.b])
        unreached = boxes[link.a].hidden or boxes[link.b].hidden
        marks.append(LinkMark(style, link, ends, unreached=unreached, over_art=over_art))
        if link.cost.strip():
            middle = (ends[0][0] + ends[1][0]) / 2, (ends[0][1] + ends[1][1]) / 2
            near = [box for box in canvas.boxes if dist(edge_toward(box, middle), middle) < _TOLL_REACH]
            # The crew's markers hang below.
            crew = (
                (*b.at, cards.MARKER_CELLS * (len(b.markers) + 1), b.size[1] + 1) for b in near if b.markers
            )
            among = (*((*box.at, *box.size) for box in near), *crew)
            marks.append(Toll(style, link, ends, among))
    return marks
