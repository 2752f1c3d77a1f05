"""The commands that move the shared screen's camera. Nothing else does."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPointF, QRectF, QTimer, Signal

from zidara_vtt.geometry.grid import Point, bounding
from zidara_vtt.render.ground import extent
from zidara_vtt.ui.canvas.camera import Camera, in_use
from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.player.glass import Glass, is_fogged_drawing, turned
from zidara_vtt.ui.player.setup import Seating, Shot, as_shot
from zidara_vtt.ui.session import Session
from zidara_vtt.views.canvas import CanvasView

_FOLLOW_REST_MS = 300
_PANS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


class TvCamera(QObject):
    """It works on the map that the GM is looking at, so one can be framed before it is shown."""

    followed = Signal()
    """It has moved with the GM's view. That is stored once it rests, for a write would stall a frame."""

    def __init__(self, session: Session, canvas: CanvasWidget, glass: Callable[[], Glass]) -> None:
        super().__init__(canvas)
        self._session = session
        self._canvas = canvas
        self._glass = glass
        self._is_following = self._is_outgrown = False
        self._unshown: tuple[CanvasView, CanvasView] | None = None
        self._unstored: tuple[int, Shot] | None = None
        self._rest = QTimer(self, singleShot=True, interval=_FOLLOW_REST_MS)
        self._rest.timeout.connect(self.flush)
        canvas.camera_moved.connect(self._follow)
        canvas.straying.connect(self._stay_behind)

    @property
    def shot(self) -> Shot:
        return self.shot_of(self._session.gm.canvas.scene)

    def shot_of(self, scene: int) -> Shot:
        if self._unstored and self._unstored[0] == scene:
            return self._unstored[1]
        return as_shot(self._session.table.setting(_key(scene)))

    def flush(self) -> None:
        """Stores where following has taken it."""
        self._rest.stop()
        unstored, self._unstored = self._unstored, None
        if unstored:
            self._session.set_setting(_key(unstored[0]), unstored[1])

    def outline(self) -> QRectF:
        """All of the map that is clear of the panels, overview apart, in cells."""
        glass = self._glass()
        return glass.on_map(glass.room(), self._camera(), self.shot.turn)

    def whole_cells(self, by: Point) -> Point:
        """The nearest shift that leaves the grid where it was under the miniatures."""
        across, down = self._map().map.lattice.period
        return round(by[0] / across) * across, round(by[1] / down) * down

    def pan(self, by: Point) -> None:
        (x, y, across), (dx, dy) = self._camera(), self.whole_cells(by)
        whole, middle = extent(self._map().map), self.outline().center()
        lost = not self.outline().translated(dx, dy).intersects(whole)
        if not (lost and QPointF.dotProduct(whole.center() - middle, QPointF(dx, dy)) < 0):
            self._move_to((x + dx, y + dy, across))

    def hold_fit(self, scene: int, seating: Seating) -> None:
        """The panels are about to move, and a fitted map must not move with them."""
        self.flush()
        shot = self.shot_of(scene)
        if shot.centre is None and shot.fitted_for is None:
            self._session.set_setting(_key(scene), replace(shot, fitted_for=seating))

    def hold_known(self, canvas: CanvasView) -> None:
        """The players are looking at this. A drawn map under fog stays fitted to what they first knew of it,
        and the GM is told when they come to know floor that is off the screen."""
        if not is_fogged_drawing(canvas) or (shot := self.shot_of(canvas.scene)).centre is not None:
            return
        if shot.known is None:
            self._session.set_setting(_key(canvas.scene), replace(shot, known=in_use(canvas)))
            return
        glass = self._glass()
        shown = glass.on_map(glass.room(), glass.camera(shot, canvas), shot.turn)
        corners = bounding([point for island in canvas.map.drawing.floor for point in island[0]])
        was_outgrown, self._is_outgrown = self._is_outgrown, not all(shown.contains(*at) for at in corners)
        if self._is_outgrown and not was_outgrown:
            self._session.noticed.emit(
                "The players know more than the shared screen shows. Ctrl+Shift+F fits it."
            )

    def commands(self, calibrate: Callable[[Callable[[], None]], object]) -> list[Command]:
        def command(name: str, title: str, run: Callable[[], object], key: str = "", **more: Any) -> Command:
            return Command(f"screen.{name}", "Screen", title, run, (key,) if key else (), "camera", **more)

        def true_to_scale() -> None:
            if self._glass().true_cell is None:
                calibrate(self._scale_if_measured)
            else:
                (self._fit if self.shot.true else self._true_to_scale)()

        def step(x: int, y: int) -> None:
            across, down = self._map().map.lattice.period
            self.pan((x * across, y * down))

        return [
            command("true", "True to scale", true_to_scale, "Ctrl+T", checked=self._is_true),
            command("fit", "Fit the map on the shared screen", self._fit, "Ctrl+Shift+F"),
            command("my_view", "Show the players my view", self._my_view, "Ctrl+Shift+M"),
            command("follow", "Follow my view", self._toggle_following, checked=lambda: self.shot.follows),
            command(
                "overview",
                "Overview of the whole map",
                lambda: self._store(overview=not self.shot.overview),
                "Ctrl+Shift+V",
                checked=lambda: self.shot.overview,
            ),
            command("turn", "Turn the players' map a quarter", self._turn, "Ctrl+Shift+R"),
            command(
                "lock", "Lock the players' map", self._lock, "Ctrl+Shift+L", checked=lambda: self.shot.locked
            ),
            *(
                Command(
                    f"screen.{way.lower()}",
                    "Screen",
                    f"Move the players' view {way.lower()}",
                    partial(step, *by),
                    (f"Ctrl+Shift+{way}",),
                    "pan",
                )
                for way, by in _PANS.items()
            ),
        ]

    def _scale_if_measured(self) -> None:
        if self._glass().true_cell is not None and not self.shot.true:
            self._true_to_scale()

    def _is_true(self) -> bool:
        return self.shot.true and self._glass().true_cell is not None

    def _map(self) -> CanvasView:
        session = self._session
        if session.player and session.player.canvas.scene == session.gm.canvas.scene:
            return session.player.canvas
        if is_fogged_drawing(ours := session.gm.canvas):
            if self._unshown is None or self._unshown[0] is not ours:
                self._unshown = ours, session.table.player_view(ours.scene).canvas
            return self._unshown[1]
        # A site is fitted to its boxes, and the GM's include the secret ones.
        return replace(ours, boxes=())

    def _camera(self) -> Camera:
        return self._glass().camera(replace(self.shot, overview=False), self._map())

    def _centred(self, at: QPointF, cell: float, turn: int) -> Camera:
        glass = self._glass()
        return glass.centred(at, cell, turn, glass.room())

    def _fit(self) -> None:
        self._move(centre=None, known=None, true=False, follows=False, fitted_for=self._glass().setup.seating)

    def _true_to_scale(self) -> None:
        if cell := self._glass().true_cell:
            self._move_to(self._centred(self.outline().center(), cell, self.shot.turn), true=True)

    def _turn(self) -> None:
        shot, turn = self.shot, (self.shot.turn + 1) % 4
        if shot.centre is None:
            self._move(turn=turn, fitted_for=self._glass().setup.seating)
        else:
            cell = self._glass().cell(self._camera())
            self._move_to(self._centred(self.outline().center(), cell, turn), turn=turn)

    def _my_view(self) -> None:
        """True to scale, it only pans."""
        (x, y, across), middle, shot = self._canvas.camera(), self.outline().center(), self.shot
        if self._is_true():
            self.pan((x - middle.x(), y - middle.y()))
            return
        room, mine = turned(self._glass().room().size().toSize(), shot.turn), self._canvas.viewport().size()
        cell = min(room.width(), room.height() * mine.width() / max(mine.height(), 1)) / across
        self._move_to(self._centred(QPointF(x, y), max(cell, 0.1), shot.turn), true=False)

    def _stay_behind(self) -> None:
        if self.shot.follows and self._store(follows=False):
            self._session.noticed.emit("The shared screen has stopped following your view.")

    def _toggle_following(self) -> None:
        if self.shot.follows:
            self._store(follows=False)
        elif self._move(follows=True):
            self._my_view()

    def _follow(self) -> None:
        if self.shot.follows and not self.shot.overview and self._canvas.isVisible():
            self._is_following = True
            try:
                self._my_view()
            finally:
                self._is_following = False

    def _lock(self) -> None:
        if self.shot.locked:
            self._store(locked=False)
        else:
            # No longer fitted, so that not even a map that grows moves it.
            x, y, across = self._camera()
            self._store(locked=True, follows=False, centre=(x, y), across=across)

    def _move_to(self, camera: Camera, **changes: Any) -> None:
        self._move(centre=camera[:2], across=max(camera[2], 0.1), **changes)

    def _move(self, **changes: Any) -> bool:
        if self.shot.locked:
            self._session.noticed.emit("The players' map is locked. Unlock it to move it.")
            return False
        return self._store(overview=False, **changes)

    def _store(self, **changes: Any) -> bool:
        session = self._session
        scene, shot = session.gm.canvas.scene, replace(self.shot, **changes)
        if self._unstored and self._unstored[0] != scene:
            self.flush()
        self._unstored = (scene, shot) if self._is_following else None
        if self._is_following:
            self._rest.start()
            self.followed.emit()
            return True
        stored = session.set_setting(_key(scene), shot)
        if stored and not session.on_show:
            session.noticed.emit("The players will see it like that when you show them this scene.")
        return stored


def _key(scene: int) -> str:
    return f"camera.player.{scene}"
