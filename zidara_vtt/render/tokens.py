"""Tokens, with their badges and name plates."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from math import cos, inf, pi, sin

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPolygonF, QTransform

from zidara_vtt.render import theme
from zidara_vtt.render.dice import paint_die
from zidara_vtt.render.labels import Label, Line, plate_size
from zidara_vtt.render.marks import SECRET_INK, Layer, Mark, Style, around, pen
from zidara_vtt.views.canvas import Badge, TokenView

_RINGS = {"crew": theme.CREW, "foe": theme.FOE, "neutral": theme.MUTED}
_MOST_BADGES = 4
_SPIKES = 14


def initials(name: str) -> str:
    """ "Left Warden" is LW, and "Rat 12" is R12."""
    words = [letters for word in name.split() if (letters := "".join(filter(str.isalnum, word)))]
    if not words:
        return name.strip()[:1]
    last = words[-1][-2:] if words[-1].isdigit() else words[-1][0]
    return (words[0][0] + (last if len(words) > 1 else "")).upper()


@lru_cache(maxsize=32)
def _spiked(low: float, high: float) -> QPolygonF:
    turns = ((n * pi / _SPIKES, low if n % 2 else high) for n in range(2 * _SPIKES))
    return QPolygonF([QPointF(sin(turn) * reach, -cos(turn) * reach) for turn, reach in turns])


def _badge_text(badge: Badge) -> str:
    return f"{badge.name} d{badge.die}" if badge.die else badge.name


def _badge_colour(badge: Badge) -> str:
    return theme.GOOD if badge.good else theme.GOLD


@dataclass(frozen=True)
class _OnToken(Mark):
    cached = True

    token: TokenView

    @property
    def key(self) -> Hashable:
        return self.token.id

    @property
    def middle(self) -> QPointF:
        return self.style.point(self.style.centre(self.token.at, self.token.size))

    @property
    def radius(self) -> float:
        return (self.token.size / 2 - 0.07) * self.style.cell


@dataclass(frozen=True)
class TokenMark(_OnToken):
    """A foe's ring is spiked and a bystander's thin, so that sides don't rest on colour."""

    layer = Layer.TOKEN

    portrait: QImage | None = field(default=None, compare=False)

    @property
    def pivot(self) -> QPointF:
        return self.middle

    @property
    def tip(self) -> str:
        token = self.token
        states = ["Down"] * token.down + ["Hidden from the players"] * token.hidden
        return "\n".join([token.name, *map(_badge_text, token.badges), *states])

    @property
    def _badge_radius(self) -> float:
        return min(self.style.text * 0.95, self.style.cell * 0.27)

    def bounds(self) -> QRectF:
        return around(
            self.middle, self.radius * 1.15 + 2 + (self._badge_radius * 1.3 if self.token.badges else 0)
        )

    def contains(self, point: QPointF) -> bool:
        on_badge = any(box.contains(point) for box in self._badge_boxes())
        return on_badge or QLineF(point, self.middle).length() <= max(self.radius * 1.12, 5)

    def paint(self, painter: QPainter) -> None:
        token, middle, radius = self.token, self.middle, self.radius
        ring = theme.FAINT if token.down else _RINGS[token.side]
        width = max(1.2, min(radius, self.style.cell * 0.7) * (0.09 if token.side == "neutral" else 0.16))
        inner = radius - width
        painter.setOpacity(0.55 if token.hidden else 1)
        painter.setPen(pen(theme.tint(theme.BLACK, 0.55), 1))
        painter.setBrush(QColor(ring))
        if token.side == "foe":
            painter.drawPolygon(_spiked(radius - width * 0.3, radius + width * 0.55).translated(middle))
        else:
            painter.drawEllipse(middle, radius, radius)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._face(inner))
        painter.drawEllipse(middle, inner, inner)
        if self.portrait is None and inner >= 5:
            letters = initials(token.name)
            painter.setFont(
                theme.font(inner * (1.0, 0.84, 0.66)[min(max(len(letters), 1), 3) - 1], bold=True)
            )
            painter.setPen(QColor(theme.TEXT))
            painter.drawText(around(middle, radius), Qt.AlignmentFlag.AlignCenter, letters)
        if token.down:
            self._paint_fallen(painter, inner, width)
        painter.setOpacity(1)
        if token.hidden:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(pen(SECRET_INK, max(1.5, radius * 0.1), dashed=True))
            painter.drawEllipse(middle, radius, radius)
        self._paint_badges(painter)

    def _face(self, radius: float) -> QBrush:
        if self.portrait is None:
            return QBrush(QColor(theme.WINDOW))
        # Brushes only interpolate, so shrink it properly first. Twice the size serves dense screens.
        side = max(2, min(round(radius * 4), self.portrait.width()))
        smooth = Qt.TransformationMode.SmoothTransformation
        image = self.portrait.scaled(side, side, Qt.AspectRatioMode.IgnoreAspectRatio, smooth)
        brush = QBrush(image.convertToFormat(QImage.Format.Format_Grayscale8) if self.token.down else image)
        box = around(self.middle, radius + 0.5)
        brush.setTransform(QTransform(box.width() / side, 0, 0, box.width() / side, box.left(), box.top()))
        return brush

    def _paint_fallen(self, painter: QPainter, radius: float, width: float) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.tint(theme.BLACK, 0.5))
        painter.drawEllipse(self.middle, radius, radius)
        cross = around(self.middle, radius * 0.58)
        painter.setPen(pen(theme.FOE, width))
        painter.drawLine(cross.topLeft(), cross.bottomRight())
        painter.drawLine(cross.topRight(), cross.bottomLeft())

    def _badge_boxes(self) -> list[QRectF]:
        """From the upper right over the top, which leaves the right for the aim handle."""
        reach = self.radius + self._badge_radius * 0.25
        step = min(1.9 * self._badge_radius / reach, 1.0)
        turns = (pi / 4 - n * step for n in range(min(len(self.token.badges), _MOST_BADGES)))
        return [around(self.middle + QPointF(sin(a), -cos(a)) * reach, self._badge_radius) for a in turns]

    def _paint_badges(self, painter: QPainter) -> None:
        badges = self.token.badges
        for index, (badge, box) in enumerate(zip(badges, self._badge_boxes(), strict=False)):
            more = len(badges) - index if index == _MOST_BADGES - 1 else 1
            if badge.die and more == 1:
                paint_die(painter, box, badge.die, _badge_colour(badge))
                continue
            colour = theme.TEXT if more > 1 else _badge_colour(badge)
            painter.setPen(pen(colour, 1.2))
            painter.setBrush(QColor(theme.WELL))
            painter.drawEllipse(around(box.center(), box.width() * 0.45))
            if badge.icon and more == 1:
                theme.paint_icon(painter, badge.icon, around(box.center(), box.width() * 0.31), colour)
                continue
            painter.setFont(theme.font(box.width() * 0.4, bold=True))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, f"+{more}" if more > 1 else badge.name[:2])


