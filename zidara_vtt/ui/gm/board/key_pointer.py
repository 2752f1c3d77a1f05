"""A pointer that the arrow keys move, so that every tool works without a mouse."""

from collections.abc import Callable
from math import floor

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent

from zidara_vtt.geometry.grid import Point
from zidara_vtt.render import theme
from zidara_vtt.render.marks import Mark, Style
from zidara_vtt.render.pointers import Trail
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.ui.gm.tools.tool import Tool

# Far enough into a cell to be in it, and near enough to its top left corner to snap there.
_INSET = 0.3
_ARM = 0.45
_MARGIN_PX = 30


class KeyPointer(QObject):
    """It appears at the first arrow, and goes when the mouse is used. `stir` redraws the tool's preview."""

    def __init__(self, canvas: CanvasWidget, tool: Callable[[], Tool], stir: Callable[[], None]) -> None:
        super().__init__(canvas)
        self._canvas, self._tool, self._stir = canvas, tool, stir
        self._at: Point | None = None
        self._held = False
        canvas.hands.pressed.connect(self.put_away)
        canvas.hands.moved.connect(self.put_away)
        # After the hands' own filter, and so ahead of it: they would take Space for panning.
        canvas.installEventFilter(self)

    @property
    def hint(self) -> str:
        if self._at is None:
            return ""
        if self._held:
            return "Arrows drag, Space lets go, and Esc cancels."
        return "Arrows move the pointer. Space clicks, and Shift with an arrow starts a drag."

    def marks(self, style: Style) -> list[Mark]:
        if self._at is None:
            return []
        x, y = self._at
        arms = (x - _ARM, y), (x + _ARM, y), (x, y), (x, y - _ARM), (x, y + _ARM)
        return [Trail(style, arms, theme.FOE)]

    def step(self, by: tuple[int, int], *, drag: bool) -> None:
        if self._at is None:
            x, y = self._canvas.camera()[:2]
            self._at, by = (floor(x) + _INSET, floor(y) + _INSET), by if drag else (0, 0)
        if drag and not self._held:
            self._held = True
            self._tool().press(self._pointer(self._at))
        self._at = max(self._at[0] + by[0], _INSET), max(self._at[1] + by[1], _INSET)
        self._keep_in_view(self._at)
        self._tool().move(self._pointer(self._at))
        self._stir()

    def let_go(self) -> None:
        """The tool has dropped its gesture."""
        self._held = False

    def put_away(self) -> None:
        if self._held:
            self._tool().cancel()
        self._at, self._held = None, False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if self._at is None or event.key() != Qt.Key.Key_Space:
            return False
        if not event.isAutoRepeat():
            self._click(self._pointer(self._at))
        return True

    def _click(self, pointer: Pointer) -> None:
        held, self._held = self._held, False
        if not held:
            self._tool().press(pointer)
        self._tool().release(pointer)
        self._stir()

    def _pointer(self, at: Point) -> Pointer:
        pixel = self._canvas.to_viewport(at)
        return Pointer(at, pixel, self._canvas.viewport().mapToGlobal(pixel.toPoint()))

    def _keep_in_view(self, at: Point) -> None:
        pixel = self._canvas.to_viewport(at)
        room = QRectF(self._canvas.viewport().rect())
        if not room.contains(pixel):
            room.adjust(_MARGIN_PX, _MARGIN_PX, -_MARGIN_PX, -_MARGIN_PX)
            x, y = (
                min(max(pixel.x(), room.left()), room.right()),
                min(max(pixel.y(), room.top()), room.bottom()),
            )
            self._canvas.pan(QPointF(x, y) - pixel)
