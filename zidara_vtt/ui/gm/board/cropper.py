"""A picture that is dragged and zoomed behind a round frame."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from zidara_vtt.render import theme
from zidara_vtt.render.marks import around, pen
from zidara_vtt.ui.widgets.arrow_keys import ARROWS

MOST_ZOOM = 8.0
_SIDE, _FRAME = 380, 300


class Cropper(QWidget):
    zoomed = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self._image = QImage()
        self._middle = QPointF()
        self._zoom = 1.0
        self._held = QPointF()
        self.setFixedSize(_SIDE, _SIDE)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName("The part of the picture to keep")

    def set_image(self, image: QImage) -> None:
        self._image = image
        # In a tall picture the face is nearly always near the top.
        self._middle = QPointF(image.width() / 2, min(image.height() / 2, image.width() * 0.55))
        self._slide(QPointF())

    def set_zoom(self, zoom: float) -> None:
        self._zoom = min(max(zoom, 1), MOST_ZOOM)
        self._slide(QPointF())
        self.zoomed.emit(self._zoom)

    def cropped(self, side: int) -> QImage:
        square = self._image.copy(around(self._middle, self._radius).toRect() & self._image.rect())
        smooth = Qt.TransformationMode.SmoothTransformation
        return square.scaled(side, side, Qt.AspectRatioMode.IgnoreAspectRatio, smooth)

    @property
    def _radius(self) -> float:
        return max(min(self._image.width(), self._image.height()) / self._zoom, 1) / 2

    def _slide(self, pixels: QPointF) -> None:
        radius = self._radius
        middle = self._middle - pixels * (2 * radius / _FRAME)
        self._middle = QPointF(
            min(max(middle.x(), radius), self._image.width() - radius),
            min(max(middle.y(), radius), self._image.height() - radius),
        )
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._image.isNull():
            self._slide(event.position() - self._held)
        self._held = event.position()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.set_zoom(self._zoom * 1.15 ** (event.angleDelta().y() / 120))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            self._slide(QPointF(*ARROWS[event.key()]) * -12)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, whole = QPainter(self), QRectF(self.rect())
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.fillRect(whole, QColor(theme.WELL))
        if self._image.isNull():
            painter.setPen(QColor(theme.MUTED))
            painter.drawText(whole, Qt.AlignmentFlag.AlignCenter, "Opening the picture…")
            return
        scale = _FRAME / 2 / self._radius
        place = QRectF(whole.center() - self._middle * scale, self._image.size().toSizeF() * scale)
        painter.drawImage(place, self._image)
        frame, outside = QPainterPath(), QPainterPath()
        frame.addEllipse(around(whole.center(), _FRAME / 2))
        outside.addRect(whole)
        outside.addPath(frame)
        painter.fillPath(outside, theme.tint(theme.BLACK, 0.65))
        painter.strokePath(frame, pen(theme.GOLD, 2))
