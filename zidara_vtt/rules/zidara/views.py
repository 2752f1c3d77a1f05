"""What the shared screen may know of Zi'Dara. No type here has a field for a secret."""

from typing import Literal

from msgspec import Struct

from zidara_vtt.views.canvas import Badge


class SharedTag(Struct, frozen=True):
    """`weak` is a weak point that the crew knows of. `tough` is the number left, or 0."""

    name: str
    kind: Literal["attack", "going", "drive"]
    stripped: bool
    weak: bool
    tough: int
    first: bool


class SharedTelegraph(Struct, frozen=True):
    """`route` reads like "Left Warden → Bram"; `remark` like "one answer" or "answered by Dorrie". `odds`
    reads like "44% through", if the GM shares them."""

    id: int
    intent: str
    dice: tuple[int, ...]
    against: Literal["armour", "confidence", "nothing"]
    route: str
    remark: str
    open: bool
    odds: str = ""


class SharedClock(Struct, frozen=True):
    """`die` is 0 once it has run out, and only then is there a `sentence`."""

    id: int
    name: str
    die: int
    start: int
    sentence: str


class SharedStake(Struct, frozen=True):
    id: int
    name: str
    die: int
    tags: tuple[SharedTag, ...]
    stands: int
    clock: SharedClock | None
    state: Literal["open", "won", "lost"]


class SharedThreat(Struct, frozen=True):
    id: int
    name: str
    die: int
    tags: tuple[SharedTag, ...]
    conditions: tuple[Badge, ...]
    stands: int
    layered: bool
    friendly: bool
    fallen: bool
    asleep: bool = False
    announced: tuple[str, ...] = ()


class SharedGround(Struct, frozen=True):
    id: int
    name: str
    tags: tuple[str, ...]


class SharedCharacter(Struct, frozen=True):
    """`status` reads like "1 action", "acted" or "defending". `ready` means that they can still act. `marks`
    are left by spent conditions, and the GM will spend those that are `announced` when the round ends."""

    id: int
    name: str
    armour: tuple[int, ...]
    confidence: int
    aura: int
    resolve: int
    most_resolve: int
    hurt: int
    bars: int
    scars: int
    catches: tuple[str, ...]
    conditions: tuple[Badge, ...]
    status: str
    ready: bool
    marks: tuple[str, ...] = ()
    announced: tuple[str, ...] = ()


class SharedTable(Struct, frozen=True):
    """`heading` reads like "Round 1", and `waiting_for` like "Bram still to act". Outside rounds in a site,
    the heading says where the crew is. `secret` is the site's, once it is known."""

    heading: str
    waiting_for: str
    scene_clock: SharedClock | None
    clocks: tuple[SharedClock, ...]
    telegraphs: tuple[SharedTelegraph, ...]
    stakes: tuple[SharedStake, ...]
    threats: tuple[SharedThreat, ...]
    ground: tuple[SharedGround, ...]
    crew: tuple[SharedCharacter, ...]
    goal: str
    goal_die: int
    secret: str = ""
