"""The exact odds of Checks and blows."""

from fractions import Fraction

from zidara_vtt.model.terms import Terms
from zidara_vtt.rules.limitless.dice import BASE_DIFFICULTY, succeeding
from zidara_vtt.rules.limitless.odds.checks import successes
from zidara_vtt.rules.limitless.records import MOST_WOUNDS


def reckon(terms: Terms) -> dict[str, Fraction]:
    """For the command line. Burden and engaged enemies are added to `difficulty`."""
    stat = terms.number("stat", 1, 20)
    difficulty = terms.number("difficulty", 0, MOST_WOUNDS, BASE_DIFFICULTY)
    difficulty += terms.number("burden", 0, MOST_WOUNDS, 0)
    difficulty += max(terms.number("enemies", 0, MOST_WOUNDS, 0) - 1, 0)
    equal_fails = terms.word("equal", ("fails", "succeeds")) == "fails"
    faces = succeeding(stat, difficulty, equal_fails=equal_fails)
    return {str(count): share for count, share in enumerate(successes(len(faces)))}
