"""`zidara-vtt odds zidara`."""

import re
from fractions import Fraction

from zidara_vtt.errors import Refusal
from zidara_vtt.model.terms import Terms
from zidara_vtt.rules.zidara.dice import SIZES, dice_of
from zidara_vtt.rules.zidara.odds.blocking import Stand, counts
from zidara_vtt.rules.zidara.odds.contest import Contest, Try, verdict
from zidara_vtt.rules.zidara.odds.faces import Hand, TooManyWaysError
from zidara_vtt.rules.zidara.records.crew import FULL_AURA

_MOST_DICE = 40


def reckon(terms: Terms) -> dict[str, Fraction]:
    if _one_of(terms, "dice", "steps") == "dice":
        dice = _dice(terms, "dice")
    else:
        dice = dice_of(terms.number("steps", 1, 6 * _MOST_DICE))
    if terms.has("defence"):
        return _defence(terms, dice)
    dice += _one_die(terms, "marked") if terms.has("marked") else ()
    contest = Contest(
        (Hand(dice),),
        (_opposition(terms),),
        (Try((0,), 0),),
        aura=terms.number("aura", 0, FULL_AURA, default=0),
        hexed=terms.has("hexed") and _word(terms, "hexed", "yes", "no") == "yes",
    )
    win, tie, paid = verdict(contest, 0)
    return {"win": win, "tie": tie} | ({"paid": paid} if terms.has("aura") else {})


def _opposition(terms: Terms) -> Hand:
    if _one_of(terms, "against", "stands") == "stands":
        if terms.has("layered"):
            raise Refusal("A roll that stands is one number, Layered or not. Leave layered out.")
        return Hand(shows=terms.number("stands", 1, 99))
    if terms.has("layered"):
        return Hand(_one_die(terms, "against") * terms.number("layered", 1, _MOST_DICE))
    return Hand(_dice(terms, "against"))


def _defence(terms: Terms, dice: tuple[int, ...]) -> dict[str, Fraction]:
    blows = tuple(Hand((die,)) for die in _dice(terms, "against"))
    rolls = len(blows) if _word(terms, "defence", "ride", "defend") == "defend" else 1
    try:
        return {str(n): share for n, share in enumerate(counts(Stand((Hand(dice),) * rolls, blows)))}
    except TooManyWaysError:
        raise Refusal(f"A Defend against {len(blows)} dice has too many ways to count.") from None


def _one_of(terms: Terms, usual: str, other: str) -> str:
    given = [key for key in (usual, other) if terms.has(key)]
    if len(given) != 1:
        raise Refusal(f"Give {usual}=… or {other}=…, not both." if given else f"{usual}=… is missing.")
    return given[0]


def _word(terms: Terms, key: str, *words: str) -> str:
    if (word := terms.text(key).lower()) not in words:
        raise Refusal(f'{key} is {" or ".join(words)}, not "{word[:40]}".')
    return word


def _dice(terms: Terms, key: str) -> tuple[int, ...]:
    dice: list[int] = []
    for word in map(str.strip, re.split("[,+]", terms.text(key))):
        found = re.fullmatch(r"([1-9][0-9]{0,2})?d([0-9]{1,2})", word.lower())
        if not found or int(found[2]) not in SIZES:
            hint = " For a roll that stands, give stands=…" * (key == "against" and word.isdigit())
            raise Refusal(f'In {key}, "{word[:40]}" is not one of d2, d4, d6, d8, d10 and d12.{hint}')
        dice += [int(found[2])] * int(found[1] or 1)
        if len(dice) > _MOST_DICE:
            raise Refusal(f"{key} takes {_MOST_DICE} dice at most.")
    return tuple(dice)


def _one_die(terms: Terms, key: str) -> tuple[int, ...]:
    if len(dice := _dice(terms, key)) > 1:
        raise Refusal(f"{key} is one die here, not {len(dice)}.")
    return dice
