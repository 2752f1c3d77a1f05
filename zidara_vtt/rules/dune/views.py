"""What the shared screen may know of Dune. No type here has a field for a secret."""

from msgspec import Struct

from zidara_vtt.rules.dune.terms import Kind, Side, TraitKind


class InReach(Struct, frozen=True):
    """The boxes to light up for a piece: `near` are one move away, and `far` cost 2 Momentum more."""

    near: tuple[int, ...] = ()
    far: tuple[int, ...] = ()


class Track(Struct, frozen=True):
    """An extended task. `of` is the character or asset that it would defeat or recover, if any."""

    id: int
    name: str
    progress: int
    requirement: int
    done: bool
    of: int


class SharedTrait(Struct, frozen=True):
    """`on` is a character or a box, named by `where`, or 0 for the scene. Only an obstacle has a
    `difficulty`."""

    id: int
    name: str
    kind: TraitKind
    on: int
    where: str
    difficulty: int | None


class SharedAsset(Struct, frozen=True):
    """`zone` is 0 if it is in none that the players know. `remarks` are like "intangible" and "defensive"."""

    id: int
    name: str
    owner: int
    side: Side
    quality: int
    remarks: tuple[str, ...]
    set_aside: bool
    zone: int
    reach: InReach


class SharedCharacter(Struct, frozen=True):
    """`status` reads like "to act", "acted" or "defeated". `ready` means that they may act now. Only the
    players' own characters show `determination`, `traits`, `skills` and `drives`."""

    id: int
    name: str
    portrait: str
    side: Side
    minor: bool
    determination: int | None
    traits: tuple[str, ...]
    status: str
    ready: bool
    defeated: bool
    resisted: bool
    zone: int
    reach: InReach
    skills: tuple[tuple[str, int], ...] = ()
    drives: tuple[tuple[str, int], ...] = ()


class SharedDie(Struct, frozen=True):
    face: int
    successes: int
    complication: bool
    helper: bool


class SharedResult(Struct, frozen=True):
    """The last test. `against` are the defender's dice in a contest."""

    title: str
    side: Side
    dice: tuple[SharedDie, ...]
    against: tuple[SharedDie, ...]
    successes: int
    difficulty: int
    passed: bool


class PoolsView(Struct, frozen=True):
    """`spare` is Momentum over the `most` that the pool holds, which is lost when the next action starts."""

    momentum: int
    most: int
    spare: int
    threat: int


class TurnView(Struct, frozen=True):
    """`heading` reads like "Duel, round 2", and `waiting_for` like "Kara or Nasir to act". Outside a conflict
    both are empty, `round` is 0 and no side is `up`."""

    kind: Kind
    round: int
    up: Side | None
    heading: str
    waiting_for: str


class SharedTable(Struct, frozen=True):
    turn: TurnView
    pools: PoolsView
    characters: tuple[SharedCharacter, ...]
    assets: tuple[SharedAsset, ...]
    tracks: tuple[Track, ...]
    traits: tuple[SharedTrait, ...]
    result: SharedResult | None
