"""The map as either window shows it, drawn from view records alone."""

from collections.abc import Callable, Sequence
from time import monotonic

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent

from zidara_vtt.geometry.floor import Island
from zidara_vtt.geometry.grid import Point
from zidara_vtt.geometry.lattice import SQUARES
from zidara_vtt.render.areas import template_marks
from zidara_vtt.render.composition import Cast, compose
from zidara_vtt.render.ground import surround
from zidara_vtt.render.marks import Mark, Style, grown
from zidara_vtt.render.overlays import overlay_marks
from zidara_vtt.render.pictures import Pictures, Portraits
from zidara_vtt.render.pointers import Ping, route_marks, ruler_marks
from zidara_vtt.render.tokens import Halo
from zidara_vtt.ui.canvas.backdrop import YIELD_MS, Backdrop, any_blurred
from zidara_vtt.ui.canvas.camera import known_to_players
from zidara_vtt.ui.canvas.fog import FogItem
from zidara_vtt.ui.canvas.hands import Hands
from zidara_vtt.ui.canvas.lens import Lens
from zidara_vtt.ui.canvas.notices import notices
from zidara_vtt.ui.canvas.stage import GROUPS, Stage
from zidara_vtt.ui.canvas.still import Overview, Still, sketched
from zidara_vtt.ui.unexpected import contained
from zidara_vtt.views.canvas import CanvasView, OverlayView, RouteView, RulerView
from zidara_vtt.views.templates import TemplateView

Sketch = Callable[[Style], Sequence[Mark]]
_ZOOM_REST_MS = 40
# Past this, a view that is slow to sharpen goes on with rough tiles, so that pointers move again.
_LONGEST_STILL_MS = 600
_MARKS_A_SLICE = 100
_NEAR_CELLS = 4
_PING_S = 1.6
_PING_FRAME_MS = 25


