"""The two pools and the players' characters, under the tray."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from zidara_vtt.render import theme
from zidara_vtt.rules.dune.actions.spending import EditPools
from zidara_vtt.rules.dune.views import PoolsView
from zidara_vtt.ui.desk.picks import CardPicks
from zidara_vtt.ui.desk.strip import STRIP_HEIGHT, CardStrip
from zidara_vtt.ui.games.dune.common import crew, table_of
from zidara_vtt.ui.games.dune.docks.cards import Cards, Item, item_list
from zidara_vtt.ui.games.dune.editors.quick import quick_character, quick_spend
from zidara_vtt.ui.games.dune.shared.pieces import momentum
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Open, Send, type_number
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Row, Wide
from zidara_vtt.ui.widgets.cards.parts import Chip, Text

_HEIGHT, _POOLS_WIDTH, _MOST_THREAT = 66, 218, 999


class Footer(QWidget):
    def __init__(self, session: Session, picks: CardPicks) -> None:
        super().__init__()
        self._session, self._cards = session, Cards(session, picks)
        self._shown: object = None
        self.pools = item_list(session, "Momentum and Threat", _HEIGHT)
        self.pools.setFixedWidth(_POOLS_WIDTH)
        self.cards = item_list(session, "The players' characters", STRIP_HEIGHT)
        empty = "  Click + and type the name of a player's character."
        self.strip = CardStrip(self.cards, picks, empty, partial(quick_character, session, self))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.pools)
        row.addWidget(self.strip, 1)
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if (table := table_of(self._session)) != self._shown:
            self._shown = table
            self.pools.show_records([self._pools(table.pools)])
            cards = [self._cards.character(view, in_strip=True) for view in crew(table)]
            self.strip.show_records(cards, steady=bool(table.turn.round))

    def _pools(self, pools: PoolsView) -> Item:
        def name(words: str) -> Wide:
            spend = Open(partial(quick_spend, self._session, self, threat=words == "Threat"))
            return Wide(Text(words, size=13, bold=True, key=words, tip=f"Spend {words}…", click=spend), 77)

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
            Row([name("Momentum"), momentum(pools, lambda n: EditPools(momentum=n), 16)], gap=0),
            Row([name("Threat"), Row([Wide(count, 42), nudge("less", -1), nudge("more", 1)], gap=4)], gap=3),
        ]
        words = f"Momentum {pools.momentum}, Threat {pools.threat}"
        return Item(0, words, Card(Column(rows, gap=4), padding=(9, 8)))
