"""The black margins of the shared screen, and what it shows while it is being set up."""

from typing import Literal

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QWidget

from zidara_vtt.render import theme
from zidara_vtt.ui.player.glass import Glass, seen_from, turned
from zidara_vtt.ui.player.leaves import CENTRED
from zidara_vtt.ui.player.setup import MM_AN_INCH

Gauge = Literal["", "ruler", "card", "frame"]
# ISO/IEC 7810, ID-1.
_CARD_MM, _CARD_CORNER_MM = (85.6, 53.98), 3.18
_CAPTIONS = {
    "ruler": "Lay a ruler here. Inches are above the line, and centimetres below.",
    "card": "Lay a bank card here. It should just cover the shape.",
    "frame": "The whole of the gold frame should be in sight, and no red.",
}


class Gauges(QWidget):
    def __init__(self, parent: QWidget, glass: Glass) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.gauge: Gauge = ""
        self._glass = glass
        self.hide()

    def show_gauge(self, gauge: Gauge, glass: Glass) -> None:
        self.gauge, self._glass = gauge, glass
        self.setAccessibleName(_CAPTIONS.get(gauge, ""))
        self.setVisible(bool(gauge) or any(glass.setup.margins))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        glass, facing = self._glass, self._glass.setup.seating.facing
        with QPainter(self) as painter:
            painter.setClipRegion(QRegion(self.rect()) - QRegion(glass.inside))
            painter.fillRect(self.rect(), QColor(theme.ARROW if self.gauge == "frame" else "black"))
            painter.setClipping(False)
            if not self.gauge:
                return
            painter.fillRect(glass.inside, QColor(theme.BLACK))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(seen_from(facing, glass.inside))
            box = QRectF(QPointF(), turned(glass.inside.size(), facing))
            text = min(box.width(), box.height()) / 30
            painter.setFont(theme.font(text))
            painter.setPen(QColor(theme.TEXT))
            painter.drawText(
                QRectF(text, text, box.width() - 2 * text, text * 4), CENTRED, _CAPTIONS[self.gauge]
            )
            if self.gauge == "ruler":
                _paint_ruler(painter, box, glass.px_a_mm)
            elif self.gauge == "card":
                _paint_card(painter, box, glass.px_a_mm)
            else:
                painter.setPen(QPen(QColor(theme.GOLD), text / 2, j=Qt.PenJoinStyle.MiterJoin))
                painter.drawRect(box.adjusted(text / 4, text / 4, -text / 4, -text / 4))


def _paint_card(painter: QPainter, box: QRectF, mm: float) -> None:
    card = QRectF(0, 0, _CARD_MM[0] * mm, _CARD_MM[1] * mm)
    # Its corner stays put as it is resized, so that the real card need not be moved.
    card.moveTopLeft(QPointF(round(box.width() * 0.42), round(box.height() * 0.42)))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.GOLD))
    painter.drawRoundedRect(card, _CARD_CORNER_MM * mm, _CARD_CORNER_MM * mm)


def _paint_ruler(painter: QPainter, box: QRectF, mm: float) -> None:
    """Nought stays put as it is resized."""
    left, length, y = box.width() * 0.08, box.width() * 0.84, box.center().y()
    painter.setPen(QPen(QColor(theme.TEXT), max(mm * 0.3, 0.75)))
    painter.setFont(theme.font(5 * mm))
    painter.drawLine(QLineF(left, y, left + length, y))
    for unit, parts, way in ((MM_AN_INCH, 8, -1), (10, 10, 1)):
        for n in range(int(length / mm / unit * parts) + 1):
            x = left + n * unit / parts * mm
            tall = 10 if n % parts == 0 else 6 if n % (parts // 2) == 0 else 3
            painter.drawLine(QLineF(x, y, x, y + way * tall * mm))
            if n % parts == 0:
                place = QRectF(x - 10 * mm, y + (way * 14 - 4) * mm, 20 * mm, 8 * mm)
                painter.drawText(place, CENTRED, str(n // parts))
