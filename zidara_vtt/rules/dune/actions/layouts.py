"""The zones that each kind of conflict starts with."""

from collections.abc import Iterable
from functools import cache
from itertools import product

import msgspec
from msgspec import Struct

from zidara_vtt.errors import Refusal
from zidara_vtt.locate import resource
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.boxes import add_box
from zidara_vtt.model.actions.zones import remove_zone
from zidara_vtt.model.boxes import MARGIN, PITCH, boxes
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Ref
from zidara_vtt.model.naming import counted
from zidara_vtt.model.scene import Link, Zone
from zidara_vtt.model.sheets import no_twins
from zidara_vtt.rules.dune.play.table import pick_character, put, set_conflict
from zidara_vtt.rules.dune.play.throwing import LONGEST_NAME
from zidara_vtt.rules.dune.records import Character
from zidara_vtt.rules.dune.terms import Kind, Side, a_conflict

_ROWS = 3
Slot = tuple[int, int]


class Spot(Struct, frozen=True):
    name: str
    at: Slot


class Layout(Struct, frozen=True):
    """Links and `seats`, where the two sides start, go by place in `zones`. Without seats, people are
    zones."""

    zones: tuple[Spot, ...]
    links: tuple[tuple[int, int], ...]
    hidden_links: tuple[tuple[int, int], ...] = ()
    seats: tuple[int, ...] = ()


@cache
def layouts() -> dict[Kind, Layout]:
    return msgspec.json.decode(
        resource("rules", "dune", "layouts.json").read_bytes(), type=dict[Kind, Layout]
    )


def starting_zone(kind: Kind, side: Side, zones: Iterable[Zone]) -> int:
    """The end of the layout where a newcomer joins their side, or 0 if the zones have no such end."""
    layout = layouts()[kind]
    name = layout.zones[layout.seats[side == "opposition"]].name if layout.seats else None
    return next((zone.id for zone in zones if zone.name == name and not zone.hidden), 0)


class LayOut(Action, frozen=True, kw_only=True, tag="lay_out"):
    """Set out the starting zones of a `kind` of conflict, as boxes, and put the characters `who` in them. A
    duel takes two, and gives each a personal zone and two guards. In a skirmish or warfare each side starts
    at its own end. In espionage and intrigue each person gets a zone. `names` renames the zones in order, and
    `replace` first removes those that are there."""

    kind: Kind
    who: tuple[Ref, ...] = ()
    names: tuple[Name, ...] = ()
    replace: bool = False

    def apply(self, draft: Draft) -> None:
        layout, people = layouts()[self.kind], [pick_character(draft, ref) for ref in self.who]
        no_twins((who.name for who in people), "characters")
        duel = self.kind == "duel"
        if duel and len(people) != 2:
            raise Refusal(f"A duel is between two characters, and this one has {len(people) or 'none'}.")
        if len(self.names) > len(layout.zones):
            raise Refusal(f"That layout has only {counted(len(layout.zones), 'zone')} to name.")
        if (old := boxes(draft, draft.scene)) and not self.replace:
            raise Refusal('This scene already has zones. Give "replace": true to start again.')
        for zone in old:
            remove_zone(draft, zone)
        names = [
            *self.names,
            *(s.name.format(*(who.name for who in people)) for s in layout.zones[len(self.names) :]),
        ]
        # A duellist's zones bear their name.
        secret = [duel and people[place >= layout.seats[1]].hidden for place in range(len(names))]
        apart = [] if layout.seats else _seat_apart(layout, people)
        left = min([0, *(slot[0] for _, slot, _ in apart)])
        spots = [spot.at for spot in layout.zones]
        zones = [_box(draft, left, *each) for each in zip(names, spots, secret, strict=True)]
        for links, hidden in ((layout.links, False), (layout.hidden_links, True)):
            for a, b in links:
                draft.add(Link, a=zones[a].id, b=zones[b].id, hidden=hidden)
        if layout.seats:
            for place, who in enumerate(people):
                put(draft, who, zones[layout.seats[place if duel else who.side == "opposition"]])
        by_slot = dict(zip(spots, zones, strict=True))
        for who, slot, end in apart:
            by_slot[slot] = _box(draft, left, who.name, slot, who.hidden)
            put(draft, who, by_slot[slot])
            draft.add(Link, a=by_slot[slot].id, b=by_slot[end].id)
        set_conflict(draft, kind=self.kind)
        draft.note(f"Laid out the zones for {a_conflict(self.kind)}.")


def _box(draft: Draft, left: int, name: str, slot: Slot, hidden: bool) -> Zone:
    at = MARGIN[0] + (slot[0] - left) * PITCH[0], MARGIN[1] + slot[1] * PITCH[1]
    return add_box(draft, name[:LONGEST_NAME], at, hidden=hidden)


def _seat_apart(layout: Layout, people: list[Character]) -> list[tuple[Character, Slot, Slot]]:
    """Each one's own slot, and the one beside it that it is linked to: their side's end, while that has room.
    No box may lie on a link, or it would seem to be joined to both its ends."""
    spots = [spot.at for spot in layout.zones]
    spans = ((spots[a], spots[b]) for a, b in (*layout.links, *layout.hidden_links))
    taken = {*spots, *(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in spans)}
    ends: dict[Side, list[Slot]] = {"players": [spots[0]], "opposition": [max(spots, key=lambda at: at[0])]}
    seats = []
    # The hidden come last and shift nothing, or the players would see where they are.
    for who in sorted(people, key=lambda who: who.hidden):
        left, right, outwards = min(taken)[0], max(taken)[0], -1 if who.side == "players" else 1
        free = (
            (
                row >= _ROWS,
                order,
                not left <= column <= right,
                -outwards * (column - end[0]),
                (column, row),
                end,
            )
            for order, end in enumerate((*ends[who.side], *spots))
            for column, row in product(range(end[0] - 1, end[0] + 2), range(max(end[1] - 1, 0), end[1] + 2))
            if (column, row) not in taken and not (who.hidden and column < left)
        )
        *_, slot, end = min(free)
        taken.add(slot)
        ends[who.side].append(slot)
        seats.append((who, slot, end))
    return seats


ACTIONS = (LayOut,)
