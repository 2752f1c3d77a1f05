"""From setting the stage to calling time."""

from msgspec.structs import replace

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.limitless.play import checks
from zidara_vtt.rules.limitless.play.distance import band_between
from zidara_vtt.rules.limitless.play.plans import ATTACKS, announce, cannot_attack
from zidara_vtt.rules.limitless.play.table import (
    crew,
    current,
    rules_of,
    set_fight,
    set_turn,
    unseen,
    wielded,
)
from zidara_vtt.rules.limitless.records import Character, Foe, Plan

_RECOVERIES = (("acts", "It recovers, and acts"), ("reeling", "It recovers, but can't move or attack"))


def start(draft: Draft, *, repeat: bool) -> Steps[None]:
    before = current(draft)
    number = min(before.number + 1, 9_999)
    fight = set_fight(draft, number=number, phase="stage", turns=(), ladder=(), closed=False)
    draft.tell(f"Round {fight.number}.", "turn")
    for foe in (foe for foe in draft.all(Foe, draft.scene) if foe.standing and foe.staggered):
        answer = "acts"
        if rules_of(draft).foes_recover == "ask":
            options = (*_RECOVERIES, ("stays", "It stays Staggered"))
            answer = yield from draft.choose("recovers", f"{foe.name} is Staggered. What now?", options)
        outcome = checks.recover(draft, foe, ("stays", "reeling", "acts").index(answer))
        draft.tell(f"{foe.name} {outcome}.", secret=unseen(draft, foe))
    for foe in draft.all(Foe, draft.scene) if repeat else ():
        plan = before.plan(foe.id)
        target = draft.find(Character, plan.target) if plan and plan.kind in ATTACKS else None
        if plan and target and foe.standing:
            _repeat(draft, foe, plan, target)


def _repeat(draft: Draft, foe: Foe, plan: Plan, target: Character) -> None:
    """Range or a wall that the GM has overruled stays overruled. The players hear of no plan yet."""
    band, overruled = band_between(draft, draft.scene, foe, target), "reach" in plan.waived
    weapon, shoots = wielded(foe, plan.weapon, ranged=True), plan.kind == "ranged"
    if not target.standing:
        lost = f"{target.name} is {target.status}"
    elif hindered := cannot_attack(draft, current(draft), foe):
        lost = f"{foe.name} is {hindered}"
    elif shoots and weapon.usage == "empty":
        lost = f"the {weapon.name} is out of ammunition"
    elif band and band not in ("close", "near", *["far"] * shoots) and not overruled:
        lost = f"{target.name} is {band.title()}"
    else:
        set_turn(draft, foe, plan=replace(plan, waived=("reach",) if overruled else ()))
        if overruled:
            draft.tell(f"{foe.name} keeps {target.name} as a target, by your ruling.", secret=True)
        return
    draft.tell(f"{foe.name} needs a new plan: {lost}.", secret=True)


def open_declarations(draft: Draft) -> None:
    set_fight(draft, phase="declare")
    draft.tell(f"The stage is set: {rules_of(draft).countdown} seconds to declare.")
    announce(draft, (foe for foe in draft.all(Foe, draft.scene) if foe.standing))


def call_time(draft: Draft) -> None:
    if current(draft).phase == "stage":
        open_declarations(draft)
    fight = set_fight(draft, phase="roll")
    for who in crew(draft):
        turn = fight.turn(who.id)
        if turn.plan or turn.hesitated:
            continue
        if turn.moved:
            # To have said where they go is to have declared something.
            set_turn(draft, who, plan=Plan(kind="other", text="only moves"))
            announce(draft, [who])
        else:
            set_turn(draft, who, hesitated=True)
            draft.tell(f"{who.name} hesitates, and gets no action.", "bad")
