"""Actions on boxes and the lines between them."""

from math import ceil
from typing import Annotated

from msgspec import Meta

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.grid import Point, bounding, rectangle
from zidara_vtt.geometry.layout import arrange, clear_spot
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.zones import Tags, ground_tags
from zidara_vtt.model.boxes import BOX_SIDES, BOX_SIZE, MARGIN, PITCH, boxes, links_from, open_box, own_scene
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Position, Ref, Text
from zidara_vtt.model.naming import pick, unused
from zidara_vtt.model.records import CAMPAIGN_WIDE, Figure
from zidara_vtt.model.scene import Link, Zone
from zidara_vtt.model.wording import wording_of

Side = Annotated[float, Meta(ge=BOX_SIDES[0], le=BOX_SIDES[1])]


def pick_box(draft: Draft, ref: Ref) -> Zone:
    return pick(boxes(draft, draft.scene), ref, wording_of(draft.system).box)


def box_for_newcomer(draft: Draft, ref: Ref | None) -> Zone | None:
    """The box named, or else the one whose map is open."""
    if ref is not None:
        return pick_box(draft, ref)
    return open_box(draft, draft.scene)


def _outline(at: Point, size: Point) -> tuple[Point, ...]:
    return rectangle(at, (at[0] + size[0], at[1] + size[1]))


def _size(box: Zone) -> Point:
    (left, top), (right, bottom) = bounding(box.outline)
    return right - left, bottom - top


def _slot(column: int, row: int) -> Point:
    return MARGIN[0] + column * PITCH[0], MARGIN[1] + row * PITCH[1]


def _free_spot(draft: Draft, size: Point, beside: Zone | None = None) -> Point:
    bounds = {box.id: bounding(box.outline) for box in boxes(draft, draft.scene)}
    links = (link for link in draft.all(Link, draft.scene) if link.a in bounds and link.b in bounds)
    lines = [(bounds[link.a], bounds[link.b]) for link in links]
    columns = ceil(max((hi[0] for _, hi in bounds.values()), default=0) / PITCH[0]) + 1
    rows = ceil(max((hi[1] for _, hi in bounds.values()), default=0) / PITCH[1]) + 1
    # Three rows fill a screen. More are for a box whose neighbours leave it no other clear line.
    order = (1, 2, 0, *range(3, rows if beside else 3))
    spots = [_slot(column, row) for column in range(columns + 1) for row in order]
    return clear_spot(spots, size, list(bounds.values()), lines, bounds[beside.id] if beside else None)


def add_box(
    draft: Draft, name: str, at: Point | None = None, size: Point = BOX_SIZE, **fields: object
) -> Zone:
    own_scene(draft, draft.scene, f"have {wording_of(draft.system).box}s of its own")
    name = unused(name, (zone.name for zone in draft.all(Zone, draft.scene)))
    outline = _outline(at or _free_spot(draft, size), size)
    return draft.add(
        Zone, scene=draft.scene, name=name, outline=outline, box=True, **{"hidden": True, **fields}
    )


def put_in(draft: Draft, figure: Figure, box: Zone | None) -> None:
    """One who belongs to the scene is hidden along with the box."""
    for old in (old for old in boxes(draft, draft.scene) if figure.id in old.holds):
        draft.update(old, holds=tuple(key for key in old.holds if key != figure.id))
    if box is not None:
        box = draft.update(box, holds=(*draft.fresh(box).holds, figure.id))
        if box.hidden and figure.scene != CAMPAIGN_WIDE:
            draft.update(figure, hidden=True)


def tidy(draft: Draft, first: int = 0) -> None:
    everything = sorted(boxes(draft, draft.scene), key=lambda box: box.id != first)
    slots = arrange(
        [box.id for box in everything], [(link.a, link.b) for link in draft.all(Link, draft.scene)]
    )
    for box in everything:
        draft.update(box, outline=_outline(_slot(*slots[box.id]), BOX_SIZE))


