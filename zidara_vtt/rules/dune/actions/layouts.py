"""The zones that each kind of conflict starts with."""

from collections.abc import Iterable
from functools import cache
from itertools import count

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


class Spot(Struct, frozen=True):
    name: str
    at: tuple[int, int]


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
        zones = [_box(draft, *each) for each in zip(names, (s.at for s in layout.zones), secret, strict=True)]
        for links, hidden in ((layout.links, False), (layout.hidden_links, True)):
            for a, b in links:
                draft.add(Link, a=zones[a].id, b=zones[b].id, hidden=hidden)
        if layout.seats:
            for place, who in enumerate(people):
                put(draft, who, zones[layout.seats[place if duel else who.side == "opposition"]])
        else:
            _seat_apart(draft, layout, zones, people)
        set_conflict(draft, kind=self.kind)
        draft.note(f"Laid out the zones for {a_conflict(self.kind)}.")


def _box(draft: Draft, name: str, slot: tuple[int, int], hidden: bool) -> Zone:
    at = MARGIN[0] + slot[0] * PITCH[0], MARGIN[1] + slot[1] * PITCH[1]
    return add_box(draft, name[:LONGEST_NAME], at, hidden=hidden)


def _seat_apart(draft: Draft, layout: Layout, zones: list[Zone], people: list[Character]) -> None:
    """Each is linked to the zone at their own side's end, in the nearest free slot."""
    taken = {spot.at for spot in layout.zones}
    last = max(range(len(zones)), key=lambda place: layout.zones[place].at[0])
    # The hidden come last, or the slots that they took would show as gaps.
    for who in sorted(people, key=lambda who: who.hidden):
        end = 0 if who.side == "players" else last
        start = 0 if who.side == "players" else layout.zones[last].at[0]
        slots = ((column, row) for column in count(start) for row in range(_ROWS))
        taken.add(slot := next(slot for slot in slots if slot not in taken))
        put(draft, who, own := _box(draft, who.name, slot, who.hidden))
        draft.add(Link, a=own.id, b=zones[end].id)


ACTIONS = (LayOut,)
