"""Feeds the players' view of one campaign to every screen that shows it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject

from zidara_vtt.geometry.grid import Point
from zidara_vtt.ui.canvas.camera import Camera, as_camera
from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.workspace import Workspace
from zidara_vtt.ui.player.screen import PlayerScreen
from zidara_vtt.views.canvas import RouteView, RulerView
from zidara_vtt.views.templates import TemplateView

BLACKOUT = "blackout"


class Sharing(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._session = session = workspace.session
        self._workspace = workspace
        self._screens: list[PlayerScreen] = []
        self._range_shown: bool | None = None
        # Kept here as well as in the file, so that the screen goes black even if the disk fails.
        self.blackout = bool(session.table.setting(BLACKOUT))
        session.changed.connect(self._refresh)
        session.setting_changed.connect(self._refresh)
        board = workspace.board
        board.pinged.connect(self._ping)
        board.ruled.connect(self._rule)
        board.routed.connect(self._route)
        board.range_shown.connect(self._show_range)

    def new_screen(self) -> PlayerScreen:
        session = self._session
        screen = PlayerScreen(lambda picture: session.table.picture(picture), self._workspace.game.panels())
        if self._range_shown is not None:
            screen.canvas.set_show_range(self._range_shown)
        self._screens.append(screen)
        self._refresh()
        return screen

    def drop_screen(self, screen: PlayerScreen) -> None:
        self._screens.remove(screen)

    def commands(self) -> list[Command]:
        camera = partial(Command, menu="Screen", group="camera")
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
            camera(
                id="screen.my_view",
                title="Show the players my view",
                run=lambda: self._aim(self._workspace.board.canvas.camera()),
                keys=("Ctrl+Shift+M",),
            ),
            camera(
                id="screen.fit",
                title="Fit the map on the shared screen",
                run=lambda: self._aim(None),
                keys=("Ctrl+Shift+F",),
            ),
        ]

    def _toggle_blackout(self) -> None:
        self.blackout = not self.blackout
        self._refresh()
        self._session.set_setting(BLACKOUT, self.blackout)

    def _aim(self, camera: Camera | None) -> None:
        session = self._session
        if session.set_setting(f"camera.player.{session.gm.canvas.scene}", camera) and not session.on_show:
            session.noticed.emit("The players will see it like that when you show them this scene.")

    def _camera(self, scene: int) -> Camera | None:
        return as_camera(self._session.table.setting(f"camera.player.{scene}"))

    def _refresh(self) -> None:
        view = None if self.blackout else self._session.player
        try:
            for screen in self._screens:
                screen.show_view(view, self._camera(view.canvas.scene) if view else None)
        except Exception:
            for screen in self._screens:
                screen.show_view(None)
            raise
        if not self._session.on_show:
            self._rule(None)
            self._route(None)

    def _canvases(self, shown: object) -> Iterator[CanvasWidget]:
        """Nothing drawn on another scene reaches the players, but they are always told to stop drawing."""
        for screen in self._screens:
            if shown is None or (self._session.on_show and not screen.is_black):
                yield screen.canvas

    def _ping(self, at: Point) -> None:
        for canvas in self._canvases(at):
            canvas.ping((at[0], at[1]))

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
