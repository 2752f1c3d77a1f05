"""Throwing a hand of d20s, rerolling it, and the complications that it brings."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from zidara_vtt.errors import Refusal
from zidara_vtt.model.changes import Side as DiceSide
from zidara_vtt.model.changes import Thrown
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import counted, listing, unused
from zidara_vtt.model.prompts import Dice, Steps
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.dune.play.hands import Hand, spend_determination, why_no_determination
from zidara_vtt.rules.dune.play.pools import funds, spend
from zidara_vtt.rules.dune.play.secrets import about, called
from zidara_vtt.rules.dune.play.wagers import Stakes
from zidara_vtt.rules.dune.records import Character, Die, Trait
from zidara_vtt.rules.dune.terms import D20, USUAL_COST, successes

COMPLICATION = "Complication"
LONGEST_NAME = 190


def colour(who: Character) -> DiceSide:
    return "crew" if who.side == "players" else "foe"


def total(dice: Sequence[Die]) -> int:
    """Help counts only if the leader scores."""
    leads = any(die.successes and not die.helper for die in dice)
    return sum(die.successes for die in dice) if leads else 0


def _read(hand: Hand, face: int, spread: int, *, helper: bool = False) -> Die:
    scored = successes(face, hand.target, hand.critical)
    return Die(
        face=face,
        successes=2 if scored > 1 else 1 if scored else 0,
        complication=face > D20 - spread,
        helper=helper,
    )


def throw(draft: Draft, hand: Hand, title: str, needs: int, spread: int, stakes: Stakes) -> Steps[list[Die]]:
    """The leader's dice, then one for each helper, then any reroll. `spread` is the complication range."""
    secret = stakes.attempt.secret
    title, rolled = veil(title) if secret else title, hand.dice - hand.set
    hands = [Dice(hand.who.name, (D20,) * rolled, colour(hand.who))] * bool(rolled)
    # Side by side, several captions have room only for names.
    helping = " helps" * (len(hand.helpers) == 1)
    hands += [Dice(each.who.name + helping, (D20,), colour(each.who)) for each in hand.helpers]
    thrown = (yield from draft.roll(title, hands, stakes.on_throw())) if hands else []
    faces = [1] * hand.set + [face for each in thrown for face in each]
    own = [_read(hand, face, spread) for face in faces[: hand.dice]]
    helps = [_read(h, f, spread, helper=True) for h, f in zip(hand.helpers, faces[hand.dice :], strict=True)]
    _tell(draft, hand, own, helps, secret=secret)
    poor = total(own + helps) < needs or any(die.complication for die in own)
    able = not why_no_determination(draft.fresh(hand.who), hand.drive)
    worth = partial(stakes.of_reroll, own, helps)
    if (hand.offers_reroll or (poor and able)) and (places := (yield from _which(draft, hand, own, worth))):
        spent = spend_determination(draft, hand.who, hand.drive)
        draft.tell(f"{spent} to reroll {listing([str(own[place].face) for place in places])}.", secret=secret)
        again = Dice(f"{hand.who.name} rerolls", (D20,) * len(places), colour(hand.who))
        (new,) = yield from draft.roll(title, [again], stakes.on_reroll(own, helps, places))
        for place, face in zip(places, new, strict=True):
            own[place] = _read(hand, face, spread)
        _tell(draft, hand, own, helps, secret=secret, again=True)
    return own + helps


def _which(draft: Draft, hand: Hand, own: list[Die], worth: Callable[[list[int]], str]) -> Steps[list[int]]:
    rolled = list(range(hand.set, len(own)))
    missed = [place for place in rolled if not own[place].successes or own[place].complication]
    groups = {"no": [], "misses": missed, "all": rolled} | {str(place + 1): [place] for place in rolled}
    # Groups may come to the same dice. Each set is offered once, and a script may still use any name.
    values: dict[str, str] = {}
    for value, places in groups.items():
        faces = [str(own[place].face) for place in places]
        values.setdefault(f"Reroll {listing(faces)}" if faces else "Let it stand", value)
    options = [(value, f"{words} ({worth(groups[value])})") for words, value in values.items()]
    question = f"Does {hand.who.name} spend Determination on a reroll?"
    answer = yield from draft.choose("reroll", question, options, free_text=True)
    if answer.casefold() in groups:
        return groups[answer.casefold()]
    places = sorted({int(number) - 1 for number in re.findall(r"[0-9]{1,3}", answer)})
    if places and set(places) <= set(rolled):
        return places
    raise Refusal(f'"{answer}" names no dice to reroll. Give their places in the roll, like "1 3".')


def _working(draft: Draft, hand: Hand) -> str:
    return about(draft, draft.scene, hand.who, f" ({hand.sum})")


def _tell(
    draft: Draft, hand: Hand, own: list[Die], helps: list[Die], *, secret: bool, again: bool = False
) -> None:
    name, faces = called(draft, draft.scene, hand.who), listing([str(die.face) for die in own])
    words = f"{name} now has {faces}" if again else f"{name} rolls {faces}{_working(draft, hand)}"
    for helper, die in zip(hand.helpers, helps, strict=True):
        words += f"; {called(draft, draft.scene, helper.who)} helps with {die.face}{_working(draft, helper)}"
    scored = total(own + helps)
    wasted = (
        ", as help counts only if the leader scores" if not scored and any(d.successes for d in helps) else ""
    )
    dice = [Thrown(D20, die.face, colour(hand.who)) for die in own + helps]
    draft.tell(f"{words}: {counted(scored, 'success', 'successes')}{wasted}.", secret=secret, dice=dice)


def complicate(draft: Draft, who: Character, name: str, *, secret: bool) -> None:
    taken = (
        trait.name for trait in draft.all(Trait, draft.scene) if trait.on == who.id and trait.hidden <= secret
    )
    name = unused(name[:LONGEST_NAME], taken)
    draft.add(Trait, name=name, kind="complication", on=who.id, temporary=True, hidden=secret)
    which = "" if name.startswith(COMPLICATION) else about(draft, draft.scene, who, f": {name}")
    draft.tell(f"{called(draft, draft.scene, who)} suffers a complication{which}.", "bad", secret=secret)


def complications(draft: Draft, who: Character, dice: Sequence[Die], *, secret: bool) -> Steps[None]:
    for die in (die for die in dice if die.complication):
        options = [("suffer", "Suffer it")]
        if who.side == "players" or funds(draft, who.side) >= USUAL_COST:
            options.append(("buy off", f"Buy it off for {USUAL_COST} Threat"))
        question = f"The {die.face} is a complication for {who.name}. What is it?"
        answer = yield from draft.choose("complication", question, options, free_text=True)
        if answer.casefold() == "buy off":
            paid = spend(draft, who.side, USUAL_COST, "Buying off a complication", "threat")
            draft.tell(f"{called(draft, draft.scene, who)} {paid} to buy off a complication.", secret=secret)
        else:
            complicate(draft, who, COMPLICATION if answer == "suffer" else answer, secret=secret)
