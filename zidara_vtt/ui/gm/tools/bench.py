"""What every tool works with."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, QRectF, Signal

from zidara_vtt.geometry.grid import Cell, Point
from zidara_vtt.geometry.lattice import Lattice
from zidara_vtt.model.actions.tokens import EditToken, MoveToken, ShiftTokens, WalkToken
from zidara_vtt.model.wording import wording_of
from zidara_vtt.render.boxes import BoxMark
from zidara_vtt.render.marks import Mark
from zidara_vtt.ui.canvas.hands import Pointer
from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.ui.gm.game import GameDesk
from zidara_vtt.ui.gm.tools.name_field import NameField
from zidara_vtt.ui.gm.tools.sight import Sight
from zidara_vtt.ui.session import Session
from zidara_vtt.views.canvas import (
    BoxView,
    CanvasView,
    Content,
    LinkView,
    PinView,
    RulerView,
    TokenView,
    ZoneView,
)
from zidara_vtt.views.measuring import Measurer
from zidara_vtt.views.templates import TemplateView

M = TypeVar("M", bound=Mark)


class Bench(QObject):
    """Its signals are for the players' screen, and carry nothing from a scene that isn't on show."""

    pinged = Signal(object)
    pointed = Signal(object)
    ruled = Signal(object)
    routed = Signal(object)
    stirred = Signal()
    """A tool's preview or hint is out of date."""

    def __init__(self, session: Session, desk: GameDesk, canvas: CanvasWidget) -> None:
        super().__init__(canvas)
        self.session = session
        self.desk = desk
        self.wording = wording_of(session.table.system)
        self.canvas = canvas
        self.name_field = NameField(canvas)
        self.sight = Sight(session, canvas)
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

    @property
    def box(self) -> BoxView | None:
        return next((box for box in self.view.boxes if box.id == self._zone), None)

    @property
    def link(self) -> LinkView | None:
        return next((link for link in self.view.links if link.id == self._zone), None)

    @property
    def pin(self) -> PinView | None:
        return next((pin for pin in self.view.pins if pin.id == self._zone), None)

    @property
    def lattice(self) -> Lattice:
        return self.view.map.lattice

    def select_item(self, item: int) -> None:
        """A box, line or pin, and nothing else."""
        self.session.select(())
        self.select_zone(item)

    def pick_item(self, item: int) -> None:
        self.select_item(item)
        self.session.picked.emit(item)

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

        self.ask_name("Token's name", token.name, self.centre(token), then)

    def ask_name(self, what: str, text: str, at: Point, then: Callable[[str], object]) -> None:
        self.name_field.ask(what, text, self.canvas.to_viewport(at).toPoint(), then)

    def ask_words(self, what: str, text: str, at: Point, then: Callable[[str], object]) -> None:
        self.name_field.ask(what, text, self.canvas.to_viewport(at).toPoint(), then, prose=True)

    def marks_at(self, at: Point, kind: type[M]) -> list[M]:
        return [mark for mark in self.canvas.stage.marks_at(at) if isinstance(mark, kind)]

    def box_at(self, at: Point) -> BoxView | None:
        return next((mark.box for mark in self.marks_at(at, BoxMark) if mark.box.id), None)

    def content_at(self, at: Point) -> Content | None:
        return next((mark.content_at(at) for mark in self.marks_at(at, BoxMark)), None)

    def is_in_view(self, pointer: Pointer) -> bool:
        return QRectF(self.canvas.viewport().rect()).contains(pointer.pixel)

    def centre(self, token: TokenView) -> Point:
        return self.lattice.centre(token.at, token.size)

    def on_map(self, at: Point, size: int = 1) -> Point:
        """The nearest place where a token of this size is wholly on the map; with 0, the nearest point."""
        if size == 0:
            width, height = self.lattice.extent(self.view.map.size)
            return max(0.0, min(at[0], width)), max(0.0, min(at[1], height))
        return self.lattice.within(at, size, self.view.map.size)

    def cell(self, at: Point) -> Cell:
        return self.lattice.cell_of(self.on_map(self.lattice.cell_under(at)))

    def place(self, at: Point) -> Point:
        """Where a token goes that is put down at a point."""
        return self.on_map(self.lattice.place(at))

    def corner(self, at: Point, *, snap: bool) -> Point:
        x, y = self.on_map(at, 0)
        return self.lattice.nearest_corner((x, y)) if snap else (round(x, 2), round(y, 2))

    def shift_within_map(self, tokens: list[TokenView], by: Point) -> Point:
        """As much of the first one's shift as keeps them all on the map, or brings them back to it."""
        lead, shifted = tokens[0].at, self.lattice.shifted
        for token in tokens:
            x, y = self.on_map(shifted(token.at, by, lead), token.size)
            x, y = shifted(lead, (x - token.at[0], y - token.at[1]), token.at)
            by = round(x - lead[0], 6), round(y - lead[1], 6)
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
        route = None if free else self.session.measurer().route(token.id, to)
        self.session.submit((WalkToken if route and route.counted else MoveToken)(token=token.id, to=to))

    def ping(self, at: Point) -> None:
        self.canvas.ping(at)
        if self.session.on_show:
            self.pinged.emit(at)

    def point(self, at: Point | None) -> None:
        self.pointed.emit(at if self.session.on_show else None)

    def show_measure(self, measure: Callable[[Measurer], RulerView | TemplateView] | None) -> None:
        """It is taken once for each screen, on the ground as that screen knows it."""
        self.canvas.show_ruler(measure(self.session.measurer()) if measure else None)
        self.ruled.emit(
            measure(self.session.measurer(public=True)) if measure and self.session.on_show else None
        )

    def show_route(self, token: TokenView, to: Point | None) -> None:
        route = to and self.session.measurer().route(token.id, to)
        self.canvas.show_route(route)
        if to and route and not token.aims:
            self.sight.follow(token.id, to, route)
        else:
            self.sight.stop()
        # The drag of one that aims may end as a draft telegraph, whose target its path would give away.
        public = to if self.session.on_show and not token.aims else None
        self.routed.emit(public and self.session.measurer(public=True).route(token.id, public))
