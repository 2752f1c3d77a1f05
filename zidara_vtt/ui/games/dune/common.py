"""Looking things up in the GM's view."""

from collections.abc import Iterable
from typing import Protocol, TypeVar, cast

from zidara_vtt.rules.dune.gm_views import AssetView, CharacterView, GmTable
from zidara_vtt.rules.dune.terms import Side
from zidara_vtt.ui.session import Session

HIDDEN = "Hidden from the players"
SIDES: dict[Side, str] = {"players": "Players", "opposition": "Opposition"}


class _Keyed(Protocol):
    @property
    def id(self) -> int: ...


K = TypeVar("K", bound=_Keyed)


def table_of(session: Session) -> GmTable:
    return cast(GmTable, session.gm.game)


def by_id(things: Iterable[K], key: int) -> K | None:
    return next((thing for thing in things if thing.id == key), None)


def crew(table: GmTable) -> list[CharacterView]:
    return [view for view in table.characters if view.sheet.role != "npc"]


def able(table: GmTable) -> list[CharacterView]:
    return [view for view in table.characters if view.sheet.present and not view.standing.defeated]


def ready(table: GmTable) -> list[CharacterView]:
    """Those in hiding come last: the order never waits for them."""
    return sorted((view for view in table.characters if view.ready), key=lambda view: view.sheet.hidden)


def controlled(table: GmTable, who: CharacterView) -> list[AssetView]:
    return [
        view
        for view in table.assets
        if view.asset.owner == who.id or (not view.asset.owner and view.side == who.sheet.side)
    ]


def is_army(table: GmTable, view: AssetView) -> bool:
    return view.asset.military and table.turn.kind == "warfare"


def is_scheme(table: GmTable, view: AssetView) -> bool:
    return not view.asset.tangible and table.turn.kind in ("espionage", "intrigue")


def weapon_of(table: GmTable, who: CharacterView) -> int:
    """Their best army or scheme, or else the best thing in their hand. What they conceal must be picked."""

    def suits(view: AssetView) -> bool:
        return is_army(table, view) or is_scheme(table, view)

    usable = [
        view
        for view in table.assets
        if view.asset.owner == who.id
        if suits(view) or (view.asset.in_hand and table.turn.kind != "intrigue")
        if not (view.set_aside or view.asset.hidden or view.asset.defensive)
    ]
    return max(usable, key=lambda view: (suits(view), view.asset.quality)).id if usable else 0


def asset_name(view: AssetView, *, owned: bool = False) -> str:
    name = f"{view.owner}'s {view.asset.name}" if owned and view.owner else view.asset.name
    return name + f" Q{view.asset.quality}" * bool(view.asset.quality)


def names_of(table: GmTable) -> dict[int, str]:
    return {
        **{view.id: view.sheet.name for view in table.characters},
        **{view.id: asset_name(view) for view in table.assets},
        **{view.id: view.trait.name for view in table.traits},
        **{view.id: view.task.name for view in table.tasks},
        **{zone.id: zone.name for zone in table.zones},
    }