class AddBox(Action, frozen=True, kw_only=True, tag="add_box"):
    """Add a place as a box, at a free spot unless `at` gives its top left cell. It is a zone, and `edit_zone`
    changes it. In a game whose places are explored, it starts `hidden` from the players. `from_box` joins
    it to another, and the spot is then near that one, with a clear line to it."""

    name: Name
    sentence: Text = ""
    tags: Tags = ()
    at: Position | None = None
    size: tuple[Side, Side] = BOX_SIZE
    hidden: bool | None = None
    from_box: Ref | None = None

    def apply(self, draft: Draft) -> None:
        before = None if self.from_box is None else pick_box(draft, self.from_box)
        wording = wording_of(draft.system)
        fields = {"hidden": wording.explored, **self.given("sentence", "hidden")}
        at = self.at or _free_spot(draft, self.size, before)
        box = add_box(draft, self.name, at, self.size, tags=ground_tags(self.tags), **fields)
        if before is not None:
            draft.add(Link, a=before.id, b=box.id)
        draft.note(f"Added the {wording.box} {box.name}.")


class MoveBox(Action, frozen=True, kw_only=True, tag="move_box"):
    """Move a box's top left corner `to` a cell, or change its `size`. Its lines follow."""

    box: Ref
    to: Position | None = None
    size: tuple[Side, Side] | None = None

    def apply(self, draft: Draft) -> None:
        box = pick_box(draft, self.box)
        draft.update(box, outline=_outline(self.to or bounding(box.outline)[0], self.size or _size(box)))
        draft.note(f"Moved {box.name}.")


class TidyBoxes(Action, frozen=True, kw_only=True, tag="tidy_boxes"):
    """Lay all the boxes out afresh, starting at the left with the `first`."""

    first: Ref | None = None

    def apply(self, draft: Draft) -> None:
        if not boxes(draft, draft.scene):
            raise Refusal("There are no boxes to tidy.")
        tidy(draft, 0 if self.first is None else pick_box(draft, self.first).id)
        draft.note("Tidied the boxes.")


class LinkBoxes(Action, frozen=True, kw_only=True, tag="link_boxes"):
    """Join two boxes with a line, change the line that joins them, or `remove` it. A `one_way` line leads
    from `a` to `b` only. `cost` says what it takes to pass."""

    a: Ref
    b: Ref
    hidden: bool | None = None
    one_way: bool | None = None
    cost: Text | None = None
    remove: bool = False

    def apply(self, draft: Draft) -> None:
        a, b = pick_box(draft, self.a), pick_box(draft, self.b)
        if a.id == b.id:
            raise Refusal(f"A line joins two different {wording_of(draft.system).box}s.")
        old = next((link for link, other in links_from(draft, draft.scene, a.id) if other == b.id), None)
        if self.remove:
            if old is None:
                raise Refusal(f"No line joins {a.name} and {b.name}.")
            draft.delete(old)
        else:
            ends = {"a": a.id, "b": b.id} if self.one_way else {}
            draft.update(
                old or draft.add(Link, a=a.id, b=b.id), **ends, **self.given("hidden", "one_way", "cost")
            )
        verb = "Removed" if self.remove else "Changed" if old else "Added"
        draft.note(f"{verb} the line from {a.name} to {b.name}.")


class PutInBox(Action, frozen=True, kw_only=True, tag="put_in_box"):
    """Put a character in a box with the GM's free hand; without `box`, take them out of any."""

    who: Ref
    box: Ref | None = None

    def apply(self, draft: Draft) -> None:
        figure = pick(draft.system.figures(draft, draft.scene), self.who, "character")
        box = None if self.box is None else pick_box(draft, self.box)
        put_in(draft, figure, box)
        draft.note(f"{figure.name} is in {box.name if box else f'no {wording_of(draft.system).box}'}.")


ACTIONS = (AddBox, MoveBox, TidyBoxes, LinkBoxes, PutInBox)
