"""Balance, its loss and recovery, and growth."""

from typing import Literal

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import by_name
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.play.table import current, leave_to_gm, say, withdraw
from zidara_vtt.rules.avatar.records import Actor, Character, Npc
from zidara_vtt.rules.avatar.terms import GROWTH_FOR_ADVANCEMENT, signed

Way = Literal[-1, 1]
_LOSSES = {
    "submit": "gives in to the opposition",
    "lash out": "loses all control, and does harm",
    "flee": "does something extreme for that principle, and flees",
}


def way_to(who: Character, principle: str) -> Way:
    name = by_name(who.principles, principle, f"principle of {who.name}'s", str)
    return 1 if name == who.principles[0] else -1


def principle_at(who: Character, way: int) -> str:
    return who.principles[0 if way > 0 else 1]


def choose_way(draft: Draft, who: Actor, question: str = "") -> Steps[Way]:
    """A character's way back to their center comes first."""
    who = draft.fresh(who)
    question = question or f"Which way does {who.name}'s balance shift?"
    if isinstance(who, Npc):
        options = [("away", "Away from center"), ("back", "Back toward center")]
        return 1 if (yield from draft.choose("toward", question, options)) == "away" else -1
    names = who.principles[::-1] if who.balance > who.center else who.principles
    return way_to(who, (yield from draft.choose("toward", question, [(name, name) for name in names])))


def shift_either(draft: Draft, who: Actor) -> Steps[Way]:
    way = yield from choose_way(draft, who)
    yield from shift(draft, who, way)
    return way


def shift_away(draft: Draft, who: Actor) -> Steps[None]:
    who = draft.fresh(who)
    if isinstance(who, Character) and who.balance == who.center:
        yield from shift_either(draft, who)
    else:
        yield from shift(draft, who, -1 if isinstance(who, Character) and who.balance < who.center else 1)


def shift(draft: Draft, who: Actor, way: Way) -> Steps[None]:
    who = draft.fresh(who)
    balance = who.balance + way
    if isinstance(who, Npc) and balance < 0:
        say(draft, who, f"shifts back toward center{veil(', and is there already')}.")
    elif abs(balance) > who.most_balance:
        yield from topple(draft, who, way)
    elif isinstance(who, Character):
        draft.update(who, balance=balance)
        say(
            draft,
            who,
            f"shifts toward {principle_at(who, way)}, now {signed(balance * way) if balance else 0}.",
        )
    else:
        draft.update(who, balance=balance)
        score = f", now {signed(balance)}"
        where = "away from" if way > 0 else "back toward"
        say(draft, who, f"shifts {where} center{score if who.known else veil(score)}.")


def topple(draft: Draft, who: Actor, way: Way) -> Steps[None]:
    if who.lost != "no":
        return
    who = draft.update(who, lost="due", exceeded=way)
    if current(draft).step == "none":
        yield from lose(draft, who)
    else:
        say(draft, who, "shifts past the end of the track, and will lose their balance as the exchange ends.")


def lose(draft: Draft, who: Actor) -> Steps[None]:
    options = [(key, words.capitalize()) for key, words in _LOSSES.items()]
    how = yield from draft.choose(
        "lose", agreed(who, f"{who.name} loses their balance. What do they do?"), options
    )
    who = draft.update(who, lost="yes")
    withdraw(draft, who.id)
    over = f" to {principle_at(who, who.exceeded)}" if isinstance(who, Character) else ""
    say(draft, who, f"loses their balance{over}, and {_LOSSES[how]}.", "bad")


def recenter(draft: Draft, who: Actor) -> None:
    draft.update(who, fatigue=0, conditions=(), lost="no", balance=0)
    say(draft, who, "recovers, and clears all fatigue and conditions.", "good")
    if isinstance(who, Npc):
        draft.update(who, overflow=0, untold=())
    else:
        center = who.center + who.exceeded
        if abs(center) > who.most_balance:
            center = who.center
            say(draft, who, "has a center at the end of the track, and it can go no further.")
        else:
            principle = principle_at(who, who.exceeded)
            say(draft, who, f"has a new center, at {principle} {signed(center * who.exceeded)}.")
        draft.update(who, center=center, balance=center)


def grow(draft: Draft, who: Character, marks: int) -> None:
    who = draft.fresh(who)
    earned, growth = divmod(who.growth + marks, GROWTH_FOR_ADVANCEMENT)
    draft.update(who, growth=growth, advancements_due=who.advancements_due + earned)
    say(draft, who, f"marks {marks} growth, now {who.growth + marks} of {GROWTH_FOR_ADVANCEMENT}.", "good")
    if earned:
        say(draft, who, "earns a growth advancement.", "good")
        leave_to_gm(draft, f"Put {who.name}'s advancement on the sheet.")


def learn(draft: Draft, who: Actor) -> None:
    draft.update(who, known=True)
    if isinstance(who, Character):
        say(draft, who, f"is torn between {who.principles[0]} and {who.principles[1]}.")
    else:
        say(draft, who, f"lives by {who.principle}." if who.principle else "has no principle.")
