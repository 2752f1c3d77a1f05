"""One character's dice in a test: what is asked for, what it comes to, and what it costs."""

from dataclasses import dataclass
from typing import Annotated, Literal, Protocol

from msgspec import Meta

from zidara_vtt.errors import Refusal
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Ref
from zidara_vtt.model.naming import counted, same
from zidara_vtt.model.records import Part
from zidara_vtt.rules.dune.play.pools import spend
from zidara_vtt.rules.dune.play.secrets import about, called
from zidara_vtt.rules.dune.play.table import pick_character, standing_of
from zidara_vtt.rules.dune.records import Character
from zidara_vtt.rules.dune.terms import DRIVES, FREE_DICE, MOST_DICE, Drive, Pay, Skill, cost_of

DiceCount = Annotated[int, Meta(ge=1, le=10)]
TargetNumber = Annotated[int, Meta(ge=1, le=40)]
Determined = tuple[Literal["die", "reroll"], ...]


class Helper(Part, frozen=True, kw_only=True):
    """Someone who rolls one die to help, by default with the leader's skill and their own best drive."""

    who: Ref
    skill: Skill | None = None
    drive: Drive | None = None
    focus: Name | bool = False
    target_number: TargetNumber | None = None


class Defence(Part, frozen=True, kw_only=True):
    """The defender's roll in a contest, with the same fields as a test. `who` defaults to the target or its
    owner. `asset` is the one that makes a defence possible, and so doesn't also add to the Difficulty."""

    who: Ref | None = None
    skill: Skill | None = None
    drive: Drive | None = None
    focus: Name | bool = False
    target_number: TargetNumber | None = None
    dice: DiceCount = FREE_DICE
    pay: Pay = "momentum"
    determination: Determined = ()
    helpers: tuple[Helper | Ref, ...] = ()
    asset: Ref | None = None


class Rating(Protocol):
    @property
    def skill(self) -> Skill | None: ...
    @property
    def drive(self) -> Drive | None: ...
    @property
    def focus(self) -> str | bool: ...
    @property
    def target_number(self) -> int | None: ...


class Rolling(Rating, Protocol):
    @property
    def dice(self) -> int: ...
    @property
    def pay(self) -> Pay: ...
    @property
    def determination(self) -> Determined: ...
    @property
    def helpers(self) -> tuple[Helper | Ref, ...]: ...


@dataclass(frozen=True)
class Hand:
    """A die at or under `critical` is two successes. `dice` counts one that Determination has `set` to 1."""

    who: Character
    skill: Skill
    drive: Drive
    target: int
    critical: int
    dice: int = 1
    set: bool = False
    offers_reroll: bool = False
    helpers: tuple["Hand", ...] = ()

    @property
    def sum(self) -> str:
        skill, drive = getattr(self.who.skills, self.skill), getattr(self.who.drives, self.drive)
        parts = f"{self.skill.title()} {skill} + {self.drive.title()} {drive}"
        words = f"{parts} = {self.target}" if skill + drive == self.target else f"target {self.target}"
        return words + (f", double at {self.critical} or less" if self.critical > 1 else "")


def _rated(draft: Draft, who: Character, asked: Rating, usual: Skill) -> Hand:
    skill = asked.skill or usual
    drive = asked.drive or max(DRIVES, key=lambda drive: getattr(who.drives, drive))
    if isinstance(asked.focus, str):
        known = any(same(focus, asked.focus) for focus in who.focuses)
        draft.require(known, f"{who.name} has no focus called {asked.focus}.")
    score = getattr(who.skills, skill)
    target = asked.target_number or score + getattr(who.drives, drive)
    return Hand(who, skill, drive, target, min(score, target) if asked.focus else 1)


def why_no_determination(who: Character, drive: Drive) -> str:
    if not who.determination:
        return f"{who.name} has no Determination left."
    if not getattr(who.statements, drive).strip():
        return f"Determination needs a drive statement, and {who.name} has none for {drive.title()}."
    return ""


def spend_determination(draft: Draft, who: Character, drive: Drive) -> str:
    who = draft.fresh(who)
    reason = why_no_determination(who, drive)
    draft.require(not reason, reason)
    who = draft.update(who, determination=max(who.determination - 1, 0))
    left = about(draft, draft.scene, who, f" ({who.determination} left)")
    return f"{called(draft, draft.scene, who)} spends Determination{left}"


def take_up(draft: Draft, who: Character, asked: Rolling, usual: Skill, *, secret: bool) -> Hand:
    """Work the hand out, and pay for it."""
    hand = _rated(draft, who, asked, usual)
    draft.require(asked.dice <= MOST_DICE, f"A test has {MOST_DICE} dice at most.")
    if cost := cost_of(asked.dice):
        bought = counted(asked.dice - FREE_DICE, "extra die", "extra dice")
        paid = spend(draft, who.side, cost, f"Buying {bought}", asked.pay)
        draft.tell(f"{called(draft, draft.scene, who)} {paid} for {bought}.", secret=secret)
    if sets := "die" in asked.determination:
        draft.tell(f"{spend_determination(draft, who, hand.drive)} to set a die to 1.", secret=secret)
    if rerolls := "reroll" in asked.determination:
        reason = why_no_determination(draft.fresh(who), hand.drive)
        draft.require(not reason, reason)
    helpers: list[Hand] = []
    for each in asked.helpers:
        helping = each if isinstance(each, Helper) else Helper(who=each)
        helper = pick_character(draft, helping.who)
        if helper.id in (who.id, *(other.who.id for other in helpers)):
            raise Refusal(f"{helper.name} is already rolling in this test.")
        able = helper.present and not standing_of(draft, draft.scene, helper).defeated
        draft.require(able, f"{helper.name} is out of the scene, and can't help.")
        helpers.append(_rated(draft, helper, helping, hand.skill))
    return Hand(
        who, hand.skill, hand.drive, hand.target, hand.critical, asked.dice, sets, rerolls, tuple(helpers)
    )
