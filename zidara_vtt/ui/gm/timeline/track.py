"""The track that is dragged: a place for each moment, with the rounds, the checkpoints and the present."""

from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSlider

from zidara_vtt.render import theme

_MARGIN = 12
_GROOVE_Y = 27
_SNAP = 4
_NAME_WIDTH = 150
_Key = Qt.Key


@dataclass(frozen=True)
class Marks:
    """By place. Moments after `last_live` are undone or abandoned, and `now` is None on another branch."""

    rounds: dict[int, str] = field(default_factory=dict)
    checkpoints: dict[int, str] = field(default_factory=dict)
    last_live: int = 0
    now: int | None = None

    @property
    def places(self) -> list[int]:
        return sorted({*self.rounds, *self.checkpoints, *(() if self.now is None else (self.now,))})


class Track(QSlider):
    ran_out = Signal()
    """The GM stepped back from its first place."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.marks = Marks()
        self.setAccessibleName("Timeline")
        self.setFixedHeight(52)
        self.setFont(theme.font(11))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def x_of(self, place: int) -> float:
        share = place / self.maximum() if self.maximum() else 1
        return _MARGIN + share * (self.width() - 2 * _MARGIN)

    def step(self, by: int) -> None:
        if self.value() + by < 0:
            self.ran_out.emit()
        self.setValue(self.value() + by)

    def leap(self, *, forward: bool) -> None:
        """To the next round or checkpoint."""
        here, places = self.value(), self.marks.places
        if forward:
            self.setValue(min((place for place in places if place > here), default=self.maximum()))
        else:
            self.step(max((place for place in places if place < here), default=0) - here or -1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        stride = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
        if event.key() in (_Key.Key_Left, _Key.Key_Right):
            self.step(stride if event.key() == _Key.Key_Right else -stride)
        elif event.key() in (_Key.Key_PageUp, _Key.Key_PageDown):
            self.leap(forward=event.key() == _Key.Key_PageDown)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            x = event.position().x()
            place = round((x - _MARGIN) / max(self.width() - 2 * _MARGIN, 1) * self.maximum())
            # On a long track a pixel is many moments, and a checkpoint could not be hit.
            near = (each for each in self.marks.checkpoints if abs(self.x_of(each) - x) <= _SNAP)
            self.setValue(next(near, place))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            parting, here = self.x_of(max(self.marks.last_live, 0)), self.x_of(self.value())
            _groove(
                painter, parting, self.width() - _MARGIN, QPen(QColor(theme.FAINT), 2, Qt.PenStyle.DashLine)
            )
            _groove(painter, _MARGIN, parting, QPen(QColor(theme.LINE), 4))
            _groove(painter, _MARGIN, min(here, parting), QPen(QColor(theme.GOLD), 4))
            now = {} if self.marks.now is None else {self.marks.now: "Now"}
            self._paint_marks(painter, {**self.marks.rounds, **now}, theme.MUTED, above=False)
            self._paint_marks(painter, self.marks.checkpoints, theme.GOOD, above=True)
            painter.setPen(QPen(QColor(theme.TEXT if self.hasFocus() else theme.WELL), 2))
            painter.setBrush(QColor(theme.GOLD))
            painter.drawEllipse(QPointF(here, _GROOVE_Y), 8, 8)

    def _paint_marks(self, painter: QPainter, names: dict[int, str], colour: str, *, above: bool) -> None:
        """From the right, so that where names collide the later one is written."""
        painter.setPen(QColor(colour))
        metrics, free = self.fontMetrics(), float(self.width())
        for place, name in sorted(names.items(), reverse=True):
            x = self.x_of(place)
            painter.drawLine(QPointF(x, _GROOVE_Y), QPointF(x, _GROOVE_Y + (-12 if above else 10)))
            text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, _NAME_WIDTH)
            width = metrics.horizontalAdvance(text) + (16 if above else 2)
            left = min(max(x - width / 2, 0), self.width() - width)
            if left + width <= free:
                box, free = QRectF(left, 0 if above else _GROOVE_Y + 10, width, 15), left - 8
                painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text)
                if above:
                    theme.paint_icon(painter, "flag", QRectF(left, 2, 12, 12), colour)


def _groove(painter: QPainter, left: float, right: float, pen: QPen) -> None:
    if left < right:
        painter.setPen(pen)
        painter.drawLine(QPointF(left, _GROOVE_Y), QPointF(right, _GROOVE_Y))
