"""Telegraph arrows: how they curve, and the dice that they carry."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import cos, dist, radians, sin

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from zidara_vtt.geometry.grid import Point, centre
from zidara_vtt.render import theme
from zidara_vtt.render.dice import paint_die
from zidara_vtt.render.marks import SECRET_INK, Layer, Mark, grown, path_through, pen, stroke
from zidara_vtt.views.canvas import ArrowView, End, TokenView

_SAMPLES = 48
_STUB = 1.15


@dataclass(frozen=True)
class Course:
    """The way an arrow goes, and where its dice ride, in cells."""

    points: tuple[Point, ...]
    dice_at: Point


def curve(start: End, end: End, bend: float) -> Course:
    """`bend` is how far its middle lies to one side of the straight line."""
    (x0, y0), (x1, y1), length = start.at, end.at, dist(start.at, end.at) or 1
    side = (y1 - y0) / length * bend, (x0 - x1) / length * bend
    steps = ((n / _SAMPLES, 4 * n / _SAMPLES * (1 - n / _SAMPLES)) for n in range(_SAMPLES + 1))
    whole = [(x0 + (x1 - x0) * t + side[0] * bow, y0 + (y1 - y0) * t + side[1] * bow) for t, bow in steps]
    clear = [p for p in whole if dist(p, start.at) >= start.radius * 0.8 and dist(p, end.at) >= end.radius]
    points = clear if len(clear) > 1 else whole
    return Course(tuple(points), points[len(points) * 9 // 20])


def _choices(arrow: ArrowView, count: int) -> Iterator[Course]:
    """At least `count` courses, the plainest first."""
    start, end = arrow.start, arrow.end
    if start is None or dist(start.at, end.at) < 0.3:
        for n in range(count + 7):
            turn, reach = radians(-135 + 45 * n + 22 * (n // 8)), end.radius + _STUB + 0.5 * (n // 8)
            tail, head = ((end.at[0] + cos(turn) * r, end.at[1] + sin(turn) * r) for r in (reach, end.radius))
            yield Course((tail, head), tail)
        return
    gap = dist(start.at, end.at) - start.radius - end.radius
    # Between neighbours there is no room for a die, so the arrow goes round.
    least = min(0.12 * gap + 0.2, 1.1) if gap > 0.9 else max(start.radius, end.radius) + 0.5
    for n in range(count + 3):
        yield curve(start, end, (least + 0.62 * (n // 2)) * (-1 if n % 2 else 1))


@lru_cache(maxsize=8)
def courses(
    arrows: tuple[ArrowView, ...], tokens: tuple[TokenView, ...], size: tuple[int, int]
) -> tuple[Course, ...]:
    """Each takes the plainest course that keeps its dice on the map, and off tokens and other dice."""
    found: dict[int, Course] = {}
    bodies = [(centre(token.at, token.size), token.size / 2) for token in tokens]

    def cost(course: Course, near: Sequence[tuple[Point, float]]) -> float:
        x, y = at = course.dice_at
        names = [(min(max(x, mx - 0.55), mx + 0.55), my + radius) for (mx, my), radius in near]
        along = course.points[:: max(1, len(course.points) // 8)]
        return (
            sum(30 * max(0.0, 0.7 - dist(at, other.dice_at)) for other in found.values())
            + sum(9 * max(0.0, radius + 0.3 - dist(at, middle)) for middle, radius in near)
            + sum(9 * max(0.0, 0.55 - dist(at, name)) for name in names)
            + sum(0.5 for middle, radius in near for p in along if dist(p, middle) < radius * 0.75)
            + (0 if 0.2 < x < size[0] - 0.2 and 0.2 < y < size[1] - 0.2 else 5)
        )

    # Face-up ones choose first, so that drafts don't make them curve otherwise than on the players' screen.
    for index, arrow in sorted(enumerate(arrows), key=lambda pair: pair[1].hidden):
        ends = {arrow.start, arrow.end}
        choices = list(_choices(arrow, sum({other.start, other.end} == ends for other in arrows)))
        span = dist((arrow.start or arrow.end).at, arrow.end.at) + 3
        near = [body for body in bodies if dist(body[0], arrow.end.at) < span + body[1]]
        found[index] = min(enumerate(choices), key=lambda pair: cost(pair[1], near) + 0.3 * pair[0])[1]
    return tuple(found[index] for index in range(len(arrows)))


@dataclass(frozen=True)
class _OfArrow(Mark):
    arrow: ArrowView
    course: Course

    @property
    def key(self) -> Hashable:
        return self.arrow.of


class ArrowMark(_OfArrow):
    layer = Layer.ARROW

    @property
    def _head(self) -> float:
        return self.style.line * 3.4 + self.style.cell * 0.11

    def bounds(self) -> QRectF:
        return grown(self.style.polygon(self.course.points).boundingRect(), self._head + 3)

    def paint(self, painter: QPainter) -> None:
        points = [self.style.point(point) for point in self.course.points]
        tip, colour = points[-1], SECRET_INK if self.arrow.hidden else theme.ARROW
        shaft = [point for point in points if QLineF(point, tip).length() > self._head] or points[:1]
        back = (shaft[-1] - tip) * (self._head / (QLineF(shaft[-1], tip).length() or 1))
        across = QPointF(-back.y(), back.x()) * 0.48
        path = path_through(QPolygonF([*shaft, tip + back * 0.9]))
        stroke(painter, path, colour, self.style.line * 1.45, dashed=self.arrow.hidden)
        painter.setPen(pen(theme.tint(theme.PAPER, 0.6), 1))
        painter.setBrush(QColor(colour))
        painter.drawPolygon(QPolygonF([tip, tip + back + across, tip + back - across]))


class ArrowDice(_OfArrow):
    layer = Layer.DIE
    cached = True

    @property
    def tip(self) -> str:
        return self.arrow.label + "\nHidden from the players" * self.arrow.hidden

    def bounds(self) -> QRectF:
        side = min(self.style.text * 2.9, max(self.style.cell * 0.66, self.style.text * 1.9))
        box = QRectF(0, 0, side * len(self.arrow.dice), side)
        box.moveCenter(self.style.point(self.course.dice_at))
        return grown(box, 2)

    def contains(self, point: QPointF) -> bool:
        return grown(self.bounds(), -3).contains(point)

    def paint(self, painter: QPainter) -> None:
        box, hidden = grown(self.bounds(), -2), self.arrow.hidden
        for index, sides in enumerate(self.arrow.dice):
            place = QRectF(box.left() + index * box.height(), box.top(), box.height(), box.height())
            paint_die(painter, place, sides, theme.SECRET if hidden else theme.FOE, dashed=hidden)


class AimingArrow(ArrowMark):
    """One that is still being dragged."""

    layer = Layer.POINTER
