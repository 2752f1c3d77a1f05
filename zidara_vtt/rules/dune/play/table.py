"""Who and what is on the table, and finding them by name."""

from collections.abc import Iterable
from typing import Any, TypeVar

from zidara_vtt.model.boxes import box_of, boxes
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.naming import pick, same
from zidara_vtt.model.records import CAMPAIGN_WIDE, Named
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.dune.records import Asset, Character, Conflict, Piece, Settings, Standing
from zidara_vtt.rules.dune.terms import Side

N = TypeVar("N", bound=Named)


def settings_of(state: Reader) -> Settings:
    return next(iter(state.all(Settings)), Settings(id=0))


def conflict_of(state: Reader, scene: int) -> Conflict:
    return next(iter(state.all(Conflict, scene)), Conflict(id=0, scene=scene))


def set_conflict(draft: Draft, **fields: Any) -> Conflict:
    now = conflict_of(draft, draft.scene)
    return draft.update(now, **fields) if now.id else draft.add(Conflict, **fields)


def standing_of(state: Reader, scene: int, who: Character) -> Standing:
    found = (standing for standing in state.all(Standing, scene) if standing.who == who.id)
    return next(found, Standing(id=0, scene=scene, who=who.id))


def set_standing(draft: Draft, who: Character, **fields: Any) -> Standing:
    now = standing_of(draft, draft.scene, who)
    return draft.update(now, **fields) if now.id else draft.add(Standing, who=who.id, **fields)


def characters(state: Reader, scene: int) -> list[Character]:
    return [*state.all(Character), *state.all(Character, scene)]


def assets(state: Reader, scene: int) -> list[Asset]:
    return [*state.all(Asset), *state.all(Asset, scene)]


def owner_of(state: Reader, piece: Piece) -> Character | None:
    return piece if isinstance(piece, Character) else state.find(Character, piece.owner)


def side_of(state: Reader, piece: Piece) -> Side:
    return (owner_of(state, piece) or piece).side


def in_play(state: Reader, scene: int, asset: Asset) -> bool:
    owner = owner_of(state, asset)
    return asset.id not in conflict_of(state, scene).aside and (owner is None or owner.present)


def zone_of(state: Reader, scene: int, piece: Piece) -> Zone | None:
    """A carried asset is wherever its owner is."""
    own = box_of(state, scene, piece.id)
    return own or (box_of(state, scene, piece.owner) if isinstance(piece, Asset) and piece.owner else None)


def on_board(state: Reader, scene: int, asset: Asset) -> bool:
    """Whether it is a piece of this conflict, and not just a line on a sheet."""
    physical = asset.in_hand or asset.defensive or asset.parries or asset.vehicle
    suits = {
        "warfare": asset.military or asset.vehicle,
        "espionage": physical or not asset.tangible,
        "intrigue": not asset.tangible,
    }.get(conflict_of(state, scene).kind, physical)
    return suits or asset.temporary or box_of(state, scene, asset.id) is not None


def put(draft: Draft, piece: Piece, zone: Zone | None, scene: int = 0) -> None:
    for old in boxes(draft, scene or draft.scene):
        if piece.id in old.holds:
            draft.update(old, holds=tuple(key for key in old.holds if key != piece.id))
    if zone:
        draft.update(zone, holds=(*draft.fresh(zone).holds, piece.id))


def home_of(draft: Draft, owner: Character | None, temporary: bool) -> int:
    """The scene that an asset is filed in."""
    return CAMPAIGN_WIDE if owner and owner.scene == CAMPAIGN_WIDE and not temporary else draft.scene


def full_name(state: Reader, asset: Asset) -> str:
    owner = owner_of(state, asset)
    return f"{owner.name}'s {asset.name}" if owner else asset.name


def short_name(state: Reader, piece: Piece, among: Iterable[Piece]) -> str:
    """With its owner's name only if another of these shares its own."""
    twins = sum(same(piece.name, other.name) for other in among) > 1
    return full_name(state, piece) if twins and isinstance(piece, Asset) else piece.name


def pick_character(draft: Draft, ref: Ref) -> Character:
    return pick(characters(draft, draft.scene), ref, "character")


def pick_zone(draft: Draft, ref: Ref) -> Zone:
    return pick(boxes(draft, draft.scene), ref, "zone")


def pick_among(draft: Draft, things: list[N], ref: Ref, what: str, likeliest: Iterable[N] = ()) -> N:
    """Many carry a Knife: the `likeliest` are tried first, and "Kara's Knife" tells any from the rest."""
    if isinstance(ref, str):
        near = [thing for thing in likeliest if same(thing.name, ref)]
        owned = [t for t in things if isinstance(t, Asset) and t.owner and same(full_name(draft, t), ref)]
        for found in (near, owned):
            if len(found) == 1:
                return found[0]
    return pick(things, ref, what)


def pick_asset(draft: Draft, ref: Ref, holder: Character | None = None) -> Asset:
    everything = assets(draft, draft.scene)
    own = [asset for asset in everything if holder and asset.owner == holder.id]
    return pick_among(draft, everything, ref, "asset", own)


def use_asset(draft: Draft, who: Character, ref: Ref) -> Asset:
    asset = pick_asset(draft, ref, who)
    controls = asset.owner == who.id or (not asset.owner and asset.side == who.side)
    draft.require(controls, f"{who.name} doesn't control {full_name(draft, asset)}.")
    aside = asset.id in conflict_of(draft, draft.scene).aside
    draft.require(not aside, f"{asset.name} has been set aside, and must be recovered first.")
    return asset
