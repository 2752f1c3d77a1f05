"""What a die can be for, and what each intent may be aimed at."""

from typing import Annotated, Literal

from msgspec import Meta

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.templates import Shape
from zidara_vtt.model.boxes import box_of
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Ref, Square, Text
from zidara_vtt.model.naming import listing, pick, same
from zidara_vtt.model.records import Named, Part
from zidara_vtt.model.scene import Zone
from zidara_vtt.rules.zidara.dice import DieName
from zidara_vtt.rules.zidara.play import conditions, wins
from zidara_vtt.rules.zidara.play.position import REACH, apart, range_between
from zidara_vtt.rules.zidara.play.table import is_foe, is_unknown, pick_tag, pick_telegraph, targets, turn_of
from zidara_vtt.rules.zidara.records.crew import Archetype, Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Threat, standing
from zidara_vtt.rules.zidara.starters import MARKED

Purpose = Literal[
    "strip",
    "condition",
    "push",
    "study",
    "truth",
    "mark",
    "answer",
    "break",
    "slow",
    "drive",
    "ward",
    "heal",
    "move",
    "lead",
    "strike",
    "pressure",
    "area",
    "other",
]


class Intent(Part, frozen=True, kw_only=True):
    """What some of a roll's dice are for. Of several `dice` the best counts, except that each heals or
    chips Tough by itself, and those of a move are summed. Without `dice` it takes the steps that are left.

    `tag` is the tag to strip, or the secret to ask for. `what` is the condition to place or break, the
    truth, or what else is meant. `against` replaces the opposing die. `only` answers a telegraph for one of
    its targets, and `in_the_way` has it land on the answerer if they lose. `sweep` puts the dice on every
    threat in Reach, or on `target` and those in `also`.

    An Elementalist's "area" die is rolled first, for the size of a `shape` that starts `at` a cell (or at
    their token) and points `toward` another. The roll's intents that name no target go at everyone in it.
    Without a map, its `target` and `also` say who that is.
    """

    to: Purpose
    target: Ref | None = None
    tag: Text = ""
    what: Annotated[str, Meta(max_length=200, pattern=r"^[^\x00-\x1f]*\Z")] = ""
    dice: Annotated[tuple[DieName, ...], Meta(max_length=12)] = ()
    against: DieName | None = None
    only: Ref | None = None
    in_the_way: bool = False
    opening: bool = False
    piercing: bool = False
    sweep: bool = False
    also: tuple[Ref, ...] = ()
    shape: Shape = "burst"
    at: Square | None = None
    toward: Square | None = None


AIMED_AT: dict[Purpose, tuple[type[Named], ...]] = {
    "strip": (Threat, Stake),
    "condition": (Threat, Character),
    "push": (Threat, Character),
    "study": (Threat, Stake, Zone),
    "truth": (Threat, Stake, Zone),
    "mark": (Threat,),
    "answer": (Telegraph,),
    "break": (Character, Threat),
    "slow": (Clock,),
    "drive": (Clock,),
    "ward": (Character, Threat),
    "heal": (Character,),
    "move": (),
    "lead": (Character,),
    "strike": (Character,),
    "pressure": (Character,),
    "area": (Threat, Character),
    "other": (Threat, Stake, Zone, Character),
}
NEEDS_NO_TARGET: tuple[Purpose, ...] = ("study", "truth", "move", "area", "other")
UNROLLED: tuple[Purpose, ...] = ("ward", "lead")
MECHANICS: dict[Purpose, Archetype] = {
    "heal": "Healer",
    "mark": "Hunter",
    "lead": "Leader",
    "truth": "Scholar",
    "area": "Elementalist",
}
_VERBS: dict[Purpose, str] = {
    "condition": "place a condition",
    "truth": "bring in a truth",
    "other": "do that",
    "area": "fill an area",
}


def condition_named(intent: Intent) -> str:
    return {"mark": MARKED, "ward": intent.what or "Warded"}.get(intent.to, intent.what).strip()


def fills_area(intent: Intent) -> bool:
    """Whether it goes at everyone in the roll's area, if there is one."""
    return intent.target is None and intent.to in ("strip", "condition", "push", "study", "ward", "other")


