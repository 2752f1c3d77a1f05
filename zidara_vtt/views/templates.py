"""A template as it is dragged out."""

from msgspec import Struct

from zidara_vtt.geometry.grid import Point


class TemplateView(Struct, frozen=True):
    """`rings` outline what it covers, and `caught` holds the ids of the tokens in it."""

    label: str
    origin: Point
    rings: tuple[tuple[Point, ...], ...]
    caught: tuple[int, ...]
