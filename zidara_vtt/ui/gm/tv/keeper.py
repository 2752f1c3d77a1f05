"""Keeps the GM's windows off the TV. Menus, tooltips and dialogs open on their window's display."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

_SWEEP_MS = 250
_TITLE_BAR = 32
_FILLING = Qt.WindowState.WindowMaximized | Qt.WindowState.WindowFullScreen


def send_home(window: QWidget, tv: QScreen, home: QScreen) -> None:
    """If any of it is on the TV, to the nearest place that is wholly on the GM's display."""
    # Wayland neither tells where a window is nor lets it be moved.
    if QGuiApplication.platformName().startswith("wayland") or window.isMinimized():
        return
    if not window.geometry().intersects(tv.geometry()):
        return
    room, state = home.availableGeometry(), window.windowState()
    if not window.windowFlags() & Qt.WindowType.FramelessWindowHint:
        room.setTop(room.top() + _TITLE_BAR)
    size = window.size().boundedTo(room.size()).expandedTo(window.minimumSize())
    box = QRect(window.geometry().topLeft(), size)
    box.moveLeft(max(room.left(), min(box.left(), room.right() + 1 - box.width())))
    box.moveTop(max(room.top(), min(box.top(), room.bottom() + 1 - box.height())))
    # One too large for the GM's display hangs over the side where the TV isn't.
    if box.intersects(tv.geometry()):
        box.moveBottomRight(room.bottomRight())
    # Moved in sight between unlike pixel ratios, it would keep its size in pixels and reach back over.
    handle = window.windowHandle()
    blinks = handle is not None and handle.isVisible() and tv.devicePixelRatio() != home.devicePixelRatio()
    if blinks:
        window.hide()
    window.setWindowState(state & ~_FILLING)
    window.setScreen(home)
    window.setGeometry(box)
    window.setWindowState(state)
    if blinks:
        window.setVisible(True)


class Keeper(QObject):
    """A filter on the whole application would run Python for every event, so it sweeps instead."""

    def __init__(self, gm_window: QWidget, shared: QWidget) -> None:
        super().__init__(gm_window)
        self._shared = shared
        self._displays: tuple[QScreen, QScreen] | None = None
        self._timer = QTimer(self, interval=_SWEEP_MS)
        self._timer.timeout.connect(self._sweep)

    def keep(self, tv: QScreen, home: QScreen) -> None:
        self._displays = tv, home
        self._timer.start()
        self._sweep()

    def rest(self) -> None:
        self._displays = None
        self._timer.stop()

    def _sweep(self) -> None:
        for window in QApplication.topLevelWidgets():
            if window is not self._shared:
                # From now on it is caught before its first frame.
                window.installEventFilter(self)
                if window.isVisible():
                    self._send(window)

    def _send(self, window: QWidget) -> None:
        if self._displays and all(map(isValid, self._displays)):
            send_home(window, *self._displays)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and isinstance(watched, QWidget) and watched.isWindow():
            self._send(watched)
        return False
