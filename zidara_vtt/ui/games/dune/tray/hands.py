"""The controls of one side's dice: skill, drive, focus, extra dice, Determination and helpers."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

from zidara_vtt.rules.dune.gm_views import GmTable
from zidara_vtt.rules.dune.play.hands import Hand, Helper
from zidara_vtt.rules.dune.play.pools import coin
from zidara_vtt.rules.dune.records import Character
from zidara_vtt.rules.dune.terms import DRIVES, FREE_DICE, MOST_DICE, SKILLS, Drive, Skill, cost_of
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.desk.tray import menu_pill
from zidara_vtt.ui.games.dune.common import able
from zidara_vtt.ui.games.dune.docks.menus import fill_determination, ways_to_pay
from zidara_vtt.ui.games.dune.shared.pieces import COLOURS
from zidara_vtt.ui.games.dune.tray.chips import Chips, PricedDie, setter
from zidara_vtt.ui.games.dune.tray.plan import Roller, toggled
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.menus import branch

_TARGETS: dict[int | None, str] = {None: "Skill + drive", **{number: str(number) for number in range(6, 20)}}


def skills_of(who: Character) -> dict[Skill, str]:
    return {skill: f"{skill.title()} {getattr(who.skills, skill)}" for skill in SKILLS}


def _drives(who: Character) -> dict[Drive, str]:
    def words(drive: Drive) -> str:
        statement = " ".join(getattr(who.statements, drive).split())
        return f"{drive.title()} {getattr(who.drives, drive)}" + f": {statement}" * bool(statement)

    return {drive: words(drive) for drive in DRIVES}


def _focuses(who: Character) -> dict[str | bool, str]:
    return {False: "No focus", **{focus: focus for focus in who.focuses}, True: "Some other focus"}


class HandChips:
    """`hand` is what the rules make of the `roller`'s choices."""

    def __init__(self, chips: Chips, table: GmTable, roller: Roller, hand: Hand) -> None:
        self._chips, self._table, self._roller, self._hand, self._who = chips, table, roller, hand, hand.who

    def row(self, session: Session) -> list[QWidget]:
        def all_four_uses(menu: QMenu) -> None:
            self._determination(menu)
            menu.addSeparator()
            fill_determination(who.id, Entries(menu, session))

        chips, roller, hand, who = self._chips, self._roller, self._hand, self._who
        skills, focuses = skills_of(who), _focuses(who)
        drive = f"{hand.drive.title()} {getattr(who.drives, hand.drive)}"
        focus = roller.focus if isinstance(roller.focus, str) else "Focus"
        names = [each.who.name for each in hand.helpers]
        helpers = f"{len(names)} helpers" if len(names) > 1 else "".join(names)
        row = [
            chips.chooser(
                "skill", skills[hand.skill], skills, hand.skill, setter(roller, "skill"), tip="Skill"
            ),
            chips.chooser("drive", drive, _drives(who), hand.drive, setter(roller, "drive"), tip="Drive"),
            chips.chooser(
                "focus", focus, focuses, roller.focus, setter(roller, "focus"), on=bool(roller.focus)
            ),
            self.dice("dice"),
        ]
        if roller.dice > FREE_DICE and who.side == "players":
            row.append(pay_chip(chips, roller))
        if who.role == "player" or who.determination or roller.determination:
            row.append(
                menu_pill("determination", "Determination", all_four_uses, on=bool(roller.determination))
            )
        tip = ", ".join(names) or "Helpers"
        return [*row, menu_pill("helpers", helpers or "Help", self._helpers, on=bool(helpers), tip=tip)]

    def _buy(self, dice: int) -> None:
        """What the players' Momentum doesn't cover, they can only pay for in Threat."""
        roller, pools = self._roller, self._table.pools
        roller.dice = dice
        if self._who.side == "players" and roller.pay != "threat":
            roller.pay = "both" if cost_of(dice) > pools.momentum else "momentum"

    def dice(self, key: str) -> QWidget:
        """A click takes dice up to that one, or gives it back if it is the last."""
        roller, side = self._roller, self._who.side
        row = QHBoxLayout(holder := QWidget())
        row.setContentsMargins(2, 0, 2, 0)
        row.setSpacing(0)
        for place in range(1, MOST_DICE + 1):
            die = PricedDie(
                f"{key}:{place}", place, COLOURS[side], taken=place <= roller.dice, coin=coin(side)
            )
            count = max(place - (place == roller.dice), FREE_DICE)
            die.clicked.connect(self._chips.then(partial(self._buy, count)))
            row.addWidget(die)
        return holder

    def fill(self, menu: QMenu) -> None:
        """All of it in one menu, as a defender has it."""
        options, roller, hand, who = self._chips.options, self._roller, self._hand, self._who
        counts = {
            n: f"{n} dice" + f", for {cost_of(n)}" * (n > FREE_DICE) for n in range(FREE_DICE, MOST_DICE + 1)
        }
        options(branch(menu, "Skill"), skills_of(who), hand.skill, setter(roller, "skill"))
        options(branch(menu, "Drive"), _drives(who), hand.drive, setter(roller, "drive"))
        options(branch(menu, "Focus"), _focuses(who), roller.focus, setter(roller, "focus"))
        options(dice := branch(menu, "Dice"), counts, roller.dice, self._buy)
        dice.addSeparator()
        options(dice, ways_to_pay(who.side), roller.pay, setter(roller, "pay"))
        self._determination(branch(menu, "Determination"))
        self._helpers(branch(menu, "Helpers"))
        self.fill_target(menu)

    def fill_target(self, menu: QMenu) -> None:
        roller = self._roller
        self._chips.options(
            branch(menu, "Target number"), _TARGETS, roller.target_number, setter(roller, "target_number")
        )

    def _determination(self, menu: QMenu) -> None:
        roller = self._roller
        for use, words in (("die", "Set a die to 1"), ("reroll", "Offer a reroll, whatever is rolled")):
            change = partial(setattr, roller, "determination", toggled(roller.determination, use))
            self._chips.entry(menu, words, change, use in roller.determination)

    def _helpers(self, menu: QMenu) -> None:
        chips, roller = self._chips, self._roller
        helping = {each.who.id: each for each in self._hand.helpers}
        asked = {helper.who: helper for helper in roller.helpers}
        allies = [
            v.sheet for v in able(self._table) if v.sheet.side == self._who.side and v.id != self._who.id
        ]
        for ally in allies:
            helpers = toggled(roller.helpers, asked.get(ally.id, Helper(who=ally.id)))
            chips.entry(menu, ally.name, partial(setattr, roller, "helpers", helpers), ally.id in helping)
        if not allies:
            menu.addAction("Nobody is there to help").setEnabled(False)
        menu.addSeparator()
        for hand in helping.values():
            how, change = branch(menu, f"{hand.who.name} rolls with"), partial(self._rerate, hand.who.id)
            chips.options(how, skills_of(hand.who), hand.skill, change("skill"))
            how.addSeparator()
            chips.options(how, _drives(hand.who), hand.drive, change("drive"))
            how.addSeparator()
            chips.options(how, _focuses(hand.who), asked[hand.who.id].focus, change("focus"))

    def _rerate(self, helper: int, name: str) -> Callable[[Any], None]:
        def take(value: object) -> None:
            helpers = self._roller.helpers
            self._roller.helpers = tuple(
                replace(h, **{name: value}) if h.who == helper else h for h in helpers
            )

        return take


def pay_chip(chips: Chips, roller: Roller) -> QWidget:
    words = {"momentum": "Momentum", "threat": "Threat", "both": "Threat if short"}[roller.pay]
    return chips.chooser(
        "pay", words, ways_to_pay("players"), roller.pay, setter(roller, "pay"), tip="How it is paid for"
    )
