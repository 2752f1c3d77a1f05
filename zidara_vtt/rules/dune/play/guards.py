"""Which assets defend against an attack."""

from zidara_vtt.model.boxes import box_of
from zidara_vtt.model.draft import Draft
from zidara_vtt.rules.dune.play.table import (
    assets,
    conflict_of,
    in_play,
    owner_of,
    side_of,
    standing_of,
    zone_of,
)
from zidara_vtt.rules.dune.records import Asset, Piece


def guards_of(draft: Draft, target: Piece, weapon: Piece) -> list[Asset]:
    """Those in the target's zone, and those that meet the weapon in its own."""
    scene = draft.scene
    here, there = zone_of(draft, scene, target), zone_of(draft, scene, weapon)
    duel = conflict_of(draft, scene).kind == "duel"
    carried = isinstance(target, Asset) and not box_of(draft, scene, target.id)
    bearer = owner_of(draft, target) if carried else target

    def defends(asset: Asset) -> bool:
        owner = owner_of(draft, asset)
        wielded = not (owner and standing_of(draft, scene, owner).defeated)
        if placed := box_of(draft, scene, asset.id):
            # A half shield is moved to a guard to face the blade there.
            meets = wielded and (asset.parries or (duel and asset.defensive))
            return (asset.defensive and placed == here) or (meets and placed == there)
        # What is worn or carried protects only its bearer, and what else they carry.
        parries = wielded and asset.parries and here == there
        return owner is not None and owner == bearer and (asset.defensive or parries)

    return [
        asset
        for asset in assets(draft, scene)
        if asset.id != target.id
        and side_of(draft, asset) == side_of(draft, target)
        and in_play(draft, scene, asset)
        and defends(asset)
    ]
