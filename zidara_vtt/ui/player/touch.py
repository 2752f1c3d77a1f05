"""Tells a player's deliberate drag of their token from all else that touches a table."""

from collections.abc import Callable
from dataclasses import dataclass
from math import dist

from msgspec.structs import replace
from PySide6.QtCore import QEasingCurve, QEvent, QLineF, QObject, QPointF, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QEventPoint, QTouchEvent

from zidara_vtt.geometry.grid import Point
from zidara_vtt.ui.player.map import PlayerMap
from zidara_vtt.views.canvas import CanvasView, TokenView

_State = QEventPoint.State
# A miniature's base is an inch across.
_WIDEST_FINGER_MM = 22
_PALM_MM = 100
_TREMBLE_MM = 3
_LEAST_DRAG_MM = 8
_LEAST_STEPS = 3
_TOGETHER_MS = 250
_RESTING_MS, _PAUSED_MS = 1200, 4000
_SLIDE_MS = 280


@dataclass
class _Grip:
    contact: int
    token: TokenView
    start: QPointF
    stirred_at: QPointF
    steps: int = 0
    to: Point | None = None
    """Set once it has proved to be a drag."""


class Touches(QObject):
    """A contact gets one chance, as it lands. So a miniature that is nudged later moves nothing, and a
    finger still works among any number of them."""

    dragged = Signal(int, object)
    """A token, and where it would go, or None when the drag is over."""
    dropped = Signal(int, object)
    """If the view doesn't have the token there when this returns, it slides back."""

    def __init__(self, map: PlayerMap, is_clear: Callable[[QPointF], bool]) -> None:
        super().__init__(map)
        self._map = map
        self._is_clear = is_clear
        self._canvas: CanvasView | None = None
        self._mm = 1.0
        self._grip: _Grip | None = None
        self.crowded = QTimer(self, singleShot=True, interval=_TOGETHER_MS)
        self.resting = QTimer(self, singleShot=True)
        self.resting.timeout.connect(self.let_go)
        self._slide = QVariantAnimation(self, duration=_SLIDE_MS)
        self._slide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._slide.valueChanged.connect(self._slid)
        self._slide.finished.connect(self._put_down)

    def offer(self, canvas: CanvasView | None, px_a_mm: float) -> None:
        """The map that may be touched, if any."""
        self._canvas, self._mm = canvas, px_a_mm
        held = self._grip.token if self._grip else self._map.lifted
        if held and ((now := self._token(held.id)) is None or (self._grip and now.at != held.at)):
            self.let_go()
            self._put_down()

    def take(self, event: QTouchEvent) -> None:
        if event.type() == QEvent.Type.TouchCancel:
            self.let_go()
            return
        landed = [point for point in event.points() if point.state() == _State.Pressed]
        if landed:
            self._land(landed)
        for point in event.points():
            if (grip := self._grip) and point.id() == grip.contact:
                if max(point.ellipseDiameters().toTuple()) > _WIDEST_FINGER_MM * self._mm:
                    self.let_go()
                elif point.state() == _State.Released:
                    self._drop(grip, point.position())
                else:
                    self._move(grip, point.position())

    def let_go(self) -> None:
        grip, self._grip = self._grip, None
        self.resting.stop()
        if grip and grip.to:
            self.dragged.emit(grip.token.id, None)
            self._slide_back(grip.token)

    def _land(self, landed: list[QEventPoint]) -> None:
        alone = len(landed) == 1 and not self.crowded.isActive()
        self.crowded.start()
        if grip := self._grip:
            near = any(self._apart(grip.stirred_at, point.position()) < _PALM_MM for point in landed)
            if near or grip.to is None:
                self.let_go()
        elif alone and (token := self._token_at(at := landed[0].position())):
            self._put_down()
            self._grip = _Grip(landed[0].id(), token, at, at)
            self.resting.start(_RESTING_MS)

    def _move(self, grip: _Grip, at: QPointF) -> None:
        if self._canvas is None:
            return
        if self._apart(grip.stirred_at, at) >= _TREMBLE_MM:
            grip.stirred_at, grip.steps = at, grip.steps + 1
            if grip.to:
                self.resting.start(_PAUSED_MS)
        if grip.to is None:
            if grip.steps < _LEAST_STEPS or self._apart(grip.start, at) < _LEAST_DRAG_MM:
                return
            self.resting.start(_PAUSED_MS)
        token, map = grip.token, self._canvas.map
        middle = QPointF(*map.lattice.centre(token.at, token.size))
        middle += QPointF(*self._map.to_cells(at)) - QPointF(*self._map.to_cells(grip.start))
        point = middle.x(), middle.y()
        self._map.lift(replace(token, at=map.lattice.place(point, token.size, snap=False)))
        to = map.lattice.within(map.lattice.place(point, token.size), token.size, map.size)
        if to != grip.to:
            grip.to = to
            self.dragged.emit(token.id, to)

    def _drop(self, grip: _Grip, at: QPointF) -> None:
        if grip.to is None or grip.to == grip.token.at or not self._is_clear(at):
            self.let_go()
            return
        self._grip = None
        self.resting.stop()
        self.dragged.emit(grip.token.id, None)
        self.dropped.emit(grip.token.id, grip.to)
        if (now := self._token(grip.token.id)) and now.at == grip.token.at:
            self._slide_back(now)
        else:
            self._put_down()

    def _slide_back(self, home: TokenView) -> None:
        if lifted := self._map.lifted:
            self._slide.setKeyValues([(0.0, QPointF(*lifted.at)), (1.0, QPointF(*home.at))])
            self._slide.start()

    def _slid(self, at: QPointF) -> None:
        if self._map.lifted and self._slide.state() == QVariantAnimation.State.Running:
            self._map.lift(replace(self._map.lifted, at=(at.x(), at.y())))

    def _put_down(self) -> None:
        self._slide.stop()
        self._map.lift(None)

    def _apart(self, a: QPointF, b: QPointF) -> float:
        return QLineF(a, b).length() / self._mm

    def _crew(self) -> list[TokenView]:
        return [token for token in self._canvas.tokens if token.side == "crew"] if self._canvas else []

    def _token(self, token_id: int) -> TokenView | None:
        return next((token for token in self._crew() if token.id == token_id), None)

    def _token_at(self, pixel: QPointF) -> TokenView | None:
        if self._canvas is None or not self._is_clear(pixel):
            return None
        at, centre = self._map.to_cells(pixel), self._canvas.map.lattice.centre
        under = (t for t in reversed(self._crew()) if dist(at, centre(t.at, t.size)) <= t.size / 2)
        # Of a heap, the one that is drawn nearest.
        return min(
            under,
            key=lambda t: dist((at[0] - t.shift[0], at[1] - t.shift[1]), centre(t.at, t.size)),
            default=None,
        )
