"""Usage dice. A foe's are the GM's secret, like the rest of its sheet."""

from msgspec.structs import replace

from zidara_vtt.model.changes import Thrown
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.limitless.dice import STEPS_DOWN, stepped_down, usage_sides
from zidara_vtt.rules.limitless.gm_views import Hand
from zidara_vtt.rules.limitless.play.checks import throw
from zidara_vtt.rules.limitless.play.table import called, side
from zidara_vtt.rules.limitless.records import Fighter, Foe, Weapon


def hand(who: Fighter, weapon: Weapon) -> Hand:
    return Hand(who.name, f"{weapon.name}'s Usage", (usage_sides(weapon.usage),), side=side(who))


def roll(draft: Draft, who: Fighter, weapon: Weapon) -> Steps[None]:
    """On its own, so that it takes effect at once."""
    (face,) = yield from throw(draft, who, f"{called(draft, who)}'s Usage die", hand(who, weapon))
    tell_roll(draft, who, weapon, face, at_once=True)
    if face <= STEPS_DOWN:
        _lower(draft, who, weapon)


def tell_roll(draft: Draft, who: Fighter, weapon: Weapon, face: int, *, at_once: bool = False) -> None:
    holds = face > STEPS_DOWN
    result = "holds" if holds else _drop(weapon) + " with the shot" * (not at_once)
    draft.tell(
        f"The Usage {weapon.usage} of {who.name}'s {weapon.name} rolls {face}, and {result}.",
        "plain" if holds else "good" if isinstance(who, Foe) else "bad",
        secret=isinstance(who, Foe),
        dice=[Thrown(usage_sides(weapon.usage), face, side(who))],
    )


def settle(draft: Draft, who: Fighter, weapon: Weapon, *, loosed: bool) -> None:
    """A low Usage die was rolled with the shot's Check, and costs nothing unless the shot is made."""
    if not usage_sides(weapon.usage):
        return
    if loosed:
        draft.tell(f"{who.name}'s {weapon.name} {_drop(weapon)}.")
        _lower(draft, who, weapon)
    else:
        draft.tell(f"{who.name}'s {weapon.name} keeps its {weapon.usage}.")


def _drop(weapon: Weapon) -> str:
    left = stepped_down(weapon.usage)
    return "runs empty" if left == "empty" else f"steps down to {left}"


def _lower(draft: Draft, who: Fighter, weapon: Weapon) -> None:
    left = stepped_down(weapon.usage)
    weapons = (replace(w, usage=left) if w.name == weapon.name else w for w in draft.fresh(who).weapons)
    draft.update(who, weapons=tuple(weapons))
