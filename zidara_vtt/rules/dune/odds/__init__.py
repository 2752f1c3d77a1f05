"""The exact odds of a test or a contest."""

import re
from fractions import Fraction

from zidara_vtt.errors import Refusal
from zidara_vtt.model.terms import Terms
from zidara_vtt.rules.dune.odds.pool import Pool, Rated, Test
from zidara_vtt.rules.dune.terms import D20, FREE_DICE, MOST_DICE

_HIGHEST_TARGET = 40
_MOST_HELPERS = 10


def reckon(terms: Terms) -> dict[str, Fraction]:
    """For the command line. In a contest, `difficulty` is added to the defender's successes."""
    rated, dice = _rated(terms, "target", "focus"), terms.number("dice", 1, MOST_DICE, FREE_DICE)
    contest = terms.has("against")
    difficulty = terms.number("difficulty", -D20 * contest, D20, int(not contest))
    pool = Pool(rated, dice, _helpers(terms), terms.number("range", 1, D20, 1))
    determination = terms.words("determination", ("die", "reroll"))
    pool = pool.with_one_set() if "die" in determination else pool
    defender = None
    if contest or terms.has("against_focus") or terms.has("against_dice"):
        theirs = _rated(terms, "against", "against_focus")
        defender = Pool(theirs, terms.number("against_dice", 1, MOST_DICE, FREE_DICE))
    test = Test(pool, difficulty, defender)
    chances = {"pass": test.passing, "complication": pool.complication}
    return chances | ({"pass_with_reroll": test.passing_with_reroll} if "reroll" in determination else {})


def _rated(terms: Terms, target_key: str, focus_key: str) -> Rated:
    target = terms.number(target_key, 1, _HIGHEST_TARGET)
    return target, min(terms.number(focus_key, 0, D20, 1), target)


def _helpers(terms: Terms) -> tuple[Rated, ...]:
    """Each is a target number, with any focus after a colon."""
    each = terms.text("helpers").split(",") if terms.has("helpers") else []
    if len(each) > _MOST_HELPERS:
        raise Refusal(f"helpers lists {_MOST_HELPERS} at most, not {len(each)}.")
    keys = "a helper's target", "a helper's focus"
    if not all(re.fullmatch(r"\s*[^:\s]+(:[^:\s]+)?\s*", text) for text in each):
        raise Refusal("helpers is a list of target numbers, each with any focus, like 12,14:6.")
    pairs = (zip(keys, text.split(":"), strict=False) for text in each)
    return tuple(_rated(Terms([f"{key}={value}" for key, value in pair]), *keys) for pair in pairs)
