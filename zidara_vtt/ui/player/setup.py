"""How one display is set up for play, and where one scene's camera stands. Both are stored as they are."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

MM_AN_INCH = 25.4
USUAL_DIAGONAL = 43.0
DIAGONALS, CELLS_MM, WIDEST_MARGIN = (5.0, 300.0), (5.0, 200.0), 15.0
# The edges of a display, in the order in which turning it clockwise brings them round.
EDGES = ("bottom", "left", "top", "right")

Quarters = Annotated[int, Meta(ge=0, le=3)]
_Margin = Annotated[float, Meta(ge=0, le=WIDEST_MARGIN)]
_Cells = Annotated[float, Meta(ge=-1e5, le=1e5)]


class Seating(Struct, frozen=True):
    """`facing` counts through `EDGES`. Lettering reads from that edge, even while the panels are hidden."""

    facing: Quarters = 0
    mirrored: bool = False
    hidden: bool = False


class Setup(Struct, frozen=True):
    """`diagonal` is in inches, which no change of resolution or pixel ratio makes wrong. It is None until
    the display is calibrated. `margins` are left, top, right and bottom, in per cent."""

    diagonal: Annotated[float, Meta(ge=DIAGONALS[0], le=DIAGONALS[1])] | None = None
    cell_mm: Annotated[float, Meta(ge=CELLS_MM[0], le=CELLS_MM[1])] = MM_AN_INCH
    margins: tuple[_Margin, _Margin, _Margin, _Margin] = (0, 0, 0, 0)
    seating: Seating = Seating()
    touch: bool = False


class Shot(Struct, frozen=True):
    """`centre` is the point of the map at the middle of the whole screen, so that panels have no say in it.

    Without one the map is fitted, clear of the panels as `fitted_for` has them, or else as they are now.
    `across` is the screen's width in cells, unless the shot is `true` to scale on a calibrated display.
    `known` is the corners of what the players knew of a drawn map under fog when it was last fitted.
    """

    centre: tuple[_Cells, _Cells] | None = None
    across: Annotated[float, Meta(ge=0.1, le=1e5)] = 30
    true: bool = False
    turn: Quarters = 0
    fitted_for: Seating | None = None
    locked: bool = False
    follows: bool = False
    overview: bool = False
    known: tuple[tuple[_Cells, _Cells], tuple[_Cells, _Cells]] | None = None


def as_shot(value: object) -> Shot:
    """A stored setting as a shot. One that is missing or damaged fits the map."""
    try:
        return msgspec.convert(value, Shot)
    except msgspec.ValidationError:
        return Shot()
