"""The effects that a typed summary states outright, so that they needn't be entered twice."""

import re

from zidara_vtt.rules.avatar import vocabulary as words
from zidara_vtt.rules.avatar.play.using import Blow
from zidara_vtt.rules.avatar.terms import STATUSES

_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3}
_COUNT = r"\d\d?|" + "|".join(_COUNTS)
_AMOUNT = re.compile(rf"\b({_COUNT})(?:[ -](fatigue|conditions?))?\b")
_STATUS = "|".join(STATUSES).lower()
_THING = rf"(?:(?:{_COUNT})[ -](?:fatigue|conditions?)|\d\d?|{_STATUS})\b"
_CLAUSE = re.compile(rf"\b(for|mark|inflict|deal|clear|become) ({_THING}(?:(?:,| and| or) {_THING})*)")
# From such a clause on, a summary depends on something, and is better built on the sheet than guessed at.
_HEDGE = re.compile(r"[^.;,]*\b(?:if|unless|when|while|each|per|may|can|instead|until|they|their)\b")


def stated_effects(summary: str) -> list[tuple[words.Effect, str]]:
    """Each with what it was taken to mean. As in "For 1 fatigue, inflict 2 and Impaired"."""
    found: list[tuple[words.Effect, str]] = []
    for verb, things in _CLAUSE.findall(_HEDGE.split(summary.lower())[0]):
        amounts = {"fatigue": 0, "conditions": 0}
        for count, kind in _AMOUNT.findall(things):
            amounts["conditions" if kind.startswith("c") else "fatigue"] += _COUNTS.get(count) or int(count)
        fatigue, conditions = min(amounts["fatigue"], 99), min(amounts["conditions"], 99)
        either = " or " in things and bool(fatigue and conditions)
        size = Blow(fatigue, conditions).size.replace(" and ", " or " if either else " and ")
        if verb in ("for", "mark") and fatigue and "fatigue" in things:
            found.append((words.Cost(fatigue=fatigue), f"Costs {fatigue} fatigue"))
        elif verb in ("inflict", "deal") and size:
            harm = words.Inflict(fatigue=fatigue, conditions=conditions, either="self" if either else "")
            found.append((harm, f"Inflicts {size}"))
        elif verb == "clear" and size and not either:
            found.append((words.Clear(fatigue=fatigue, conditions=conditions), f"Clears {size}"))
        for status in (each for each in STATUSES if each.lower() in things and " or " not in things):
            if verb == "clear":
                found.append((words.Clear(status=status), f"Clears {status}"))
            elif verb in ("inflict", "deal"):
                found.append((words.Give(status=status, on="target"), f"Inflicts {status}"))
            elif verb == "become":
                found.append((words.Give(status=status), f"The user is {status}"))
    return found
