"""Every technique, to look up, to teach and to change."""

from dataclasses import dataclass
from functools import partial
from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from zidara_vtt.model.naming import fold
from zidara_vtt.render import theme
from zidara_vtt.rules.avatar.actions.house import AddTechnique, RemoveTechnique
from zidara_vtt.rules.avatar.actions.sheets import LearnTechnique
from zidara_vtt.rules.avatar.records import Character
from zidara_vtt.rules.avatar.terms import Level
from zidara_vtt.rules.avatar.vocabulary import Technique
from zidara_vtt.ui.desk.entries import Entries, card_list, menu_of, scroll_over, under
from zidara_vtt.ui.games.avatar.common import Picks, everyone, table_of
from zidara_vtt.ui.games.avatar.sheets.parts import described
from zidara_vtt.ui.games.avatar.sheets.quick import open_technique, quick_technique
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Offer
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.parts import Text
from zidara_vtt.ui.widgets.cards.view import CardList
from zidara_vtt.ui.widgets.chips import chip, label


@dataclass(frozen=True)
class Entry:
    id: str
    technique: Technique
    own: bool

    def has(self, word: str) -> bool:
        each = self.technique
        about = (each.name, each.summary, each.family, each.approach, "rare" * each.rare, "own" * self.own)
        return any(word in fold(text) for text in about)


class LibraryDock(QWidget):
    opened = Signal()

    def __init__(self, session: Session, picks: Picks) -> None:
        super().__init__()
        self._session, self._picks = session, picks
        self.field = QLineEdit()
        self.field.setPlaceholderText("Search: fire attack, Trapped, rare…")
        self.field.setAccessibleName("Search the techniques")
        self.field.setClearButtonEnabled(True)
        self.add = chip("New", lambda: quick_technique(session, picks, self, under(self.add)), role="flat")
        self.add.setIcon(theme.icon("plus"))
        self.add.setAccessibleName("New technique")
        self.cards: CardList[Entry] = card_list(session, "Techniques", lambda entry: entry.id, self._card)
        self._none = label("No technique has all those words.", "muted")
        listed = QVBoxLayout(page := QWidget())
        listed.setContentsMargins(0, 0, 0, 0)
        listed.addWidget(self.cards)
        listed.addWidget(self._none)
        listed.addStretch()
        scroll_over(area := QScrollArea(), page)
        top = QHBoxLayout()
        top.addWidget(self.field, 1)
        top.addWidget(self.add)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 2, 6, 0)
        column.addLayout(top)
        column.addWidget(area)
        self.field.textChanged.connect(self._refresh)
        session.changed.connect(self._refresh)

    def search(self) -> None:
        self.opened.emit()
        self.field.setFocus()
        self.field.selectAll()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        table, words = table_of(self._session), fold(self.field.text()).split()
        entries = (Entry(each.name, each, each.name in table.own) for each in table.library)
        found = sorted((e for e in entries if all(map(e.has, words))), key=lambda entry: not entry.own)
        self.cards.show_records(found)
        self._none.setVisible(not found)

    def _card(self, entry: Entry) -> Card:
        family = Text("your own" if entry.own else entry.technique.family, theme.MUTED, 11)
        fill = menu_of(self._session, partial(self._fill, entry))
        return Card(described(entry.technique, [family]), padding=(7, 4), click=Offer(fill), menu=fill)

    def _fill(self, entry: Entry, menu: Entries) -> None:
        for view in everyone(self._session).values() if entry.technique.family != "basic" else ():
            teach = partial(LearnTechnique, who=view.id, technique=entry.id)
            if isinstance(view.sheet, Character):
                levels = menu.under(f"Teach {view.sheet.name}")
                for level in get_args(Level):
                    levels.do(level.capitalize(), teach(level=level))
            else:
                menu.do(f"Teach {view.sheet.name}", teach(level="mastered"))
        menu.rule()
        menu.call("Edit it" if entry.own else "Change it for this campaign", partial(self._edit, entry))
        if entry.own:
            menu.do("Remove it", RemoveTechnique(technique=entry.id))

    def _edit(self, entry: Entry) -> None:
        if entry.own or self._session.submit(AddTechnique(technique=entry.technique)):
            open_technique(self._session, self._picks, entry.id)
