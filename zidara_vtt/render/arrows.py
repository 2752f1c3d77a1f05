"""Telegraph arrows: how they curve, and the dice that they carry."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import cos, dist, radians, sin

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from zidara_vtt.geometry.grid import Point, bounding
from zidara_vtt.render import theme
from zidara_vtt.render.boxes import box_middle
from zidara_vtt.render.dice import paint_die
from zidara_vtt.render.links import edge_toward
from zidara_vtt.render.marks import SECRET_INK, Layer, Mark, Style, grown, path_through, pen, stroke
from zidara_vtt.views.canvas import ArrowView, BoxView, CanvasView, End

# Left, top, right and bottom.
Extent = tuple[float, float, float, float]
_SAMPLES = 48
_STUB = 1.15
_CREW_INK = "#2f6fb8"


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


def _choices(arrow: ArrowView, count: int, apart: float) -> Iterator[Course]:
    """At least `count` courses, the plainest first, each some way `apart` from the last."""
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
        yield curve(start, end, (least + apart * (n // 2)) * (-1 if n % 2 else 1))


def _into_box(box: BoxView, count: int, reach: float) -> Iterator[Course]:
    """Stubs that come down on its top edge, and then in at its sides."""
    (left, top), (width, height) = box.at, box.size
    for n in range(count + 2):
        for share, (dx, dy) in product((0.85, 0.65, 0.3, 0.12), [(0, -1)] if n == 0 else [(1, 0), (-1, 0)]):
            head = (left + width * share, top) if dy else (left + width * (dx > 0), top + height * share)
            far = reach * (1 + 0.6 * max(n - 1, 0))
            tail = head[0] + (dx or 0.5) * far, head[1] + dy * far
            yield Course((tail, head), tail)


def _outside(course: Course, boxes: Sequence[BoxView]) -> Course:
    points = [p for p in course.points if all(dist(edge_toward(box, p), p) > 1e-9 for box in boxes)]
    return Course(tuple(points), points[len(points) * 9 // 20]) if boxes and len(points) > 1 else course


def _slid(course: Course) -> Iterator[Course]:
    """The same way, with its dice at other places along it."""
    yield course
    for share in (0.3, 0.6, 0.18, 0.75) if len(course.points) > 2 else ():
        yield Course(course.points, course.points[int(len(course.points) * share)])


def _die_side(style: Style) -> float:
    return min(style.text * 2.9, max(style.cell * 0.66, style.text * 1.9))


def _dice_box(arrow: ArrowView, at: Point, style: Style) -> Extent:
    half = _die_side(style) / style.cell / 2
    return at[0] - half * len(arrow.dice), at[1] - half, at[0] + half * len(arrow.dice), at[1] + half


def _shared(a: Extent, b: Extent) -> float:
    return max(0.0, min(a[2], b[2]) - max(a[0], b[0])) * max(0.0, min(a[3], b[3]) - max(a[1], b[1]))


def courses(canvas: CanvasView, style: Style, covered: Iterable[QRectF]) -> tuple[Course, ...]:
    """Each takes the plainest course that keeps its dice on the map, and off other dice and all that is
    `covered`: tokens, names and boxes, in pixels."""
    if not canvas.arrows:
        return ()
    cell = style.cell
    taken = tuple((b.left() / cell, b.top() / cell, b.right() / cell, b.bottom() / cell) for b in covered)
    bodies = tuple((style.centre(token.at, token.size), token.size / 2) for token in canvas.tokens)
    return _courses(canvas.arrows, canvas.boxes, bodies, taken, style.lattice.extent(canvas.map.size), style)


@lru_cache(maxsize=8)
def _courses(
    arrows: tuple[ArrowView, ...],
    boxes: tuple[BoxView, ...],
    bodies: tuple[tuple[Point, float], ...],
    covered: tuple[Extent, ...],
    size: Point,
    style: Style,
) -> tuple[Course, ...]:
    found: dict[int, Course] = {}
    taken, die = list(covered), _die_side(style) / style.cell

    def box_at(end: End | None) -> list[BoxView]:
        return [box for box in boxes if end and not end.radius and dist(box_middle(box), end.at) < 1e-3][:1]

    # Face-up ones choose first, so that drafts don't make them curve otherwise than on the players' screen.
    for index, arrow in sorted(enumerate(arrows), key=lambda pair: pair[1].hidden):
        count = sum({other.start, other.end} == {arrow.start, arrow.end} for other in arrows)
        start, end = box_at(arrow.start), box_at(arrow.end)
        if end and (arrow.start is None or start == end):
            ways = list(_into_box(end[0], count, die * 0.6 + 0.6))
        else:
            ways = [
                _outside(way, start + end)
                for way in _choices(arrow, count, max(0.62, die * 0.95 * bool(end)))
            ]
        low, high = bounding([point for way in ways for point in way.points])
        wide = die * max(len(arrow.dice), 1)
        around = low[0] - wide, low[1] - wide, high[0] + wide, high[1] + wide
        near = [other for other in taken if _shared(other, around)]
        passed = [
            (at, r) for at, r in bodies if _shared((at[0] - r, at[1] - r, at[0] + r, at[1] + r), around)
        ]
        costs: list[tuple[float, Course]] = []
        for rank, way in enumerate(ways):
            along = way.points[:: max(1, len(way.points) // 8)]
            cost = 0.3 * rank + sum(0.5 for at, r in passed for p in along if dist(p, at) < r * 0.75)
            for slide, course in enumerate(_slid(way)):
                if costs and cost >= min(costs, key=lambda each: each[0])[0]:
                    break
                (x, y), dice = course.dice_at, _dice_box(arrow, course.dice_at, style)
                hidden = sum(2 + 30 * area / die**2 for other in near if (area := _shared(dice, other)))
                off_map = not (0.2 < x < size[0] - 0.2 and 0.2 < y < size[1] - 0.2)
                costs.append((cost + 0.2 * slide + hidden + 5 * off_map, course))
        found[index] = min(costs, key=lambda each: each[0])[1]
        taken.append(_dice_box(arrow, found[index].dice_at, style))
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
        ink = _CREW_INK if self.arrow.side == "crew" else theme.ARROW
        tip, colour = points[-1], SECRET_INK if self.arrow.hidden else ink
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
    def pivot(self) -> QPointF:
        return self.style.point(self.course.dice_at)

    @property
    def tip(self) -> str:
        return self.arrow.label + "\nHidden from the players" * self.arrow.hidden

    def bounds(self) -> QRectF:
        side = _die_side(self.style)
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
