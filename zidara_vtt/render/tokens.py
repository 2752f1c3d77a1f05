"""Tokens, with their badges."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import cos, pi, sin

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPolygonF, QTransform

from zidara_vtt.geometry.grid import Point
from zidara_vtt.render import theme
from zidara_vtt.render.dice import paint_die
from zidara_vtt.render.marks import SECRET_INK, Layer, Mark, Style, around, pen
from zidara_vtt.views.canvas import Badge, TokenView
from zidara_vtt.views.heaps import unfanned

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


def middle_of(token: TokenView, style: Style) -> Point:
    """In pixels."""
    x, y = style.centre(token.at, token.size)
    return (x + token.shift[0]) * style.cell, (y + token.shift[1]) * style.cell


def badge_text(badge: Badge) -> str:
    return f"{badge.name} d{badge.die}" if badge.die else badge.name


def badge_colour(badge: Badge) -> str:
    return theme.GOOD if badge.good else theme.GOLD


@dataclass(frozen=True)
class _OnToken(Mark):
    cached = True

    token: TokenView

    @property
    def key(self) -> Hashable:
        return self.token.id

    @cached_property
    def middle(self) -> QPointF:
        return QPointF(*middle_of(self.token, self.style))

    @property
    def radius(self) -> float:
        return (self.token.size / 2 - 0.07) * self.token.scale * self.style.cell

    @property
    def disc(self) -> QRectF:
        return around(self.middle, self.radius)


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
        return "\n".join([token.name, *map(badge_text, token.badges), *states])

    @property
    def _badge_radius(self) -> float:
        return min(self.style.text * 0.95, self.style.cell * 0.27 * self.token.scale)

    def bounds(self) -> QRectF:
        return around(
            self.middle, self.radius * 1.15 + 2 + (self._badge_radius * 1.3 if self.token.badges else 0)
        )

    def contains(self, point: QPointF) -> bool:
        on_badge = any(box.contains(point) for box in self.badge_boxes())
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
        if token.badges:
            self._paint_badges(painter)

    def paint_disc(self, painter: QPainter) -> None:
        """All that shows of it from afar."""
        painter.setBrush(QColor(theme.WINDOW if self.token.side == "neutral" else _RINGS[self.token.side]))
        painter.drawEllipse(self.middle, self.radius, self.radius)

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

    def badge_boxes(self) -> list[QRectF]:
        """From the upper right over the top, which leaves the right for the aim handle."""
        reach = self.radius + self._badge_radius * 0.25
        step = min(1.9 * self._badge_radius / reach, 1.0)
        turns = (pi / 4 - n * step for n in range(min(len(self.token.badges), _MOST_BADGES)))
        return [around(self.middle + QPointF(sin(a), -cos(a)) * reach, self._badge_radius) for a in turns]

    def _paint_badges(self, painter: QPainter) -> None:
        badges = self.token.badges
        for index, (badge, box) in enumerate(zip(badges, self.badge_boxes(), strict=False)):
            more = len(badges) - index if index == _MOST_BADGES - 1 else 1
            if badge.die and more == 1:
                paint_die(painter, box, badge.die, badge_colour(badge))
                continue
            colour = theme.TEXT if more > 1 else badge_colour(badge)
            painter.setPen(pen(colour, 1.2))
            painter.setBrush(QColor(theme.WELL))
            painter.drawEllipse(around(box.center(), box.width() * 0.45))
            if badge.icon and more == 1:
                theme.paint_icon(painter, badge.icon, around(box.center(), box.width() * 0.31), colour)
                continue
            painter.setFont(theme.font(box.width() * 0.4, bold=True))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, f"+{more}" if more > 1 else badge.name[:2])


@dataclass(frozen=True)
class LiftedToken(TokenMark):
    """Where a drag would put it, and so out of any heap that it was in."""

    layer = Layer.DIE

    def __post_init__(self) -> None:
        object.__setattr__(self, "token", unfanned(self.token))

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