class LiftedToken(TokenMark):
    """Where a drag would put it."""

    layer = Layer.DIE

    def contains(self, point: QPointF) -> bool:
        return False


class Halo(_OnToken):
    """Round a selected token."""

    layer = Layer.HALO

    def bounds(self) -> QRectF:
        return around(self.middle, self.radius + self.style.cell * 0.1 + self.style.line * 2 + 2)

    def paint(self, painter: QPainter) -> None:
        radius = self.radius + self.style.cell * 0.04 + self.style.line * 1.5
        painter.setPen(pen(theme.tint(theme.INK, 0.7), 1))
        painter.setBrush(QColor(theme.GOLD))
        painter.drawEllipse(self.middle, radius, radius)
        painter.setBrush(QColor(theme.PAPER))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.drawEllipse(self.middle, self.radius, self.radius)


class AimHandle(_OnToken):
    """Dragging from it draws an arrow."""

    @property
    def tip(self) -> str:
        return "Drag to aim at a token, a zone or a card"

    def bounds(self) -> QRectF:
        radius = min(max(self.style.cell * 0.17, 8), 13)
        # On a small token it moves outwards, or there would be nothing left to drag the token by.
        return around(self.middle + QPointF(max(self.radius + 2, self.radius * 0.7 + radius), 0), radius)

    def contains(self, point: QPointF) -> bool:
        return self.bounds().contains(point)

    def paint(self, painter: QPainter) -> None:
        middle, radius = self.bounds().center(), self.bounds().width() / 2 - 1
        painter.setPen(pen(theme.PAPER, 1.5))
        painter.setBrush(QColor(theme.ARROW))
        painter.drawEllipse(middle, radius, radius)
        theme.paint_icon(painter, "arrow-right", around(middle, radius * 0.75), "#ffffff")


