"""What the GM's docks show of Zi'Dara: the records themselves, with what is worked out from them."""

from msgspec import Struct

from zidara_vtt.model.scene import Link, Zone
from zidara_vtt.rules.zidara.records.conditions import ConditionKind
from zidara_vtt.rules.zidara.records.crew import Character, Party
from zidara_vtt.rules.zidara.records.round import Round, Telegraph, Turn
from zidara_vtt.rules.zidara.records.site import Site, Thing
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Tag, Threat
from zidara_vtt.views.odds import Wager


class CharacterView(Struct, frozen=True):
    """`status` reads like "1 action", "acted" or "defending". `ready` means that they can still act."""

    id: int
    sheet: Character
    turn: Turn
    status: str
    ready: bool
    on_map: bool


class ThreatView(Struct, frozen=True):
    id: int
    threat: Threat
    on_map: bool
    elsewhere: str = ""
    """Its place in a site, if none of the crew is there."""


class TelegraphView(Struct, frozen=True):
    """`route` reads like "Left Warden → Bram"; `remark` like "one answer" or "answered by Dorrie".

    `at_crew` are the characters whom it can still hit, for whom someone could take it.
    """

    id: int
    telegraph: Telegraph
    route: str
    remark: str
    defended: bool
    at_crew: tuple[int, ...]
    forecast: Wager | None = None


class PlaceView(Struct, frozen=True):
    """`tags` are those in a stake's way that lie here. `is_open` says that its map is on the table, and
    `waiting` are the threats prepared there that have yet to come into play."""

    id: int
    box: Zone
    threats: tuple[Threat, ...]
    traps: tuple[Stake, ...]
    things: tuple[Thing, ...]
    tags: tuple[tuple[Stake, Tag], ...]
    crew: tuple[Character, ...]
    is_entrance: bool
    is_open: bool
    waiting: tuple[Threat, ...]


class SiteView(Struct, frozen=True):
    site: Site
    alarm: Clock | None
    places: tuple[PlaceView, ...]
    links: tuple[Link, ...]


class GmTable(Struct, frozen=True):
    """`spent` and `budget` are in steps. `clocks` ends with the campaign's own. `next_landing` names whom or
    what `land` would settle next. `settled` says that there are stakes, and none is still open."""

    round: Round
    party: Party
    spent: int
    budget: int
    telegraphs: tuple[TelegraphView, ...]
    can_repeat: bool
    stakes: tuple[Stake, ...]
    clocks: tuple[Clock, ...]
    threats: tuple[ThreatView, ...]
    crew: tuple[CharacterView, ...]
    conditions: tuple[ConditionKind, ...]
    next_landing: str
    settled: bool
    site: SiteView | None = None
