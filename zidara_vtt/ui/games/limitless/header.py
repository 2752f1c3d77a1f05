"""The round and its phases, in the bar above the map."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from zidara_vtt.rules.limitless.actions.rounds import CallTime, EndFight, StartCountdown, StartRound
from zidara_vtt.rules.limitless.views import PHASES, Phase
from zidara_vtt.ui.games.limitless.common import table_of
from zidara_vtt.ui.games.limitless.countdown import Clock
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, label

_TIPS: dict[Phase, str] = {
    "stage": "You say what the other side does",
    "declare": "The players say what they do, against the countdown",
    "roll": "Time is called, and all Checks are rolled together",
    "resolve": "From the highest Intensity down",
}


class Header(QWidget):
    def __init__(self, session: Session, clock: Clock) -> None:
        super().__init__()
        self._session, self._clock = session, clock
        self.title = label(role="title")
        self.phases = {
            phase: chip(words, partial(self._go, phase), checked=False, tip=_TIPS[phase])
            for phase, words in PHASES.items()
        }
        # Wide enough for the time, so that a tick moves nothing.
        self.phases["declare"].setFixedWidth(116)
        self.fight = chip("Start a round", self._turn_fight)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (self.title, *self.phases.values(), self.fight):
            row.addWidget(widget)
        clock.ticked.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        fight = table_of(self._session).fight
        fighting = fight.phase != "idle"
        self.title.setText(f"Round {fight.number}")
        self.title.setVisible(fighting)
        for phase, button in self.phases.items():
            button.setVisible(fighting)
            button.setChecked(phase == fight.phase)
        self.phases["declare"].setText(
            "Declare" + f" {self._clock.countdown.words}" * (fight.phase == "declare")
        )
        self.fight.setText(words := "End fight" if fighting else "Start a round")
        self.fight.setAccessibleName(words)
        self.fight.setEnabled(self._session.prompt is None)

    def _go(self, phase: Phase) -> None:
        step = table_of(self._session).fight.phase, phase
        if step == ("stage", "declare"):
            self._session.submit(StartCountdown())
        elif step == ("declare", "declare"):
            self._clock.toggle()
        elif step == ("declare", "roll"):
            self._session.submit(CallTime())
        self.refresh()

    def _turn_fight(self) -> None:
        self._session.submit(StartRound() if table_of(self._session).fight.phase == "idle" else EndFight())
