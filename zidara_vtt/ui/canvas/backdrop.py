"""Keeps the ground of one view decoded, baked and sharp, a slice at a time."""

from concurrent.futures import Future
from math import hypot

from PySide6.QtCore import QObject, QPoint, QRect, QRectF, QTimer, Signal
from PySide6.QtGui import QPainter, QTransform
from PySide6.QtWidgets import QGraphicsView

from zidara_vtt.errors import UserError
from zidara_vtt.render.ground import Ground, scaled, surround
from zidara_vtt.render.pictures import Pictures, Pyramid, open_pyramid
from zidara_vtt.render.tiles import Tiles
from zidara_vtt.views.canvas import MapView

# Baking ahead must not hold up a pan. While the view is blurred, each slice also costs a repaint.
_AHEAD_SLICE_S = 0.004
_SLICE_S = 0.02
# A new map has nothing better to show meanwhile, so its first frame may take longer.
_FIRST_FRAME_S = 0.08
_POLL_MS = 4
# At a fractional pixel ratio, Qt repaints a little more than it calls exposed.
_RIM = 4
_OPENING_POLL_MS = 15


class Backdrop(QObject):
    """Threads only decode. They are polled while there is work, so none ever touches a widget."""

    problem = Signal(str)
    opened = Signal()

    def __init__(self, view: QGraphicsView, pictures: Pictures, *, for_players: bool) -> None:
        super().__init__(view)
        self.frames = 0
        self.rough_frames = 0
        self._view = view
        self._pictures = pictures
        self._for_players = for_players
        self._map: MapView | None = None
        self._picture: Future[Pyramid] | None = None
        self._tiles: Tiles | None = None
        self._stretching = False
        self.has_painted = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)

    @property
    def is_opening(self) -> bool:
        return self._map is not None and self._tiles is None

    def is_sharp(self) -> bool:
        return self._map is None or (self._tiles is not None and self._tiles.is_sharp(self._visible()))

    def baked_at(self, area: QRect) -> float:
        """The pixels to a cell of what is painted in an area, which is coarse until its tiles are baked."""
        return self._tiles.baked_at(area) if self._tiles is not None else self._zoom()[0]

    def set_map(self, map: MapView | None) -> None:
        if map == self._map:
            return
        before, self._map, self._tiles = self._map, map, None
        self.has_painted = False
        if map is None or before is None or map.picture != before.picture:
            self._picture = None
            if map is not None and map.picture:
                try:
                    self._picture = open_pyramid(map.picture, self._pictures)
                except UserError as error:
                    self.problem.emit(str(error))
        self._take_picture()
        self._view.viewport().update()
        self._timer.start(0)

    def follow(self, *, stretching: bool) -> None:
        """The view has moved. While `stretching`, the zoom is still changing and baking would be wasted."""
        self._stretching = stretching
        if self._tiles is not None:
            self._tiles.zoom(*self._zoom())
        self._timer.start(0)

    def align(self, painter: QPainter, exposed: QRectF) -> tuple[QRect, float]:
        """Sets a painter to the tiles' pixels. Returns what is exposed of them, and how many make a cell."""
        cell, ratio = self._zoom()
        painter.setWorldTransform(self._placing() * QTransform.fromScale(1 / ratio, 1 / ratio))
        area = scaled(exposed & scaled(QRectF(self._visible()), 1 / cell), cell).toAlignedRect()
        return area.adjusted(-_RIM, -_RIM, _RIM, _RIM), cell

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        painter.save()
        area, _ = self.align(painter, exposed)
        if self._tiles is None:
            painter.fillRect(area, surround(self._for_players))
        else:
            if not self.has_painted and not self._stretching:
                self._tiles.bake(self._visible(), _FIRST_FRAME_S, ahead=False)
            self.has_painted = True
            self.frames += 1
            self.rough_frames += not self._tiles.paint(painter, area & self._visible())
        painter.restore()

    def _zoom(self) -> tuple[float, float]:
        ratio, view = self._view.devicePixelRatioF(), self._view.transform()
        return hypot(view.m11(), view.m12()) * ratio, ratio

    def _placing(self) -> QTransform:
        """From the tiles' pixels to the device's: whole quarters and whole pixels, so nothing is blurred."""
        ratio, view = self._view.devicePixelRatioF(), self._view.viewportTransform()
        cos, sin = (round(part / hypot(view.m11(), view.m12())) for part in (view.m11(), view.m12()))
        return QTransform(cos, sin, -sin, cos, round(view.dx() * ratio), round(view.dy() * ratio))

    def _visible(self) -> QRect:
        device = QRect(QPoint(), self._view.viewport().size() * self._view.devicePixelRatioF())
        return self._placing().inverted()[0].mapRect(QRectF(device.adjusted(0, 0, 1, 1))).toRect()

    def _take_picture(self) -> None:
        if self._map is None or (self._picture is not None and not self._picture.done()):
            return
        pyramid = None
        try:
            pyramid = self._picture.result() if self._picture else None
        except UserError as error:
            self._picture = None
            self.problem.emit(str(error))
        ground = Ground(self._map, pyramid, for_players=self._for_players, pictures=self._pictures)
        self._tiles = Tiles(ground, *self._zoom())

    def _work(self) -> None:
        if self.is_opening:
            self._take_picture()
            if self.is_opening:
                self._timer.start(_OPENING_POLL_MS)
                return
            self._view.viewport().update()
            self.opened.emit()
        if self._tiles is None or self._stretching:
            return
        visible = self._visible()
        seconds = _AHEAD_SLICE_S if self._tiles.is_sharp(visible) else _SLICE_S
        done = self._tiles.bake(visible, seconds, ahead=self._view.isVisible())
        for area in self._tiles.sharpened():
            on_screen = scaled(self._placing().mapRect(QRectF(area)), 1 / self._zoom()[1])
            self._view.viewport().update(on_screen.toAlignedRect())
        if not done:
            self._timer.start(_POLL_MS if self._tiles.is_waiting else 0)
