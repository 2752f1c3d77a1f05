"""Actions on a scene's map: its picture, grid, walls and doors."""

from typing import Annotated

import shapely
from msgspec import Meta
from msgspec.structs import asdict

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.floor import Form
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.drawing_sheet import put_on_sheet, settle
from zidara_vtt.model.actions.scenes import new_scene
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.drawing import (
    DRAWING_RECORDS,
    Fixture,
    FixtureKind,
    Label,
    Length,
    Path,
    Shape,
    Stamp,
    StampName,
    Surface,
    Turn,
)
from zidara_vtt.model.fields import Coordinate, MapSide, Name, Position, Prose
from zidara_vtt.model.fog import FogChunk
from zidara_vtt.model.fog_sight import known_of
from zidara_vtt.model.grids import for_the_game
from zidara_vtt.model.map_limits import excess
from zidara_vtt.model.naming import counted, listing
from zidara_vtt.model.notes import handout_of
from zidara_vtt.model.records import CAMPAIGN_WIDE, Part, Record
from zidara_vtt.model.scene import Door, DoorKind, DoorLook, Grid, Light, Note, Scene, Wall

Ends = tuple[Coordinate, Coordinate, Coordinate, Coordinate]
Polyline = Annotated[tuple[Position, ...], Meta(min_length=2)]


class MapDoor(Part, frozen=True, kw_only=True):
    ends: Ends
    kind: DoorKind = "door"
    open: bool = False
    secret: bool = False
    look: DoorLook = "plain"


class MapShape(Part, frozen=True, kw_only=True):
    """See `Shape`. Floor that touches is joined, and gets its walls by itself."""

    form: Form
    points: Path
    surface: Surface = "floor"
    cut: bool = False
    width: Length = 1.0
    turn: Turn = 0.0


class MapFixture(Part, frozen=True, kw_only=True):
    """See `Fixture`. `at` is its middle, and `size` is taken before it is turned."""

    kind: FixtureKind
    at: Position
    size: tuple[Length, Length] = (1.0, 1.0)
    turn: Turn = 0.0


class MapStamp(Part, frozen=True, kw_only=True):
    name: StampName
    at: Position
    size: tuple[Length, Length] = (1.0, 1.0)
    turn: Turn = 0.0
    hidden: bool = False


class MapLabel(Part, frozen=True, kw_only=True):
    text: Name
    at: Position
    height: Length = 0.6
    turn: Turn = 0.0
    hidden: bool = False


class MapLight(Part, frozen=True, kw_only=True):
    at: Position
    colour: str
    range: Coordinate
    intensity: Coordinate = 1.0


class MapNote(Part, frozen=True, kw_only=True):
    name: Name
    text: Prose
    at: Position | None


class Map(Part, frozen=True, kw_only=True):
    """What an importer makes of a file, in cells from the grid's origin. `picture` is a hash."""

    name: Name
    size: tuple[MapSide, MapSide]
    grid: Grid = Grid()
    picture: str = ""
    image_px: tuple[int, int] | None = None
    walls: tuple[Polyline, ...] = ()
    furniture: tuple[Polyline, ...] = ()
    doors: tuple[MapDoor, ...] = ()
    lights: tuple[MapLight, ...] = ()
    notes: tuple[MapNote, ...] = ()
    shapes: tuple[MapShape, ...] = ()
    fixtures: tuple[MapFixture, ...] = ()
    stamps: tuple[MapStamp, ...] = ()
    labels: tuple[MapLabel, ...] = ()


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


class AddWall(Action, frozen=True, kw_only=True, tag="add_wall"):
    """Add a wall through `points`. Whole numbers are the corners of cells."""

    points: Polyline

    def apply(self, draft: Draft) -> None:
        put_on_sheet(draft, draft.add(Wall, points=self.points))
        draft.note(f"Added {counted(len(self.points) - 1, 'wall')}.")


class AddDoor(Action, frozen=True, kw_only=True, tag="add_door"):
    """Add a door or window between `ends`, which are x1, y1, x2, y2. It makes a gap in any wall
    that it lies along."""

    ends: Ends
    kind: DoorKind = "door"
    open: bool = False
    secret: bool = False
    look: DoorLook = "plain"

    def apply(self, draft: Draft) -> None:
        put_on_sheet(draft, draft.add(Door, **self.given("ends", "kind", "open", "secret", "look")))
        draft.note(f"Added a {self.kind}.")


class EditDoor(Action, frozen=True, kw_only=True, tag="edit_door"):
    """Open, shut, hide or change the door that lies within half a cell of the point `door`."""

    door: int | Position
    open: bool | None = None
    secret: bool | None = None
    kind: DoorKind | None = None
    look: DoorLook | None = None

    def apply(self, draft: Draft) -> None:
        doors = draft.all(Door, draft.map)
        door = self._find(doors)
        if self.open is False and door.look == "archway" and not (door.secret or self.secret or self.look):
            raise Refusal("An archway has nothing to shut.")
        # Exporters often double a door, and opening one leaf of the two would do nothing.
        line = _line(door)
        for leaf in (other for other in doors if _line(other).hausdorff_distance(line) < 0.2):
            settle(draft, draft.update(leaf, **self.given("open", "secret", "kind", "look")))
        verb = "Changed" if self.open is None else "Opened" if self.open else "Shut"
        draft.note(f"{verb} a {door.kind}.")

    def _find(self, doors: list[Door]) -> Door:
        if isinstance(self.door, int):
            near = [door for door in doors if door.id == self.door]
        else:
            away = {door: _line(door).distance(shapely.Point(self.door)) for door in doors}
            near = sorted((door for door in doors if away[door] <= 0.5), key=away.__getitem__)
        if not near:
            raise Refusal("There is no door there.")
        return near[0]


def _line(door: Door) -> shapely.LineString:
    return shapely.LineString([door.ends[:2], door.ends[2:]])


ACTIONS = (AddMaps, ReplaceMap, AddWall, AddDoor, EditDoor)
