"""Finding who and what is at the table, and naming them without giving a secret away."""

from typing import Any, TypeGuard

import shapely
from msgspec.structs import replace

from zidara_vtt.model.boxes import zones_in
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.fog_sight import known_of
from zidara_vtt.model.naming import by_name, pick
from zidara_vtt.model.records import CAMPAIGN_WIDE, Named
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.zidara.records.crew import Character, Party
from zidara_vtt.rules.zidara.records.round import Round, Telegraph, Turn
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Tag, Threat

UNSEEN = "something unseen"
Actor = Character | Threat


def round_of(state: Reader, scene: int) -> Round:
    return next(iter(state.all(Round, scene)), None) or Round(id=0, scene=scene)


def current(draft: Draft) -> Round:
    return round_of(draft, draft.scene)


def set_round(draft: Draft, **fields: Any) -> Round:
    now = current(draft)
    return draft.update(now, **fields) if now.id else draft.add(Round, **fields)


def turn_of(draft: Draft, who: Named) -> Turn:
    return current(draft).turn(who.id)


def set_turn(draft: Draft, who: Named, **fields: Any) -> Turn:
    turn = replace(turn_of(draft, who), **fields)
    others = (other for other in current(draft).turns if other.who != who.id)
    set_round(draft, turns=(*others, turn))
    return turn


def party_of(state: Reader) -> Party:
    return next(iter(state.all(Party)), None) or Party(id=0)


def set_party(draft: Draft, **fields: Any) -> Party:
    party = party_of(draft)
    return draft.update(party, **fields) if party.id else draft.add(Party, scene=CAMPAIGN_WIDE, **fields)


def crew(state: Reader) -> list[Character]:
    """Those who are in the scene."""
    return [character for character in state.all(Character) if character.present]


def clocks(state: Reader, scene: int) -> list[Clock]:
    return state.all(Clock, scene) + state.all(Clock)


def open_telegraphs(state: Reader, scene: int) -> list[Telegraph]:
    return [telegraph for telegraph in state.all(Telegraph, scene) if telegraph.state == "open"]


def actors(state: Reader, scene: int) -> list[Actor]:
    return [*state.all(Character), *state.all(Threat, scene)]


def targets(state: Reader, scene: int) -> list[Named]:
    """Everything that a telegraph or a die can be aimed at, telegraphs apart."""
    return [*actors(state, scene), *state.all(Stake, scene), *clocks(state, scene), *zones_in(state, scene)]


def pick_character(draft: Draft, ref: Ref) -> Character:
    return pick(draft.all(Character), ref, "character")


def pick_threat(draft: Draft, ref: Ref) -> Threat:
    return pick(draft.all(Threat, draft.scene), ref, "threat")


def pick_actor(draft: Draft, ref: Ref) -> Actor:
    return pick(actors(draft, draft.scene), ref, "character or threat")


def pick_tagged(draft: Draft, ref: Ref) -> Threat | Stake:
    tagged: list[Threat | Stake] = [*draft.all(Threat, draft.scene), *draft.all(Stake, draft.scene)]
    return pick(tagged, ref, "threat or stake")


def pick_tag(target: Threat | Stake, name: str) -> Tag:
    return by_name(target.tags, name, f"tag on {target.name}", lambda tag: tag.name)


def pick_target(draft: Draft, ref: Ref) -> Named:
    return pick(targets(draft, draft.scene), ref, "character, threat, stake, clock or place")


def pick_telegraph(draft: Draft, ref: Ref) -> Telegraph:
    """By name, only those still in play count, so that last round's can't make a name ambiguous."""
    telegraphs = draft.all(Telegraph, draft.scene)
    if isinstance(ref, str):
        telegraphs = [telegraph for telegraph in telegraphs if telegraph.state in ("open", "draft")]
    return pick(telegraphs, ref, "telegraph on the table")


def is_foe(record: Named | None) -> TypeGuard[Threat]:
    return isinstance(record, Threat) and record.allegiance == "foe"


def is_hidden(record: Named) -> bool:
    return isinstance(record, Threat | Stake | Clock | Zone) and record.hidden


def is_fogged(state: Reader, record: Named) -> bool:
    """Whether it is a place that lies wholly under fog. The fog marks threats as hidden, but not zones."""
    if not isinstance(record, Zone) or record.fleeting or len(record.outline) < 3:
        return False
    known = known_of(state, record.scene)
    return known is not None and not known.touches(shapely.make_valid(shapely.Polygon(record.outline)))


def is_unknown(state: Reader, record: Named) -> bool:
    return is_hidden(record) or is_fogged(state, record)


def place_called(state: Reader, record: Named) -> str:
    """As `called`, for what may be a place."""
    return veil(record.name, UNSEEN) if is_fogged(state, record) else called(record)


def called(record: Named) -> str:
    return veil(record.name, UNSEEN) if is_hidden(record) else record.name


def tag_called(owner: Named, tag: Tag) -> str:
    return veil(tag.name, UNSEEN) if tag.hidden or is_hidden(owner) else tag.name
