"""Which zones lead where, and who can go there."""

from zidara_vtt.model.boxes import box_of, links_from
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.dune.play.secrets import called, unseen
from zidara_vtt.rules.dune.play.table import (
    assets,
    characters,
    conflict_of,
    in_play,
    on_board,
    owner_of,
    put,
    short_name,
    side_of,
    standing_of,
    zone_of,
)
from zidara_vtt.rules.dune.records import Asset, Piece
from zidara_vtt.rules.dune.terms import Side
from zidara_vtt.rules.dune.views import InReach


def linked(state: Reader, scene: int, zone: Zone, side: Side, *, public: bool = False) -> list[Zone]:
    """The zones one step on. The players' side can't take a hidden link."""
    ends = (
        state.get(Zone, end)
        for link, end in links_from(state, scene, zone.id)
        if not (link.one_way and link.a != zone.id) and not (link.hidden and (public or side == "players"))
    )
    return [end for end in ends if not (public and end.hidden)]


def can_move(state: Reader, scene: int, piece: Piece) -> bool:
    if isinstance(piece, Asset):
        return piece.movable and in_play(state, scene, piece)
    return piece.present and not standing_of(state, scene, piece).defeated


def in_reach(state: Reader, scene: int, piece: Piece, *, public: bool) -> InReach:
    here, side = zone_of(state, scene, piece), side_of(state, piece)
    if here is None or (public and here.hidden) or not can_move(state, scene, piece):
        return InReach()
    near = linked(state, scene, here, side, public=public)
    beyond = {far.id for zone in near for far in linked(state, scene, zone, side, public=public)}
    steps = sorted(zone.id for zone in near)
    return InReach(tuple(steps), tuple(sorted(beyond - {here.id, *steps})))


def step(draft: Draft, piece: Piece, to: Zone, *, secret: bool = False) -> None:
    here, owner = zone_of(draft, draft.scene, piece), owner_of(draft, piece)
    was_unseen = unseen(draft, draft.scene, piece)
    if to.hidden and side_of(draft, piece) == "players" and not (was_unseen or secret):
        to = draft.update(to, hidden=False)
    if isinstance(piece, Asset) and piece.vehicle and owner and box_of(draft, draft.scene, owner.id) == here:
        put(draft, owner, to)
    put(draft, piece, to)
    start = f" from {called(draft, draft.scene, here)}" if here else ""
    never_seen = was_unseen and unseen(draft, draft.scene, piece)
    draft.tell(f"{piece.name} moves{start} to {called(draft, draft.scene, to)}.", secret=secret or never_seen)


def _reluctance(draft: Draft, piece: Piece) -> int:
    """Outside a duel, a character is likelier to move than the knife is to leave their hand."""
    if not isinstance(piece, Asset):
        return 1
    carried = (
        piece.owner and not (piece.vehicle or piece.military) and not box_of(draft, draft.scene, piece.id)
    )
    return 2 if carried and conflict_of(draft, draft.scene).kind != "duel" else 0


def shift_one(draft: Draft, topic: str, question: str, side: Side, chooser: Side, near: Zone) -> Steps[None]:
    """The `chooser` may move one piece of a side by one zone. Those in the zone `near` are offered first."""
    scene, public = draft.scene, chooser == "players"
    pieces: list[Piece] = [a for a in assets(draft, scene) if on_board(draft, scene, a)]
    pieces = [
        piece
        for piece in (*pieces, *characters(draft, scene))
        if side_of(draft, piece) == side
        and not (public and unseen(draft, scene, piece))
        and in_reach(draft, scene, piece, public=public).near
    ]
    pieces.sort(key=lambda p: (_reluctance(draft, p), (zone_of(draft, scene, p) or near).id != near.id))
    named = {short_name(draft, piece, pieces): piece for piece in pieces}
    options, nothing = [(name, name) for name in named], [("none", "Nothing moves")]
    answer = yield from draft.choose(
        topic, question, nothing + options if side == chooser else options + nothing
    )
    if piece := named.get(answer):
        ends = (draft.get(Zone, key) for key in in_reach(draft, scene, piece, public=public).near)
        zones = {zone.name: zone for zone in ends}
        where = yield from draft.choose(
            "to", f"Where does {piece.name} go?", ((name, name) for name in zones)
        )
        step(draft, piece, zones[where])
