"""Building a roll: its steps, what they cost, and how they are split into dice."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from msgspec import Meta

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Ref
from zidara_vtt.model.naming import by_name, counted, fold, listing, same
from zidara_vtt.model.records import Named, Part
from zidara_vtt.model.scene import GroundTag, Zone
from zidara_vtt.rules.zidara.dice import SMALLEST, dice_of, most_dice, sides, steps_of
from zidara_vtt.rules.zidara.play import economy
from zidara_vtt.rules.zidara.play.intents import Intent, aimed_at, fills_area
from zidara_vtt.rules.zidara.play.table import is_foe, is_unknown, pick_character, set_turn, targets, turn_of
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Stake, Tag, Threat
from zidara_vtt.rules.zidara.starters import kind_of


class Share(Part, frozen=True, kw_only=True):
    """One more action in a combo: a friend's, or the roller's own again. Without a `set_action` it adds 1."""

    who: Ref
    set_action: str | None = None
    leave_out: tuple[str, ...] = ()
    bring: tuple[Name, ...] = ()


class Build(Action, frozen=True, kw_only=True):
    who: Ref
    intents: Annotated[tuple[Intent, ...], Meta(min_length=1, max_length=20)]
    set_action: str | None = None
    leave_out: tuple[str, ...] = ()
    bring: tuple[Name, ...] = ()
    beyond: bool = False
    combo: Annotated[tuple[Share, ...], Meta(max_length=20)] = ()
    fits: tuple[str, ...] | None = None
    mechanic: bool = False


class Fit(NamedTuple):
    """A condition that could give or cost a step, and whether it does when nobody says."""

    name: str
    step: int
    usual: bool


@dataclass
class Plan:
    """`steps` is None for a roll that is just dice. `dice` and `targets` go with the intents, in order."""

    roller: Character
    members: list[Character]
    steps: int | None
    most_dice: int
    fits: list[Fit]
    dice: list[tuple[int, ...]]
    targets: list[list[Named | None]]


def plan(draft: Draft, build: Build) -> Plan:
    """Work the roll out and pay for it."""
    roller = pick_character(draft, build.who)
    own = Share(who=roller.id, set_action=build.set_action, leave_out=build.leave_out, bring=build.bring)
    shares = [(pick_character(draft, share.who), share) for share in (own, *build.combo)]
    members = list({who.id: who for who, _ in shares}.values())
    areas = sum(intent.to == "area" for intent in build.intents)
    if areas > 1 or (areas and not any(map(fills_area, build.intents))):
        raise Refusal(
            "A roll has one area, and another die, with no target, for what it does to those in it."
        )
    aims = [aimed_at(draft, roller, intent, in_area=bool(areas)) for intent in build.intents]
    everyone = [target for aim in aims for target in aim if target]
    patients = {intent.target for intent in build.intents if intent.to == "heal"}
    draft.require(len(patients) <= 2, "A heal reaches one person, and a split a second.")
    _use_actions(draft, build, shares, everyone)
    steps = _steps(draft, shares)
    if build.beyond:
        economy.pay_resolve(draft, roller, "to go beyond")
    if any(map(is_foe, everyone)) or (areas and any(fills_area(i) and i.to != "ward" for i in build.intents)):
        for who in (who for who in members if who.confidence == SMALLEST):
            economy.pay_resolve(draft, who, "to go at a threat while shaken")
    fits = _fits(draft, build, members, everyone)
    steps = max(steps + sum(fit.step for fit in _counted(build, fits)), 1)
    # A Leader's steps bring no split.
    limit = most_dice(steps, len(shares))
    for who in (who for who in members if turn_of(draft, who).led):
        steps += turn_of(draft, who).led
        set_turn(draft, who, led=0)
    if build.set_action is None and all(intent.dice for intent in build.intents):
        return Plan(
            roller, members, None, limit, fits, [tuple(map(sides, i.dice)) for i in build.intents], aims
        )
    if build.set_action is None:
        raise Refusal("A roll needs a set action, or dice for each of its intents.")
    return Plan(roller, members, steps, limit, fits, _split(draft, build, steps, limit), aims)


def _use_actions(
    draft: Draft, build: Build, shares: list[tuple[Character, Share]], aimed: list[Named]
) -> None:
    purposes = {intent.to for intent in build.intents}
    counts = Counter(who.id for who, _ in shares)
    for key, count in counts.items():
        who = draft.get(Character, key)
        economy.forget_fallen_taunter(draft, who)
        turn = turn_of(draft, who)
        speaks = any(same(share.set_action or "", "Talk") for member, share in shares if member.id == key)
        at_taunter = not turn.taunter or any(target.id == turn.taunter for target in aimed)
        for mark, allowed, reason in (
            ("no_combos", len(counts) == 1, "can't join a combo this round"),
            ("no_answers", "answer" not in purposes, "can't answer this round"),
            ("no_speech", not speaks, "can't speak this round"),
            ("no_movement", "move" not in purposes, "can't move this round"),
            ("retreat", purposes == {"move"}, "must retreat with this action"),
            ("taunted", at_taunter, "must go at whoever taunted them"),
        ):
            draft.require(mark not in turn.marks or allowed, f"{who.name} {reason}.")
        economy.take_mark(draft, who, "retreat")
        economy.take_mark(draft, who, "taunted")
        if purposes == {"move"} and turn.free_moves:
            set_turn(draft, who, free_moves=turn.free_moves - 1)
            count -= 1
        elif purposes == {"answer"} and economy.take_mark(draft, who, "free_answer"):
            count -= 1
        economy.use_actions(draft, who, count)


def _steps(draft: Draft, shares: list[tuple[Character, Share]]) -> int:
    """One for each action, and one for each line, which counts once however many actions it is on."""
    lines: set[tuple[int, str]] = set()
    for who, share in shares:
        if share.set_action is not None:
            action = by_name(
                who.set_actions, share.set_action, f"set action of {who.name}'s", lambda a: a.name
            )
            left_out = [
                by_name(action.lines, line, f"line on {action.name}", str) for line in share.leave_out
            ]
            lines |= {(who.id, fold(line)) for line in who.working(action.lines) if line not in left_out}
        elif share.leave_out:
            raise Refusal(f"{who.name} has no set action here to leave a line out of.")
    for who, share in shares:
        for line in share.bring:
            # A tag belongs to the table, so it counts once whoever brings it in.
            key = 0 if _tags_called(draft, who, line) else who.id, fold(line)
            if key in lines:
                raise Refusal(f"{line} is already in the roll.")
            draft.require(who.working((line,)), f"{who.name}'s {line} is broken, or still in the bag.")
            lines.add(key)
        _pay_for_lines(draft, who, share.bring)
    return len(shares) + len(lines)


def _tags_called(
    draft: Draft, who: Character, line: str
) -> list[tuple[Threat | Stake | Zone, Tag | GroundTag]]:
    """None, if it is a line of their own sheet."""
    own = (*who.titles, *who.lines, *(item.name for item in who.items))
    if any(same(line, name) for name in (*own, *(n for action in who.set_actions for n in action.lines))):
        return []
    holders = [t for t in targets(draft, draft.scene) if isinstance(t, Threat | Stake | Zone)]
    return [(holder, tag) for holder in holders for tag in holder.tags if same(tag.name, line)]


def _pay_for_lines(draft: Draft, who: Character, brought: tuple[str, ...]) -> None:
    paid = []
    for line in brought:
        found = _tags_called(draft, who, line)
        stripped = found and all(isinstance(tag, Tag) and tag.stripped for _, tag in found)
        draft.require(not stripped, f"{line} has been stripped, and no longer counts.")
        known = [holder for holder, tag in found if not (tag.hidden or is_unknown(draft, holder))]
        draft.require(known or not found, f"The crew doesn't know of {line}.")
        on_ground = any(isinstance(holder, Zone) for holder in known)
        if not (on_ground and economy.take_mark(draft, who, "free_ground_tag")):
            paid.append(line)
    if paid:
        economy.pay_aura(draft, who, len(paid), f"to bring in {listing(paid)}")


def _fits(draft: Draft, build: Build, members: list[Character], aimed: list[Named]) -> list[Fit]:
    """A step against a threat is a step for whoever goes at it. Each condition counts once on a roll."""
    purposes = {intent.to for intent in build.intents}
    usual = {"everything": True, "answering": "answer" in purposes, "movement": "move" in purposes}
    found: dict[str, Fit] = {}
    for who in members:
        for condition in who.conditions:
            kind = kind_of(draft, condition.name)
            if kind.fits not in ("nothing", "armour"):
                found[condition.name] = Fit(
                    condition.name, 1 if condition.good else -1, usual.get(kind.fits, False)
                )
    for threat in filter(is_foe, aimed):
        for condition in threat.conditions:
            kind = kind_of(draft, condition.name)
            name = f"{threat.name}: {condition.name}"
            armour = kind.fits == "armour" and "strip" in purposes and not kind.if_it_fits
            if kind.fits != "nothing":
                found[name] = Fit(name, -1 if condition.good else 1, armour or kind.fits == "everything")
    return list(found.values())


def _counted(build: Build, fits: list[Fit]) -> set[Fit]:
    if build.fits is None:
        return {fit for fit in fits if fit.usual}
    return {
        next((fit for fit in fits if same(fit.name, name)), None)
        or by_name(
            fits, name, "condition that could count on this roll", lambda f: f.name.rpartition(": ")[2]
        )
        for name in build.fits
    }


def _split(draft: Draft, build: Build, steps: int, limit: int) -> list[tuple[int, ...]]:
    named = [tuple(map(sides, intent.dice)) for intent in build.intents]
    left, unsized = steps - sum(map(steps_of, named)), named.count(())
    needed = steps - left + unsized
    draft.require(needed <= steps, f"The roll has {counted(steps, 'step')}, and those dice take {needed}.")
    dice = []
    for given in named:
        if not given:
            share = -(-left // unsized)
            given, left, unsized = dice_of(share), left - share, unsized - 1
        dice.append(given)
    count = sum(len(some) for some, intent in zip(dice, build.intents, strict=True) if intent.to != "lead")
    whole = len(dice) == 1 and dice[0] == dice_of(steps)
    draft.require(count <= limit or whole, f"This roll splits into {limit} dice at most, not {count}.")
    return dice