class NamePlate(Label):
    layer = Layer.NAME

    def contains(self, point: QPointF) -> bool:
        """Never: it hangs over the next cell, where a click is meant for what stands there."""
        return False


class _Room:
    """What is taken of the map, as its readers face it. Boxes are filed by square, as tokens may be many."""

    def __init__(self, square: float) -> None:
        self._square = square
        self._taken: defaultdict[tuple[int, int], list[tuple[QRectF, float]]] = defaultdict(list)

    def _squares(self, box: QRectF) -> Iterable[tuple[int, int]]:
        left, top, right, bottom = (
            int(edge // self._square) for edge in (box.left(), box.top(), box.right(), box.bottom())
        )
        return product(range(left, right + 1), range(top, bottom + 1))

    def take(self, box: QRectF, worth: float) -> None:
        for square in self._squares(box):
            self._taken[square].append((box, worth))

    def cost(self, box: QRectF) -> float:
        near = {id(each[0]): each for square in self._squares(box) for each in self._taken.get(square, ())}
        shared = ((box.intersected(other), worth) for other, worth in near.values())
        return sum(part.width() * part.height() * worth for part, worth in shared)


def _plate_places(token: TokenView, lines: Sequence[Line], style: Style) -> list[QRectF]:
    """From the token's middle, the best first: under it, over it, then pushed aside, then beside it."""
    (width, height), half = plate_size(lines), token.size / 2 * style.cell
    lift = style.text * 0.9 if token.badges else 0
    tops = half - 0.13 * style.cell, -half + 0.1 * style.cell - height - lift
    lefts = (-width / 2, half - 1 - width, 1 - half) if width > 2 * half else (-width / 2,)
    corners = [*product(lefts, tops), (-half - width, -height / 2), (half, -height / 2)]
    return [QRectF(left, top, width, height) for left, top in corners]


def name_plates(tokens: Sequence[TokenView], style: Style) -> list[NamePlate]:
    """Each where it covers least. The players have no tooltips, so theirs name the conditions too, where
    there is room."""
    if not style.labelled:
        return []
    plates, room = [], _Room(style.cell * 2)
    facing = QTransform().rotate(-90 * style.turn)
    middles = [style.point(style.centre(token.at, token.size)) for token in tokens]
    for token, middle in zip(tokens, middles, strict=True):
        room.take(around(facing.map(middle), (token.size / 2 - 0.15) * style.cell), 1)
        if token.badges:
            corner = QPointF(1, -1) * token.size * 0.3 * style.cell
            room.take(around(facing.map(middle) + corner, min(style.text, style.cell * 0.25) * 0.7), 1)
    for token, middle in zip(tokens, middles, strict=True):
        name = Line(token.name, style.text, theme.MUTED if token.down else theme.TEXT, longest=10)
        wordings: list[tuple[Line, ...]] = [(name,)]
        if style.for_players and token.badges:
            small = round(style.text * 0.84)
            named = (Line(_badge_text(b), small, _badge_colour(b), longest=12) for b in token.badges)
            wordings.insert(0, (name, *named))
        seen, best = facing.map(middle), (inf, wordings[0], QRectF())
        for lines, place in ((each, box) for each in wordings for box in _plate_places(token, each, style)):
            if (cost := room.cost(place.translated(seen))) < best[0]:
                best = cost, lines, place
            if not cost:
                break
        _, lines, place = best
        room.take(place.translated(seen), 4)
        about = middle.x(), middle.y()
        top = about[0] + place.center().x(), about[1] + place.top()
        plates.append(NamePlate(style, lines, top, token.id, hidden=token.hidden, about=about))
    return plates
