"""Runs the countdown while the players declare, and calls time when it ends."""

from collections.abc import Callable
from functools import partial
from math import ceil
from time import monotonic

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from zidara_vtt.model.scene import Scene
from zidara_vtt.render import theme
from zidara_vtt.rules.limitless.actions.rounds import CallTime
from zidara_vtt.rules.limitless.actions.sheets import SetHouseRules
from zidara_vtt.rules.limitless.play.table import fight_of
from zidara_vtt.ui.desk.entries import Entries, under
from zidara_vtt.ui.games.limitless.common import table_of
from zidara_vtt.ui.games.limitless.shared.dial import Dial, countdown_for
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip
from zidara_vtt.ui.widgets.popups import passing_menu
from zidara_vtt.views.countdown import COUNTDOWN, Countdown, as_countdown

EXTENSION = 15
_LENGTHS = (15, 30, 45, 60, 90, 120, 180)


class Clock(QObject):
    """Each second is stored as it passes. After a restart it stands paused where it was."""

    ticked = Signal()

    def __init__(self, session: Session, now: Callable[[], float] = monotonic) -> None:
        super().__init__(session)
        self.now = now
        self.timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self.tick)
        self._session = session
        self._ends = 0.0
        self._staging = False
        session.acting.connect(self._note_phase)
        session.landed.connect(self._landed)
        session.changed.connect(self._follow)
        self._stop()

    @property
    def stored(self) -> Countdown | None:
        return as_countdown(self._session.table.setting(COUNTDOWN))

    @property
    def countdown(self) -> Countdown:
        """That of the scene being looked at."""
        table, scene = table_of(self._session), self._session.scene
        stored = as_countdown(self._session.table.setting(COUNTDOWN), scene)
        return replace(countdown_for(stored, table.fight.number, table.rules.countdown), scene=scene)

    def toggle(self) -> None:
        countdown = self.countdown
        self._set(replace(countdown, running=not countdown.running and countdown.left > 0))

    def extend(self, seconds: int = EXTENSION) -> None:
        countdown = self.countdown
        left = countdown.left + seconds
        self._set(replace(countdown, left=left, length=max(countdown.length, left)))

    def set_length(self, seconds: int) -> None:
        """For the rounds to come, and for this one, less what has already gone."""
        before, usual = self.countdown, table_of(self._session).rules.countdown
        if self._session.submit(SetHouseRules(countdown=seconds)):
            left = max(before.left + seconds - usual, 1)
            self._set(replace(before, left=left, length=max(seconds, left)))

    def tick(self) -> None:
        countdown = self.stored
        if countdown is None or not countdown.running:
            return
        left = min(max(ceil(self._ends - self.now()), 0), countdown.left)
        if self._store(replace(countdown, left=left, running=left > 0)) and not left:
            self._session.submit(CallTime(scene=countdown.scene))

    def _set(self, countdown: Countdown) -> None:
        self._ends = self.now() + countdown.left
        self._store(countdown)

    def _store(self, countdown: Countdown) -> bool:
        self.timer.stop()
        stored = self._session.set_setting(COUNTDOWN, countdown)
        if stored and countdown.running:
            self.timer.start(ceil(1000 * ((self._ends - self.now()) % 1 or 1)))
        self.ticked.emit()
        return stored

    def _stop(self) -> None:
        if (countdown := self.stored) and countdown.running:
            self._store(replace(countdown, running=False))

    def _note_phase(self) -> None:
        self._staging = table_of(self._session).fight.phase == "stage"

    def _landed(self) -> None:
        table = table_of(self._session)
        if self._staging and table.fight.phase == "declare":
            seconds = table.rules.countdown
            self._set(Countdown(self._session.scene, table.fight.number, seconds, seconds, running=True))

    def _follow(self) -> None:
        """It runs only for as long as its own round is being declared."""
        countdown, state = self.stored, self._session.table.shown
        if countdown and countdown.running:
            fight = fight_of(state, countdown.scene) if state.find(Scene, countdown.scene) else None
            if fight is None or (fight.phase, fight.number) != ("declare", countdown.round):
                self._stop()
        self.ticked.emit()


class ClockPanel(QWidget):
    def __init__(self, session: Session, clock: Clock) -> None:
        super().__init__()
        self._session, self._clock = session, clock
        self.dial = Dial(theme.WINDOW)
        self.dial.setFixedHeight(92)
        self.pause = chip("Pause", clock.toggle, tip="Pause or resume the countdown (C)")
        self.more = chip(f"+{EXTENSION} s", clock.extend, tip="Extend the countdown (Shift+C)")
        self.length = chip("Length ▾", self._offer_lengths, tip="How long the players get to declare")
        self.pause.setFixedWidth(92)
        buttons = QVBoxLayout()
        buttons.setSpacing(3)
        for button in (self.pause, self.more, self.length):
            buttons.addWidget(button)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 4, 0, 4)
        row.addWidget(self.dial, 1)
        row.addLayout(buttons)
        clock.ticked.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        countdown = self._clock.countdown
        self.dial.show_countdown(countdown)
        self.pause.setText(words := "Pause" if countdown.running else "Resume")
        self.pause.setAccessibleName(words)
        self.pause.setEnabled(countdown.left > 0)

    def _offer_lengths(self) -> None:
        entries, usual = Entries(passing_menu(self), self._session), table_of(self._session).rules.countdown
        for seconds in sorted({*_LENGTHS, usual}):
            entries.call(f"{seconds} seconds", partial(self._clock.set_length, seconds), on=seconds == usual)
        entries.menu.popup(under(self.length))
