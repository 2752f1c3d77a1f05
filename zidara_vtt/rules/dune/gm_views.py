"""What the GM's docks show of Dune: the records themselves, with what is worked out from them.

`unseen` says that the players don't see a thing, whether it is hidden itself or along with something else.
"""

from msgspec import Struct

from zidara_vtt.model.scene import Link, Zone
from zidara_vtt.rules.dune.records import Asset, Character, Result, Settings, Standing, Task, Trait
from zidara_vtt.rules.dune.terms import Side
from zidara_vtt.rules.dune.views import InReach, PoolsView, Track, TurnView


class AssetView(Struct, frozen=True):
    """`zone` is 0 if it is in none. One that is `carried` is wherever its owner is."""

    id: int
    asset: Asset
    owner: str
    side: Side
    remarks: tuple[str, ...]
    set_aside: bool
    zone: int
    carried: bool
    reach: InReach
    unseen: bool


class TraitView(Struct, frozen=True):
    id: int
    trait: Trait
    where: str
    unseen: bool


class TaskView(Struct, frozen=True):
    id: int
    task: Task
    track: Track
    unseen: bool


class CharacterView(Struct, frozen=True):
    """`status` reads like "to act", "acted" or "defeated". `ready` means that they may act now. `resist_for`
    is the cost of resisting a present defeat, if they may."""

    id: int
    sheet: Character
    standing: Standing
    status: str
    ready: bool
    resist_for: int | None
    zone: int
    reach: InReach
    on_map: bool


class Keeping(Struct, frozen=True):
    """Keeping the Initiative, for whoever took the last turn. `objection` is empty if the rules allow it."""

    who: int
    side: Side
    cost: int
    objection: str


class GmTable(Struct, frozen=True):
    turn: TurnView
    keeping: Keeping | None
    pools: PoolsView
    settings: Settings
    characters: tuple[CharacterView, ...]
    assets: tuple[AssetView, ...]
    tasks: tuple[TaskView, ...]
    traits: tuple[TraitView, ...]
    zones: tuple[Zone, ...]
    links: tuple[Link, ...]
    result: Result | None
