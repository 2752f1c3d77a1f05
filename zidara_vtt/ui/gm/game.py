"""What the GM's window needs from a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from zidara_vtt.geometry.grid import Cell
from zidara_vtt.geometry.templates import Shape
from zidara_vtt.ui.command import Command
from zidara_vtt.views.canvas import BoxView, TokenView

# A card dragged from a dock onto the map carries its figure's id, in ASCII digits.
FIGURE_MIME = "application/x-zidara-figure"


@dataclass(frozen=True)
class Dock:
    """A tab at the right of the map. `id` keeps its place in a saved layout."""

    id: str
    title: str
    widget: QWidget


@runtime_checkable
class AimTarget(Protocol):
    """A widget off the map on which an arrow dragged from a token can end."""

    def record_at(self, screen_point: QPoint) -> int:
        """The id of the record shown there, or 0."""


@runtime_checkable
class PieceDesk(Protocol):
    """The desk of a game whose markers and pieces are selected, like tokens."""

    def fill_piece_menu(self, menu: QMenu, piece: int) -> None:
        """Add the quick controls of a marker, or of something in a box."""


class GameDesk(Protocol):
    """Made once for each open campaign, from its `Session`, and keeps itself up to date."""

    @property
    def header(self) -> QWidget:
        """In the middle of the bar above the map: the round and its phases."""

    @property
    def tray(self) -> QWidget:
        """Under the map. The window puts the prompt in its place while an action waits."""

    @property
    def footer(self) -> QWidget:
        """Under the tray: the crew."""

    @property
    def docks(self) -> Sequence[Dock]: ...

    @property
    def commands(self) -> Sequence[Command]: ...

    def character_commands(self) -> Sequence[Command]:
        """What can be done to each of the players' characters just now."""

    def confirm(self) -> None:
        """Enter was pressed and no field or prompt took it: do what the tray offers."""

    def dismiss(self) -> None:
        """Esc was pressed and nothing else took it."""

    def aim(self, source: int, target: int) -> None:
        """An arrow was dragged from a figure to a figure, zone or card; 0 if it ended on nothing."""

    def open_sheet(self, figure: int) -> None:
        """A figure's token, a box, or something in a box was double-clicked."""

    def travel(self, figures: tuple[int, ...], box: int) -> None:
        """These markers, or this piece, were dragged to a box."""

    def lay_template(self, shape: Shape, origin: Cell, toward: Cell, length: int) -> None:
        """A burst, cone or line was dragged out on the map."""

    def fill_box_menu(self, menu: QMenu, box: BoxView) -> None:
        """Add the game's quick controls for a box, above the common ones."""

    def fill_token_menu(self, menu: QMenu, token: TokenView) -> None:
        """Add the game's quick controls for a token, above the common ones."""

    def fill_map_menu(self, menu: QMenu, cell: Cell) -> None:
        """Add what the game can put on this cell."""
