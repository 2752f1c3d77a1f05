"""The manual's window: contents or search results at the left, and a page at the right."""

from functools import partial

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QColor, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from zidara_vtt.locate import bundled
from zidara_vtt.manual import Place, Section, contents, search
from zidara_vtt.render import theme
from zidara_vtt.ui.gm.elided import ElidedLabel
from zidara_vtt.ui.gm.manual.page import PageView
from zidara_vtt.ui.widgets.chips import chip, plain_tip

_SIDE = 270
_MOST_FOUND = 60
_PLACE = Qt.ItemDataRole.UserRole


class Manual(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Zidara VTT manual")
        self.resize(QSize(1180, 820).boundedTo(window.size() * 0.94))
        # Left to the window manager, it might open on the TV.
        self.move(window.geometry().center() - self.rect().center())
        # Each is a page, and how far it was scrolled.
        self._behind: list[tuple[str, int]] = []
        self._ahead: list[tuple[str, int]] = []
        self.view = PageView()
        self.view.anchorClicked.connect(self._follow)
        self.back = self._arrow("Back", "left", self._behind, self._ahead)
        self.forward = self._arrow("Forward", "right", self._ahead, self._behind)
        self.field = QLineEdit(placeholderText="Search the manual")
        self.field.setAccessibleName("Search the manual")
        self.field.textChanged.connect(self._fill)
        self.field.returnPressed.connect(self._next_found)
        self.list = QTreeWidget()
        self.list.setAccessibleName("Contents")
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setIndentation(14)
        self.list.setFixedWidth(_SIDE)
        self.list.setStyleSheet("QTreeView::item { padding: 4px }")
        self.list.currentItemChanged.connect(self._take)
        self.list.itemPressed.connect(self._take)
        self.problem = ElidedLabel("problem")
        self.problem.hide()
        bar, left, right, row = QHBoxLayout(), QVBoxLayout(), QVBoxLayout(), QHBoxLayout(self)
        for widget in (self.back, self.forward, self.field):
            bar.addWidget(widget)
        left.addLayout(bar)
        left.addWidget(self.list)
        right.addWidget(self.view)
        right.addWidget(self.problem)
        row.addLayout(left)
        row.addLayout(right, 1)
        for key, run in (("Ctrl+F", self._start_search), ("Esc", self._escape), ("Ctrl+W", self.close)):
            QShortcut(QKeySequence(key), self).activated.connect(run)
        self._fill()

    def go(self, place: Place) -> None:
        here = self._here()
        if self._turn(place.page):
            self.view.scroll_to(self.view.headings.get(place.anchor, 0))
            if here[0] and here != self._here():
                self._behind.append(here)
                self._ahead.clear()
            self._show_place(place)

    def look_up(self, query: str) -> None:
        self.field.setText(query)
        self._next_found()
        self.field.setFocus()

    def _arrow(
        self, name: str, way: str, source: list[tuple[str, int]], sink: list[tuple[str, int]]
    ) -> QPushButton:
        key, travel = f"Alt+{way.capitalize()}", partial(self._travel, source, sink)
        button = chip("", travel, role="flat", tip=f"{name} ({key})")
        button.setIcon(theme.icon(f"arrow-{way}", theme.TEXT))
        button.setAccessibleName(name)
        QShortcut(QKeySequence(key), self).activated.connect(travel)
        return button

    def _here(self) -> tuple[str, int]:
        return self.view.page, self.view.verticalScrollBar().value()

    def _travel(self, source: list[tuple[str, int]], sink: list[tuple[str, int]]) -> None:
        if source:
            sink.append(self._here())
            page, scrolled = source.pop()
            self._turn(page)
            self.view.scroll_to(0)
            self.view.verticalScrollBar().setValue(scrolled)
            self._show_place(Place(page))

    def _turn(self, page: str) -> bool:
        try:
            self.view.show_page(page)
        except (OSError, UnicodeError):
            self._say(f"{bundled(page)} can't be shown here.")
            return False
        self._say("")
        return True

    def _say(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))

    def _follow(self, url: QUrl) -> None:
        if place := Place(self.view.page).follow(url.toString()):
            self.go(place)
        else:
            self._say(f"The manual never uses the network. That link is to {url.toString()}")

    def _fill(self) -> None:
        self.list.blockSignals(True)
        self.list.clear()
        if query := self.field.text().strip():
            for found in search(query)[:_MOST_FOUND]:
                page = contents()[found.place.page][0]
                _row(self.list, found, found.title if found is page else f"{page.title}: {found.title}")
            if not self.list.topLevelItemCount():
                QTreeWidgetItem(self.list, ["Nothing has all those words."]).setDisabled(True)
        else:
            self.view.mark(())
            for first, *others in filter(None, contents().values()):
                top = _row(self.list, first, first.title)
                for section in (each for each in others if each.level == 2):
                    _row(top, section, section.title).setForeground(0, QColor(theme.MUTED))
        self.list.blockSignals(False)
        self._show_place(Place(self.view.page))

    def _show_place(self, place: Place) -> None:
        """Only the open page lists its sections."""
        self.back.setEnabled(bool(self._behind))
        self.forward.setEnabled(bool(self._ahead))
        if self.field.text().strip():
            return
        self.list.blockSignals(True)
        for top in filter(None, map(self.list.topLevelItem, range(self.list.topLevelItemCount()))):
            top.setExpanded(top.data(0, _PLACE).page == place.page)
            if top.isExpanded():
                rows = filter(None, map(top.child, range(top.childCount())))
                self.list.setCurrentItem(next((row for row in rows if row.data(0, _PLACE) == place), top))
        self.list.blockSignals(False)

    def _take(self, row: QTreeWidgetItem | None) -> None:
        if row and (place := row.data(0, _PLACE)):
            self.go(place)
            self.view.mark(self.field.text().split(), self.view.headings.get(place.anchor, 0))

    def _next_found(self) -> None:
        if self.field.text().strip():
            following = (self.list.currentIndex().row() + 1) % self.list.topLevelItemCount()
            self.list.setCurrentIndex(self.list.model().index(following, 0))

    def _start_search(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def _escape(self) -> None:
        if self.field.text():
            self.field.clear()
        else:
            self.close()


def _row(parent: QTreeWidget | QTreeWidgetItem, section: Section, title: str) -> QTreeWidgetItem:
    row = QTreeWidgetItem(parent, [title])
    row.setData(0, _PLACE, section.place)
    row.setToolTip(0, plain_tip(title))
    return row


def open_manual(window: QWidget, game: str, query: str = "") -> None:
    """At the page of this game, if it has one. A manual that is open comes forward as it is."""
    manual = next((each for each in window.findChildren(Manual) if each.isVisible()), None)
    if manual is None:
        manual = Manual(window)
        manual.show()
        manual.go(Place(page if (page := f"docs/{game}.md") in contents() else "docs/first-night.md"))
        manual.view.setFocus()
    if query:
        manual.look_up(query)
    manual.setWindowState(manual.windowState() & ~Qt.WindowState.WindowMinimized)
    manual.raise_()
    manual.activateWindow()
