"""The records of a drawn map. A `turn` is in degrees clockwise, and `at` is a thing's middle."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from zidara_vtt.geometry.floor import Form
from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.fields import Name, Position
from zidara_vtt.model.records import Record

Surface = Literal["floor", "water", "difficult"]
FixtureKind = Literal["stairs", "spiral_stairs", "pillar", "square_pillar"]
StampName = Literal[
    "table", "round_table", "chair", "bed", "chest", "barrel", "crate", "shelf", "hearth", "rug",
    "altar", "statue", "coffin", "brazier", "well", "tree", "boat", "rubble", "bones", "trapdoor",
]  # fmt: skip
# In cells, for those that aren't one by one.
STAMP_SIZES: dict[str | None, Point] = {
    "table": (2, 1), "bed": (1, 2), "shelf": (2, 1), "hearth": (2, 1), "rug": (3, 2), "altar": (2, 1),
    "coffin": (1, 2), "tree": (2, 2), "boat": (1, 3),
}  # fmt: skip
InkColour = Literal["ink", "red", "blue", "green"]
Length = Annotated[float, Meta(gt=0, le=100_000)]
Turn = Annotated[float, Meta(ge=-360, le=360)]
Path = Annotated[tuple[Position, ...], Meta(min_length=2, max_length=10_000)]
Pressures = tuple[Annotated[float, Meta(ge=0, le=1)], ...]


class Shape(Record, frozen=True, kw_only=True, tag="shape"):
    """Adds to its surface, or is `cut` from the shapes before it. A rectangle or a round has two opposite
    corners and a `turn`; a corridor has the points of its middle line and a `width`."""

    noun: ClassVar[str] = "shape"
    on_map: ClassVar[bool] = True

    form: Form
    points: Path
    surface: Surface = "floor"
    cut: bool = False
    width: Length = 1.0
    turn: Turn = 0.0

    def regridded(self, moved: Callable[[Point], Point], scale: float) -> dict[str, Any]:
        return {"points": tuple(map(moved, self.points)), "width": self.width * scale}


class Partition(Record, frozen=True, kw_only=True, tag="partition"):
    """What a Wall becomes when a door is put in it. Like the floor's outline it stays whole, and doors that
    lie along it make their own gaps."""

    noun: ClassVar[str] = "wall"
    on_map: ClassVar[bool] = True

    points: Annotated[tuple[Position, ...], Meta(min_length=2)]

    def regridded(self, moved: Callable[[Point], Point], scale: float) -> dict[str, Any]:
        return {"points": tuple(map(moved, self.points))}


class Placed(Record, frozen=True, kw_only=True):
    on_map: ClassVar[bool] = True

    at: Position
    size: tuple[Length, Length] = (1.0, 1.0)
    turn: Turn = 0.0

    def regridded(self, moved: Callable[[Point], Point], scale: float) -> dict[str, Any]:
        return {"at": moved(self.at), "size": (self.size[0] * scale, self.size[1] * scale)}


class Fixture(Placed, frozen=True, kw_only=True, tag="fixture"):
    """Stairs that are not turned go down towards the bottom of the map."""

    noun: ClassVar[str] = "fixture"

    kind: FixtureKind


class Stamp(Placed, frozen=True, kw_only=True, tag="stamp"):
    """One of ours by `name`, or any `picture` by its hash."""

    noun: ClassVar[str] = "stamp"

    name: StampName | None = None
    picture: str = ""
    hidden: bool = False


class Label(Record, frozen=True, kw_only=True, tag="label"):
    noun: ClassVar[str] = "label"
    on_map: ClassVar[bool] = True

    text: Name
    at: Position
    height: Length = 0.6
    turn: Turn = 0.0
    hidden: bool = False

    def regridded(self, moved: Callable[[Point], Point], scale: float) -> dict[str, Any]:
        return {"at": moved(self.at), "height": self.height * scale}


class Stroke(Record, frozen=True, kw_only=True, tag="stroke"):
    """Freehand ink. From a pen it has a pressure for each point."""

    noun: ClassVar[str] = "stroke"
    on_map: ClassVar[bool] = True

    points: Path
    pressures: Pressures = ()
    width: Length = 0.08
    colour: InkColour = "ink"
    hidden: bool = False

    def regridded(self, moved: Callable[[Point], Point], scale: float) -> dict[str, Any]:
        return {"points": tuple(map(moved, self.points)), "width": self.width * scale}


DRAWING_RECORDS: tuple[type[Record], ...] = (Shape, Partition, Fixture, Stamp, Label, Stroke)
