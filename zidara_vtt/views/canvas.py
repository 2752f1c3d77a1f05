"""What is drawn on a map, for either window. Lengths are in cells from the grid's origin."""

from typing import Literal

from msgspec import Struct

from zidara_vtt.geometry.grid import Cell, Point, Segment
from zidara_vtt.geometry.lattice import Lattice
from zidara_vtt.views.drawing import DrawingView
from zidara_vtt.views.fog import FogView

TokenSide = Literal["crew", "foe", "neutral"]


class DoorView(Struct, frozen=True):
    id: int
    ends: Segment
    kind: Literal["door", "window"]
    open: bool
    secret: bool = False
    look: Literal["plain", "double", "locked", "portcullis", "archway"] = "plain"


class MapView(Struct, frozen=True):
    """All that is baked into tiles. The players get walls only where there is no picture to show them."""

    size: tuple[int, int]
    picture: str
    image_px: tuple[int, int] | None
    cell_px: float
    offset_px: Point
    grid_drawn: bool
    walls: tuple[Segment, ...]
    lattice: Lattice = Lattice()
    drawing: DrawingView = DrawingView()


class Badge(Struct, frozen=True):
    """A condition on a token. `die` is its number of sides, or 0 if it has none. One without
    shows its `icon`, or else its first letters."""

    name: str
    die: int
    good: bool
    icon: str = ""


class TokenView(Struct, frozen=True):
    """`owner` is the figure that it stands for. `aims` says that dragging from it starts a telegraph."""

    id: int
    name: str
    at: Point
    size: int
    portrait: str
    owner: int = 0
    side: TokenSide = "neutral"
    badges: tuple[Badge, ...] = ()
    down: bool = False
    aims: bool = False
    hidden: bool = False
    fogged: bool = False
    """It is `hidden` only for being out of sight."""
    shift: Point = (0, 0)
    scale: float = 1
    """One that shares its spot is drawn this much smaller, and `shift` from its middle."""


class GroundTagView(Struct, frozen=True):
    name: str
    hidden: bool = False


class ZoneView(Struct, frozen=True):
    """One without an outline is not on the map."""

    id: int
    name: str
    outline: tuple[Point, ...]
    tags: tuple[GroundTagView, ...]
    difficult: bool
    hidden: bool = False


class Content(Struct, frozen=True):
    """One thing in a box. `icon` names a file in resources/icons; `die` is 0 without one.

    A `piece` can be selected and dragged to another box. It bears a `note`, such as its owner's name, and a
    `grade` of two or three letters.
    """

    of: int
    text: str
    icon: str
    die: int = 0
    side: TokenSide = "neutral"
    done: bool = False
    hidden: bool = False
    piece: bool = False
    note: str = ""
    grade: str = ""


class Glow(Struct, frozen=True):
    """The light on a box that the selected piece can reach, and what getting there takes."""

    words: str
    far: bool = False


class Marker(Struct, frozen=True):
    """One of the crew, standing in a box."""

    figure: int
    name: str
    portrait: str
    down: bool = False


class BoxView(Struct, frozen=True):
    """`chosen` is the selected piece or marker, if it is here."""

    id: int
    name: str
    at: Point
    size: Point
    sentence: str
    tags: tuple[GroundTagView, ...]
    contents: tuple[Content, ...]
    markers: tuple[Marker, ...]
    has_map: bool = False
    hidden: bool = False
    glow: Glow | None = None
    chosen: int = 0

    def has(self, record: int) -> bool:
        return record in (*(thing.of for thing in self.contents), *(one.figure for one in self.markers))


class LinkView(Struct, frozen=True):
    """`a` and `b` are boxes of the same view. One that is `one_way` leads from `a` to `b`."""

    id: int
    a: int
    b: int
    one_way: bool
    cost: str
    hidden: bool = False


class PinView(Struct, frozen=True):
    """A note pinned to the map."""

    id: int
    name: str
    text: str
    at: Point
    hidden: bool = False


