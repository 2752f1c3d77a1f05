"""What a move and a stance roll share: the modifiers, each by name, and the odds."""

from functools import partial
from typing import Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from zidara_vtt.model.foresight import wager_ahead
from zidara_vtt.rules.avatar.actions.moves import Rolling
from zidara_vtt.rules.avatar.gm_views import SheetView
from zidara_vtt.rules.avatar.odds import IMPAIRED, Modifier, MoveWager
from zidara_vtt.rules.avatar.play import rolling
from zidara_vtt.rules.avatar.records import Character
from zidara_vtt.rules.avatar.terms import Stat, signed
from zidara_vtt.ui.desk.tray import menu_pill, pill
from zidara_vtt.ui.games.avatar.common import everyone
from zidara_vtt.ui.games.avatar.tray.page import Page, words
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.menus import entry

R = TypeVar("R", bound=Rolling)
HOW_TO_AIM = "To aim it, click a token or a card, or press T."
_OWN_MODIFIERS = range(3, -4, -1)


class RollPage(Page, Generic[R]):
    """`roll` is the action being built, and its `who` is an id."""

    edited = Signal()

    def __init__(self, session: Session, roll: R) -> None:
        super().__init__(session)
        self.roll = roll

    @property
    def view(self) -> SheetView | None:
        return everyone(self.session).get(int(self.roll.who))

    def change(self, **fields: object) -> None:
        self.roll = replace(self.roll, **fields)
        self.edited.emit()

    def basis(self, who: Character, stat: Stat) -> Modifier:
        if self.roll.principle in who.principles:
            return principle_score(who, str(self.roll.principle))
        return stat.capitalize(), getattr(who, stat)

    def live_up(self, who: Character) -> QWidget:
        def fill(menu: QMenu) -> None:
            entry(
                menu, "Roll with the stat", partial(self.change, principle=None), on=not self.roll.principle
            )
            for name in who.principles:
                text = f"{name} {signed(principle_score(who, name)[1])}"
                price = "committed" if who.committed == name else "1 fatigue"
                entry(
                    menu,
                    f"{text}\t{price}",
                    partial(self.change, principle=name),
                    on=name == self.roll.principle,
                )

        text, tip = (
            f"Live up to {self.roll.principle or 'a principle'}",
            "Mark 1 fatigue to roll with a principle",
        )
        return menu_pill("live_up", text, fill, on=bool(self.roll.principle), tip=tip)

    def put_modifiers(self, row: int, who: Character, fixed: list[Modifier], against: list[int]) -> None:
        """With the total and the odds, and Enter to roll."""
        roll = self.roll
        self.put(row, words("2d6", "title"))
        for name, amount in fixed:
            self.put(
                row, words(f" {name} {signed(amount)} ", "problem" if amount < 0 else "", f"modifier:{name}")
            )
        for bonus in rolling.bonuses(who, against):
            on, (name, amount) = bonus.name not in roll.leave_out, rolling.as_modifier(bonus)
            left_out = (
                (*roll.leave_out, bonus.name) if on else tuple(n for n in roll.leave_out if n != bonus.name)
            )
            run, text = partial(self.change, leave_out=left_out), f"{'✓ ' * on}{signed(amount)} {bonus.name}"
            self.put(
                row, pill(f"bonus:{bonus.name}", text, run, on=on, role="line", tip=f"{name}: does it fit?")
            )
        own = f"GM {signed(roll.modifier)}" if roll.modifier else "Modifier"
        self.put(row, menu_pill("modifier", own, self._fill_own, on=bool(roll.modifier)))
        table = self.session.table
        self.wager = wager = wager_ahead(table.state, table.system, self.session.scene, roll)
        if isinstance(wager, MoveWager):
            if IMPAIRED in wager.modifiers:
                self.put(row, words(" Impaired: −2 or 1 fatigue", "problem", "impaired"))
            total = wager.held(wager.sum)
            why = " at most" * (total < wager.sum) + " at least" * (total > wager.sum)
            self.say(f"2d6 {signed(total)}{why}{', if Impaired' * (IMPAIRED in wager.modifiers)}")
        self.offer("Roll", partial(self.session.submit, roll))

    def _fill_own(self, menu: QMenu) -> None:
        for amount in _OWN_MODIFIERS:
            text = signed(amount) if amount else "None"
            entry(menu, text, partial(self.change, modifier=amount), on=amount == self.roll.modifier)


def principle_score(who: Character, principle: str) -> Modifier:
    return principle, who.balance if principle == who.principles[0] else -who.balance
