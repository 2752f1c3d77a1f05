"""The game's part of `info --json`. The players' version of a scene comes from their view alone."""

from typing import Any

from msgspec.structs import asdict

from zidara_vtt.model.records import Named
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.dune.gm_views import AssetView, CharacterView
from zidara_vtt.rules.dune.projection import common, gm, shared
from zidara_vtt.rules.dune.records import Asset, Character
from zidara_vtt.rules.dune.views import PoolsView, SharedAsset, SharedCharacter, Track, TurnView

Json = dict[str, Any]


def _name(state: Reader, key: int) -> str | None:
    record = state.find(Named, key)
    return record.name if record else None


def _heading(turn: TurnView, pools: PoolsView) -> Json:
    conflict = {"conflict": turn.kind, "round": turn.round or None, "turn": turn.up}
    return conflict | {"momentum": pools.momentum, "threat": pools.threat}


def _clock(track: Track) -> Json:
    numbers = {"progress": track.progress, "requirement": track.requirement, "done": track.done}
    return {"name": track.name, **numbers}


def _piece(state: Reader, view: AssetView | CharacterView | SharedAsset | SharedCharacter) -> Json:
    reach = [_name(state, key) for key in view.reach.near]
    return {"name": _name(state, view.id), "zone": _name(state, view.zone), "reach": reach}


def _asset(state: Reader, view: AssetView | SharedAsset) -> Json:
    asset = view.asset if isinstance(view, AssetView) else view
    facts = {"owner": _name(state, asset.owner), "side": view.side, "quality": asset.quality}
    return _piece(state, view) | facts | {"remarks": view.remarks, "set_aside": view.set_aside}


def _person(state: Reader, view: CharacterView | SharedCharacter) -> Json:
    who, standing = (view.sheet, view.standing) if isinstance(view, CharacterView) else (view, view)
    facts = {"side": who.side, "status": view.status}
    return _piece(state, view) | facts | {"defeated": standing.defeated, "resisted": standing.resisted}


def scene(state: Reader, scene: int, *, public: bool) -> Json:
    if public:
        seen = shared.player_view(state, scene)[1]
        return _heading(seen.turn, seen.pools) | {
            "clocks": list(map(_clock, seen.tracks)),
            "cast": [_person(state, who) for who in seen.characters],
            "assets": [_asset(state, asset) for asset in seen.assets],
            "traits": [{"name": t.name, "kind": t.kind, "on": t.where or None} for t in seen.traits],
        }
    table = gm.gm_view(state, scene)[1]
    return _heading(table.turn, table.pools) | {
        "clocks": [_clock(view.track) | {"hidden": view.unseen} for view in table.tasks],
        "cast": [
            _person(state, view) | {"hidden": view.sheet.hidden, "sheet": _sheet(view.sheet)}
            for view in table.characters
        ],
        "assets": [_asset(state, view) | {"hidden": view.unseen} for view in table.assets],
        "traits": [
            {
                "name": view.trait.name,
                "kind": view.trait.kind,
                "on": view.where or None,
                "hidden": view.unseen,
            }
            for view in table.traits
        ],
    }


def _sheet(who: Character) -> Json:
    return {
        **asdict(who.skills),
        **asdict(who.drives),
        "determination": who.determination,
        "statements": {drive: words for drive, words in asdict(who.statements).items() if words},
        "focuses": who.focuses,
        "traits": who.traits,
        "talents": who.talents,
    }


def characters(state: Reader, *, public: bool) -> list[Json]:
    return [
        {
            "name": who.name,
            "role": who.role,
            "rank": who.rank,
            "sheet": _sheet(who),
            "assets": [
                {"name": asset.name, "quality": asset.quality, "remarks": common.remarks(asset)}
                for asset in state.all(Asset)
                if asset.owner == who.id and not (public and asset.hidden)
            ],
        }
        for who in state.all(Character)
        if who.present or not public
    ]
