"""The TV's outline on the GM's map. Only its edge and its label can be taken hold of."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QGraphicsPixmapItem, QGraphicsRectItem

from zidara_vtt.render import theme
from zidara_vtt.render.composition import paint_mark
from zidara_vtt.render.labels import Label, Line, plate_size
from zidara_vtt.render.marks import Layer, Style, grown
from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.ui.gm.tv.camera import TvCamera

_GRIP_PX = 5
_LINES = (theme.INK, 4), (theme.CREW, 2)
_ON_TOP = 1e15
_LEFT = Qt.MouseButton.LeftButton


class Outline(QObject):
    """`is_idle` says that no tool has a use for the mouse. The TV moves only when the drag is over."""

    _start: QPointF | None = None

    def __init__(self, canvas: CanvasWidget, camera: TvCamera, is_idle: Callable[[], bool]) -> None:
        super().__init__(canvas)
        self.box: QRectF | None = None
        self.words = ""
        self._canvas = canvas
        self._camera = camera
        self._is_idle = is_idle
        self._by = QPointF()
        # A side each, for moving one rectangle would repaint all that is inside it.
        self._edges = [QGraphicsRectItem() for _ in range(4 * len(_LINES))]
        self._label = QGraphicsPixmapItem()
        self._label.setFlag(self._label.GraphicsItemFlag.ItemIgnoresTransformations)
        for index, edge in enumerate(self._edges):
            edge.setPen(Qt.PenStyle.NoPen)
            edge.setBrush(QColor(_LINES[index // 4][0]))
        for item in (*self._edges, self._label):
            item.setZValue(_ON_TOP)
            item.hide()
            canvas.stage.addItem(item)
        canvas.aimed.connect(self._draw)
        canvas.viewport().installEventFilter(self)
        canvas.installEventFilter(self)

    def show(self, words: str) -> None:
        """Without words it is put away."""
        box = self._camera.outline() if words else None
        if (box, words) == (self.box, self.words):
            return
        if words and words != self.words:
            self._canvas.stage.wipe(self._label)
            self._label.setPixmap(_plate(words, self._canvas.devicePixelRatioF()))
        self.box, self.words = box, words
        self._let_go()

    def label_box(self) -> QRectF:
        """On the viewport."""
        corner = self._canvas.to_viewport((self._label.x(), self._label.y()))
        return QRectF(corner, self._label.pixmap().deviceIndependentSize())

    def _draw(self) -> None:
        for item in (*self._edges, self._label):
            if item.isVisible():
                self._canvas.stage.wipe(item)
            item.setVisible(self.box is not None)
        if self.box is None:
            return
        box = self.box.translated(self._by)
        sides = [
            QRectF(a, b)
            for a in (box.topLeft(), box.bottomRight())
            for b in (box.topRight(), box.bottomLeft())
        ]
        pixel = 1 / self._canvas.transform().m11()
        for index, edge in enumerate(self._edges):
            edge.setRect(grown(sides[index % 4].normalized(), _LINES[index // 4][1] / 2 * pixel))
        # In the corner of as much of it as the GM can see.
        left, top = self._canvas.to_cells(QPointF())
        self._label.setPos(min(max(box.left(), left), box.right()), min(max(box.top(), top), box.bottom()))

    def _let_go(self) -> None:
        self._start, self._by = None, QPointF()
        self._draw()

    def _is_at(self, pixel: QPointF) -> bool:
        canvas = self._canvas
        panning = canvas.viewport().cursor().shape() == Qt.CursorShape.OpenHandCursor
        if self.box is None or panning or not self._is_idle():
            return False
        box = canvas.viewportTransform().mapRect(self.box)
        on_edge = grown(box, _GRIP_PX).contains(pixel) and not grown(box, -_GRIP_PX).contains(pixel)
        if not (on_edge or self.label_box().contains(pixel)) or self._camera.shot.locked:
            return False
        # Whatever stands there comes first.
        return all(mark.layer == Layer.ZONE for mark in canvas.stage.marks_at(canvas.to_cells(pixel)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            return watched is self._canvas.viewport() and self._mouse(event)
        escaped = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if escaped and self._start is not None and event.type() == QEvent.Type.KeyPress:
            self._let_go()
            return True
        return False

    def _mouse(self, event: QMouseEvent) -> bool:
        kind, at = event.type(), QPointF(*self._canvas.to_cells(event.position()))
        if self._start is not None:
            by = at - self._start
            self._by = QPointF(*self._camera.whole_cells((by.x(), by.y())))
            if kind == QEvent.Type.MouseMove:
                self._draw()
                return True
            dropped = kind == QEvent.Type.MouseButtonRelease and not self._by.isNull()
            self._let_go()
            if dropped:
                self._camera.pan((by.x(), by.y()))
            return True
        pressed = kind == QEvent.Type.MouseButtonPress and event.button() == _LEFT
        hovering = kind == QEvent.Type.MouseMove and not event.buttons()
        if not ((pressed or hovering) and self._is_at(event.position())):
            return False
        self._canvas.viewport().setCursor(Qt.CursorShape.SizeAllCursor)
        if pressed:
            self._start = at
            self._canvas.setFocus()
        return True


def _plate(words: str, ratio: float) -> QPixmap:
    lines = (Line(words, 12, theme.CREW, bold=True),)
    width, height = plate_size(lines)
    plate = QPixmap(ceil(width * ratio), ceil(height * ratio))
    plate.setDevicePixelRatio(ratio)
    plate.fill(QColor(theme.WELL))
    with QPainter(plate) as painter:
        paint_mark(painter, Label(Style(1, False), lines, (width / 2, 0)))
    return plate
