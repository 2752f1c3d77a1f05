"""What a Dune campaign stores. Where a character or an asset stands is in the `holds` of a box."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from zidara_vtt.model.fields import Count, Name, Text
from zidara_vtt.model.records import Figure, Named, Part, Record
from zidara_vtt.rules.dune.terms import Kind, Rank, Role, Side, TraitKind

Score = Annotated[int, Meta(ge=0, le=20)]
Face = Annotated[int, Meta(ge=1, le=20)]
Reach = Literal["same", "linked", "any"]


class Skills(Part, frozen=True, kw_only=True):
    battle: Score = 4
    communicate: Score = 4
    discipline: Score = 4
    move: Score = 4
    understand: Score = 4


class Drives(Part, frozen=True, kw_only=True):
    duty: Score = 4
    faith: Score = 4
    justice: Score = 4
    power: Score = 4
    truth: Score = 4


class Statements(Part, frozen=True, kw_only=True):
    duty: Text = ""
    faith: Text = ""
    justice: Text = ""
    power: Text = ""
    truth: Text = ""


class Character(Figure, frozen=True, kw_only=True, tag="dune_character"):
    """Player and supporting characters belong to the campaign, and the others to a scene."""

    noun: ClassVar[str] = "character"

    role: Role = "player"
    rank: Rank = "major"
    side: Side = "players"
    skills: Skills = Skills()
    drives: Drives = Drives()
    statements: Statements = Statements()
    focuses: tuple[Name, ...] = ()
    traits: tuple[Name, ...] = ()
    talents: tuple[Name, ...] = ()
    determination: Score = 0
    present: bool = True
    notes: Text = ""

    @property
    def minor(self) -> bool:
        return self.rank == "minor" and self.role != "player"


class Asset(Named, frozen=True, kw_only=True, tag="dune_asset"):
    """It is filed with its owner, unless it is `temporary` or has none. One in no zone is carried.

    `side` counts only without an owner. A `vehicle` takes its owner along.
    """

    noun: ClassVar[str] = "asset"

    owner: int = 0
    side: Side = "opposition"
    quality: Score = 0
    tangible: bool = True
    defensive: bool = False
    movable: bool = True
    temporary: bool = False
    in_hand: bool = False
    parries: bool = False
    ranged: bool = False
    vehicle: bool = False
    military: bool = False
    hidden: bool = False


class Trait(Named, frozen=True, kw_only=True, tag="dune_trait"):
    """It is `on` a character or a zone, or else the whole scene. `passed` have overcome an obstacle."""

    noun: ClassVar[str] = "trait"

    kind: TraitKind = "trait"
    on: int = 0
    difficulty: Score = 1
    passed: tuple[int, ...] = ()
    temporary: bool = False
    hidden: bool = False


class Task(Named, frozen=True, kw_only=True, tag="dune_task"):
    """Its requirement is `base` plus the Quality of those `guards` that are still in play."""

    noun: ClassVar[str] = "extended task"

    kind: Literal["defeat", "recover", "other"] = "other"
    target: int = 0
    base: Count = 0
    guards: tuple[int, ...] = ()
    progress: Count = 0
    done: bool = False
    hidden: bool = False


class Standing(Record, frozen=True, kw_only=True, tag="dune_standing"):
    """How one character fares in one scene. `quality` is that of the asset that defeated them, `raised` what
    its wielder added to the cost of resisting, and `lasting` the trait that the defeat will leave."""

    noun: ClassVar[str] = "character"

    who: int
    acted: bool = False
    extra: Count = 0
    resisted: bool = False
    defeated: bool = False
    quality: Count = 0
    raised: Count = 0
    lasting: Text = ""
    stabilised: bool = False


class Die(Part, frozen=True, kw_only=True):
    face: Face
    successes: Literal[0, 1, 2]
    complication: bool
    helper: bool


class Result(Part, frozen=True, kw_only=True):
    """A test, in the words of one audience. The players never get one that was `secret`."""

    title: Text
    side: Side
    dice: tuple[Die, ...]
    against: tuple[Die, ...]
    successes: Count
    difficulty: Count
    passed: bool
    secret: bool = False


class Conflict(Record, frozen=True, kw_only=True, tag="dune_conflict"):
    """One in a scene. `round` is 0 while nobody takes turns, and `up` is the side whose turn it is.

    `last` took the last turn, which may have `failed` or been `subtle`. `kept` is the side that has Kept the
    Initiative since its enemy last acted, and `again` whoever may go again because of it.

    `result` is the last test as the players saw it. `gm_result` is the GM's, if that is any different.
    """

    noun: ClassVar[str] = "conflict"

    kind: Kind = "skirmish"
    round: Count = 0
    up: Side = "players"
    last: int = 0
    failed: bool = False
    subtle: bool = False
    kept: Side | None = None
    again: int = 0
    aside: tuple[int, ...] = ()
    result: Result | None = None
    gm_result: Result | None = None


class Pools(Record, frozen=True, kw_only=True, tag="dune_pools"):
    """`spare` is Momentum from the last test that the pool can't hold. Until Threat first changes, it is
    None, and follows the number of players."""

    noun: ClassVar[str] = "pool"

    momentum: Count = 0
    spare: Count = 0
    threat: Count | None = None


class Settings(Record, frozen=True, kw_only=True, tag="dune_settings"):
    noun: ClassVar[str] = "setting"

    momentum_fades: bool = True
    meeting_wins: bool = True
    same_character_again: bool = True
    failed_move_goes: bool = True
    resisting_clears_track: bool = False
    reach: Reach = "linked"


RECORDS: tuple[type[Record], ...] = (Character, Asset, Trait, Task, Standing, Conflict, Pools, Settings)
Piece = Character | Asset
