"""Fatigue, conditions, and being taken out."""

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import counted, same
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.state import Reader
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.play import statuses
from zidara_vtt.rules.avatar.play.table import current, house_rules, say, withdraw
from zidara_vtt.rules.avatar.records import Actor, Npc
from zidara_vtt.rules.avatar.terms import CONDITIONS, MORE_CONDITIONS


def _track(who: Actor) -> str:
    """The length of a non-player character's track is the GM's to know."""
    most = f" of {who.most_fatigue}"
    return f"{who.fatigue}{veil(most) if isinstance(who, Npc) else most}"


def can_pay(state: Reader, who: Actor, fatigue: int) -> bool:
    return fatigue <= who.room or house_rules(state).full_track_pays


def too_tired(who: Actor, fatigue: int, what: str) -> str:
    what = what[:1].upper() + what[1:]
    return agreed(
        who, f"{what} costs {fatigue} fatigue, and {who.name} has {counted(who.room, 'box', 'boxes')} left."
    )


def pay(draft: Draft, who: Actor, fatigue: int, what: str) -> Steps[None]:
    """Mark fatigue willingly."""
    who = draft.fresh(who)
    draft.require(can_pay(draft, who, fatigue), too_tired(who, fatigue, what))
    yield from mark_fatigue(draft, who, fatigue if can_pay(draft, who, fatigue) else who.room, f" for {what}")


def mark_fatigue(draft: Draft, who: Actor, fatigue: int, cause: str = "") -> Steps[None]:
    who = draft.fresh(who)
    if marked := min(fatigue, who.room):
        who = draft.update(who, fatigue=who.fatigue + marked)
        say(draft, who, f"marks {marked} fatigue{cause}, now {_track(who)}.", "bad")
    if (over := fatigue - marked) and house_rules(draft).overflow_is_conditions:
        # That a non-player character's track is full would give its length away.
        told = agreed(
            who, f"{who.name} has no room for {over} fatigue, which becomes {counted(over, 'condition')}."
        )
        draft.tell(told, "bad", secret=who.hidden or isinstance(who, Npc))
        yield from mark_conditions(draft, who, over)


def clear_fatigue(draft: Draft, who: Actor, fatigue: int, cause: str = "") -> None:
    who = draft.fresh(who)
    if cleared := min(fatigue, who.fatigue):
        who = draft.update(who, fatigue=who.fatigue - cleared)
        say(draft, who, f"clears {cleared} fatigue{cause}, now {_track(who)}.", "good")


def mark_conditions(draft: Draft, who: Actor, count: int = 1, *, avoidable: bool = True) -> Steps[None]:
    for _ in range(count):
        who = draft.fresh(who)
        if who.out != "no":
            return
        if avoidable and "Prepared" in statuses.statuses(draft, who):
            question = f"Does {who.name} clear Prepared to avoid a condition?"
            if (yield from draft.confirm("prepared", question)):
                say(draft, who, "was ready for it, and avoids a condition.", "good")
                statuses.remove(draft, who, "Prepared")
                continue
        if len(who.conditions) >= who.most_conditions:
            _overwhelm(draft, who)
        else:
            yield from _mark_one(draft, who)


def _mark_one(draft: Draft, who: Actor) -> Steps[None]:
    def is_free(name: str) -> bool:
        return not any(same(name, marked) for marked in who.conditions)

    names = [*filter(is_free, CONDITIONS)] or [*filter(is_free, MORE_CONDITIONS)]
    options = [(name, name) for name in names or [f"Condition {len(who.conditions) + 1}"]]
    question = f"Which condition does {who.name} mark?"
    name = yield from draft.choose("condition", question, options, free_text=isinstance(who, Npc))
    draft.require(is_free(name), agreed(who, f"{who.name} is already {name}."))
    mark_condition(draft, who, name)


def mark_condition(draft: Draft, who: Actor, name: str) -> None:
    draft.update(who, conditions=(*who.conditions, name))
    say(draft, who, f"marks {name}.", "bad")


def clear_conditions(draft: Draft, who: Actor, count: int = 1) -> Steps[None]:
    who = draft.fresh(who)
    for left in range(min(count, len(who.conditions)), 0, -1):
        name = who.conditions[0]
        if len(who.conditions) > left:
            options = [(name, name) for name in who.conditions]
            name = yield from draft.choose("clear", f"Which condition does {who.name} clear?", options)
        who = clear_condition(draft, who, name)


def clear_condition(draft: Draft, who: Actor, name: str) -> Actor:
    say(draft, who, f"is no longer {name}.", "good")
    return draft.update(who, conditions=tuple(each for each in draft.fresh(who).conditions if each != name))


def _overwhelm(draft: Draft, who: Actor) -> None:
    if current(draft).step == "none":
        take_out(draft, who)
    else:
        draft.update(who, out="due")
        say(draft, who, "can mark no more conditions, and will be taken out as the exchange ends.", "bad")


def take_out(draft: Draft, who: Actor) -> None:
    draft.update(who, out="yes")
    withdraw(draft, who.id)
    say(draft, who, "is taken out.", "bad")
