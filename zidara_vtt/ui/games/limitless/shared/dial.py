"""The countdown's face."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from zidara_vtt.render import theme
from zidara_vtt.views.countdown import Countdown

_HURRY = 10


def countdown_for(stored: Countdown | None, number: int, seconds: int) -> Countdown:
    """This round's, or a whole one that has yet to start."""
    return stored if stored and stored.round == number else Countdown(0, number, seconds, seconds)


class Dial(QWidget):
    """It paints all of itself, so a tick repaints nothing else. Its letters grow with its height."""

    def __init__(self, background: str) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Countdown")
        self.countdown: Countdown | None = None
        self._background = background

    @property
    def caption(self) -> str:
        if self.countdown is None or self.countdown.running:
            return "Say what you do"
        return "Paused" if self.countdown.left else "Time is up"

    def show_countdown(self, countdown: Countdown) -> None:
        if countdown != self.countdown:
            self.countdown = countdown
            self.setAccessibleDescription(f"{countdown.words}. {self.caption}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height, countdown = self.width(), self.height(), self.countdown
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self._background))
            if countdown is None:
                return
            colour = theme.FOE if countdown.left <= _HURRY else theme.GOLD
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colour if countdown.running else theme.MUTED))
            painter.setFont(theme.font(min(height * 0.66, width / 3.4), bold=True))
            painter.drawText(QRectF(0, 0, width, height * 0.7), Qt.AlignmentFlag.AlignCenter, countdown.words)
            painter.setPen(QColor(theme.TEXT))
            painter.setFont(theme.font(max(height * 0.11, 11)))
            painter.drawText(
                QRectF(0, height * 0.8, width, height * 0.2), Qt.AlignmentFlag.AlignCenter, self.caption
            )
            bar = QRectF(width * 0.04, height * 0.73, width * 0.92, height * 0.05)
            painter.setPen(Qt.PenStyle.NoPen)
            for share, fill in ((1, theme.LINE), (countdown.left / max(countdown.length, 1), colour)):
                painter.setBrush(QColor(fill))
                part = bar.adjusted(0, 0, -bar.width() * (1 - share), 0)
                painter.drawRoundedRect(part, bar.height() / 2, bar.height() / 2)
