"""Steps and the dice that they make. A die is its number of sides."""

from collections.abc import Iterable
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta

SIZES = (2, 4, 6, 8, 10, 12)
SMALLEST, LARGEST = 2, 12
FULL_DIE = 6

Die = Annotated[int, Meta(ge=2, le=12, multiple_of=2)]
DieOrNone = Annotated[int, Meta(ge=0, le=12, multiple_of=2)]
Challenge = Annotated[int, Meta(ge=1, le=6)]
DieName = Literal["d2", "d4", "d6", "d8", "d10", "d12"]
ArmourName = Literal[DieName, "d12+d2", "d12+d4", "d12+d6", "d12+d8", "d12+d10", "d12+d12"]
_NAMES: dict[int, DieName] = {2: "d2", 4: "d4", 6: "d6", 8: "d8", 10: "d10", 12: "d12"}


def dice_of(steps: int) -> tuple[int, ...]:
    """Each full six steps is a d12, and the rest is one more die. Nothing is ever smaller than a d2."""
    full, rest = divmod(max(steps, 1), FULL_DIE)
    return (LARGEST,) * full + ((rest * 2,) if rest else ())


def steps_of(dice: Iterable[int]) -> int:
    return sum(dice) // 2


def challenge_die(challenge: int) -> int:
    return min(challenge, FULL_DIE) * 2


def most_dice(steps: int, actions: int) -> int:
    return ceil(steps / FULL_DIE) + actions


def larger(die: int, limit: int = LARGEST) -> int:
    return max(die, min(die + 2, limit))


def smaller(die: int, sizes: int = 1) -> int:
    """0 once it has stepped past d2."""
    return max(die - 2 * sizes, 0)


def sides(name: str) -> int:
    return int(name[1:])


def die_name(die: int) -> DieName:
    return _NAMES[die]


def dice_name(dice: Iterable[int]) -> str:
    return "+".join(f"d{die}" for die in dice)


def steps_named(name: str) -> int:
    return steps_of(map(sides, name.split("+")))
