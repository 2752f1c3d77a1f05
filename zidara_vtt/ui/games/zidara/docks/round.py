"""The dock of all that is on the table: telegraphs, stakes and clocks, threats and the ground."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QScrollArea, QVBoxLayout, QWidget

from zidara_vtt.model.scene import Zone
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.rounds import EditScene
from zidara_vtt.rules.zidara.actions.telegraphs import RepeatTelegraphs, TurnUpTelegraphs
from zidara_vtt.rules.zidara.dice import SIZES, challenge_die
from zidara_vtt.rules.zidara.gm_views import GmTable, TelegraphView, ThreatView
from zidara_vtt.rules.zidara.play.table import is_fogged
from zidara_vtt.rules.zidara.records.round import Pace
from zidara_vtt.ui.desk.entries import Entries, card_list, scroll_over, under
from zidara_vtt.ui.desk.line import QuickLine
from zidara_vtt.ui.desk.odds import OddsSheet
from zidara_vtt.ui.games.zidara.docks.cards import Cards
from zidara_vtt.ui.games.zidara.docks.density import Density, Heights
from zidara_vtt.ui.games.zidara.docks.picks import Picks
from zidara_vtt.ui.games.zidara.docks.stakes import AtStake, at_stake, stake_card, stake_name
from zidara_vtt.ui.games.zidara.docks.telegraphs import Meter, telegraph_card
from zidara_vtt.ui.games.zidara.docks.threats import Ground, ground_card, threat_card
from zidara_vtt.ui.games.zidara.editors.common import as_placed, table_of
from zidara_vtt.ui.games.zidara.editors.quick import quick_clock, quick_ground_tag, quick_stake, quick_threat
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.shelf import Spot
from zidara_vtt.ui.widgets.cards.view import CardList
from zidara_vtt.ui.widgets.chips import Invitation, chip, label
from zidara_vtt.ui.widgets.dice import DieButton
from zidara_vtt.ui.widgets.popups import passing_menu
from zidara_vtt.views.odds import Odds

_MARGIN = 6
_INVITATION = 28
_PACES: dict[Pace, str] = {
    "breather": "A breather: half the budget",
    "usual": "Usual: 5 steps a player",
    "hard": "Hard: half as much again",
}


class RoundDock(QScrollArea):
    """`add` holds the + buttons, by what they add: telegraph, stake, clock, threat and ground tag."""

    def __init__(self, session: Session, picks: Picks) -> None:
        super().__init__()
        self._session, self._picks = session, picks
        cards = Cards(session, picks)
        self.density = Density.ROOMY
        self._heights = Heights(
            partial(telegraph_card, cards),
            lambda record, _: stake_card(cards, record),
            partial(threat_card, cards),
        )
        self._headings: list[QHBoxLayout] = []
        self.telegraphs: CardList[TelegraphView] = card_list(
            session,
            "Telegraphs",
            lambda v: f"{v.telegraph.name}, {v.route}",
            lambda view: telegraph_card(cards, view, self.density),
        )
        self.stakes: CardList[AtStake] = card_list(
            session, "Stakes and clocks", stake_name, partial(stake_card, cards)
        )
        self.threats: CardList[ThreatView] = card_list(
            session,
            "Threats",
            lambda view: view.threat.name,
            lambda view: threat_card(cards, view, self.density),
        )
        self.ground: CardList[Ground] = card_list(
            session, "Ground", lambda ground: ground.zone.name, partial(ground_card, cards)
        )
        self._make_controls()
        self._empty: dict[CardList[Any], QLabel] = {}
        page = QWidget()
        self._column = QVBoxLayout(page)
        self._column.setContentsMargins(_MARGIN, 0, _MARGIN, 4)
        self._column.setSpacing(0)
        self._lay_out()
        self.setAccessibleName("The round")
        self.setMinimumWidth(300)
        scroll_over(self, page)
        session.changed.connect(self._refresh)
        picks.marked_changed.connect(self._mark)
        picks.show_odds.connect(self._show_odds)
        self._refresh()
        self._mark()

    def record_at(self, screen_point: QPoint) -> int:
        found = (cards.id_under(screen_point) for cards in self._empty)
        goal = table_of(self._session).party.id
        return next((each for each in found if isinstance(each, int) and each != goal), 0)

    def _make_controls(self) -> None:
        session = self._session
        self.add: dict[str, QPushButton] = {}
        self._adder("telegraph", "", lambda: self._picks.compose.emit(0))
        self._quick_adder("stake", "Stake", quick_stake, self.stakes)
        self._quick_adder("clock", "Clock", quick_clock, self.stakes)
        self._quick_adder("threat", "", quick_threat, self.threats)
        self._quick_adder("ground tag", "", partial(quick_ground_tag, None), self.ground)
        self.meter = Meter()
        advice = "What this round's telegraphs cost. It only advises. Click to set the pace."
        self.budget = chip("", self._offer_pace, role="flat", tip=advice)
        self.turn_up = chip("Turn all face up", lambda: session.submit(TurnUpTelegraphs()))
        self.repeat = chip("Repeat last round", lambda: session.submit(RepeatTelegraphs()))
        self.challenge = DieButton(2, theme.MUTED, sizes=SIZES, pixels=26, name="The scene's Challenge")
        self.challenge.setToolTip("The Challenge of the place itself, for Studying it")
        self.challenge.picked.connect(self._set_challenge)

    def _quick_adder(
        self, what: str, text: str, ask: Callable[[Session, QWidget, QPoint], QuickLine], cards: CardList[Any]
    ) -> None:
        def start() -> None:
            before = cards.records.records()
            ask(self._session, self, under(self.add[what])).then = partial(_reveal_new, cards, before)

        self._adder(what, text, start)

    def _adder(self, what: str, text: str, start: Callable[[], object]) -> None:
        button = chip(text, start, role="flat", tip=f"New {what}")
        button.setIcon(theme.icon("plus"))
        button.setAccessibleName(f"New {what}")
        self.add[what] = button

    def _lay_out(self) -> None:
        self._heading("Telegraphs", self.budget, self.add["telegraph"])
        self._column.addWidget(self.meter)
        self._list(self.telegraphs, "Drag from a threat to its target, or press +.")
        offers = QHBoxLayout()
        offers.setSpacing(6)
        offers.addWidget(self.turn_up)
        offers.addWidget(self.repeat)
        offers.addStretch()
        self._column.addLayout(offers)
        self._heading("Stakes and clocks", self.add["stake"], self.add["clock"])
        self._list(self.stakes, "Add a stake for what the crew wants here, and a clock for what is coming.")
        self._heading("Threats", self.add["threat"])
        self._list(self.threats, "Press + and type one, like “3 bandits d6: Shield”, or right-click the map.")
        self._heading("Ground", label("Challenge ", "muted"), self.challenge, self.add["ground tag"])
        self._list(
            self.ground, "Press + for a tag that is true of the whole place, or draw a zone on the map."
        )
        about = "Play it a thousand times against this crew, and see how it goes."
        self._column.addWidget(chip("Rehearse the scene…", self._picks.rehearse.emit, role="flat", tip=about))
        self._column.addStretch()

    def _heading(self, text: str, *controls: QWidget) -> None:
        row = QHBoxLayout()
        row.addWidget(label(text.upper(), "heading"), 1)
        for control in controls:
            row.addWidget(control)
        self._column.addLayout(row)
        self._headings.append(row)

    def _list(self, cards: CardList[Any], when_empty: str) -> None:
        self._empty[cards] = note = Invitation(when_empty)
        note.setWordWrap(True)
        note.setContentsMargins(0, 2, 0, 8)
        self._column.addWidget(cards)
        self._column.addWidget(note)

    def _refresh(self) -> None:
        table = table_of(self._session)
        self._show_the_fight()
        state = self._session.table.shown
        self.ground.show_records(
            Ground(zone.id, zone, is_fogged(state, state.get(Zone, zone.id)))
            for zone in self._session.gm.canvas.zones
            # The place whose map is open lends it only its tags.
            if zone.tags or not state.get(Zone, zone.id).box
        )
        for cards, note in self._empty.items():
            cards.setVisible(cards.records.rowCount() > 0)
            note.setVisible(cards.records.rowCount() == 0)
        pace = "" if table.round.pace == "usual" else f"{table.round.pace} · "
        self.budget.setText(f"{pace}{table.spent} of {table.budget} steps")
        self.budget.setAccessibleName(f"Budget: {self.budget.text()}")
        self.meter.show_steps(table.spent, table.budget)
        self.turn_up.setVisible(any(view.telegraph.state == "draft" for view in table.telegraphs))
        self.repeat.setVisible(table.can_repeat)
        self.challenge.set_die(challenge_die(table.round.challenge))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_the_fight()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_the_fight()

    def _show_the_fight(self) -> None:
        """As roomily as keeps it all in sight. The ground, which seldom changes, may be scrolled to."""
        table = table_of(self._session)
        threats = tuple(as_placed(self._session, sorted(table.threats, key=_remoteness)))
        stakes = at_stake(table)
        if self.isVisible():
            # As if the scroll bar were always there, so that its coming and going changes nothing.
            width = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _MARGIN
            room = self.viewport().height() - self._taken_by_the_rest(table)
            density = self._heights.roomiest((table.telegraphs, stakes, threats), width, room)
            if density != self.density:
                self.density = density
                # A list keeps the card of a record that hasn't changed.
                self.telegraphs.show_records(())
                self.threats.show_records(())
        self.telegraphs.show_records(table.telegraphs)
        self.stakes.show_records(stakes)
        self.threats.show_records(threats)

    def _taken_by_the_rest(self, table: GmTable) -> int:
        offering = table.can_repeat or any(view.telegraph.state == "draft" for view in table.telegraphs)
        return (
            sum(row.sizeHint().height() for row in self._headings[:-1])
            + self.meter.height()
            + self.repeat.sizeHint().height() * offering
            + _INVITATION * ((not table.telegraphs) + (not at_stake(table)))
        )

    def _show_odds(self, odds: Odds, at: QPoint) -> None:
        OddsSheet(self.window(), self._session, odds).open_at(at)

    def _mark(self) -> None:
        for cards in self._empty:
            cards.set_marked(self._picks.marked)

    def _set_challenge(self, sides: int) -> None:
        if sides != challenge_die(table_of(self._session).round.challenge):
            self._session.submit(EditScene(challenge=sides // 2))

    def _offer_pace(self) -> None:
        entries = Entries(passing_menu(self), self._session)
        for pace, words in _PACES.items():
            entries.do(words, EditScene(pace=pace), on=pace == table_of(self._session).round.pace)
        entries.menu.popup(under(self.budget))


def _remoteness(view: ThreatView) -> tuple[bool, ...]:
    """What is in the fight comes first, so that it is the last to need scrolling to."""
    return view.threat.fallen, bool(view.elsewhere), view.threat.hidden


def _reveal_new(cards: CardList[Any], before: tuple[object, ...]) -> None:
    for record in cards.records.records():
        if record not in before:
            cards.reveal(Spot(record.id))
