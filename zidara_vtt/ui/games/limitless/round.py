"""The dock of the round: the countdown, everyone's dice, the ladder and the foes."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from zidara_vtt.model.actions.base import Action
from zidara_vtt.render import theme
from zidara_vtt.rules.limitless.actions.rounds import RollChecks, StartCountdown, StartRound
from zidara_vtt.rules.limitless.actions.sheets import AddFoe
from zidara_vtt.rules.limitless.views import Rung, SharedFoe
from zidara_vtt.ui.desk.entries import card_list, menu_of, scroll_over, under
from zidara_vtt.ui.desk.picks import CardPicks
from zidara_vtt.ui.games.limitless.cards import Seat, foe_card, seats
from zidara_vtt.ui.games.limitless.common import table_of
from zidara_vtt.ui.games.limitless.countdown import Clock, ClockPanel
from zidara_vtt.ui.games.limitless.dice_sheet import DiceSheet
from zidara_vtt.ui.games.limitless.menus import fill_entry
from zidara_vtt.ui.games.limitless.quick import quick_foe
from zidara_vtt.ui.games.limitless.shared.pieces import rung_card
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Offer
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.view import CardList
from zidara_vtt.ui.widgets.chips import Invitation, chip, label


@dataclass(frozen=True)
class _Step:
    """Its id is its place on the ladder, from the top."""

    id: int
    rung: Rung


class RoundDock(QScrollArea):
    opened = Signal()

    def __init__(self, session: Session, picks: CardPicks, clock: Clock) -> None:
        super().__init__()
        self._session, self._picks = session, picks
        self.countdown = ClockPanel(session, clock)
        self.ladder: CardList[_Step] = card_list(session, "The ladder", _rung_words, self._rung_card)
        self.foes: CardList[Seat[SharedFoe]] = card_list(
            session, "Foes", lambda seat: seat.who.name, partial(foe_card, session, picks)
        )
        self.add = chip("", lambda: quick_foe(session, self, under(self.add)), role="flat", tip="New foe")
        self.add.setIcon(theme.icon("plus"))
        self.add.setAccessibleName("New foe")
        self._ladder_heading = label("INTENSITY", "heading")
        self._ladder_heading.setContentsMargins(0, 6, 0, 4)
        self._empty = Invitation("Press + and type one, like “3 Bandit: cudgel 2”, or right-click the map.")
        self._empty.setWordWrap(True)
        heading = QHBoxLayout()
        heading.addWidget(label("FOES", "heading"), 1)
        heading.addWidget(self.add)
        self._column = QVBoxLayout(page := QWidget())
        self._column.setContentsMargins(6, 2, 6, 4)
        self._column.setSpacing(0)
        for widget in (self.countdown, self._ladder_heading, self.ladder):
            self._column.addWidget(widget)
        self._column.addLayout(heading)
        self._column.addWidget(self.foes)
        self._column.addWidget(self._empty)
        self._column.addStretch()
        self.setAccessibleName("The round")
        self.setMinimumWidth(300)
        scroll_over(self, page)
        session.changed.connect(self._refresh)
        picks.marked_changed.connect(self._refresh)
        session.landed.connect(self._landed)
        self._refresh()

    def record_at(self, screen_point: QPoint) -> int:
        found = self.foes.id_under(screen_point)
        return found if isinstance(found, int) else 0

    def show_dice(self, sheet: DiceSheet) -> None:
        self._column.insertWidget(0, sheet)
        for box in sheet.boxes:
            box.focused.connect(self._follow_focus)
        self.verticalScrollBar().setValue(0)
        self.opened.emit()

    def _follow_focus(self) -> None:
        if box := self.focusWidget():
            self.ensureWidgetVisible(box)

    def _landed(self, action: Action) -> None:
        if isinstance(action, StartCountdown | RollChecks):
            self.verticalScrollBar().setValue(0)
        if isinstance(action, AddFoe | StartRound | StartCountdown | RollChecks):
            self.opened.emit()

    def _rung_card(self, step: _Step) -> Card:
        return rung_card(step.rung, lambda entry: Offer(menu_of(self._session, partial(fill_entry, entry))))

    def _refresh(self) -> None:
        seen = table_of(self._session).seen
        self.ladder.show_records(_Step(place, rung) for place, rung in enumerate(seen.ladder))
        self.foes.show_records(seats(self._session, sorted(seen.foes, key=lambda foe: foe.down)))
        self.foes.set_marked(self._picks.marked)
        self.countdown.setVisible(seen.phase == "declare")
        for widget in (self._ladder_heading, self.ladder):
            widget.setVisible(bool(seen.ladder))
        self.foes.setVisible(bool(seen.foes))
        self._empty.setVisible(not seen.foes)


def _rung_words(step: _Step) -> str:
    return f"Intensity {step.rung.intensity}: {', '.join(entry.name for entry in step.rung.entries)}"
