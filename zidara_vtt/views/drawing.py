"""A drawn map, for either window. The players' holds nothing that is hidden."""

from typing import Literal

from msgspec import Struct

from zidara_vtt.geometry.floor import Island
from zidara_vtt.geometry.grid import Point

MapStyle = Literal["ink", "dark", "plain"]


class PropView(Struct, frozen=True):
    """Stairs, a pillar or a stamp, as `kind` says; or else a `picture`."""

    kind: str
    at: Point
    size: Point
    turn: float = 0.0
    picture: str = ""
    hidden: bool = False


class LabelView(Struct, frozen=True):
    text: str
    at: Point
    height: float
    turn: float = 0.0
    hidden: bool = False


class StrokeView(Struct, frozen=True):
    points: tuple[Point, ...]
    pressures: tuple[float, ...]
    width: float
    colour: str
    hidden: bool = False


class DrawingView(Struct, frozen=True):
    style: MapStyle = "ink"
    floor: tuple[Island, ...] = ()
    water: tuple[Island, ...] = ()
    difficult: tuple[Island, ...] = ()
    props: tuple[PropView, ...] = ()
    strokes: tuple[StrokeView, ...] = ()
    labels: tuple[LabelView, ...] = ()
