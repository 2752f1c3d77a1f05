"""The mouse, keys and touchpad on a canvas: it pans and zooms by itself, and passes the rest to a tool."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip
from shiboken6 import isValid

from zidara_vtt.geometry.grid import Point
from zidara_vtt.ui.widgets.chips import plain_tip

if TYPE_CHECKING:
    from zidara_vtt.ui.canvas.view import CanvasWidget

_Type = QEvent.Type
_LEFT, _RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
_ZOOM_A_NOTCH = 1.2


@dataclass(frozen=True)
class Pointer:
    """`at` is in cells, and `pixel` on the viewport."""

    at: Point
    pixel: QPointF
    on_screen: QPoint
    shift: bool = False
    ctrl: bool = False

    def is_far_from(self, other: "Pointer") -> bool:
        return (self.pixel - other.pixel).manhattanLength() >= QApplication.startDragDistance() * 0.6


class Hands(QObject):
    """If `idle`, as on the players' screen, all input goes by to the window."""

    pressed = Signal(Pointer)
    moved = Signal(Pointer)
    released = Signal(Pointer)
    double_clicked = Signal(Pointer)
    menu_asked = Signal(object)
    """At this pointer, or None from the keyboard."""

    def __init__(self, canvas: "CanvasWidget", *, idle: bool) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._idle = idle
        self._cursor = Qt.CursorShape.ArrowCursor
        self._pan: tuple[Qt.MouseButton, Pointer] | None = None
        self._panned = self._space = False
        canvas.viewport().setMouseTracking(not idle)
        canvas.viewport().installEventFilter(self)
        canvas.installEventFilter(self)

    def set_cursor(self, shape: Qt.CursorShape) -> None:
        self._cursor = shape
        self._show_cursor()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not self._is_attached():
            return False
        if isinstance(event, QMouseEvent | QWheelEvent | QKeyEvent | QContextMenuEvent | QNativeGestureEvent):
            if event.type() in (_Type.ShortcutOverride, _Type.Shortcut):
                return False
            # Filtered but not accepted, an event skips the view's own scrolling and goes on to its parent.
            event.setAccepted(not self._idle and self._take(event))
            return True
        if event.type() == _Type.ToolTip and isinstance(event, QHelpEvent):
            self._show_tip(event)
            return True
        if event.type() == _Type.FocusOut and self._space:
            self._space = False
            self._show_cursor()
        return False

    def _is_attached(self) -> bool:
        """Events still come while the canvas is being destroyed, when this may have lost its own fields."""
        canvas = getattr(self, "_canvas", None)
        return canvas is not None and isValid(canvas) and isValid(canvas.viewport())

    def _take(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            self._mouse(event)
        elif isinstance(event, QWheelEvent):
            self._wheel(event)
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self._canvas.zoom(max(1 + event.value(), 0.1), event.position())
        elif isinstance(event, QContextMenuEvent):
            # The mouse's comes at the press on some systems, before a drag can be told from a click.
            if event.reason() == QContextMenuEvent.Reason.Keyboard:
                self.menu_asked.emit(None)
        elif isinstance(event, QKeyEvent):
            if event.key() != Qt.Key.Key_Space:
                return False
            if not event.isAutoRepeat():
                self._space = event.type() == _Type.KeyPress
                self._show_cursor()
        return True

    def _mouse(self, event: QMouseEvent) -> None:
        keys, kind, button = event.modifiers(), event.type(), event.button()
        pointer = Pointer(
            self._canvas.to_cells(event.position()),
            event.position(),
            self._canvas.viewport().mapToGlobal(event.position().toPoint()),
            bool(keys & Qt.KeyboardModifier.ShiftModifier),
            bool(keys & Qt.KeyboardModifier.ControlModifier),
        )
        if kind == _Type.MouseMove:
            if self._pan is None:
                self.moved.emit(pointer)
            elif self._panned or pointer.is_far_from(self._pan[1]):
                self._canvas.pan(pointer.pixel - self._pan[1].pixel)
                self._pan, self._panned = (self._pan[0], pointer), True
        elif kind == _Type.MouseButtonRelease:
            if self._pan is not None and button == self._pan[0]:
                self._pan = None
                if button == _RIGHT and not self._panned:
                    self.menu_asked.emit(pointer)
            elif button == _LEFT:
                self.released.emit(pointer)
        else:
            self._canvas.setFocus(Qt.FocusReason.MouseFocusReason)
            if button != _LEFT or self._space:
                self._pan, self._panned = (button, pointer), False
            else:
                (self.pressed if kind == _Type.MouseButtonPress else self.double_clicked).emit(pointer)
        self._show_cursor()

    def _wheel(self, event: QWheelEvent) -> None:
        fingers = event.phase() != Qt.ScrollPhase.NoScrollPhase
        fingers |= event.deviceType() == QInputDevice.DeviceType.TouchPad
        # Windows sends a pinch as Ctrl and the wheel.
        pinch = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if (fingers or event.angleDelta().x()) and not pinch:
            pixels = event.pixelDelta()
            self._canvas.pan(QPointF(event.angleDelta()) / 2 if pixels.isNull() else QPointF(pixels))
        elif notches := event.angleDelta().y() / 120:
            self._canvas.zoom(_ZOOM_A_NOTCH**notches, event.position())

    def _show_tip(self, event: QHelpEvent) -> None:
        marks = [] if self._idle else self._canvas.stage.marks_at(self._canvas.to_cells(QPointF(event.pos())))
        tip = next((mark.tip for mark in marks if mark.tip), "")
        QToolTip.showText(event.globalPos(), plain_tip(tip), self._canvas)

    def _show_cursor(self) -> None:
        shape = Qt.CursorShape.OpenHandCursor if self._space else self._cursor
        shape = Qt.CursorShape.ClosedHandCursor if self._pan and self._panned else shape
        if self._is_attached() and not self._idle and self._canvas.viewport().cursor().shape() != shape:
            self._canvas.viewport().setCursor(shape)
