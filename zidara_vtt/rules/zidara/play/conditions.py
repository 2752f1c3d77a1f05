"""Carrying conditions: placing, fading, and the step that they give or cost."""

from collections.abc import Sequence

from msgspec.structs import replace

from zidara_vtt.model.changes import Tone
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import by_name, fold, same
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.zidara.dice import dice_of, smaller, steps_of
from zidara_vtt.rules.zidara.play.economy import take_mark
from zidara_vtt.rules.zidara.play.table import Actor, current, is_hidden, set_round, turn_of
from zidara_vtt.rules.zidara.records.conditions import Condition, ConditionKind, Lever
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Against
from zidara_vtt.rules.zidara.starters import kind_of

_BRACED_AGAINST = ("pinned", "prone")


def tell_of(draft: Draft, who: Actor, text: str, tone: Tone = "plain") -> None:
    draft.tell(text, tone, secret=is_hidden(who))


def carried(who: Actor, name: str) -> Condition | None:
    return next((condition for condition in who.conditions if same(condition.name, name)), None)


def pick_condition(who: Actor, name: str) -> Condition:
    return by_name(who.conditions, name, f"condition on {who.name}", lambda condition: condition.name)


def swap(draft: Draft, who: Actor, old: Condition | None, new: Condition | None) -> None:
    kept = [new if old and same(held.name, old.name) else held for held in draft.fresh(who).conditions]
    draft.update(who, conditions=tuple(filter(None, kept if old else [*kept, new])))


def placed_already(draft: Draft, who: Actor, name: str) -> bool:
    return (who.id, fold(name)) in current(draft).placed


def _bar_for_the_round(draft: Draft, who: Actor, name: str) -> None:
    if (now := current(draft)).in_rounds and not placed_already(draft, who, name):
        set_round(draft, placed=(*now.placed, (who.id, fold(name))))


def use_up(draft: Draft, who: Actor, condition: Condition) -> None:
    """Once it is used up, it stays off this target for the rest of the round."""
    swap(draft, who, condition, None)
    _bar_for_the_round(draft, who, condition.name)


def check_placing(draft: Draft, who: Actor, name: str) -> None:
    draft.require(
        not placed_already(draft, who, name),
        f"{name} has already been on {who.name} this round, and can't go back until the next.",
    )


def place(draft: Draft, who: Actor, name: str, die: int, *, good: bool = False, by: int = 0) -> None:
    """Nobody carries two of one condition: the new one replaces the old, die and all."""
    who, kind = draft.fresh(who), kind_of(draft, name, good=good)
    if fold(name) in _BRACED_AGAINST and "braced" in turn_of(draft, who).marks:
        tell_of(draft, who, f"{who.name} is braced, and is not {kind.name}.")
        return
    swap(draft, who, carried(who, name), Condition(name=kind.name, die=die, good=kind.good, by=by))
    _bar_for_the_round(draft, who, name)
    tell_of(
        draft,
        who,
        f"{who.name} is {kind.name} d{die}.",
        "good" if kind.good == isinstance(who, Character) else "bad",
    )


def fade(draft: Draft, who: Actor) -> None:
    for condition in draft.fresh(who).conditions:
        die = smaller(condition.die)
        swap(draft, who, condition, replace(condition, die=die) if die else None)
        tell_of(draft, who, f"{who.name}'s {condition.name} {f'fades to d{die}' if die else 'ends'}.")


def with_levers(draft: Draft, who: Actor, lever: Lever) -> list[Condition]:
    return [held for held in draft.fresh(who).conditions if kind_of(draft, held.name).lever == lever]


def with_lever(draft: Draft, who: Actor, lever: Lever) -> Condition | None:
    return next(iter(with_levers(draft, who, lever)), None)


def can_pull(draft: Draft, who: Character, lever: Lever) -> bool:
    """Whether they have spent a condition for this, or could now."""
    return lever in turn_of(draft, who).marks or with_lever(draft, who, lever) is not None


def pull(draft: Draft, who: Character, lever: Lever) -> None:
    if not take_mark(draft, who, lever) and (condition := with_lever(draft, who, lever)):
        use_up(draft, who, condition)
        draft.tell(f"{who.name} spends {condition.name}.")


def defence_dice(draft: Draft, who: Character, against: Against) -> Steps[tuple[int, ...]]:
    """Armour or Confidence, with a step for or against from each condition that fits."""
    who, idle = draft.fresh(who), []
    for condition in who.conditions:
        kind = kind_of(draft, condition.name)
        question = f"Does {who.name}'s {kind.name} count here ({kind.passive})?"
        if kind.if_it_fits and _bears_on(kind, against) and not (yield from draft.confirm("fits", question)):
            idle.append(condition)
    return guard_dice(draft, who, against, idle)


def guard_dice(
    state: Reader, who: Character, against: Against, idle: Sequence[Condition] = ()
) -> tuple[int, ...]:
    """As `defence_dice`, with every condition that could fit counted, except the `idle` ones."""
    steps = who.armour if against == "armour" else steps_of([who.confidence])
    fitting = (c for c in who.conditions if c not in idle and _bears_on(kind_of(state, c.name), against))
    return dice_of(steps + sum(1 if condition.good else -1 for condition in fitting))


def _bears_on(kind: ConditionKind, against: Against) -> bool:
    return kind.fits in (against, "everything")
