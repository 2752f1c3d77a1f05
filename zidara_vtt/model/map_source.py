"""A map as an importer gives it, before it becomes a scene's records."""

from typing import Annotated

from msgspec import Meta

from zidara_vtt.geometry.floor import Form
from zidara_vtt.model.drawing import (
    FixtureKind,
    Length,
    Path,
    StampName,
    Surface,
    Turn,
)
from zidara_vtt.model.fields import Coordinate, MapSide, Name, Position, Prose
from zidara_vtt.model.records import Part
from zidara_vtt.model.scene import DoorKind, DoorLook, Grid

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
