"""What the shared screen may know of a game of LIMITLESS."""

from typing import Literal

from msgspec import Struct

BodyPart = Literal["head", "body", "arms", "legs"]
BandName = Literal["close", "near", "far", "distant"]
Phase = Literal["idle", "stage", "declare", "roll", "resolve", "done"]
Kind = Literal["melee", "ranged", "move", "recover", "chase", "other"]
# To "avoid" is to be attacked without striking back.
Purpose = Literal["melee", "ranged", "move", "recover", "chase", "other", "avoid"]

PARTS: tuple[BodyPart, ...] = ("head", "body", "arms", "legs")
STATE_ICONS = {"Staggered": "zap", "Reeling": "ban", "Hesitates": "hourglass", "Distant": "footprints"}
PHASES: dict[Phase, str] = {"stage": "Stage", "declare": "Declare", "roll": "Roll", "resolve": "Resolve"}


class Limb(Struct, frozen=True):
    part: BodyPart
    armour: int
    wounds: int
    covered: bool = False


class Ammunition(Struct, frozen=True):
    """`die` is 0 when it is empty."""

    weapon: str
    die: int


class CheckView(Struct, frozen=True):
    """A Check before it is rolled. Faces from `lowest` to `highest` are Successes."""

    stat: str
    score: int
    difficulty: int
    reasons: str
    lowest: int
    highest: int

    @property
    def needs(self) -> str:
        if self.lowest > self.highest:
            return "no face succeeds"
        return f"needs {self.lowest}" + f"–{self.highest}" * (self.highest > self.lowest)


class SharedCharacter(Struct, frozen=True):
    """`also_rolls` has, in words, the dice that they throw this round apart from their `check`."""

    id: int
    name: str
    portrait: str
    stats: tuple[tuple[str, int], ...]
    limbs: tuple[Limb, ...]
    shield: int
    burden: int
    ammunition: tuple[Ammunition, ...]
    states: tuple[str, ...]
    engaged: tuple[str, ...]
    declared: str
    check: CheckView | None
    down: bool
    also_rolls: tuple[str, ...] = ()


class SharedFoe(Struct, frozen=True):
    id: int
    name: str
    portrait: str
    wounds: int
    states: tuple[str, ...]
    plan: str
    down: bool


class EntryView(Struct, frozen=True):
    """`dice` holds each face, and whether it is a Success."""

    who: int
    name: str
    purpose: Purpose
    doing: str
    dice: tuple[tuple[int, bool], ...]
    successes: int
    outcome: str


class Rung(Struct, frozen=True):
    """All that happens at one Intensity. At 0 are the things that take no Check."""

    intensity: int
    state: Literal["done", "next", "waiting"]
    entries: tuple[EntryView, ...]


class SharedTable(Struct, frozen=True):
    round: int
    phase: Phase
    seconds: int
    crew: tuple[SharedCharacter, ...]
    foes: tuple[SharedFoe, ...]
    ladder: tuple[Rung, ...]


def successes(count: int) -> str:
    return f"{count} Success{'es' * (count != 1)}"
