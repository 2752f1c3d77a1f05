"""A roll that is still being built, worked out by the real rules on a draft that is thrown away."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.runner import Script
from zidara_vtt.model.state import State
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.rules.zidara.play.attempts import attempts_of, oppose
from zidara_vtt.rules.zidara.play.building import Build, Fit, plan
from zidara_vtt.rules.zidara.play.intents import Intent, aimed_at
from zidara_vtt.rules.zidara.play.position import BEYOND, bands, range_between
from zidara_vtt.rules.zidara.play.table import pick_character
from zidara_vtt.rules.zidara.records.crew import Character


class Aim(NamedTuple):
    """One intent: its dice, the dice or standing number against it, and the range if the map gives one."""

    dice: tuple[int, ...]
    against: tuple[int, ...]
    stands: int
    range: str


class Preview(NamedTuple):
    """`missing` is what stops it from being rolled at all; `objections` are what the GM could overrule."""

    steps: int | None = None
    most_dice: int = 1
    fits: tuple[Fit, ...] = ()
    aims: tuple[Aim, ...] = ()
    aura: int = 0
    resolve: int = 0
    missing: str = ""
    objections: tuple[str, ...] = ()


def preview(state: State, system: RuleSystem, scene: int, build: Build) -> Preview:
    draft = Draft(state, system, overrule=True)
    draft.enter(scene)
    try:
        return _preview(draft, state, build)
    except Refusal as refusal:
        return Preview(missing=str(refusal))


def _preview(draft: Draft, state: State, build: Build) -> Preview:
    who = pick_character(draft, build.who)
    gaps = [_gap(draft, who, intent, build) for intent in build.intents]
    # An unfinished intent still takes its share of the steps.
    intents = [
        Intent(to="other", dice=i.dice) if gap else i for i, gap in zip(build.intents, gaps, strict=True)
    ]
    build = replace(build, intents=tuple(intents))
    planned = plan(draft, build)
    attempts = attempts_of(draft, build, planned)
    steps, likeliest = oppose(draft, planned, attempts), Script()
    with suppress(StopIteration):
        prompt = next(steps)
        while True:
            prompt = steps.send(likeliest.answer(prompt))
    aims, spreads = [], any(intent.to == "area" for intent in intents)
    for intent, gap, dice, targets in zip(intents, gaps, planned.dice, planned.targets, strict=True):
        like = [a for a in attempts if a.intent is intent] or [a for a in attempts if a.target in targets[:1]]
        against = like[0].against if like and not gap and not (spreads and targets == [None]) else None
        theirs = tuple(die.sides for die in against.dice) if against else ()
        reach = _range(draft, who, targets[0].id) if targets[0] else ""
        aims.append(Aim(dice, theirs, against.stands if against else 0, reach))
    members = [(state.get(Character, member.id), draft.fresh(member)) for member in planned.members]
    return Preview(
        planned.steps,
        planned.most_dice,
        tuple(planned.fits),
        tuple(aims),
        sum(before.aura - after.aura for before, after in members),
        sum(before.resolve - after.resolve for before, after in members),
        next(filter(None, gaps), ""),
        tuple(dict.fromkeys(draft.overruled)),
    )


def _gap(draft: Draft, who: Character, intent: Intent, build: Build) -> str:
    try:
        aimed_at(draft, who, intent, in_area=any(other.to == "area" for other in build.intents))
    except Refusal as refusal:
        return str(refusal)
    return ""


def _range(draft: Draft, who: Character, target: int) -> str:
    found = range_between(draft, draft.scene, who.id, target) if target != who.id else None
    if found is None:
        return ""
    band = next((band.name for band in bands(draft) if found[0] <= band.limit), BEYOND)
    return band if found[1] else f"{band}, no line of fire"
