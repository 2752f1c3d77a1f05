"""Feeds the players' view of one campaign to every screen that shows it."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace
from PySide6.QtCore import QObject

from zidara_vtt.geometry.floor import Island
from zidara_vtt.geometry.grid import Point
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.displays import Displays, display_of
from zidara_vtt.ui.gm.tv.camera import TvCamera
from zidara_vtt.ui.gm.tv.outline import Outline
from zidara_vtt.ui.gm.tv.walks import Walks
from zidara_vtt.ui.gm.workspace import Workspace
from zidara_vtt.ui.player.glass import Glass
from zidara_vtt.ui.player.map import PlayerMap
from zidara_vtt.ui.player.screen import PlayerScreen
from zidara_vtt.ui.player.setup import Shot
from zidara_vtt.views.canvas import CanvasView, RouteView, RulerView
from zidara_vtt.views.templates import TemplateView

BLACKOUT = "blackout"


class Sharing(QObject):
    """Its first screen is the shared window's."""

    def __init__(self, workspace: Workspace, displays: Displays) -> None:
        super().__init__(workspace)
        self._session = session = workspace.session
        self._workspace = workspace
        self._displays = displays
        self._screens: list[PlayerScreen] = []
        self._in_gm_window: PlayerScreen | None = None
        self._range_shown: bool | None = None
        self._seen: set[int] = set()
        self._seated = displays.current().name(), displays.setup().seating
        # Kept here as well as in the file, so that the screen goes black even if the disk fails.
        self.blackout = bool(session.table.setting(BLACKOUT))
        board = workspace.board
        self.camera = TvCamera(session, board.canvas, self._glass)
        self.outline = Outline(board.canvas, self.camera, lambda: board.is_using(board.tools[0]))
        self._walks = Walks(session, board.canvas, self._show_walk)
        session.changed.connect(self._refresh)
        session.setting_changed.connect(self._refresh)
        session.jumping.connect(self.black_out)
        self.camera.followed.connect(self._refresh)
        displays.changed.connect(self._set_up)
        board.pinged.connect(self._ping)
        board.bench.pointed.connect(self._point)
        board.bench.sight.glimpsed.connect(self._glimpse)
        board.bench.sight.foreseen.connect(self._foresee)
        board.ruled.connect(self._rule)
        board.routed.connect(self._route)
        board.range_shown.connect(self._show_range)

    def new_screen(self, *, in_gm_window: bool = False) -> PlayerScreen:
        session = self._session
        screen = PlayerScreen(lambda picture: session.table.picture(picture), self._workspace.game.panels())
        if self._range_shown is not None:
            screen.canvas.set_show_range(self._range_shown)
        screen.touches.dragged.connect(self._walks.drag)
        screen.touches.dropped.connect(self._walks.drop)
        screen.resized.connect(self._show_outline)
        self._screens.append(screen)
        if in_gm_window:
            self._in_gm_window = screen
        self._set_up()
        self._refresh()
        return screen

    def drop_screen(self, screen: PlayerScreen) -> None:
        self._screens.remove(screen)

    def stop(self) -> None:
        """The displays outlive the campaign."""
        self.camera.flush()
        self._displays.changed.disconnect(self._set_up)

    def commands(self, calibrate: Callable[[Callable[[], None]], object]) -> list[Command]:
        return [
            Command(
                "screen.blackout",
                "Screen",
                "Blackout",
                self._toggle_blackout,
                ("B", "Ctrl+B"),
                "hide",
                checked=lambda: self.blackout,
            ),
            Command(
                "screen.panels",
                "Screen",
                "Hide the players' panels",
                self._toggle_panels,
                ("Ctrl+Shift+H",),
                "hide",
                checked=lambda: self._displays.setup().seating.hidden,
            ),
            *self.camera.commands(calibrate),
        ]

    def black_out(self) -> bool:
        """For when the GM has yet to see what the players would. False if they weren't seeing anything."""
        is_lit = self._displays.window.isVisible() and not self.blackout
        if is_lit:
            self._toggle_blackout()
        return is_lit

    def _toggle_blackout(self) -> None:
        self.blackout = not self.blackout
        self._refresh()
        self._session.set_setting(BLACKOUT, self.blackout)

    def _toggle_panels(self) -> None:
        setup = self._displays.setup()
        seating = replace(setup.seating, hidden=not setup.seating.hidden)
        self._displays.set_setup(replace(setup, seating=seating))

    def _glass(self) -> Glass:
        glass, size = self._screens[0].glass, self._displays.current().size()
        return glass if self._displays.window.isVisible() else Glass(size, size, glass.setup, glass.depths)

    def _set_up(self) -> None:
        displays = self._displays
        (name, before), self._seated = self._seated, (displays.current().name(), displays.setup().seating)
        if name == self._seated[0] and before != self._seated[1]:
            for scene in tuple(self._seen):
                self.camera.hold_fit(scene, before)
        for screen in self._screens:
            display = (
                display_of(self._workspace.window()) if screen is self._in_gm_window else displays.current()
            )
            screen.set_up(displays.setup(display), display.size(), displays.gauge)
        self._show_outline()

    def _refresh(self) -> None:
        view = None if self.blackout else self._session.player
        try:
            for screen in self._screens:
                screen.show_view(view, self.camera.shot_of(view.canvas.scene) if view else Shot())
        except Exception:
            for screen in self._screens:
                screen.show_view(None)
            raise
        if not self._session.on_show:
            self._rule(None)
            self._route(None)
            self._point(None)
        self._show_outline()

    def _show_outline(self) -> None:
        if not self._screens:
            return
        is_open, shot, view = self._displays.window.isVisible(), self.camera.shot, self._session.player
        if view and (is_open or len(self._screens) > 1):
            self._seen.add(view.canvas.scene)
            self.camera.hold_known(view.canvas)
        states = {
            "TV" if self._session.on_show else "TV, once shown": True,
            "true to scale": shot.true and self._glass().true_cell,
            f"turned {90 * shot.turn}°": shot.turn,
            "following you": shot.follows,
            "locked": shot.locked,
            "showing the overview": shot.overview,
        }
        self.outline.show(" · ".join(words for words, holds in states.items() if holds and is_open))

    def _canvases(self, shown: object) -> Iterator[PlayerMap]:
        """Nothing drawn on another scene reaches the players, but they are always told to stop drawing."""
        for screen in self._screens:
            if shown is None or (self._session.on_show and not screen.is_black):
                yield screen.canvas

    def _ping(self, at: Point) -> None:
        for canvas in self._canvases(at):
            canvas.ping((at[0], at[1]))

    def _point(self, at: Point | None) -> None:
        for canvas in self._canvases(at):
            canvas.point_at(at)

    def _glimpse(self, land: tuple[Island, ...]) -> None:
        for canvas in self._canvases(land or None):
            canvas.show_glimpse(land)

    def _foresee(self, view: CanvasView | None) -> None:
        for canvas in self._canvases(view):
            canvas.show_preview(view)

    def _show_walk(self, route: RouteView | None) -> None:
        for canvas in self._canvases(None):
            canvas.show_route(route)

    def _rule(self, ruler: RulerView | TemplateView | None) -> None:
        for canvas in self._canvases(ruler):
            canvas.show_ruler(ruler)

    def _route(self, route: RouteView | None) -> None:
        for canvas in self._canvases(route):
            canvas.show_route(route)

    def _show_range(self, shown: bool) -> None:
        self._range_shown = shown
        for canvas in self._canvases(None):
            canvas.set_show_range(shown)
