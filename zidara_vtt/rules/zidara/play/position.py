"""What the map says about who is where. None means that it doesn't say, and the table must."""

from math import ceil

from zidara_vtt.model.boxes import box_of
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.ground import can_reach, distance_between, has_line_of_fire, stands_in
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.model.tokens import token_of
from zidara_vtt.rules.zidara.play.table import Actor, party_of
from zidara_vtt.views.canvas import Band

CLOSE, REACH = 1, 2
BEYOND = "Beyond"


def bands(state: Reader) -> tuple[Band, ...]:
    party = party_of(state)
    return Band("Close", CLOSE), Band("Reach", REACH), Band("Near", party.near), Band("Far", party.far)


def within_stride(state: Reader, scene: int, who: Actor, other: int, *, public: bool = False) -> bool | None:
    """Whether a whole stride would take them to the other's square."""
    mine, theirs = token_of(state, scene, who.id), token_of(state, scene, other)
    if mine is None or theirs is None or (public and (mine.hidden or theirs.hidden)):
        return False if apart(state, scene, who.id, box_of(state, scene, other)) else None
    return can_reach(state, mine, theirs, who.stride, as_players_know=public)


def apart(state: Reader, scene: int, who: int, place: Zone | None) -> bool:
    """Whether they are in some other place of a site."""
    here = box_of(state, scene, who)
    return here is not None and place is not None and here.id != place.id


def ask_within_stride(draft: Draft, who: Actor, other: Actor) -> Steps[bool]:
    known = within_stride(draft, draft.scene, who, other.id)
    if known is not None:
        return known
    question = f"Is {other.name} within {who.name}'s stride (Close, Reach or Near)?"
    return (yield from draft.confirm("within_stride", question))


def in_place(state: Reader, scene: int, who: Actor, zone: Zone) -> bool | None:
    if zone.box:
        return who.id in zone.holds
    token = token_of(state, scene, who.id)
    if token is None or not zone.outline:
        return None
    return stands_in(state, token, zone.outline)


def range_between(state: Reader, scene: int, a: int, b: int) -> tuple[int, bool] | None:
    """The squares, or any part of one, between two figures, and whether the line of fire is clear."""
    mine, theirs = token_of(state, scene, a), token_of(state, scene, b)
    if mine is None or theirs is None:
        return None
    return ceil(distance_between(state, mine, theirs)), has_line_of_fire(state, mine, theirs)
