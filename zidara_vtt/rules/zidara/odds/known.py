"""The table as the players know it. Odds worked out from this can't depend on a secret."""

from collections.abc import Iterator

from msgspec.structs import replace

from zidara_vtt.model.boxes import map_of
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.records import Record
from zidara_vtt.model.scene import Token, Zone
from zidara_vtt.model.state import Reader, State
from zidara_vtt.rules.zidara.play.building import Build
from zidara_vtt.rules.zidara.play.intents import Intent
from zidara_vtt.rules.zidara.play.table import is_fogged
from zidara_vtt.rules.zidara.play.telegraphing import source_is_unseen
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Threat
from zidara_vtt.rules.zidara.sites.site import is_at_hand
from zidara_vtt.views.projection import known_tags


def without_secrets(state: State | Draft, scene: int) -> State:
    def load(key: int) -> Iterator[Record]:
        return (_as_known(state, each) for each in state.everything_in(key) if not _is_secret(state, each))

    known = State(load, state.next_id)
    for key in (scene, map_of(state, scene)):
        known.all(Record, key)
    return known


def _is_secret(state: Reader, record: Record | None) -> bool:
    match record:
        case Threat():
            return record.hidden or not is_at_hand(state, record)
        case Stake() | Clock():
            return record.hidden
        case Zone():
            return record.hidden or is_fogged(state, record)
        case Token():
            return record.hidden or _is_secret(state, state.lookup(record.owner))
    return isinstance(record, Telegraph) and record.state == "draft"


def _as_known(state: Reader, record: Record) -> Record:
    match record:
        case Threat() | Stake():
            tags = (replace(tag, weak=tag.weak and tag.weak_known) for tag in record.tags if not tag.hidden)
            return replace(record, tags=tuple(tags))
        case Zone():
            return replace(record, tags=known_tags(record))
        case Telegraph():
            caught = tuple(key for key in record.caught if not _is_secret(state, state.lookup(key)))
            if not source_is_unseen(state, record):
                return replace(record, caught=caught)
            targets = tuple(0 if key == record.source else key for key in record.targets)
            return replace(record, caught=caught, source=0, targets=targets)
    return record


def known_build(known: Reader, scene: int, build: Build) -> Build:
    """A die that the GM has aimed at a secret looks like one that is not aimed at it."""

    def is_known(ref: object) -> bool:
        return not isinstance(ref, int) or known.lookup(ref) is not None

    def plain(intent: Intent) -> Intent:
        target = known.lookup(intent.target) if isinstance(intent.target, int) else None
        tags = [tag.name for tag in target.tags] if isinstance(target, Threat | Stake) else []
        return replace(
            intent,
            target=intent.target if is_known(intent.target) else None,
            tag=intent.tag if intent.tag in tags else "",
            also=tuple(filter(is_known, intent.also)),
        )

    def is_carried(fit: str) -> bool:
        holder, _, _ = fit.rpartition(": ")
        return not holder or any(threat.name == holder for threat in known.all(Threat, scene))

    fits = build.fits and tuple(filter(is_carried, build.fits))
    return replace(build, intents=tuple(map(plain, build.intents)), fits=fits)
