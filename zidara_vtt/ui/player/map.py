"""The players' map. It lies under the whole screen, so that panels come and go without moving it."""

from dataclasses import dataclass

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter

from zidara_vtt.geometry.grid import Point
from zidara_vtt.render import theme
from zidara_vtt.render.marks import Mark, Style, around, pen
from zidara_vtt.render.pictures import Pictures
from zidara_vtt.render.tokens import LiftedToken
from zidara_vtt.ui.canvas.camera import Camera
from zidara_vtt.ui.canvas.view import CanvasWidget
from zidara_vtt.ui.player.glass import Glass
from zidara_vtt.ui.player.setup import Shot
from zidara_vtt.views.canvas import CanvasView, OverlayView, TokenView

_GLIDE_MS = 110


@dataclass(frozen=True)
class Dot(Mark):
    """Where the GM is pointing."""

    at: Point

    def bounds(self) -> QRectF:
        return around(self.style.point(self.at), self.style.text * 1.3 + 2)

    def paint(self, painter: QPainter) -> None:
        middle, radius = self.style.point(self.at), self.style.text * 1.3
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.tint(theme.GOLD, 0.35))
        painter.drawEllipse(middle, radius, radius)
        painter.setPen(pen(theme.INK, 2))
        painter.setBrush(QColor(theme.GOLD))
        painter.drawEllipse(middle, radius / 2, radius / 2)


class PlayerMap(CanvasWidget):
    """Its camera is the shot's, unlimited: a change to the map must not nudge it."""

    def __init__(self, pictures: Pictures) -> None:
        self._aim: tuple[Shot, Glass] | None = None
        super().__init__(pictures, for_players=True)
        self.dot: Point | None = None
        self.lifted: TokenView | None = None
        self._glide = QVariantAnimation(self, duration=_GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutQuad)
        self._glide.valueChanged.connect(self._glided)

    def show_shot(
        self, canvas: CanvasView | None, overlay: OverlayView | None, shot: Shot, glass: Glass
    ) -> None:
        if canvas is None or self._canvas is None or canvas.scene != self._canvas.scene:
            self.point_at(None)
        before, turns = self.camera(), (self.turn, self.lettering)
        self._aim, self._camera = (shot, glass), None
        self.turn, self.lettering = shot.turn, (glass.setup.seating.facing - shot.turn) % 4
        self.show_canvas(canvas, overlay)
        if turns != (self.turn, self.lettering):
            self._aim_camera(at_once=True)
        elif self.camera() != before:
            self.set_camera(None)

    def camera(self) -> Camera:
        if self._camera or self._aim is None or self._canvas is None:
            return super().camera()
        return self._aim[1].camera(self._aim[0], self._canvas)

    def is_settled(self) -> bool:
        return super().is_settled() and self._glide.state() != QVariantAnimation.State.Running

    def point_at(self, at: Point | None) -> None:
        """The dot glides after the GM's hand, which hides its shaking."""
        self._glide.stop()
        if at is None or self.dot is None:
            self.dot = at
            self.show_sketch(self._hands)
        else:
            self._glide.setKeyValues([(0.0, QPointF(*self.dot)), (1.0, QPointF(*at))])
            self._glide.start()

    def lift(self, token: TokenView | None) -> None:
        """A token under a player's finger."""
        self.lifted = token
        self.show_sketch(self._hands)

    def _glided(self, at: QPointF) -> None:
        if self._glide.state() == QVariantAnimation.State.Running:
            self.dot = at.x(), at.y()
            self.show_sketch(self._hands)

    def _hands(self, style: Style) -> list[Mark]:
        marks: list[Mark] = [Dot(style, self.dot)] if self.dot else []
        if token := self.lifted:
            marks.append(LiftedToken(style, token, self.portraits.get(token.portrait)))
        return marks