class CanvasWidget(Lens):
    """Once settled, its pixels depend only on the records shown, the camera and its size."""

    problem = Signal(str)
    fog_failed = Signal()

    def __init__(self, pictures: Pictures, *, for_players: bool) -> None:
        super().__init__(for_players=for_players)
        self.lettering = 0
        """In quarters clockwise, on the map."""
        self.frames = self.rough_frames = 0
        """How many were painted, and how many of those with a coarse stand-in."""
        self._still = Still(self, self._sketch_whole, surround(for_players))
        self.stage = Stage(self, self._still)
        self.backdrop = Backdrop(self, pictures, for_players=for_players)
        self.fog = FogItem(self.backdrop, self.fog_failed.emit)
        self.stage.add_fog(self.fog)
        self.backdrop.cover = self.fog
        self.portraits = Portraits(pictures, self.problem.emit)
        self._preview: CanvasView | None = None
        self._overlay: OverlayView | None = None
        self._ruler: RulerView | TemplateView | None = None
        self.aimed_area: TemplateView | None = None
        self._route: RouteView | None = None
        self._sketch: Sketch | None = None
        self._pings: list[tuple[Point, float]] = []
        self._show_range = True
        self._style = Style(1, for_players)
        self._marks: list[Mark] = []
        self._is_partial = False
        self._cast = Cast()
        self._whole: Overview | None = None
        self._patience = self._timer(_LONGEST_STILL_MS, self._thaw)
        self._zoom_rest = self._timer(_ZOOM_REST_MS, self._restyle)
        self._sharpener = self._timer(0, self._sharpen)
        self._ping_frame = self._timer(_PING_FRAME_MS, self._draw_pings)
        self.backdrop.problem.connect(self.problem)
        self.fog_failed.connect(self._report_fog, Qt.ConnectionType.QueuedConnection)
        self.backdrop.opened.connect(self._draw_notice)
        self.backdrop.sharp.connect(self._thaw)

        self.setScene(self.stage)
        self.setAccessibleName("The players' map" if for_players else "Map")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if for_players else Qt.FocusPolicy.StrongFocus)
        self.hands = Hands(self, idle=for_players)

    # What is shown

    def show_canvas(self, canvas: CanvasView | None, overlay: OverlayView | None = None) -> None:
        """None is black."""
        before, self._canvas = self._canvas, canvas
        overlay_changed, self._overlay = overlay != self._overlay, overlay
        if canvas is not None and canvas == before:
            if overlay_changed:
                self._thaw()
                self._draw_overlay()
            return
        self._preview = None
        self.fog.show_glimpse(())
        if canvas is None or before is None or canvas.scene != before.scene:
            for group in GROUPS:
                self.stage.put(group, ())
            self._ruler, self._route, self._pings, self._cast = None, None, [], Cast()
            self.portraits.forget()
        self._show_ground()
        if canvas is None or before is None or self._frame(canvas) != self._frame(before):
            self._aim_camera(at_once=True)
        else:
            self._draw_all()

    def show_preview(self, canvas: CanvasView | None) -> None:
        """What a drag would make of the canvas, shown in its place until that changes."""
        if canvas != self._preview and self._canvas:
            self._preview = canvas
            self._show_ground()
            self._draw_all()

    def show_glimpse(self, land: tuple[Island, ...]) -> None:
        """What a dragged token would see. The fog spares it until the canvas changes."""
        if self.fog.show_glimpse(land if self._canvas else ()):
            self._whole = None
            self._thaw()

    def _show_ground(self) -> None:
        shown, self._whole = self._preview or self._canvas, None
        self._thaw()
        self.fog.show_fog(shown, for_players=self.for_players)
        self.backdrop.set_map(shown.map if shown else None)

    def show_ruler(self, ruler: RulerView | TemplateView | None) -> None:
        self._ruler = ruler = ruler if self._canvas else None
        if isinstance(ruler, TemplateView) and self._canvas:
            self.stage.put("ruler", template_marks(ruler, self._canvas.tokens, self._style))
        else:
            self.stage.put("ruler", ruler_marks(ruler, self._style) if isinstance(ruler, RulerView) else ())

    def show_aim(self, aim: TemplateView | None) -> None:
        self.aimed_area, canvas = aim, self._canvas
        self.stage.put("aim", template_marks(aim, canvas.tokens, self._style) if aim and canvas else ())

    def show_route(self, route: RouteView | None) -> None:
        self._route = route if self._canvas else None
        self.stage.put("route", route_marks(self._route, self._style) if self._route else ())

    def show_sketch(self, sketch: Sketch | None) -> None:
        """A tool's selection, handles and previews. It is asked again after a zoom."""
        self._sketch = sketch
        self.stage.put("sketch", sketch(self._style) if sketch and self._canvas else ())

    def set_show_range(self, shown: bool) -> None:
        self._show_range = shown
        self._thaw()
        self._draw_overlay()

    def ping(self, at: Point) -> None:
        if self._canvas is not None:
            self._pings.append((at, monotonic()))
            self._draw_pings()

    def is_sharp(self) -> bool:
        """The picture is decoded, and nothing in view is stretched."""
        return not self._still.is_up and not self._zoom_rest.isActive() and self.backdrop.is_sharp()

    def is_settled(self) -> bool:
        """So is all that is out of view, or under a panel."""
        return self.is_sharp() and self.backdrop.is_settled() and self.stage.is_fresh

    def _frame(self, canvas: CanvasView) -> object:
        return canvas.scene, canvas.map, known_to_players(canvas) if self.for_players else None

    def _styled(self) -> Style:
        lattice = self._canvas.map.lattice if self._canvas else SQUARES
        return Style(self._cell, self.for_players, lattice, turn=self.lettering)

    def _aim_camera(self, *, at_once: bool = False, resized: bool = False) -> None:
        at_once |= not self.backdrop.has_painted
        zoomed = self._is_zoom_due()
        if at_once or resized or not self.isVisible():
            self._thaw()
        elif zoomed:
            self._freeze()
        self._point_lens(shift=not (zoomed or resized or self._still.is_up))
        if at_once or (zoomed and not self.isVisible()):
            self._zoom_rest.stop()
            self._style = self._styled()
            self._draw_all()
        elif zoomed:
            self._zoom_rest.start()
        self.backdrop.follow(stretching=self._zoom_rest.isActive())
        self.aimed.emit()

    # Drawing

    def _freeze(self) -> None:
        """A zoom begins or goes on."""
        self._patience.stop()
        if not self._still.is_up and self._canvas is not None and not self.backdrop.is_opening:
            self._still.take()

    def _thaw(self) -> None:
        self._patience.stop()
        if self._still.is_up:
            self._still.is_up = False
            self.viewport().update()

    def _sketch_whole(self) -> Overview | None:
        if self._whole is None and (ground := self.backdrop.overview()):
            self._whole = sketched(ground, self._marks, self.fog.paint_over)
        return self._whole

    def _restyle(self) -> None:
        """The zoom has come to rest. What is in view comes first."""
        before, self._style, shown = self._style, self._styled(), self._preview or self._canvas
        self.backdrop.follow(stretching=False)
        in_view = self.mapToScene(self.viewport().rect()).boundingRect()
        near = grown(in_view, _NEAR_CELLS)
        tokens = (
            tuple(t for t in shown.tokens if near.contains(*self._style.centre(t.at, t.size)))
            if shown
            else ()
        )
        if (
            shown
            and len(shown.tokens) - len(tokens) > _MARKS_A_SLICE
            and before.labelled == self._style.labelled
        ):
            part = replace(shown, tokens=tokens, ties=())
            self.stage.put_some("canvas", compose(part, self._style, self.portraits, self._cast))
            self._draw_extras()
            self._is_partial = True
        else:
            self._draw_all(later=True)
            self.stage.freshen(in_view)
        self._sharpener.start(0)
        self._patience.start()

    def _sharpen(self) -> None:
        """The marks out of view, once the rest is sharp."""
        waiting = self._still.is_up or any_blurred()
        if not waiting and self._is_partial:
            self._draw_all(later=True)
        elif not waiting:
            self.stage.freshen(most=_MARKS_A_SLICE)
        if not self.stage.is_fresh:
            self._sharpener.start(YIELD_MS if waiting else 0)

    def _draw_all(self, *, later: bool = False) -> None:
        shown = self._preview or self._canvas
        self._marks = compose(shown, self._style, self.portraits, self._cast) if shown else []
        self.stage.put("canvas", self._marks, later=later)
        self._is_partial = False
        self._draw_extras()

    def _draw_extras(self) -> None:
        self._draw_overlay()
        self._draw_notice()
        self.show_ruler(self._ruler)
        self.show_aim(self.aimed_area)
        self.show_route(self._route)
        self.show_sketch(self._sketch)

    def _draw_overlay(self) -> None:
        canvas, overlay, marks = self._canvas, self._overlay, []
        if canvas and overlay:
            marks = overlay_marks(overlay, self._marks, self._style, canvas.fog, with_range=self._show_range)
            if self.for_players:
                marks += [Halo(self._style, token) for token in canvas.tokens if token.id == overlay.token]
        self.stage.put("overlay", marks)

    def _draw_notice(self) -> None:
        canvas = None if self.for_players else self._canvas
        self.stage.put(
            "notice", notices(canvas, self._style, opening=self.backdrop.is_opening) if canvas else ()
        )

    def _draw_pings(self) -> None:
        now = monotonic()
        self._pings = [(at, born) for at, born in self._pings if now - born < _PING_S]
        self.stage.put("pings", [Ping(self._style, at, (now - born) / _PING_S) for at, born in self._pings])
        if self._pings:
            self._ping_frame.start()

    def _timer(self, interval: int, slot: Callable[[], None]) -> QTimer:
        timer = QTimer(self, singleShot=True, interval=interval)
        timer.timeout.connect(slot)
        return timer

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._still.is_up:
            self.backdrop.exposed = event.rect()
            super().paintEvent(event)
        else:
            with QPainter(self.viewport()) as painter:
                self._still.paint(painter)
        self.frames += 1
        self.rough_frames += self._still.is_up or self.backdrop.was_rough

    @contained
    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self._canvas is None:
            painter.fillRect(grown(QRectF(rect), 1), Qt.GlobalColor.black)
        else:
            self.backdrop.paint(painter)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self.for_players and self.fog.has_failed:
            painter.fillRect(grown(QRectF(rect), 1), Qt.GlobalColor.black)

    def _report_fog(self) -> None:
        self._thaw()
        self.viewport().update()
        self.problem.emit("The fog could not be drawn, so the players' screen is black.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._aim_camera(resized=True)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            for group in GROUPS:
                self.stage.put(group, ())
            self._aim_camera(at_once=True)
        return super().event(event)
