"""“View as players”: the whole of the GM's window becomes the shared screen, for a table with one display."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from zidara_vtt.ui.gm.sharing import Sharing
from zidara_vtt.ui.player.screen import Blank, PlayerScreen

# All other commands would open something of the GM's, or change the game unseen.
FLIPPED_COMMANDS = ("screen.flip", "screen.blackout", "campaign.quit")


class Flip(QObject):
    """The window shows `page` while `screen` is set. `chrome` is hidden, as are the GM's other windows."""

    changed = Signal()

    def __init__(self, window: QWidget, chrome: Sequence[QWidget]) -> None:
        super().__init__(window)
        self.page = Blank()
        self.page.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.screen: PlayerScreen | None = None
        self._window = window
        self._chrome = chrome
        self._sharing: Sharing | None = None
        self._put_away: list[QWidget] = []
        self._layout = QVBoxLayout(self.page)
        self._layout.setContentsMargins(0, 0, 0, 0)

    def toggle(self, sharing: Sharing) -> None:
        if self.screen is not None:
            self.leave()
            return
        self._sharing, self.screen = sharing, sharing.new_screen(in_gm_window=True)
        self._layout.addWidget(self.screen)
        while popup := QApplication.activePopupWidget():
            if not popup.close():
                break
        sheets = [each for each in self._window.findChildren(QWidget) if each.isWindow() and each.isVisible()]
        self._put_away = [*self._chrome, *sheets]
        for widget in self._put_away:
            widget.hide()
        self.changed.emit()
        self.page.setFocus()

    def leave(self) -> None:
        if self.screen is None or self._sharing is None:
            return
        self._sharing.drop_screen(self.screen)
        self.screen.hide()
        self.screen.deleteLater()
        self.screen = self._sharing = None
        for widget in self._window.findChildren(QWidget):
            if widget in self._put_away:
                widget.show()
        self._put_away = []
        self.changed.emit()
