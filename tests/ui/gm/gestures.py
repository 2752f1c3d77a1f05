"""Real keys, clicks and drops, sent where a person's would go."""

from itertools import zip_longest

from PySide6 import __version_info__
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu

# Qt 6.12 takes a fractional position, and deprecates the whole one.
_FINE_DRAGS = __version_info__ >= (6, 12)


def _listener():
    if popup := QApplication.activePopupWidget():
        return popup.focusWidget() or popup
    return QApplication.focusWidget() or QApplication.activeWindow()


def press(*keys):
    for key in keys:
        combination = QKeySequence(key)[0]
        QTest.keyClick(_listener(), combination.key(), combination.keyboardModifiers())
        QApplication.processEvents()


def write(text):
    for letter in text:
        QTest.keyClicks(_listener(), letter)


def click(widget, at=None):
    assert widget.isVisible()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or widget.rect().center())
    QApplication.processEvents()


def open_menu(window, name):
    menu = window.commands.menus[name]
    click(window.menuBar(), window.menuBar().actionGeometry(menu.menuAction()).center())
    return menu


def option_button(window, value):
    """The chip for an option of the choice being asked."""
    values = (option.value for option in window.session.prompt.options)
    return dict(zip(values, window.prompt_tray.form.chips, strict=True))[value]


def pick(menu, *titles):
    """Click the items that hold these titles, down through submenus."""
    for title, below in zip_longest(titles, titles[1:]):
        action = next(action for action in menu.actions() if title in action.text())
        assert action.isEnabled()
        click(menu, menu.actionGeometry(action).center())
        if below:
            *_, menu = [sub for sub in menu.findChildren(QMenu) if title in sub.title()]
            for _ in range(1000):
                if menu.isVisible():
                    break
                QTest.qWait(10)


def choose(window, name, *titles):
    pick(open_menu(window, name), *titles)


def answer_dialog(window, path):
    (dialog,) = [each for each in window.findChildren(QFileDialog) if each.isVisible()]
    field = dialog.findChild(QLineEdit, "fileNameEdit")
    field.setText(str(path))
    QTest.keyClick(field, Qt.Key.Key_Return)
    window.activateWindow()
    QApplication.processEvents()


def drop(window, widget, *paths):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    at = widget.mapTo(window, widget.rect().center())
    how = Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(window.windowHandle(), QDragEnterEvent(QPointF(at) if _FINE_DRAGS else at, *how))
    QApplication.sendEvent(window.windowHandle(), QDropEvent(QPointF(at), *how))


def log(window):
    return [line.text for line in window.session.gm.log]


def is_black(widget):
    image = widget.grab().toImage()
    black = image.copy()
    black.fill(Qt.GlobalColor.black)
    return image == black
