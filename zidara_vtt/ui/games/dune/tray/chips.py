"""The controls from which the tray's rows are made."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from zidara_vtt.render import theme
from zidara_vtt.render.dice import die_path
from zidara_vtt.rules.dune.terms import D20, FREE_DICE, cost_of
from zidara_vtt.ui.desk.tray import keyed, menu_pill, pill
from zidara_vtt.ui.widgets.cards.parts import pen
from zidara_vtt.ui.widgets.menus import entry

T = TypeVar("T")


class Chips:
    """Each runs its change to the plan, and then `changed`."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self._changed = changed

    def then(self, change: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            change()
            self._changed()

        return run

    def pill(
        self, key: str, text: str, change: Callable[[], object], *, on: bool | None = None, tip: str = ""
    ) -> QWidget:
        return pill(key, text, self.then(change), on=on, tip=tip)

    def entry(self, menu: QMenu, text: str, change: Callable[[], object], on: bool | None = None) -> None:
        entry(menu, text, self.then(change), on=on)

    def options(
        self, menu: QMenu, options: Mapping[T, str], now: object, take: Callable[[T], object]
    ) -> None:
        for option, words in options.items():
            self.entry(menu, words, partial(take, option), option == now)

    def chooser(
        self,
        key: str,
        text: str,
        options: Mapping[T, str],
        now: object,
        take: Callable[[T], object],
        *,
        on: bool = False,
        tip: str = "",
    ) -> QWidget:
        return menu_pill(key, text, lambda menu: self.options(menu, options, now, take), on=on, tip=tip)


def setter(holder: object, name: str) -> Callable[[object], None]:
    return partial(setattr, holder, name)


class PricedDie(QAbstractButton):
    """The nth die of a hand: solid once it is taken, and showing what the hand then costs."""

    def __init__(self, key: str, place: int, colour: str, *, taken: bool, coin: str) -> None:
        super().__init__()
        self._price, self._colour, self._taken = cost_of(place), colour, taken
        words = f"{place} dice, for {self._price} {coin}" if place > FREE_DICE else "The two free dice"
        keyed(self, key)
        self.setAccessibleName(words)
        self.setToolTip(words)
        self.setFixedSize(27, 28)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = theme.GOLD if self.hasFocus() else self._colour if self._taken else theme.MUTED
            painter.setPen(pen(edge, 1.4, dashed=not self._taken))
            painter.setBrush(theme.tint(self._colour, self._taken))
            painter.drawPath(die_path(D20, QRectF(self.rect()).adjusted(-1, 0, 1, 0)))
            painter.setPen(QColor(theme.BLACK if self._taken else theme.MUTED))
            painter.setFont(theme.font(11, bold=True))
            painter.drawText(
                self.rect(), Qt.AlignmentFlag.AlignCenter, f"−{self._price}" if self._price else str(D20)
            )
