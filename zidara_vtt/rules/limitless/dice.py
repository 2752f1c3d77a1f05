"""The game's tables of numbers."""

from zidara_vtt.rules.limitless.records import Usage
from zidara_vtt.rules.limitless.views import BodyPart

BASE_DIFFICULTY = 1
# The highest face on which a Usage die steps down.
STEPS_DOWN = 2
USAGE: tuple[Usage, ...] = ("d20", "d12", "d10", "d8", "d6", "d4", "empty")
_LOCATIONS: tuple[tuple[int, BodyPart], ...] = ((5, "legs"), (9, "arms"), (17, "body"), (19, "head"))


def rank(score: int) -> int:
    return score // 3


def succeeding(score: int, difficulty: int, *, equal_fails: bool = True) -> range:
    """The faces of a d20 that are Successes."""
    return range(max(difficulty + equal_fails, 1), score)


def location(face: int) -> BodyPart | None:
    """None is the attacker's pick."""
    return next((part for highest, part in _LOCATIONS if face <= highest), None)


def usage_sides(usage: Usage | None) -> int:
    return 0 if usage in (None, "empty") else int(str(usage)[1:])


def stepped_down(usage: Usage | None) -> Usage | None:
    return USAGE[USAGE.index(usage) + 1] if usage and usage != "empty" else usage
