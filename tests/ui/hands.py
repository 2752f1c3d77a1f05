"""A GM at the real window. Every gesture is a real mouse or key event, and is counted."""

from PySide6 import __version_info__
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QTabBar

from tests.ui.gm.gestures import option_button
from tests.ui.widgets import gestures
from tests.ui.widgets.gestures import point_of
from zidara_vtt.model.records import Named
from zidara_vtt.model.scene import Token

LEFT, NO_KEY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class WindowHands:
    """A gesture is a click, a drag, a typed entry or Enter. Typed dice don't count, but their Enter does."""

    unseen_nouns = ()

    def __init__(self, window):
        self.window = window
        self.gestures = 0

    @property
    def tray(self):
        return self.window.desk.tray

    def record(self, name):
        """The newest thing of that name, as it is now."""
        session = self.window.session
        records = [r for scene in (0, session.scene) for r in session.table.state.everything_in(scene)]
        return [
            r
            for r in records
            if isinstance(r, Named)
            and not (isinstance(r, Token) or r.noun in self.unseen_nouns)
            and r.name == name
        ][-1]

    def _in_window(self, widget, point):
        return widget.mapTo(self.window, point)

    def cell(self, x, y):
        canvas = self.window.board.canvas
        return self._in_window(canvas.viewport(), canvas.to_viewport((x, y)).toPoint())

    def token(self, name):
        token = next(token for token in self.window.session.gm.canvas.tokens if token.name == name)
        return self.cell(token.at[0] + token.size / 2, token.at[1] + token.size / 2)

    def part(self, cards, record_id, key=""):
        point = point_of(cards, record_id, key)
        self._settle()
        return self._in_window(cards.viewport(), point)

    def box(self, name):
        """A point of it that holds nothing."""
        box = next(box for box in self.window.session.gm.canvas.boxes if box.name == name)
        return self.cell(box.at[0] + box.size[0] - 1.5, box.at[1] + 0.5)

    def tab(self, title):
        bars = [bar for bar in self.window.workspace.findChildren(QTabBar) if bar.isVisible()]
        bar, index = next((b, n) for b in bars for n in range(b.count()) if b.tabText(n) == title)
        self.click(self._in_window(bar, bar.tabRect(index).center()))

    def right_click(self, point):
        widget, at = self.window.childAt(point), self.window.mapToGlobal(point)
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, widget.mapFromGlobal(at), at)
        QApplication.sendEvent(widget, event)
        self._done()

    def pick(self, *path):
        """Click through the open menu and its submenus."""
        gestures.choose(*path)
        self._done()

    def drop(self, carried, point):
        """What the system sends the window when a dragged card is let go. True if it is taken."""
        (mime := QMimeData()).setData(*carried)
        for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            # Before Qt 6.12, only the drop itself takes fractions of a pixel.
            at = QPointF(point) if kind is QDropEvent or __version_info__ >= (6, 12) else point
            event = kind(at, Qt.DropAction.CopyAction, mime, LEFT, NO_KEY)
            QApplication.sendEvent(self.window.windowHandle(), event)
        self._done()
        return event.isAccepted()

    def shared(self):
        """All the words on the players' panels."""
        self._settle()
        panels = self.window.workspace.game.panels()
        panels.show_view(self.window.session.player)
        boards = panels.top, panels.side, panels.bottom
        for board, size in zip(boards, ((1920, 76), (540, 836), (1920, 168)), strict=True):
            board.resize(*size)
        return [text for board in boards for _, laid in board.spread() for text in gestures.words(laid)]

    def heard(self):
        return " ".join(line.text for line in self.window.session.player.log)

    def middle(self, widget):
        self._settle()
        assert widget is not None and widget.isVisible()
        point = self._in_window(widget, widget.rect().center())
        assert self.window.childAt(point) is widget, f"{widget.objectName()} is out of sight"
        return point

    def _settle(self):
        for _ in range(3):
            QApplication.processEvents()

    def _done(self):
        self.gestures += 1
        self._settle()

    def click(self, point, button=LEFT):
        QTest.mouseClick(self.window.windowHandle(), button, NO_KEY, point)
        self._done()

    def drag(self, start, end):
        handle = self.window.windowHandle()
        QTest.mousePress(handle, LEFT, NO_KEY, start)
        for step in range(1, 5):
            QTest.mouseMove(handle, start + (end - start) * step / 4)
        QTest.mouseRelease(handle, LEFT, NO_KEY, end)
        self._done()

    def chip(self, key):
        self.click(self.middle(self.tray.page.control(key)))

    def button(self, text):
        buttons = self.window.findChildren(QAbstractButton)
        self.click(self.middle(next(b for b in buttons if b.isVisible() and text in b.text())))

    def menu(self, text, after=""):
        """Click an entry of the open menu: the first with this text that follows `after`."""
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        entries = menu.actions()
        start = next(n for n, entry in enumerate(entries) if entry.text().strip().startswith(after))
        entry = next(entry for entry in entries[start:] if entry.text().strip().startswith(text))
        point = menu.actionGeometry(entry).center()
        QTest.mouseMove(menu, point - QPoint(1, 0))
        QTest.mouseClick(menu, LEFT, NO_KEY, point)
        self._done()

    def die(self, sides):
        """Click a size in the row that a die has opened."""
        QTest.mouseClick(QApplication.activePopupWidget().buttons[sides], LEFT)
        self._done()

    def _keys(self, text):
        for letter in text:
            QTest.keyClicks(self._focus(), letter)

    def _focus(self):
        popup = QApplication.activePopupWidget()
        return (popup.focusWidget() or popup) if popup else QApplication.focusWidget() or self.window

    def type(self, text):
        self._keys(text)
        self._done()

    def key(self, key, modifiers=NO_KEY):
        popup = QApplication.activePopupWidget()
        QTest.keyClick(self._focus() if popup else self.window.windowHandle(), key, modifiers)
        self._done()

    def enter(self):
        self.key(Qt.Key.Key_Return)

    def faces(self, text):
        self._keys(text)
        self.enter()

    def choose(self, value):
        """Enter for the likeliest answer, and a click for another."""
        if self.window.session.prompt.options[0].value == value:
            self.enter()
        else:
            self.click(self.middle(option_button(self.window, value)))
