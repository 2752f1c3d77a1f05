"""Pieces in boxes, and the light on the boxes that the selected one can reach."""

from collections.abc import Hashable
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from zidara_vtt.render import cards, theme
from zidara_vtt.render.cards import EM, GRADE, ICON, INSET, Writing
from zidara_vtt.render.marks import SECRET_INK, STRIDE_INK, Layer, Mark, Style, grown, pen
from zidara_vtt.views.canvas import BoxView, Content, Glow

_FILLS = {"foe": "#a82f1c", "crew": "#1f66b0", "neutral": "#4d483f"}
_WHITE, _SPENT, _SPENT_INK = "#ffffff", "#e2ded3", "#5f594e"


def ink_of(piece: Content) -> str:
    return _SPENT_INK if piece.done else _FILLS[piece.side] if piece.hidden else _WHITE


def paint_piece(painter: QPainter, writing: Writing, piece: Content, *, chosen: bool) -> None:
    """All but its words. The players' pieces are rounded and their foes' square, so colour isn't needed."""
    plate, ink = writing.plate, ink_of(piece)
    radius = EM * (0.1 if piece.side == "foe" else 0.65)
    if chosen:
        painter.setPen(pen(theme.INK, EM * 0.05))
        painter.setBrush(QColor(theme.GOLD))
        painter.drawRoundedRect(grown(plate, EM * 0.2), radius + EM * 0.2, radius + EM * 0.2)
    painter.setPen(pen(SECRET_INK if piece.hidden else _FILLS[piece.side], EM * 0.08, dashed=piece.hidden))
    painter.setBrush(QColor(_SPENT if piece.done else _WHITE if piece.hidden else _FILLS[piece.side]))
    painter.drawRoundedRect(plate, radius, radius)
    middle = plate.center().y()
    theme.paint_icon(painter, piece.icon, QRectF(plate.left() + INSET, middle - ICON / 2, ICON, ICON), ink)
    if piece.grade:
        badge = QRectF(plate.right() - INSET / 2 - GRADE, middle - EM * 0.55, GRADE, EM * 1.1)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.GOLD))
        painter.drawRoundedRect(badge, EM * 0.5, EM * 0.5)
        painter.setPen(QColor(theme.INK))
        painter.setFont(cards.font("grade"))
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, piece.grade)


@dataclass(frozen=True)
class GlowMark(Mark):
    """A ring round a box, dashed if it is far, with its words on a tab above."""

    layer = Layer.GROUND_LABEL

    box: BoxView
    glow: Glow

    @property
    def key(self) -> Hashable:
        return self.box.id

    @property
    def _ring(self) -> QRectF:
        (x, y), (width, height) = self.box.at, self.box.size
        return grown(
            QRectF(self.style.point((x, y)), self.style.point((x + width, y + height))), self.style.line
        )

    @property
    def _size(self) -> float:
        return max(self.style.text, self.style.cell * 0.55)

    @property
    def _tab(self) -> QRectF:
        size, ring = self._size, self._ring
        width = QFontMetricsF(theme.font(size, bold=True)).horizontalAdvance(self.glow.words) + size
        return QRectF(ring.right() - width - size / 2, ring.top() - size * 1.15, width, size * 1.4)

    def bounds(self) -> QRectF:
        return grown(self._ring.united(self._tab), self.style.line * 2 + 2)

    def paint(self, painter: QPainter) -> None:
        far, radius = self.glow.far, self.style.cell * 0.25
        painter.setPen(pen(STRIDE_INK, self.style.line * (1.6 if far else 2.8), dashed=far))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(self._ring, radius, radius)
        painter.setPen(pen(STRIDE_INK, 1.2))
        painter.setBrush(QColor(_WHITE if far else STRIDE_INK))
        painter.drawRoundedRect(self._tab, radius, radius)
        painter.setPen(QColor(theme.INK if far else _WHITE))
        painter.setFont(theme.font(self._size, bold=True))
        painter.drawText(self._tab, Qt.AlignmentFlag.AlignCenter, self.glow.words)


def glow_marks(boxes: tuple[BoxView, ...], style: Style) -> list[Mark]:
    return [GlowMark(style, box, box.glow) for box in boxes if box.glow]
