"""Fatigue, conditions, and being taken out."""

from typing import TypeGuard

from zidara_vtt.model.changes import Tone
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

_MOST_OVERFLOW = 999


def _secret_track(who: Actor) -> TypeGuard[Npc]:
    return isinstance(who, Npc) and not who.track_known


def _now(who: Actor) -> str:
    return f", now {who.fatigue} of {who.most_fatigue}."


def _say_apart(draft: Draft, who: Actor, to_gm: str, to_players: str, tone: Tone) -> None:
    gm, players = (agreed(who, f"{who.name} {words}") for words in (to_gm, to_players))
    draft.tell(veil(gm, players), tone, secret=who.hidden)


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
    marked = min(fatigue, who.room)
    over, spills = fatigue - marked, house_rules(draft).overflow_is_conditions
    who = draft.update(who, fatigue=who.fatigue + marked)
    lines = [f"marks {marked} fatigue{cause}{_now(who)}"] * bool(marked)
    becomes = f", which becomes {counted(over, 'condition')}" * spills
    lines += [f"has no room for {over} fatigue{'' if marked else cause}{becomes}."] * bool(over)
    if lines and _secret_track(who):
        # A count that stopped short would give the track's length away.
        who = draft.update(who, overflow=min(who.overflow + over, _MOST_OVERFLOW))
        _say_apart(
            draft, who, lines.pop(0), f"marks {fatigue} fatigue{cause}, now {who.told_fatigue}.", "bad"
        )
    for line in lines:
        draft.tell(agreed(who, f"{who.name} {line}"), "bad", secret=who.hidden or _secret_track(who))
    if spills:
        yield from mark_conditions(draft, who, over, untold=_secret_track(who))


def clearable(who: Actor) -> int:
    return who.told_fatigue if isinstance(who, Npc) else who.fatigue


def clear_fatigue(draft: Draft, who: Actor, fatigue: int, cause: str = "") -> None:
    who = draft.fresh(who)
    if not (told := min(fatigue, clearable(who))):
        return
    cleared = min(fatigue, who.fatigue)
    who = draft.update(who, fatigue=who.fatigue - cleared)
    line = f"clears {cleared or 'no more'} fatigue{cause}{_now(who)}"
    if _secret_track(who):
        who = draft.update(who, overflow=who.overflow - (told - cleared))
        _say_apart(draft, who, line, f"clears {told} fatigue{cause}, now {who.told_fatigue}.", "good")
    else:
        say(draft, who, line, "good")


def mark_conditions(
    draft: Draft, who: Actor, count: int = 1, *, avoidable: bool = True, untold: bool = False
) -> Steps[None]:
    for _ in range(count):
        who = draft.fresh(who)
        if who.out != "no":
            return
        if avoidable and "Prepared" in statuses.statuses(draft, who):
            question = agreed(who, f"{who.name} is Prepared. Clear that to avoid a condition?")
            if (yield from draft.confirm("prepared", question)):
                say(draft, who, "was ready for it, and avoids a condition.", "good")
                statuses.remove(draft, who, "Prepared")
                continue
        if len(who.conditions) >= who.most_conditions:
            _overwhelm(draft, who)
        else:
            mark_condition(draft, who, (yield from _which_condition(draft, who)), untold=untold)


def _which_condition(draft: Draft, who: Actor) -> Steps[str]:
    def is_free(name: str) -> bool:
        return not any(same(name, marked) for marked in who.conditions)

    names = [*filter(is_free, CONDITIONS)] or [*filter(is_free, MORE_CONDITIONS)]
    options = [(name, name) for name in names or [f"Condition {len(who.conditions) + 1}"]]
    question = f"Which condition does {who.name} mark?"
    name = yield from draft.choose("condition", question, options, free_text=isinstance(who, Npc))
    draft.require(is_free(name), agreed(who, f"{who.name} is already {name}."))
    return name


def mark_condition(draft: Draft, who: Actor, name: str, *, untold: bool = False) -> None:
    if isinstance(who, Npc):
        others = (each for each in who.untold if each in who.conditions)
        draft.update(who, untold=(*others, *[name] * untold))
    draft.update(who, conditions=(*who.conditions, name))
    draft.tell(agreed(who, f"{who.name} marks {name}."), "bad", secret=who.hidden or untold)


def clear_conditions(draft: Draft, who: Actor, count: int = 1) -> Steps[None]:
    who = draft.fresh(who)
    for left in range(min(count, len(who.conditions)), 0, -1):
        name = who.conditions[0]
        if len(who.conditions) > left:
            options = [(name, name) for name in who.conditions]
            name = yield from draft.choose("clear", f"Which condition does {who.name} clear?", options)
        who = clear_condition(draft, who, name)


def clear_condition(draft: Draft, who: Actor, name: str) -> Actor:
    untold = isinstance(who, Npc) and name in who.untold
    draft.tell(agreed(who, f"{who.name} is no longer {name}."), "good", secret=who.hidden or untold)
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
