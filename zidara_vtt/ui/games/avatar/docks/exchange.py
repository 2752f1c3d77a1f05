"""The dock that walks an exchange, over the cards of the GM's characters."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from zidara_vtt.render import theme
from zidara_vtt.rules.avatar.gm_views import SheetView
from zidara_vtt.ui.desk.entries import card_list, scroll_over, under
from zidara_vtt.ui.desk.form import Panel
from zidara_vtt.ui.games.avatar.common import Picks, table_of
from zidara_vtt.ui.games.avatar.docks.cards import actor_card
from zidara_vtt.ui.games.avatar.docks.steps import step_panels
from zidara_vtt.ui.games.avatar.sheets.quick import quick_npc
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.view import CardList
from zidara_vtt.ui.widgets.chips import Invitation, chip, label


class ExchangeDock(QScrollArea):
    def __init__(self, session: Session, picks: Picks) -> None:
        super().__init__()
        self._session, self._picks = session, picks
        self.steps: CardList[Panel] = card_list(
            session, "The exchange", lambda step: step.id.replace("_", " "), lambda step: step.card
        )
        self.npcs: CardList[SheetView] = card_list(
            session, "The GM's characters", lambda view: view.sheet.name, partial(actor_card, session, picks)
        )
        self.add = chip(
            "", lambda: quick_npc(session, self, under(self.add)), role="flat", tip="New, or a group"
        )
        self.add.setIcon(theme.icon("plus"))
        self.add.setAccessibleName("New non-player character")
        self._empty = Invitation("Press + and type one, like “Captain Oshen, major, Order”.")
        self._empty.setWordWrap(True)
        heading = QHBoxLayout()
        heading.addWidget(label("NON-PLAYER CHARACTERS", "heading"), 1)
        heading.addWidget(self.add)
        column = QVBoxLayout(page := QWidget())
        column.setContentsMargins(6, 4, 6, 4)
        column.setSpacing(0)
        column.addWidget(self.steps)
        column.addLayout(heading)
        column.addWidget(self.npcs)
        column.addWidget(self._empty)
        column.addStretch()
        scroll_over(self, page)
        self.setAccessibleName("The exchange")
        self.setMinimumWidth(300)
        session.changed.connect(self._refresh)
        picks.lineup_changed.connect(self._refresh)
        picks.marked_changed.connect(self._mark)
        self._refresh()

    def record_at(self, screen_point: QPoint) -> int:
        found = self.npcs.id_under(screen_point)
        return found if isinstance(found, int) else 0

    def _refresh(self) -> None:
        npcs = table_of(self._session).npcs
        self.steps.show_records(step_panels(self._session, self._picks))
        self.npcs.show_records(npcs)
        self._empty.setVisible(not npcs)

    def _mark(self) -> None:
        self.npcs.set_marked(self._picks.marked)
