"""What every page of the tray has: options that digits pick, and a line for what is left to the GM."""

from collections.abc import Sequence
from itertools import takewhile

from PySide6.QtWidgets import QWidget

from zidara_vtt.render import theme
from zidara_vtt.rules.avatar.gm_views import GmTable
from zidara_vtt.rules.avatar.play.table import LEFT_TO_YOU, move_the_token
from zidara_vtt.ui.desk.tray import TrayPage, keyed, pill
from zidara_vtt.ui.games.avatar.common import everyone
from zidara_vtt.ui.gm.elided import ElidedLabel, shorten
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import chip, label
from zidara_vtt.ui.widgets.menus import Run
from zidara_vtt.views.screens import LogLine

DIGITS = 9
_MARGINS = 24
_MOVED = "Moved "
_LONGEST_OPTION = 48


def words(text: str, role: str = "muted", key: str = "") -> QWidget:
    """As tall as a pill, to stand in a row of them."""
    result = label(text, role)
    result.setMinimumHeight(26)
    return keyed(result, key)


def _last_action(log: Sequence[LogLine]) -> list[LogLine]:
    return list(takewhile(lambda line: line.beat == log[-1].beat, reversed(log)))[::-1]


class Page(TrayPage[GmTable]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, 3)
        self._options: list[Run] = []
        self._picked = 0
        self.tasks = ElidedLabel()
        self.tasks.setFont(theme.font(12, bold=True))
        self.tasks.setStyleSheet(f"color: {theme.GOLD}")
        self.put_fixed_row(3, self.tasks)

    @property
    def room(self) -> int:
        """The width of a row."""
        return self.width() - self.side_width - _MARGINS

    def just_told(self) -> list[LogLine]:
        """The lines of the last action."""
        return _last_action(self.session.gm.log)

    def left_to_gm(self) -> list[str]:
        """What the last action asked for. Moving tokens ticks theirs off, and leaves the rest standing."""
        log, done = self.session.gm.log, set[str]()
        moves = list(takewhile(lambda line: line.text.startswith(_MOVED), reversed(log)))
        for name in (view.sheet.name for view in everyone(self.session).values()):
            if any(line.text == f"{_MOVED}{name}." for line in moves):
                done.add(move_the_token(name))
        told = (line.text for line in _last_action(log[: len(log) - len(moves)]) if line.secret)
        tasks = (text.removeprefix(LEFT_TO_YOU) for text in told if text.startswith(LEFT_TO_YOU))
        return [task for task in dict.fromkeys(tasks) if task not in done]

    def refresh(self) -> None:
        self._options, self._picked = [], 0
        tasks = self.left_to_gm()
        self.tasks.setText(LEFT_TO_YOU + " ".join(tasks) if tasks else "")
        self.tasks.setVisible(bool(tasks))
        super().refresh()

    def option(
        self, key: str, text: str, run: Run, *, on: bool | None = None, tip: str = "", whole: bool = False
    ) -> QWidget:
        """A pill that the next digit picks. Short of room, a `whole` one wraps and keeps its words."""
        self._options.append(run)
        place = len(self._options)
        self._picked = place if on else self._picked
        digit = f" ({place})" if place <= DIGITS else f" ({DIGITS} again)"
        title, *rest = (tip or text).split("\n")
        shown = f"{place}: {text}" if place <= DIGITS else text
        tip = "\n".join((title + digit, *rest))
        if whole:
            return keyed(chip(shorten(shown, _LONGEST_OPTION), run, checked=on, tip=tip), key)
        return pill(key, shown, run, on=on, tip=tip)

    def pick(self, digit: int) -> None:
        """The last digit steps through the options that have none of their own."""
        place = self._picked + 1 if digit == DIGITS <= self._picked < len(self._options) else digit
        if place <= len(self._options):
            self._options[place - 1]()
