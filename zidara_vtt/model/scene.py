"""The records that every game shares: the campaign, its scenes, and what is on their maps."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from zidara_vtt.model.fields import Coordinate, MapSide, Name, Position, TokenSize
from zidara_vtt.model.records import Named, Part, Record

CAMPAIGN_ID = 1
DEFAULT_SIZE = (30, 20)
DoorKind = Literal["door", "window"]
Outline = Annotated[tuple[Position, ...], Meta(max_length=10_000)]


class Campaign(Named, frozen=True, kw_only=True, tag="campaign"):
    system: str
    showing: int = 0


class Grid(Part, frozen=True, kw_only=True):
    """How cells lie on the picture. The origin is `offset_px` from its top left corner."""

    kind: Literal["square"] = "square"
    cell_px: Annotated[float, Meta(ge=1, le=20_000)] = 100.0
    offset_px: Position = (0.0, 0.0)
    detected: bool = False
    drawn: bool = True


class Scene(Named, frozen=True, kw_only=True, tag="scene"):
    noun: ClassVar[str] = "scene"

    grid: Grid = Grid()
    size: tuple[MapSide, MapSide] = DEFAULT_SIZE
    picture: str = ""
    image_px: tuple[int, int] | None = None


class Wall(Record, frozen=True, kw_only=True, tag="wall"):
    noun: ClassVar[str] = "wall"

    points: Annotated[tuple[Position, ...], Meta(min_length=2)]
    furniture: bool = False


class Door(Record, frozen=True, kw_only=True, tag="door"):
    noun: ClassVar[str] = "door"

    ends: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    kind: DoorKind = "door"
    open: bool = False
    secret: bool = False


class Light(Record, frozen=True, kw_only=True, tag="light"):
    at: Position
    colour: str
    range: Coordinate
    intensity: Coordinate = 1.0


class GroundTag(Part, frozen=True, kw_only=True):
    name: Name
    hidden: bool = False


class Zone(Named, frozen=True, kw_only=True, tag="zone"):
    """A named area. One without an outline is not on the map, like the ground of the whole scene."""

    noun: ClassVar[str] = "zone"

    outline: Outline = ()
    tags: tuple[GroundTag, ...] = ()
    difficult: bool = False
    hidden: bool = False


class Token(Named, frozen=True, kw_only=True, tag="token"):
    """`owner` is the figure that it stands for, if any."""

    noun: ClassVar[str] = "token"

    at: Position
    size: TokenSize = 1
    hidden: bool = False
    portrait: str = ""
    owner: int = 0


COMMON_RECORDS: tuple[type[Record], ...] = (Campaign, Scene, Wall, Door, Light, Zone, Token)
