"""One order for several foes, which each carries out as it can."""

from collections.abc import Callable

from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import listing
from zidara_vtt.rules.limitless.play.distance import nearest_first
from zidara_vtt.rules.limitless.play.plans import announce, likeliest, vet
from zidara_vtt.rules.limitless.play.table import best_weapon, crew, current, set_turn
from zidara_vtt.rules.limitless.records import Fighter, Foe, Plan


def attacks(draft: Draft, foe: Foe, target: Fighter | None, text: str) -> list[Plan]:
    """On the target, or else on each character, the nearest first."""
    plans = []
    for other in [target] if target else nearest_first(draft, draft.scene, foe, crew(draft)):
        kind = likeliest(draft, draft.scene, foe, other)
        weapon = best_weapon(foe, ranged=kind == "ranged")
        plans.append(Plan(kind=kind, target=other.id, weapon=weapon.name if weapon else "", text=text))
    return plans


def give(draft: Draft, foes: list[Foe], choices: Callable[[Foe], list[Plan]]) -> None:
    """Each takes the first of its choices that the rules allow. It is refused only if none of them can."""
    left_out: dict[Foe, Refusal] = {}
    for foe in foes:
        if refusal := _take(draft, foe, choices(foe)):
            left_out[foe] = refusal
    first = next(iter(left_out.values()), None)
    if first and len(left_out) == len(foes):
        raise first
    announce(draft, (foe for foe in foes if foe not in left_out))
    if first:
        draft.note(f"Left out: {listing([foe.name for foe in left_out])}. {first}")


def _take(draft: Draft, foe: Foe, plans: list[Plan]) -> Refusal | None:
    before, refusals = current(draft).plan(foe.id), []
    for plan in plans:
        try:
            waived = vet(draft, foe, plan)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            set_turn(draft, foe, plan=replace(plan, waived=waived, cover=before.cover if before else ()))
            return None
    return refusals[0] if refusals else Refusal("No character is left to attack.")
