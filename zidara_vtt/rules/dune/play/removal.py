"""Assets taken out of play, and what goes with a record that is removed."""

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.records import CAMPAIGN_WIDE, Record
from zidara_vtt.model.scene import Scene, Zone
from zidara_vtt.rules.dune.play.secrets import unseen
from zidara_vtt.rules.dune.play.table import assets, conflict_of, owner_of, put, set_conflict, zone_of
from zidara_vtt.rules.dune.play.tasks import drop_tasks
from zidara_vtt.rules.dune.records import Asset, Conflict, Standing, Task, Trait


def take_out(draft: Draft, asset: Asset, *, secret: bool) -> None:
    fate = "set aside" if asset.tangible else "destroyed"
    draft.tell(f"{asset.name} is {fate}.", secret=secret or unseen(draft, draft.scene, asset))
    if asset.tangible:
        set_aside(draft, asset, aside=True)
    else:
        remove_asset(draft, asset)


def set_aside(draft: Draft, asset: Asset, *, aside: bool) -> None:
    others = tuple(key for key in conflict_of(draft, draft.scene).aside if key != asset.id)
    set_conflict(draft, aside=(*others, asset.id) if aside else others)
    if not aside:
        drop_tasks(draft, asset, "defeat")


def remove_asset(draft: Draft, asset: Asset) -> None:
    forget(draft, asset)
    draft.delete(asset)


def forget(draft: Draft, record: Record, scenes: list[int] | None = None) -> None:
    """Drop whatever refers to a character, an asset or a zone: in these scenes, or wherever it can be."""

    def without(keys: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(key for key in keys if key != record.id)

    if scenes is None:
        scenes = [s.id for s in draft.all(Scene)] if record.scene == CAMPAIGN_WIDE else [record.scene]
    for scene in scenes:
        for asset in assets(draft, scene):
            if asset.owner == record.id:
                remove_asset(draft, asset)
            elif isinstance(record, Zone) and _conceals(draft, record, asset):
                draft.update(asset, hidden=True)
        if isinstance(record, Asset):
            put(draft, record, None, scene)
        for each in draft.everything_in(scene):
            match each:
                case Standing(who=key) | Trait(on=key) | Task(target=key) if key == record.id:
                    draft.delete(each)
                case Trait():
                    draft.update(each, passed=without(each.passed))
                case Task():
                    draft.update(each, guards=without(each.guards))
                case Conflict():
                    gone = {name: 0 for name in ("last", "again") if getattr(each, name) == record.id}
                    draft.update(each, aside=without(each.aside), **gone)


def _conceals(draft: Draft, zone: Zone, asset: Asset) -> bool:
    """Whether the asset would come into sight if the zone went. A hidden owner goes on concealing theirs."""
    owner, here = owner_of(draft, asset), zone_of(draft, zone.scene, asset)
    inside = here is not None and here.id == zone.id
    return inside and unseen(draft, zone.scene, asset) and not (owner and owner.hidden)
