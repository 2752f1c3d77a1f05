"""Card lists and menu entries that submit actions."""

import re
from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu, QScrollArea, QWidget

from zidara_vtt.model.actions.base import Action
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import FillMenu
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.view import CardList
from zidara_vtt.ui.widgets.menus import branch, entry
from zidara_vtt.ui.widgets.records import R, RecordListModel


def toggle_shown(session: Session, record_id: int) -> None:
    session.show(0 if session.showing.record == record_id else record_id)


def card_list(
    session: Session, name: str, text: Callable[[R], str], build: Callable[[R], Card], strip_height: int = 0
) -> CardList[R]:
    """Its parts' edits are actions, which its model submits."""
    records = RecordListModel(text, lambda _, action: isinstance(action, Action) and session.submit(action))
    cards = CardList(name, records, build, strip_height=strip_height)
    cards.refused.connect(lambda reason: session.refused.emit(reason, None))
    return cards


def scroll_over(area: QScrollArea, page: QWidget) -> None:
    area.setWidget(page)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    # Or a click on a card would bring the focus here, away from the tray.
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)


def file_stem(name: str, otherwise: str) -> str:
    return re.sub(r"[^\w '-]+", " ", name).strip()[:60] or otherwise


def under(widget: QWidget) -> QPoint:
    return widget.mapToGlobal(QPoint(0, widget.height()))


class Entries:
    """Adds entries that submit actions or open popups."""

    def __init__(self, menu: QMenu, session: Session) -> None:
        self.menu = menu
        self.session = session

    def call(self, text: str, run: Callable[[], object], *, on: bool | None = None, tip: str = "") -> QAction:
        return entry(self.menu, text, run, on=on, tip=tip)

    def do(self, text: str, action: Action, *, on: bool | None = None, tip: str = "") -> QAction:
        session = self.session
        return self.call(text, lambda: session.submit(action), on=on, tip=tip)

    def ask(self, text: str, open_popup: Callable[[Session, QWidget, QPoint], object]) -> None:
        """An entry that opens a popup where the menu was."""
        session, top = self.session, self.menu
        while isinstance(parent := top.parentWidget(), QMenu):
            top = parent
        owner = parent or QApplication.activeWindow() or QApplication.topLevelWidgets()[0]
        self.call(text, lambda: open_popup(session, owner.window(), top.pos()))

    def under(self, text: str) -> "Entries":
        return Entries(branch(self.menu, text), self.session)

    def rule(self) -> None:
        self.menu.addSeparator()


def menu_of(session: Session, fill: Callable[[Entries], object]) -> FillMenu:
    return lambda menu: fill(Entries(menu, session))
