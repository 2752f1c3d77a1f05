"""What every tool works with."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from zidara_vtt.geometry.grid import Cell, Point, cell_under, centre, nearest_cell
from zidara_vtt.model.actions.tokens import EditToken, MoveToken, ShiftTokens, WalkToken
from zidara_vtt.render.marks import Mark
from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.ui.gm.game import GameDesk
from zidara_vtt.ui.gm.tools.name_field import NameField
from zidara_vtt.ui.session import Session
from zidara_vtt.views.canvas import CanvasView, TokenView, ZoneView

M = TypeVar("M", bound=Mark)


class Bench(QObject):
    """Its signals are for the players' screen, and carry nothing from a scene that isn't on show."""

    pinged = Signal(object)
    ruled = Signal(object)
    routed = Signal(object)
    stirred = Signal()
    """A tool's preview or hint is out of date."""

    def __init__(self, session: Session, desk: GameDesk, canvas: CanvasWidget) -> None:
        super().__init__(canvas)
        self.session = session
        self.desk = desk
        self.canvas = canvas
        self.name_field = NameField(canvas)
        self._zone = 0

    @property
    def view(self) -> CanvasView:
        return self.session.gm.canvas

    @property
    def selected(self) -> list[TokenView]:
        chosen = set(self.session.selection)
        return [token for token in self.view.tokens if token.id in chosen]

    @property
    def zone(self) -> ZoneView | None:
        """The one that shows its handles."""
        return next((zone for zone in self.view.zones if zone.id == self._zone and zone.outline), None)

    def select_zone(self, zone: int) -> None:
        self._zone = zone
        self.stirred.emit()

    def select(self, *tokens: int) -> None:
        self.select_zone(0)
        self.session.select(tokens)

    def pick(self, token: TokenView) -> None:
        self.select(token.id)
        if token.owner:
            self.session.picked.emit(token.owner)

    def open(self, token: TokenView) -> None:
        if token.owner:
            self.desk.open_sheet(token.owner)
        else:
            self.rename(token)

    def rename(self, token: TokenView) -> None:
        def then(name: str) -> None:
            if name != token.name:
                self.session.submit(EditToken(token=token.id, name=name))

        self.ask_name("Token's name", token.name, centre(token.at, token.size), then)

    def ask_name(self, what: str, text: str, at: Point, then: Callable[[str], object]) -> None:
        self.name_field.ask(what, text, self.canvas.to_viewport(at).toPoint(), then)

    def marks_at(self, at: Point, kind: type[M]) -> list[M]:
        return [mark for mark in self.canvas.stage.marks_at(at) if isinstance(mark, kind)]

    def on_map(self, at: Point, size: int = 1) -> Point:
        """The nearest place where something of this size lies wholly on the map."""
        columns, rows = self.view.map.size
        return max(0.0, min(at[0], columns - size)), max(0.0, min(at[1], rows - size))

    def cell(self, at: Point) -> Cell:
        return cell_under(self.on_map(at))

    def corner(self, at: Point, *, snap: bool) -> Point:
        x, y = self.on_map(at, 0)
        return nearest_cell((x, y)) if snap else (round(x, 2), round(y, 2))

    def shift_within_map(self, tokens: list[TokenView], by: Point) -> Point:
        """As much of a shift as keeps them all on the map, or brings them back to it."""
        for token in tokens:
            x, y = self.on_map((token.at[0] + by[0], token.at[1] + by[1]), token.size)
            by = x - token.at[0], y - token.at[1]
        return by

    def move(self, tokens: list[TokenView], by: Point, *, free: bool) -> None:
        """One token walks, where the game counts its steps. All else is the GM's free hand."""
        if max(map(abs, by)) < 1e-6:
            return
        if len(tokens) > 1:
            self.session.submit(ShiftTokens(tokens=tuple(token.id for token in tokens), by=by))
            return
        (token,) = tokens
        to = round(token.at[0] + by[0], 6), round(token.at[1] + by[1], 6)
        route = None if free else self.session.measurer().route(token.id, nearest_cell(to))
        self.session.submit((WalkToken if route and route.counted else MoveToken)(token=token.id, to=to))

    def ping(self, at: Point) -> None:
        self.canvas.ping(at)
        if self.session.on_show:
            self.pinged.emit(at)

    def show_ruler(self, ends: tuple[Cell, Cell] | None) -> None:
        self.canvas.show_ruler(ends and self.session.measurer().ruler(*ends))
        public = ends if self.session.on_show else None
        self.ruled.emit(public and self.session.measurer(public=True).ruler(*public))

    def show_route(self, token: TokenView, to: Cell | None) -> None:
        self.canvas.show_route(to and self.session.measurer().route(token.id, to))
        # The drag of one that aims may end as a draft telegraph, whose target its path would give away.
        public = to if self.session.on_show and not token.aims else None
        self.routed.emit(public and self.session.measurer(public=True).route(token.id, public))
