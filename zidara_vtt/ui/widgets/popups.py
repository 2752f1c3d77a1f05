"""Small windows that open at a point, never block, and go at Esc or a click elsewhere."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget


class Popup(QFrame):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # A click that dismisses it does nothing else, so that its own button can't reopen it.
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.setProperty("role", "popup")
        self.setAccessibleName(name)

    def open_at(self, screen_point: QPoint) -> None:
        self.adjustSize()
        self.move(screen_point)
        self.keep_on_screen()
        self.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Cards learn their height only once they are shown.
        super().resizeEvent(event)
        if self.isVisible():
            self.keep_on_screen()

    def keep_on_screen(self) -> None:
        room = (QGuiApplication.screenAt(self.pos()) or self.screen()).availableGeometry()
        self.move(
            max(room.left(), min(self.x(), room.right() + 1 - self.width())),
            max(room.top(), min(self.y(), room.bottom() + 1 - self.height())),
        )


def passing_menu(parent: QWidget) -> QMenu:
    """A menu for one `popup`, which is deleted once it has closed."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    return menu
