"""Maps attached to boxes, which open and close without leaving the scene."""

from collections.abc import Iterator
from itertools import islice

import shapely

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.grid import Cell, Point
from zidara_vtt.geometry.reach import reach
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.boxes import pick_box, put_in
from zidara_vtt.model.actions.tokens import place
from zidara_vtt.model.actions.zones import detach_map
from zidara_vtt.model.boxes import listed_scenes
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.floor import surface_of
from zidara_vtt.model.fog_sight import clear_of
from zidara_vtt.model.ground import lattice_of, terrain_of
from zidara_vtt.model.naming import pick
from zidara_vtt.model.records import CAMPAIGN_WIDE, Figure
from zidara_vtt.model.scene import Scene, Token, Zone
from zidara_vtt.model.tokens import token_of
from zidara_vtt.model.wording import wording_of

_SPREAD = 8


class AttachMap(Action, frozen=True, kw_only=True, tag="attach_map"):
    """Attach another scene to a box as its `map`. It leaves the list of scenes, and whatever was prepared
    in it waits there until the map is opened. Without `map`, the box's map becomes a scene of its own
    again, with whoever stands on it."""

    box: Ref
    map: Ref | None = None

    def apply(self, draft: Draft) -> None:
        box = pick_box(draft, self.box)
        if self.map is None and not box.map:
            raise Refusal(f"{box.name} has no map.")
        detach_map(draft, box)
        if self.map is None:
            draft.note(f"Took the map off {box.name}.")
            return
        other = pick(listed_scenes(draft), self.map, "scene")
        if other.id == draft.scene:
            raise Refusal(f"{other.name} can't be the map of one of its own boxes.")
        if any(zone.box for zone in draft.all(Zone, other.id)):
            raise Refusal(f"{other.name} has boxes of its own, so it can't be the map of one.")
        if other.id == draft.campaign.showing:
            draft.require(False, f"The players see {other.name}, and would be shown this scene instead.")
            draft.update(draft.campaign, showing=draft.scene)
        draft.update(other, within=draft.scene)
        draft.update(box, map=other.id)
        draft.note(f"{other.name} is the map of {box.name}.")


class OpenMap(Action, frozen=True, kw_only=True, tag="open_map"):
    """Put a box's map on the table, with a token for everyone in the box. Rounds, clocks and all the rest
    carry on, and once the box is known, what was prepared on the map joins them."""

    box: Ref

    def apply(self, draft: Draft) -> None:
        box, scene = pick_box(draft, self.box), draft.get(Scene, draft.scene)
        if not box.map:
            raise Refusal(f"{box.name} has no map. Attach one first.")
        secret = box.hidden and scene.id == draft.campaign.showing
        draft.require(not secret, f"{box.name} hasn't been reached, and the players would see its map.")
        draft.update(scene, opened=box.map)
        for record in () if box.hidden else draft.everything_in(box.map):
            if not record.on_map and draft.system.adopt(draft, record, box):
                joined = draft.update(record, scene=scene.id)
                if isinstance(joined, Figure):
                    put_in(draft, joined, box)
        figures = [figure for key in draft.fresh(box).holds if (figure := draft.find(Figure, key))]
        missing = [figure for figure in figures if token_of(draft, scene.id, figure.id) is None]
        # The crew is placed first, so that where they stand says nothing of who else is there.
        missing.sort(key=lambda figure: figure.scene != CAMPAIGN_WIDE)
        for figure, cell in zip(missing, free_cells(draft, len(missing)), strict=False):
            place(draft, figure, cell)
        draft.note(f"Opened the map of {box.name}.")


def _way_in(draft: Draft) -> Point:
    """The middle of the map, unless that is rock or under fog."""
    columns, rows = draft.get(Scene, draft.map).size
    middle, floor = (columns // 2 + 0.5, rows // 2 + 0.5), surface_of(draft, draft.map)
    clear = clear_of(draft, draft.map)
    for area in (floor & clear.area, floor, clear.area) if clear else (floor,):
        if area.area:
            inside = area.point_on_surface()
            return middle if shapely.contains_xy(area, *middle) else (inside.x, inside.y)
    return middle


def free_cells(draft: Draft, count: int, beside: Token | None = None) -> Iterator[Cell]:
    lattice, tokens = lattice_of(draft, draft.scene), draft.all(Token, draft.map)
    taken = {cell for token in tokens for cell in lattice.footprint(lattice.cell_of(token.at), token.size)}
    middle = lattice.cell_of(beside.at) if beside else lattice.cell_under(_way_in(draft))
    near = [
        cell for cell in reach(terrain_of(draft, draft.scene), middle, 1, _SPREAD).costs if cell not in taken
    ]
    return islice([*near, *[middle] * count], count)


class CloseMap(Action, frozen=True, kw_only=True, tag="close_map"):
    """Come back from a box's map to the boxes."""

    def apply(self, draft: Draft) -> None:
        scene = draft.get(Scene, draft.scene)
        if not scene.opened:
            raise Refusal("No box's map is open.")
        draft.update(scene, opened=0)
        draft.note(f"Back to the {wording_of(draft.system).box}s.")


ACTIONS = (AttachMap, OpenMap, CloseMap)
