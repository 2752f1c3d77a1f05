"""The GM's view."""

from zidara_vtt.model.boxes import box_of, boxes
from zidara_vtt.model.scene import Link
from zidara_vtt.model.state import Reader
from zidara_vtt.model.tokens import token_of
from zidara_vtt.rules.dune.gm_views import AssetView, CharacterView, GmTable, Keeping, TaskView, TraitView
from zidara_vtt.rules.dune.play.defeat import resisting_cost, why_not_resist
from zidara_vtt.rules.dune.play.secrets import unseen
from zidara_vtt.rules.dune.play.table import (
    assets,
    characters,
    conflict_of,
    owner_of,
    settings_of,
    side_of,
    standing_of,
    zone_of,
)
from zidara_vtt.rules.dune.play.turns import keeping_cost, why_not_keep
from zidara_vtt.rules.dune.play.zones import in_reach
from zidara_vtt.rules.dune.projection import common
from zidara_vtt.rules.dune.records import Asset, Character, Task, Trait
from zidara_vtt.views.canvas import Dressing


def gm_view(state: Reader, scene: int) -> tuple[Dressing, GmTable]:
    people, things, traits = characters(state, scene), assets(state, scene), state.all(Trait, scene)
    now = conflict_of(state, scene)
    last = state.find(Character, now.last) if now.round else None
    table = GmTable(
        common.turn(state, scene),
        Keeping(last.id, last.side, keeping_cost(state, scene), why_not_keep(state, scene, last))
        if last
        else None,
        common.pools(state),
        settings_of(state),
        tuple(_character(state, scene, who) for who in people),
        tuple(_asset(state, scene, asset) for asset in things),
        tuple(
            TaskView(t.id, t, common.track(state, t), unseen(state, scene, t)) for t in state.all(Task, scene)
        ),
        tuple(TraitView(t.id, t, common.where(state, t), unseen(state, scene, t)) for t in traits),
        tuple(boxes(state, scene)),
        tuple(state.all(Link, scene)),
        now.gm_result or now.result,
    )
    return common.dressing(state, scene, people, things, traits, public=False), table


def _character(state: Reader, scene: int, who: Character) -> CharacterView:
    standing, zone = standing_of(state, scene, who), zone_of(state, scene, who)
    return CharacterView(
        who.id,
        who,
        standing,
        common.status(state, scene, who),
        common.ready(state, scene, who),
        resisting_cost(standing) if standing.defeated and not why_not_resist(state, scene, who) else None,
        zone.id if zone else 0,
        in_reach(state, scene, who, public=False),
        token_of(state, scene, who.id) is not None,
    )


def _asset(state: Reader, scene: int, asset: Asset) -> AssetView:
    owner, zone = owner_of(state, asset), zone_of(state, scene, asset)
    return AssetView(
        asset.id,
        asset,
        owner.name if owner else "",
        side_of(state, asset),
        common.remarks(asset),
        asset.id in conflict_of(state, scene).aside,
        zone.id if zone else 0,
        owner is not None and box_of(state, scene, asset.id) is None,
        in_reach(state, scene, asset, public=False),
        unseen(state, scene, asset),
    )
