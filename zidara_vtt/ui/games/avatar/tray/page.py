"""What every page of the tray has: options that digits pick, and a line for what is left to the GM."""

from itertools import takewhile

from PySide6.QtWidgets import QWidget

from zidara_vtt.render import theme
from zidara_vtt.rules.avatar.gm_views import GmTable
from zidara_vtt.rules.avatar.play.table import LEFT_TO_YOU
from zidara_vtt.ui.desk.tray import TrayPage, keyed, pill
from zidara_vtt.ui.gm.elided import ElidedLabel
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.chips import label
from zidara_vtt.ui.widgets.menus import Run
from zidara_vtt.views.screens import LogLine

DIGITS = 9


def words(text: str, role: str = "muted", key: str = "") -> QWidget:
    """As tall as a pill, to stand in a row of them."""
    result = label(text, role)
    result.setMinimumHeight(26)
    return keyed(result, key)


class Page(TrayPage[GmTable]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, 3)
        self._options: list[Run] = []
        self._picked = 0
        self.tasks = ElidedLabel()
        self.tasks.setFont(theme.font(12, bold=True))
        self.tasks.setStyleSheet(f"color: {theme.GOLD}")
        self.put_fixed_row(3, self.tasks)

    def just_told(self) -> list[LogLine]:
        """The lines of the last action."""
        log = self.session.gm.log
        return list(takewhile(lambda line: line.beat == log[-1].beat, reversed(log)))[::-1]

    def refresh(self) -> None:
        self._options, self._picked = [], 0
        told = (line.text for line in self.just_told() if line.secret)
        tasks = dict.fromkeys(text.removeprefix(LEFT_TO_YOU) for text in told if text.startswith(LEFT_TO_YOU))
        self.tasks.setText(LEFT_TO_YOU + " ".join(tasks) if tasks else "")
        self.tasks.setVisible(bool(tasks))
        super().refresh()

    def option(self, key: str, text: str, run: Run, *, on: bool | None = None, tip: str = "") -> QWidget:
        """A pill that the next digit picks."""
        self._options.append(run)
        place = len(self._options)
        self._picked = place if on else self._picked
        digit = f" ({place})" if place <= DIGITS else f" ({DIGITS} again)"
        title, *rest = (tip or text).split("\n")
        shown = f"{place}: {text}" if place <= DIGITS else text
        return pill(key, shown, run, on=on, tip="\n".join((title + digit, *rest)))

    def pick(self, digit: int) -> None:
        """The last digit steps through the options that have none of their own."""
        place = self._picked + 1 if digit == DIGITS <= self._picked < len(self._options) else digit
        if place <= len(self._options):
            self._options[place - 1]()
