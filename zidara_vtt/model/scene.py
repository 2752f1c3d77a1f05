"""The records that every game shares: the campaign, its scenes, and what is on their maps."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from zidara_vtt.geometry.grid import Point
from zidara_vtt.geometry.lattice import Diagonals, GridKind, Lattice
from zidara_vtt.model.drawing import DRAWING_RECORDS
from zidara_vtt.model.fields import Coordinate, MapSide, Name, Position, Prose, Text, TokenSize
from zidara_vtt.model.fog import FOG_RECORDS
from zidara_vtt.model.records import Named, Part, Record

CAMPAIGN_ID = 1
DEFAULT_SIZE = (30, 20)
DoorKind = Literal["door", "window"]
DoorLook = Literal["plain", "double", "locked", "portcullis", "archway"]
MapStyle = Literal["ink", "dark", "plain"]
Outline = Annotated[tuple[Position, ...], Meta(max_length=10_000)]
PixelSide = Annotated[int, Meta(ge=1, le=100_000)]


class Campaign(Named, frozen=True, kw_only=True, tag="campaign"):
    system: str
    showing: int = 0


class Grid(Part, frozen=True, kw_only=True):
    """How cells lie on the picture. The origin is `offset_px` from its top left corner.

    On hexes, `cell_px` is from one centre to the next. A cell is `scale` of the `unit` across.
    """

    kind: GridKind = "square"
    flat_top: bool = False
    diagonals: Diagonals = "one"
    scale: Annotated[float, Meta(gt=0, le=1_000_000)] = 1.0
    unit: Annotated[str, Meta(max_length=20)] = ""
    cell_px: Annotated[float, Meta(ge=1, le=20_000)] = 100.0
    offset_px: Position = (0.0, 0.0)
    detected: bool = False
    drawn: bool = True

    @property
    def lattice(self) -> Lattice:
        return Lattice(self.kind, self.flat_top, self.diagonals)


class Scene(Named, frozen=True, kw_only=True, tag="scene"):
    """One that is `within` another is only the map of a box there. `opened` is such a map, now on the
    table."""

    noun: ClassVar[str] = "scene"

    grid: Grid = Grid()
    size: tuple[MapSide, MapSide] = DEFAULT_SIZE
    picture: str = ""
    image_px: tuple[PixelSide, PixelSide] | None = None
    within: int = 0
    opened: int = 0
    style: MapStyle = "ink"
    dark_for_players: bool = False
    secret_name: bool = False


class Wall(Record, frozen=True, kw_only=True, tag="wall"):
    noun: ClassVar[str] = "wall"
    on_map: ClassVar[bool] = True

    points: Annotated[tuple[Position, ...], Meta(min_length=2)]
    furniture: bool = False

    def regridded(self, moved: Callable[[Point], Point], scale: float) -> dict[str, Any]:
        return {"points": tuple(map(moved, self.points))}


class Door(Record, frozen=True, kw_only=True, tag="door"):
    noun: ClassVar[str] = "door"
    on_map: ClassVar[bool] = True

    ends: tuple[Coordinate, Coordinate, Coordinate, Coordinate]
    kind: DoorKind = "door"
    open: bool = False
    secret: bool = False
    look: DoorLook = "plain"
    misremembered: bool = False
    """It was opened or shut out of the players' sight, so their map shows it the other way."""

    @property
    def blocks_sight(self) -> bool:
        """Any that is shut blocks stride, but a window or a portcullis can be seen through."""
        return not self.open and (self.secret or (self.kind == "door" and self.look != "portcullis"))

    def regridded(self, moved: Callable[[Point], Point], scale: float) -> dict[str, Any]:
        return {"ends": (*moved(self.ends[:2]), *moved(self.ends[2:]))}


class Light(Record, frozen=True, kw_only=True, tag="light"):
    on_map: ClassVar[bool] = True

    at: Position
    colour: str
    range: Coordinate
    intensity: Coordinate = 1.0

    def regridded(self, moved: Callable[[Point], Point], scale: float) -> dict[str, Any]:
        return {"at": moved(self.at), "range": self.range * scale}


class GroundTag(Part, frozen=True, kw_only=True):
    name: Name
    hidden: bool = False


class Zone(Named, frozen=True, kw_only=True, tag="zone"):
    """A named area. One without an outline is not on the map, like the ground of the whole scene.

    A `box` is a place in a diagram: it `holds` figures without tokens, and may have a `map` of its own. A
    `fleeting` zone marks out an area for as long as the game needs it.
    """

    noun: ClassVar[str] = "zone"
    on_map: ClassVar[bool] = True

    outline: Outline = ()
    tags: tuple[GroundTag, ...] = ()
    difficult: bool = False
    hidden: bool = False
    fleeting: bool = False
    box: bool = False
    sentence: Text = ""
    holds: tuple[int, ...] = ()
    reached: bool = False
    map: int = 0


class Link(Record, frozen=True, kw_only=True, tag="link"):
    """A line between two boxes. One that is `one_way` leads from `a` to `b`."""

    noun: ClassVar[str] = "line"

    a: int
    b: int
    hidden: bool = False
    one_way: bool = False
    cost: Text = ""


class Token(Named, frozen=True, kw_only=True, tag="token"):
    """`owner` is the figure that it stands for, if any. One that is `fogged` is `hidden` only for being out
    of sight. One that `sees` does so for the players, and `light` is the range of any that it carries."""

    noun: ClassVar[str] = "token"
    on_map: ClassVar[bool] = True

    at: Position
    size: TokenSize = 1
    hidden: bool = False
    portrait: str = ""
    owner: int = 0
    fogged: bool = False
    sees: bool = False
    light: Coordinate = 0.0

    @property
    def withheld(self) -> bool:
        """Hidden by the GM, whatever the fog does."""
        return self.hidden and not self.fogged


class Note(Named, frozen=True, kw_only=True, tag="note"):
    """Markdown. It belongs to the whole campaign, or to a scene, where `at` may pin it to the map."""

    noun: ClassVar[str] = "note"
    on_map: ClassVar[bool] = True

    text: Prose = ""
    at: Position | None = None
    shown: bool = False

    def regridded(self, moved: Callable[[Point], Point], scale: float) -> dict[str, Any]:
        return {"at": self.at and moved(self.at)}


COMMON_RECORDS: tuple[type[Record], ...] = (
    Campaign,
    Scene,
    Wall,
    Door,
    Light,
    Zone,
    Link,
    Token,
    Note,
    *DRAWING_RECORDS,
    *FOG_RECORDS,
)
