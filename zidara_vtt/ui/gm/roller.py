"""The free dice roller: an expression, its distribution as it is typed, and the result."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPushButton, QStackedWidget, QWidget

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.dice import LONGEST_REASON, RollDice
from zidara_vtt.model.dice_expression import Expression, parse
from zidara_vtt.model.dice_spread import Ways, mean, spread, spread_plot
from zidara_vtt.model.pending import Resumer
from zidara_vtt.model.prompts import Roll
from zidara_vtt.model.runner import run
from zidara_vtt.render import theme
from zidara_vtt.ui.gm.elided import ElidedLabel, shorten
from zidara_vtt.ui.gm.memory import Memory
from zidara_vtt.ui.gm.popups import FieldPopup
from zidara_vtt.ui.gm.prompt.roll import RollForm
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, label, plain_tip, restyle
from zidara_vtt.ui.widgets.flow import clear
from zidara_vtt.ui.widgets.plots import PlotView
from zidara_vtt.views.odds import percent

_RECENT, _SECRET = "dice/recent", "dice/secret"
_STOCK = ("2d6", "d6", "d20", "d%", "4d6kh3", "2d20kl1")
_PAUSE_MS = 120
_HOW = (
    "Add and subtract dice and numbers, as in 2d6+1, or multiply: 3d6*10.\n"
    "4d6kh3 keeps the highest three, kl keeps the lowest, and dh and dl drop them."
)


class Roller(FieldPopup):
    """It stays open for the next roll. Real dice are asked for here and not in the tray, so that whatever the
    tray is building or asking stays as it is, on both screens."""

    def __init__(self, window: QWidget, session: Session, memory: Memory) -> None:
        super().__init__(window, "Roll dice", 680)
        self._session, self._memory = session, memory
        self._expression: Expression | None = None
        self._rolled: int | None = None
        self.form: RollForm | None = None
        self.recent: list[QPushButton] = []
        self.field.setFont(theme.font(15, bold=True))
        self.field.setPlaceholderText("2d6+1")
        self.reason = QLineEdit(placeholderText="What for (optional)", maxLength=LONGEST_REASON)
        self.reason.setAccessibleName("What the roll is for")
        self.secret = chip("Secret", self._switch_secrecy, checked=memory.get(_SECRET, bool, False))
        # A button's own shortcut clicks it only after a delay, in which Enter would roll in the open.
        QShortcut(QKeySequence("Alt+S"), self).activated.connect(self.secret.click)
        self.secret.setToolTip("Keep the roll off the shared screen (Alt+S)")
        self.roll_button = chip("Roll  ⏎", self.roll, role="primary")
        self.summary = ElidedLabel("muted")
        self.audience = label(role="muted")
        self.plot = PlotView()
        self.note = label(role="muted")
        self.total = label(role="display")
        self.total.setAccessibleName("Total")
        self.story = label()
        self._chips = QHBoxLayout()
        self._pages = QStackedWidget()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.show_spread)
        self._lay_out()
        self.field.textChanged.connect(self._read)
        self.reason.textChanged.connect(self._drop_form)
        session.refused.connect(self._refused)
        self._show_recent()
        self._show_audience()
        self._offer("".join(self._remembered()[:1]))
        self._read()

    def _lay_out(self) -> None:
        entry, under, result = QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        self._column.removeWidget(self.field)
        entry.addWidget(self.field, 1)
        entry.addWidget(self.reason, 1)
        entry.addWidget(self.secret)
        entry.addWidget(self.roll_button)
        under.addWidget(self.summary, 1)
        under.addWidget(self.audience)
        self.total.setFixedHeight(54)
        self.story.setFixedHeight(54)
        result.setSpacing(14)
        result.addWidget(self.total)
        result.addWidget(self.story, 1)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for wrapped in (self.note, self.story):
            wrapped.setWordWrap(True)
        self._pages.setFixedHeight(180)
        self._pages.addWidget(self.note)
        self._pages.addWidget(self.plot)
        for row in (entry, self._chips, under):
            self._column.addLayout(row)
        self._column.addWidget(self._pages)
        self._column.addLayout(result)
        for part in (self.total, self.story):
            part.hide()

    def roll(self) -> None:
        """With real dice, ask for their faces."""
        self._drop_form()
        reason = " ".join(self.reason.text().split())
        action = RollDice(dice=self.field.text(), reason=reason, secret=self.secret.isChecked())
        table = self._session.table
        try:
            asked = run(action, table.state, table.system, Resumer((), None)).waiting
        except Refusal as refusal:
            self._refused(str(refusal))
            return
        assert isinstance(asked, Roll)
        if not self._session.real_dice:
            self._land(action, asked.throw(table.random))
            return
        self.form = RollForm(replace(asked, title=shorten(asked.title, 80)), self._session)
        self.form.answered.connect(partial(self._land, action))
        self.form.cancelled.connect(self._back)
        self._pages.setCurrentIndex(self._pages.addWidget(self.form))
        self.form.setFocus()

    def _land(self, action: RollDice, faces: tuple[int, ...]) -> None:
        if not self._session.play(action, faces):
            return
        expression = parse(action.dice)
        self._rolled = expression.total([kept for kept, _ in expression.split(faces)])
        line = self._session.table.history.latest(1)[0].label
        self.total.setText(str(self._rolled).replace("-", "−"))
        self.story.setText(shorten(line, 200))
        self.story.setToolTip(plain_tip(line))
        for part in (self.total, self.story):
            part.show()
        typed = "".join(action.dice.lower().split())
        self._memory.set(_RECENT, list(dict.fromkeys([typed, *self._remembered()]))[: len(_STOCK)])
        self._show_recent()
        self._back()

    def show_spread(self) -> None:
        self._pause.stop()
        if self._expression is None or self.form is not None:
            return
        ways = spread(self._expression)
        self._summarise(self._expression, ways)
        if ways is None:
            self._say("There are too many ways for these dice to fall to plot them. They still roll.")
        else:
            self.plot.show_plot(spread_plot(ways, self._rolled))
            self._pages.setCurrentWidget(self.plot)

    def _summarise(self, expression: Expression, ways: Ways | None) -> None:
        facts = ["From {:,} to {:,}".format(*expression.sum.span)]
        if ways is not None:
            facts.append(f"average {round(float(mean(ways)), 2):,.10g}")
        if ways is not None and self._rolled is not None:
            as_high = sum(times for total, times in ways.items() if total >= self._rolled)
            facts.append(f"{percent(Fraction(as_high, sum(ways.values())))} for {self._rolled:,} or more")
        self.summary.setText(" · ".join(facts).replace("-", "−"))

    def _read(self) -> None:
        self._drop_form()
        self._expression = self._rolled = None
        self.summary.setText("")
        try:
            self._expression = parse(self.field.text())
        except Refusal as refusal:
            # Half of an expression is no mistake yet, so only Enter makes it red.
            self._say(str(refusal) if self.field.text().strip() else _HOW)
        else:
            self._summarise(self._expression, None)
            self.note.clear()
            self._pause.start()

    def _say(self, text: str, role: str = "muted") -> None:
        self.note.setText(text)
        restyle(self.note, role)
        self._pages.setCurrentWidget(self.note)

    def _refused(self, reason: str) -> None:
        self._drop_form()
        self._pause.stop()
        self._say(reason, "problem")
        self.field.setFocus()

    def _drop_form(self) -> None:
        if form := self.form:
            self.form = None
            self._pages.removeWidget(form)
            form.deleteLater()
            self._pause.start()

    def _back(self) -> None:
        self._drop_form()
        self._offer(self.field.text())
        self.show_spread()

    def _offer(self, dice: str) -> None:
        self.field.setText(dice)
        self.field.setFocus()
        self.field.selectAll()

    def _remembered(self) -> list[str]:
        return self._memory.get(_RECENT, list[str], [])

    def _latest(self) -> list[str]:
        return list(dict.fromkeys([*self._remembered(), *_STOCK]))[: len(_STOCK)]

    def _show_recent(self) -> None:
        clear(self._chips)
        self.recent = [
            chip(shorten(dice, 11), partial(self._offer, dice), tip=f"{dice}\nUp and Down go through these")
            for dice in self._latest()
        ]
        for button in self.recent:
            self._chips.addWidget(button)
        self._chips.addStretch()

    def _switch_secrecy(self) -> None:
        self._memory.set(_SECRET, self.secret.isChecked())
        self._show_audience()
        if self.form is not None:
            typed = self.form.field.text()
            self.roll()
            self.form.type_in(typed)

    def _show_audience(self) -> None:
        secret = self.secret.isChecked()
        self.secret.setIcon(theme.icon("eye-off" if secret else "eye"))
        public = "The players will see it" if self._session.on_show else "The players are in another scene"
        self.audience.setText("Only you will see it" if secret else public)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, focus = event.key(), self.focusWidget()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            # A held key would fill the log.
            if not event.isAutoRepeat():
                confirm = self.form.confirm if self.form else self.roll
                (focus.click if isinstance(focus, QPushButton) else confirm)()
        elif key == Qt.Key.Key_Escape and self.form:
            self._back()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and not self.form:
            latest, step = self._latest(), 1 if key == Qt.Key.Key_Up else -1
            place = latest.index(self.field.text()) + step if self.field.text() in latest else 0
            self._offer(latest[place % len(latest)])
        else:
            super().keyPressEvent(event)
