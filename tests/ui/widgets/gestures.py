"""Real mouse and key events for cards, their menus and their popups."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from zidara_vtt.ui.widgets.cards.shelf import Spot

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


def point_of(cards, record_id, key=""):
    """In the viewport, and scrolled into view. For the card itself, a point on none of its parts."""
    spot = Spot(record_id, key)
    if not cards.has(spot):
        raise KeyError(spot)
    cards.reveal(spot)
    box = cards.box_of(spot)
    return box.center() if key else QPoint(box.left() + 3, box.center().y())


def click(cards, record_id, key=""):
    QTest.mouseClick(cards.viewport(), LEFT, PLAIN, point_of(cards, record_id, key))
    if cards._held:
        QApplication.processEvents()


def double_click(cards, record_id, key=""):
    point = point_of(cards, record_id, key)
    QTest.mouseClick(cards.viewport(), LEFT, PLAIN, point)
    QTest.mouseDClick(cards.viewport(), LEFT, PLAIN, point)
    QApplication.processEvents()


def right_click(cards, record_id, key=""):
    point, viewport = point_of(cards, record_id, key), cards.viewport()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, viewport.mapToGlobal(point))
    QApplication.sendEvent(viewport, event)


def drag_away(cards, record_id, key=""):
    start = point_of(cards, record_id, key)
    QTest.mousePress(cards.viewport(), LEFT, PLAIN, start)
    QTest.mouseMove(cards.viewport(), start + QPoint(0, -200))
    QTest.mouseRelease(cards.viewport(), LEFT, PLAIN, start + QPoint(0, -200))


def popup():
    return QApplication.activePopupWidget()


def entries(menu=None):
    return {entry.text().replace("&&", "&"): entry for entry in (menu or popup()).actions() if entry.text()}


def choose(*path):
    """Click through the open menu and its submenus."""
    for text in path:
        menu = popup()
        assert isinstance(menu, QMenu)
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(entries(menu)[text]).center())
        # A submenu opens after a moment.
        for _ in range(500):
            if popup() is menu:
                QTest.qWait(10)


def pick_size(sides):
    QTest.mouseClick(popup().buttons[sides], LEFT)


def enter(field, text):
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def escape(widget=None):
    QTest.keyClick(widget or popup(), Qt.Key.Key_Escape)


def part(cards, record_id, key):
    return cards.laid(record_id).leaf(key)


def words(laid):
    return [placed.leaf.text for placed in laid.placed if hasattr(placed.leaf, "text")]