def aimed_at(draft: Draft, who: Character, intent: Intent, *, in_area: bool = False) -> list[Named | None]:
    """The intent's targets, checked. None stands for the ground, or for nothing in particular."""
    verb = _VERBS.get(intent.to, intent.to)
    if archetype := MECHANICS.get(intent.to):
        one = f"{'an' if archetype == 'Elementalist' else 'a'} {archetype}"
        draft.require(
            archetype in who.archetypes,
            f"Only {one} rolls to {verb}, and {who.name} isn't one.",
        )
    if intent.to in ("condition", "break", "truth") and not intent.what.strip():
        raise Refusal(f"To {verb}, say which.")
    if intent.also and not (intent.sweep or intent.to == "area"):
        raise Refusal("One die has one target, unless it sweeps.")
    refs = [ref for ref in (intent.target, *intent.also) if ref is not None]
    found = [_pick(draft, intent, ref) for ref in refs]
    if intent.sweep and not intent.also and Threat in AIMED_AT[intent.to]:
        found += _in_reach(draft, who)
    if not found and intent.to not in NEEDS_NO_TARGET and not (in_area and fills_area(intent)):
        raise Refusal(f"To {verb}, choose a target.")
    found = list({target.id: target for target in found}.values())
    for index, target in enumerate(found):
        draft.require(intent.to != "lead" or target.id != who.id, "A Leader's steps go to their friends.")
        draft.require(
            intent.to != "ward" or not is_foe(target),
            f"{target.name} pushes back, so a condition on it takes a roll.",
        )
        _check_at_hand(draft, who, intent, target)
        _check(draft, intent, target, first=index == 0 and intent.target is not None)
    return [*found] or [None]


def _pick(draft: Draft, intent: Intent, ref: Ref) -> Named:
    if intent.to == "answer":
        return pick_telegraph(draft, ref)
    kinds = AIMED_AT[intent.to]
    if not kinds:
        raise Refusal("A move has no target: it adds its roll to the stride.")
    nouns = " or ".join(kind.noun for kind in kinds)
    return pick((target for target in targets(draft, draft.scene) if isinstance(target, kinds)), ref, nouns)


def _in_reach(draft: Draft, who: Character) -> list[Threat]:
    foes = [t for t in draft.all(Threat, draft.scene) if t.allegiance == "foe" and not (t.fallen or t.hidden)]
    ranges = {foe: range_between(draft, draft.scene, who.id, foe.id) for foe in foes}
    return [foe for foe, found in ranges.items() if found and found[0] <= REACH and found[1]]


def _check_at_hand(draft: Draft, who: Character, intent: Intent, target: Named) -> None:
    """In a site, one goes at what is in the same place."""
    place = box_of(draft, draft.scene, target.id)
    if isinstance(target, Stake):
        tags = [tag for tag in standing(target.tags) if same(tag.name, intent.tag) or not intent.tag]
        keys = [target.trap.place] if target.trap else [tag.place for tag in tags if intent.to == "strip"]
        places = [draft.find(Zone, key) for key in keys]
        place = (
            places[0] if places and all(apart(draft, draft.scene, who.id, each) for each in places) else None
        )
    if place and apart(draft, draft.scene, who.id, place):
        draft.require(
            intent.to == "lead", f"{intent.tag or target.name} is in {place.name}, and {who.name} isn't."
        )


def _check(draft: Draft, intent: Intent, target: Named, *, first: bool) -> None:
    draft.require(not is_unknown(draft, target), f"The crew doesn't know of {target.name}.")
    match target:
        case Telegraph() if target.state != "open":
            raise Refusal(f"{target.name} is not on the table.")
        case Threat() | Stake() if wins.is_over(target):
            raise Refusal(
                f"{target.name} is already {'down' if isinstance(target, Threat) else target.state}."
            )
        case Clock() if not target.die:
            raise Refusal(f"{target.name} has already run out.")
        case Character():
            draft.require(target.present, f"{target.name} is not in the scene.")
            draft.require(intent.to != "heal" or target.hurt, f"{target.name} has no Hurt to heal.")
    if isinstance(target, Character | Threat):
        if intent.to == "break":
            conditions.pick_condition(target, intent.what)
        elif intent.to in ("condition", "ward", "mark"):
            conditions.check_placing(draft, target, condition_named(intent))
        elif intent.to == "push":
            draft.require(
                "braced" not in turn_of(draft, target).marks, f"{target.name} is braced this round."
            )
    if isinstance(target, Threat | Stake) and intent.to == "strip" and intent.tag and first:
        _check_tag(draft, intent, target)


def _check_tag(draft: Draft, intent: Intent, target: Threat | Stake) -> None:
    tag = pick_tag(target, intent.tag)
    if tag.stripped:
        raise Refusal(f"{target.name} has already lost {tag.name}.")
    draft.require(not tag.hidden, f"The crew doesn't know of {tag.name}.")
    first = [shield.name for shield in wins.shields(target, piercing=intent.piercing)]
    exempt = not first or tag.weak or intent.opening or any(same(name, tag.name) for name in first)
    unless = ", unless Piercing" * (not wins.shields(target, piercing=True))
    draft.require(exempt, f"{listing(first)} has to go before {tag.name}{unless}.")
