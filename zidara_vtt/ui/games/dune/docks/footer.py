"""The two pools and the players' characters, under the tray."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from zidara_vtt.render import theme
from zidara_vtt.rules.dune.actions.spending import EditPools
from zidara_vtt.rules.dune.views import PoolsView
from zidara_vtt.ui.desk.entries import under
from zidara_vtt.ui.desk.picks import CardPicks
from zidara_vtt.ui.games.dune.common import table_of
from zidara_vtt.ui.games.dune.docks.cards import Cards, Item, item_list
from zidara_vtt.ui.games.dune.editors.quick import quick_character, quick_spend
from zidara_vtt.ui.games.dune.shared.pieces import momentum
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Open, Send, type_number
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Row, Wide
from zidara_vtt.ui.widgets.cards.parts import Chip, Text
from zidara_vtt.ui.widgets.chips import chip, label

_HEIGHT, _POOLS_WIDTH, _MOST_THREAT = 82, 232, 999


class Footer(QWidget):
    def __init__(self, session: Session, picks: CardPicks) -> None:
        super().__init__()
        self._session, self._cards = session, Cards(session, picks)
        self._shown: object = None
        self.pools = item_list(session, "Momentum and Threat", _HEIGHT)
        self.pools.setFixedWidth(_POOLS_WIDTH)
        self.cards = item_list(session, "The players' characters", _HEIGHT)
        self.cards.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.add = chip(
            "", lambda: quick_character(session, self, under(self.add)), role="flat", tip="New character"
        )
        self.add.setIcon(theme.icon("plus"))
        self.add.setAccessibleName("New character")
        self._empty = label("  Press + and type the name of a player's character.", "muted")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        for widget, stretch in ((self.pools, 0), (self.cards, 1), (self._empty, 1), (self.add, 0)):
            row.addWidget(widget, stretch)
        session.changed.connect(self._refresh)
        picks.marked_changed.connect(lambda: self.cards.set_marked(picks.marked))
        self._refresh()

    def _refresh(self) -> None:
        table = table_of(self._session)
        if table == self._shown:
            return
        self._shown, crew = table, [view for view in table.characters if view.sheet.role != "npc"]
        self.pools.show_records([self._pools(table.pools)])
        self.cards.show_records(self._cards.character(view, in_strip=True) for view in crew)
        self.cards.setVisible(bool(crew))
        self._empty.setVisible(not crew)

    def _pools(self, pools: PoolsView) -> Item:
        def name(words: str) -> Wide:
            spend = Open(partial(quick_spend, self._session, self, threat=words == "Threat"))
            return Wide(Text(words, size=13, bold=True, key=words, tip=f"Spend {words}…", click=spend), 76)

        def nudge(key: str, by: int) -> Chip:
            to = pools.threat + by
            click = Send(EditPools(threat=to) if 0 <= to <= _MOST_THREAT else None)
            words = f"{'+' if by > 0 else '−'}1"
            return Chip(words, square=True, padding=6, key=key, tip=f"{words} Threat", click=click)

        typed = type_number("Threat", pools.threat, 0, _MOST_THREAT, lambda n: EditPools(threat=n))
        count = Text(
            str(pools.threat), theme.FOE, 22, bold=True, key="threat", tip="Type a number", click=typed
        )
        rows = [
            Row([name("Momentum"), momentum(pools, lambda n: EditPools(momentum=n))], gap=0),
            Row([name("Threat"), Row([Wide(count, 42), nudge("less", -1), nudge("more", 1)], gap=4)], gap=3),
        ]
        words = f"Momentum {pools.momentum}, Threat {pools.threat}"
        return Item(0, words, Card(Column(rows, gap=8), padding=(9, 13)))