class AreaView(Struct, frozen=True):
    """A burst, cone or line that has been laid on the map."""

    label: str
    cells: tuple[Cell, ...]


class End(Struct, frozen=True):
    """One end of an arrow: a centre, and the radius of what stands there."""

    at: Point
    radius: float


class ArrowView(Struct, frozen=True):
    """`of` is the record that it shows. Without a `start` it comes from nowhere that this screen may know."""

    of: int
    start: End | None
    end: End
    dice: tuple[int, ...]
    label: str
    hidden: bool = False
    side: TokenSide = "foe"


class Look(Struct, frozen=True):
    """How a game shows the token of one of its figures."""

    side: TokenSide
    badges: tuple[Badge, ...] = ()
    down: bool = False
    aims: bool = False


class Dressing(Struct, frozen=True):
    """What a game adds to the map. `looks` goes by the figure's id, and `contents` by the box's."""

    looks: dict[int, Look]
    arrows: tuple[ArrowView, ...]
    contents: dict[int, tuple[Content, ...]] = {}
    areas: tuple[AreaView, ...] = ()
    ties: tuple[tuple[int, int], ...] = ()
    """Pairs of figures whose tokens are joined by a line, on a screen that shows both."""
    reach: dict[int, dict[int, Glow]] = {}
    """For each piece that this screen may show as selected, the boxes to light."""
    absent: frozenset[int] = frozenset()
    """Figures that have no marker for now."""


class Band(Struct, frozen=True):
    """One that is `round` is drawn as a ring on any grid where distance is measured in a straight line."""

    name: str
    limit: float
    round: bool = False


class Movement(Struct, frozen=True):
    """`stride` is what is left to walk. Unless it is `counted`, a drag is the GM's free hand."""

    stride: int
    counted: bool
    bands: tuple[Band, ...]
    past_bands: str
    called: str = ""
    """The label of what is left to walk, in a game that doesn't call it stride."""
    measured: bool = True
    """False where a game measures nothing, so that no stride, range or route is shown."""
    unit: tuple[float, str] | None = None
    """How many of what a square is, in a game that doesn't count its moves in squares."""

    def band_at(self, squares: float) -> str:
        return next((band.name for band in self.bands if squares <= band.limit), self.past_bands)


class BandView(Struct, frozen=True):
    """`cells` holds all that are within the limit, those of nearer bands too. Without a grid it has
    `rings` instead."""

    name: str
    limit: float
    cells: tuple[Cell, ...]
    rings: tuple[tuple[Point, ...], ...] = ()


class OverlayView(Struct, frozen=True):
    """The stride and range of the selected token. `stride` is every cell that it could cover; without a
    grid, `rings` go round all that its middle could get to."""

    token: int
    stride_left: int
    counted: bool
    stride: tuple[Cell, ...]
    bands: tuple[BandView, ...]
    rings: tuple[tuple[Point, ...], ...] = ()
    called: str = ""


class RouteView(Struct, frozen=True):
    """A drag in progress. `cost` is None where there is no way through. `scaled` is in the scene's unit."""

    cells: tuple[Point, ...]
    size: int
    cost: float | None
    stride_left: int
    counted: bool
    scaled: str = ""
    unit: tuple[float, str] | None = None


class RulerView(Struct, frozen=True):
    start: Point
    end: Point
    squares: float
    band: str
    clear: bool
    scaled: str = ""


class CanvasView(Struct, frozen=True):
    """`scene` is the one whose map this is: a box's, named by `opened_from`, while that is open."""

    scene: int
    map: MapView
    doors: tuple[DoorView, ...]
    zones: tuple[ZoneView, ...]
    tokens: tuple[TokenView, ...]
    arrows: tuple[ArrowView, ...]
    boxes: tuple[BoxView, ...] = ()
    links: tuple[LinkView, ...] = ()
    areas: tuple[AreaView, ...] = ()
    pins: tuple[PinView, ...] = ()
    opened_from: str = ""
    fog: FogView | None = None
    ties: tuple[tuple[int, int], ...] = ()
    """Pairs of `tokens`, by id."""
