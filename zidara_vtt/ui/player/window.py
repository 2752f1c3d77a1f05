"""The window round the shared screen: full on a TV, or an ordinary one."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QScreen
from PySide6.QtWidgets import QVBoxLayout

from zidara_vtt.ui.player.screen import Blank, PlayerScreen

TITLE = "Zidara VTT · Shared screen"


class PlayerWindow(Blank):
    """It never takes the keyboard. Without `content` it is black."""

    dismissed = Signal()
    """Closed from its title bar."""
    activated = Signal()
    """The window manager gave it the keyboard all the same."""
    placed = Signal()
    """Shown, hidden or moved, and so perhaps on another display."""

    def __init__(self) -> None:
        super().__init__()
        self.content: PlayerScreen | None = None
        self.setWindowTitle(TITLE)
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(480, 270)
        self.resize(960, 540)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)

    def set_content(self, content: PlayerScreen | None) -> None:
        if self.content is not None:
            self.content.hide()
            self.content.deleteLater()
        self.content = content
        if content is not None:
            self._layout.addWidget(content)

    def is_settled(self) -> bool:
        return self.content is None or self.content.is_settled()

    def show_full(self, display: QScreen) -> None:
        self._place(display, display.geometry(), Qt.WindowState.WindowFullScreen)

    def show_ordinary(self, display: QScreen) -> None:
        room = display.availableGeometry()
        box = QRect(room.topLeft(), QSize(16, 9).scaled(room.size() / 2, Qt.AspectRatioMode.KeepAspectRatio))
        box.moveCenter(room.center())
        self._place(display, box, Qt.WindowState.WindowNoState)

    def _place(self, display: QScreen, box: QRect, state: Qt.WindowState) -> None:
        # Window managers keep a full-screen window where it is, so it moves while hidden.
        self.hide()
        self.setWindowState(Qt.WindowState.WindowNoState)
        # On a TV it stays on top, so that whatever strays there is behind it.
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, state == Qt.WindowState.WindowFullScreen)
        # `setScreen` alone lands on the primary screen.
        self.setScreen(display)
        self.setGeometry(box)
        # Not `showFullScreen`, which also activates the window.
        self.setWindowState(state)
        self.setVisible(True)

    def event(self, event: QEvent) -> bool:
        taken = super().event(event)
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.Move):
            self.placed.emit()
        return taken

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.activated.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous():
            self.dismissed.emit()
