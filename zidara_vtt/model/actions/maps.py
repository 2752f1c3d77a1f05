"""Actions that lay an imported map under a scene."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.drawing_sheet import settle
from zidara_vtt.model.actions.scenes import new_scene
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.drawing import (
    DRAWING_RECORDS,
    Fixture,
    Label,
    Shape,
    Stamp,
)
from zidara_vtt.model.fog import FogChunk
from zidara_vtt.model.fog_sight import known_of
from zidara_vtt.model.grids import for_the_game
from zidara_vtt.model.map_limits import excess
from zidara_vtt.model.map_source import Map
from zidara_vtt.model.naming import counted, listing
from zidara_vtt.model.notes import handout_of
from zidara_vtt.model.records import CAMPAIGN_WIDE, Part, Record
from zidara_vtt.model.scene import Door, Light, Note, Scene, Wall


def _lay(draft: Draft, source: Map) -> None:
    if cause := excess(source):
        raise Refusal(f"{source.name} can't be a map: {cause}.")
    draft.update(
        draft.get(Scene, draft.map),
        grid=for_the_game(draft, source.grid),
        size=source.size,
        picture=draft.use_picture(source.picture),
        image_px=source.image_px,
    )
    for furniture, lines in ((False, source.walls), (True, source.furniture)):
        for points in lines:
            draft.add(Wall, points=points, furniture=furniture)
    for door in source.doors:
        settle(draft, draft.add(Door, **asdict(door)))
    parts: dict[type[Record], tuple[Part, ...]] = {
        Light: source.lights,
        Shape: source.shapes,
        Fixture: source.fixtures,
        Stamp: source.stamps,
        Label: source.labels,
    }
    for kind, given in parts.items():
        for part in given:
            draft.add(kind, **asdict(part))
    for note in source.notes:
        draft.add(Note, scene=draft.map, **asdict(note))


def _unpin_notes(draft: Draft, new: Map) -> int:
    """Returns how many. One that the new map brings again, word for word, isn't kept twice."""
    known, count = known_of(draft, draft.map), 0
    again = {(note.name, note.text) for note in new.notes}
    for note in draft.all(Note, draft.map):
        handout = handout_of(draft, note)
        if (note.name, note.text) in again and not handout:
            draft.delete(note)
            continue
        # The fog was all that kept such a one from the players.
        is_fogged = known is not None and note.at is not None and not known.holds(note.at)
        draft.update(note, scene=CAMPAIGN_WIDE, at=None, shown=note.shown and not is_fogged)
        if handout:
            draft.update(handout, scene=CAMPAIGN_WIDE)
        count += 1
    return count


class AddMaps(Action, frozen=True, kw_only=True, tag="add_maps"):
    """Internal: what `import` does once it has read its files."""

    maps: Annotated[tuple[Map, ...], Meta(min_length=1)]

    def apply(self, draft: Draft) -> None:
        names = []
        for source in self.maps:
            names.append(new_scene(draft, source.name).name)
            _lay(draft, source)
        draft.note(f"Imported {listing(names)}.")


class ReplaceMap(Action, frozen=True, kw_only=True, tag="replace_map"):
    """Internal: put another map under the scene, keeping its tokens, zones and game. Its pins would
    point at nothing, so their notes go to the campaign."""

    map: Map

    def apply(self, draft: Draft) -> None:
        unpinned = _unpin_notes(draft, self.map)
        kinds: tuple[type[Record], ...] = (Wall, Door, Light, FogChunk, *DRAWING_RECORDS)
        for kind in kinds:
            for record in draft.all(kind, draft.map):
                draft.delete(record)
        _lay(draft, self.map)
        kept = f" Unpinned {counted(unpinned, 'note')}, now among the campaign's." if unpinned else ""
        draft.note(f"The map is now {self.map.name}.{kept}")


ACTIONS = (AddMaps, ReplaceMap)
