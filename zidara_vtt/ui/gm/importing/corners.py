"""A photo with four corners to drag, and a magnifier at the one in hand."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPolygonF,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from zidara_vtt.geometry.grid import Point
from zidara_vtt.render import theme
from zidara_vtt.render.marks import around, path_through, pen, stroke
from zidara_vtt.ui.widgets.arrow_keys import ARROWS

_HANDLE, _REACH, _MARGIN = 10, 36, 16
_LENS, _POWER = 70, 4


class CornerView(QWidget):
    """`corners` are in the pixels of the whole photo, of which `image` may be a smaller copy."""

    moved = Signal()

    def __init__(self, image: QImage, size: tuple[int, int], corners: Sequence[Point]) -> None:
        super().__init__()
        self._image = image
        self._photo = QRectF(0, 0, *size)
        self._fitted = QImage()
        self.corners = list(corners)
        self._chosen = 0
        # Where the corner was, and how far from it the pointer took hold.
        self._held: tuple[Point, QPointF] | None = None
        self._magnified = False
        self.setMinimumSize(380, 320)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setAccessibleName("The corners of the map")
        self.setAccessibleDescription("Keys 1 to 4 choose a corner, and the arrows move it.")

    def turn(self) -> None:
        """The map turns a quarter clockwise, because another corner becomes its top left."""
        self.corners.insert(0, self.corners.pop())
        self.update()
        self.moved.emit()

    def on_screen(self, point: Point) -> QPointF:
        return self._view().map(QPointF(*point))

    def _view(self) -> QTransform:
        room = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        scale = min(room.width() / self._photo.width(), room.height() / self._photo.height())
        shift = QRectF(self.rect()).center() - self._photo.center() * scale
        return QTransform(scale, 0, 0, scale, shift.x(), shift.y())

    def _place(self, at: QPointF) -> None:
        point = self._view().inverted()[0].map(at)
        x, y = min(max(point.x(), 0), self._photo.width()), min(max(point.y(), 0), self._photo.height())
        self.corners[self._chosen] = x, y
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        away = [QLineF(self.on_screen(corner), event.position()).length() for corner in self.corners]
        if event.button() == Qt.MouseButton.LeftButton:
            self._chosen = away.index(min(away))
            corner = self.corners[self._chosen]
            self._held = (
                corner,
                self.on_screen(corner) - event.position() if min(away) < _REACH else QPointF(),
            )
            self._magnified = True
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held:
            self._place(event.position() + self._held[1])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held:
            self.mouseMoveEvent(event)
            self._held, self._magnified = None, False
            self.moved.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._held:
            self.corners[self._chosen], self._held, self._magnified = self._held[0], None, False
        elif event.text() in ("1", "2", "3", "4") and not self._held:
            self._chosen, self._magnified = int(event.text()) - 1, True
        elif event.key() in ARROWS:
            stride = 10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1 / 2
            self._place(self.on_screen(self.corners[self._chosen]) + QPointF(*ARROWS[event.key()]) * stride)
            self._magnified = True
            self.moved.emit()
        else:
            super().keyPressEvent(event)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, place = QPainter(self), self._view().mapRect(self._photo)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.fillRect(self.rect(), QColor(theme.WELL))
        if self._fitted.width() != (width := max(round(place.width() * self.devicePixelRatio()), 1)):
            self._fitted = self._image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        painter.drawImage(place, self._fitted)
        points = [self.on_screen(corner) for corner in self.corners]
        outline = path_through(QPolygonF(points), closed=True)
        outside = QPainterPath(outline)
        outside.addRect(place)
        painter.fillPath(outside, theme.tint(theme.BLACK, 0.45))
        stroke(painter, outline, theme.GOLD, 1.5)
        for index, point in enumerate(points):
            painter.setPen(pen(theme.INK, 1.5))
            painter.setBrush(QColor(theme.GOLD if index == self._chosen else theme.PAPER))
            painter.drawEllipse(box := around(point, _HANDLE + 2 * (index == self._chosen)))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(index + 1))
        if self._magnified:
            self._paint_lens(painter, place, points)

    def _paint_lens(self, painter: QPainter, place: QRectF, points: list[QPointF]) -> None:
        """Towards the middle from the corner, where neither the pointer nor the edge hides it."""
        point = points[self._chosen]
        inwards = QPointF(
            1 if point.x() < self.width() / 2 else -1, 1 if point.y() < self.height() / 2 else -1
        )
        middle = point + inwards * (_LENS + 10)
        lens = QPainterPath()
        lens.addEllipse(around(middle, _LENS))
        shift = middle - point * _POWER
        zoom = QTransform(_POWER, 0, 0, _POWER, shift.x(), shift.y())
        painter.setClipPath(lens)
        painter.fillPath(lens, QColor(theme.WELL))
        painter.drawImage(zoom.mapRect(place), self._image)
        painter.strokePath(zoom.map(path_through(QPolygonF(points), closed=True)), pen(theme.GOLD, 1))
        painter.setPen(pen(theme.FOE, 1))
        for arm in (QPointF(12, 0), QPointF(0, 12)):
            painter.drawLine(middle - arm, middle + arm)
        painter.setClipping(False)
        stroke(painter, lens, theme.GOLD, 2)
