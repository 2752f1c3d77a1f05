"""The dock of all that is on the table besides the players' characters."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from zidara_vtt.render import theme
from zidara_vtt.rules.dune.projection.shared import shared_result
from zidara_vtt.rules.dune.records import Result
from zidara_vtt.ui.desk.entries import menu_of, scroll_over
from zidara_vtt.ui.desk.form import menu_chip, note
from zidara_vtt.ui.desk.picks import CardPicks
from zidara_vtt.ui.games.dune.common import HIDDEN, table_of
from zidara_vtt.ui.games.dune.docks.cards import Cards, Item, item_list
from zidara_vtt.ui.games.dune.docks.menus import fill_copies, fill_layouts
from zidara_vtt.ui.games.dune.editors.quick import quick_asset, quick_character, quick_task, quick_trait
from zidara_vtt.ui.games.dune.shared.pieces import result
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Offer, Open
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import SPRING, Column, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Text
from zidara_vtt.ui.widgets.cards.tracks import adder, heading

# The ids of the cards that show no record.
CAST, TASKS, ASSETS, TRAITS, ZONES, RESULT = range(-6, 0)


class ConflictDock(QWidget):
    def __init__(self, session: Session, picks: CardPicks) -> None:
        super().__init__()
        self._session, self._cards = session, Cards(session, picks)
        self._shown: object = None
        self.cards = item_list(session, "On the table")
        column = QVBoxLayout(page := QWidget())
        column.setContentsMargins(6, 0, 6, 4)
        column.addWidget(self.cards)
        column.addStretch()
        self.setAccessibleName("The conflict")
        self.setMinimumWidth(300)
        scroll_over(area := QScrollArea(), page)
        # Outside what scrolls, or a long cast would push the dice out of sight.
        self.last = item_list(session, "The last test")
        whole, foot = QVBoxLayout(self), QVBoxLayout()
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(0)
        whole.addWidget(area, 1)
        whole.addLayout(foot)
        foot.setContentsMargins(6, 0, 6, 0)
        foot.addWidget(self.last)
        session.changed.connect(self._refresh)
        picks.marked_changed.connect(lambda: self.cards.set_marked(picks.marked))
        self._refresh()

    def _refresh(self) -> None:
        table, cards = table_of(self._session), self._cards
        if table == self._shown:
            return
        self._shown, people = table, {view.id for view in table.characters}
        cast = [cards.character(view) for view in table.characters if view.sheet.role == "npc"]
        loose = [cards.asset(view) for view in table.assets if not view.asset.owner]
        traits = [cards.trait(view) for view in table.traits if view.trait.on not in people]
        lay_out = Offer(menu_of(self._session, fill_layouts))
        self.last.show_records([_last_test(table.result)] if table.result else [])
        self.last.setVisible(table.result is not None)
        copy = Offer(menu_of(self._session, fill_copies))
        self.cards.show_records(
            [
                _head(
                    ZONES,
                    "Zones",
                    menu_chip("add", "Lay out", lay_out, "Replace the zones with a starting layout"),
                    "" if table.zones else "Start from a layout, or press L and draw your own.",
                ),
                *self._section(
                    CAST,
                    "Non-player characters",
                    partial(quick_character, role="npc"),
                    cast,
                    "Add whoever stands in the players' way.",
                    menu_chip("copy", "Copy", copy, "Copy someone from any scene, with their assets"),
                ),
                *self._section(
                    TASKS,
                    "Extended tasks",
                    quick_task,
                    [cards.task(view) for view in table.tasks],
                    "A hit on anyone but a minor character starts one.",
                ),
                *self._section(
                    ASSETS, "Other assets", quick_asset, loose, "Those with an owner are on the owner's card."
                ),
                *self._section(
                    TRAITS,
                    "Traits and obstacles",
                    quick_trait,
                    traits,
                    "Right-click a zone to put one there.",
                ),
            ]
        )

    def _section(
        self,
        key: int,
        title: str,
        popup: Callable[[Session, QWidget, QPoint], object],
        items: Sequence[Item],
        empty: str,
        beside: Part | None = None,
    ) -> list[Item]:
        add = adder("New", "add", Open(partial(popup, self._session, self)), f"Add to {title.lower()}")
        return [_head(key, title, Row([beside, add]), "" if items else empty), *items]


def _last_test(last: Result) -> Item:
    secret = Text(HIDDEN, theme.SECRET, 12) if last.secret else None
    body = Column([result(shared_result(last)), secret], gap=2)
    return Item(RESULT, "The last test", Card(body, edge=theme.SECRET * last.secret, dashed=last.secret))


def _head(key: int, title: str, control: Part | None, empty: str) -> Item:
    body = Column([Row([heading(title), SPRING, control]), note(empty) if empty else None], gap=0)
    return Item(key, title, Card(body, "", padding=(3, 2)))
