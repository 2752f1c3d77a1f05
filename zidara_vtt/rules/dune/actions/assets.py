"""The GM's free hand with assets, and keeping one that was created."""

from typing import Any

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Ref
from zidara_vtt.model.records import CAMPAIGN_WIDE, Part
from zidara_vtt.model.scene import Scene
from zidara_vtt.model.sheets import no_twins
from zidara_vtt.rules.dune.actions.wording import differences, note_edit, put_words
from zidara_vtt.rules.dune.play.pools import spend
from zidara_vtt.rules.dune.play.removal import forget, remove_asset, set_aside
from zidara_vtt.rules.dune.play.secrets import unseen
from zidara_vtt.rules.dune.play.table import (
    assets,
    home_of,
    owner_of,
    pick_asset,
    pick_character,
    pick_zone,
    put,
)
from zidara_vtt.rules.dune.records import Asset, Character, Score
from zidara_vtt.rules.dune.terms import USUAL_COST, Side

_PROPERTIES = (
    *("name", "quality", "tangible", "defensive", "movable", "temporary"),
    *("in_hand", "parries", "ranged", "vehicle", "military", "hidden"),
)


class NewAsset(Part, frozen=True, kw_only=True):
    """An asset on a new character's sheet, with the fields of `add_asset`."""

    name: Name
    zone: Ref | None = None
    quality: Score | None = None
    tangible: bool | None = None
    defensive: bool | None = None
    movable: bool | None = None
    temporary: bool | None = None
    in_hand: bool | None = None
    parries: bool | None = None
    ranged: bool | None = None
    vehicle: bool | None = None
    military: bool | None = None
    hidden: bool | None = None


class _Properties(Action, frozen=True, kw_only=True):
    owner: Ref | None = None
    side: Side | None = None
    zone: Ref | None = None
    quality: Score | None = None
    tangible: bool | None = None
    defensive: bool | None = None
    movable: bool | None = None
    temporary: bool | None = None
    in_hand: bool | None = None
    parries: bool | None = None
    ranged: bool | None = None
    vehicle: bool | None = None
    military: bool | None = None
    hidden: bool | None = None


def _check_names(draft: Draft, owner: int) -> None:
    no_twins(
        (asset.name for asset in assets(draft, draft.scene) if asset.owner == owner), "assets of one owner"
    )


def add_asset(draft: Draft, owner: Character | None, asked: "NewAsset | AddAsset", **more: Any) -> Asset:
    fields = {name: value for name in _PROPERTIES if (value := getattr(asked, name)) is not None}
    fields = (
        {"movable": bool(asked.parries or not asked.defensive), "owner": owner.id if owner else 0}
        | fields
        | more
    )
    asset = draft.add(Asset, scene=home_of(draft, owner, bool(asked.temporary)), **fields)
    _check_names(draft, asset.owner)
    if asked.zone:
        put(draft, asset, pick_zone(draft, asked.zone))
    return asset


class AddAsset(_Properties, frozen=True, kw_only=True, tag="add_asset"):
    """Add an asset for an `owner`, or else for a `side` (by default the opposition). Without a `zone` it is
    carried. It starts at Quality 0, tangible, and movable unless it is `defensive` and doesn't parry. One
    `in_hand` takes a contest to target; one that `parries` defends against an asset in its own zone; a
    `ranged` one reaches any zone; a `vehicle` takes its owner along; a `military` one is attacked like a
    character in warfare."""

    name: Name

    def apply(self, draft: Draft) -> None:
        owner = pick_character(draft, self.owner) if self.owner else None
        draft.note(f"Added the asset {add_asset(draft, owner, self, **self.given('side')).name}.")


class EditAsset(_Properties, frozen=True, kw_only=True, tag="edit_asset"):
    """Change, hide or reveal an asset, put it in any `zone` or `set_aside` with the free hand, or `remove`
    it. An empty `zone` makes it carried, and an empty `owner` nobody's. Write "Kara's Knife" if several share
    a name."""

    asset: Ref
    name: Name | None = None
    set_aside: bool | None = None
    remove: bool = False

    def apply(self, draft: Draft) -> None:
        old = pick_asset(draft, self.asset)
        if self.remove:
            remove_asset(draft, old)
            draft.note(f"Removed the asset {old.name}.")
            return
        was_unseen = unseen(draft, draft.scene, old)
        asset = draft.update(old, **self.given(*_PROPERTIES, "side"))
        said = list(differences(old, asset))
        if self.owner is not None:
            owner = pick_character(draft, self.owner) if self.owner else None
            asset = draft.update(asset, owner=owner.id if owner else 0)
            said.append(f"now belongs to {owner.name if owner else 'nobody'}")
        asset = _refile(draft, asset)
        if self.zone is not None:
            zone = pick_zone(draft, self.zone) if self.zone else None
            put(draft, asset, zone)
            said.append(put_words(zone, carried=bool(asset.owner)))
        if self.set_aside is not None:
            set_aside(draft, asset, aside=self.set_aside)
            said.append("is set aside" if self.set_aside else "is back in play")
        _check_names(draft, asset.owner)
        revealed = was_unseen and not unseen(draft, draft.scene, asset)
        note_edit(draft, old.name, *said, revealed=asset.name * revealed)


def _refile(draft: Draft, asset: Asset) -> Asset:
    home = home_of(draft, owner_of(draft, asset), asset.temporary)
    if asset.scene == CAMPAIGN_WIDE != home:
        forget(draft, asset, [scene.id for scene in draft.all(Scene) if scene.id != home])
    return draft.update(asset, scene=home)


class KeepAsset(Action, frozen=True, kw_only=True, tag="keep_asset"):
    """Spend 2 Momentum to make an asset that was created in this scene permanent, on its owner's sheet."""

    asset: Ref

    def apply(self, draft: Draft) -> None:
        asset = pick_asset(draft, self.asset)
        owner = owner_of(draft, asset)
        if not asset.temporary or owner is None:
            raise Refusal(f"{asset.name} {'is already permanent' if owner else 'has no owner to keep it'}.")
        paid = spend(draft, owner.side, USUAL_COST, "Keeping an asset")
        _refile(draft, draft.update(asset, temporary=False))
        draft.tell(f"{owner.name} {paid} to keep {asset.name}.", secret=unseen(draft, draft.scene, asset))


ACTIONS = (AddAsset, EditAsset, KeepAsset)
