"""Keeps the ground of one view decoded, baked and sharp, a slice at a time."""

from collections.abc import Sequence
from concurrent.futures import Future
from math import hypot
from time import perf_counter
from typing import Protocol

from PySide6.QtCore import QObject, QPoint, QRect, QRectF, QTimer, Signal
from PySide6.QtGui import QImage, QPainter, QTransform
from PySide6.QtWidgets import QGraphicsView

from zidara_vtt.errors import UserError
from zidara_vtt.render.ground import Ground, surround
from zidara_vtt.render.pictures import Pictures, Pyramid, open_pyramid
from zidara_vtt.render.tiles import TILE, Key, Tiles
from zidara_vtt.views.canvas import MapView

# Baking ahead must not hold up a pan. While the view is blurred, each slice also costs a repaint.
_AHEAD_SLICE_S = 0.0015
_SLICE_S = 0.012
# A new map has nothing better to show meanwhile, so its first frame may take longer.
_FIRST_FRAME_S = 0.08
_POLL_MS = 2
# At a fractional pixel ratio, Qt repaints a little more than it calls exposed.
_RIM = 4
_OPENING_POLL_MS = 15


class Cover(Protocol):
    """What lies over the ground, and is drawn in tiles like its own."""

    def prepare(self, area: QRect, cell: float, deadline: float) -> bool: ...

    def hides(self, key: Key, cell: float) -> bool: ...


class Backdrop(QObject):
    """Threads only decode. They are polled while there is work, so none ever touches a widget."""

    problem = Signal(str)
    opened = Signal()
    sharp = Signal()
    """Sent after each slice of work that leaves nothing rough in view."""

    def __init__(self, view: QGraphicsView, pictures: Pictures, *, for_players: bool) -> None:
        super().__init__(view)
        self.cover: Cover | None = None
        self.exposed = QRect()
        """Of the viewport, in the frame being painted."""
        self.was_rough = False
        """Whether the last frame needed a stand-in."""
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

    def baked_at(self, key: Key) -> float:
        """The pixels to a cell of what is painted in a tile, which is coarse until that is baked."""
        return self._tiles.baked_at(key) if self._tiles is not None else self._zoom()[0]

    def overview(self) -> tuple[QRectF, QImage] | None:
        return self._tiles.overview if self._tiles is not None else None

    def in_view(self) -> tuple[QRect, float]:
        """In the tiles' pixels, and how many of those make a cell."""
        return self._visible().adjusted(-_RIM, -_RIM, _RIM, _RIM), self._zoom()[0]

    def repaint(self, areas: Sequence[QRect]) -> None:
        if not areas:
            return
        placing, viewport = self._to_viewport(), self._view.viewport()
        for area in areas:
            viewport.update(placing.mapRect(QRectF(area)).toAlignedRect())
        # The fog may have uncovered a tile that isn't baked.
        self._timer.start(0)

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

    def align(self, painter: QPainter) -> tuple[QRect, float]:
        """Sets a painter to the tiles' pixels. Returns what is exposed of them, and how many make a cell."""
        placing = self._to_viewport()
        painter.setWorldTransform(placing)
        area = placing.inverted()[0].mapRect(QRectF(self.exposed)).toAlignedRect()
        return area.adjusted(-_RIM, -_RIM, _RIM, _RIM), self._zoom()[0]

    def paint(self, painter: QPainter) -> None:
        painter.save()
        area, _ = self.align(painter)
        if self._tiles is None:
            painter.fillRect(area, surround(self._for_players))
        else:
            if not self.has_painted and not self._stretching:
                self._tiles.bake(self._visible(), _FIRST_FRAME_S, ahead=False)
            self.has_painted = True
            self.was_rough = not self._tiles.paint(painter, area & self._visible())
        painter.restore()

    def _zoom(self) -> tuple[float, float]:
        ratio, view = self._view.devicePixelRatioF(), self._view.transform()
        return hypot(view.m11(), view.m12()) * ratio, ratio

    def _placing(self) -> QTransform:
        """From the tiles' pixels to the device's: whole quarters and whole pixels, so nothing is blurred."""
        ratio, view = self._view.devicePixelRatioF(), self._view.viewportTransform()
        cos, sin = (round(part / hypot(view.m11(), view.m12())) for part in (view.m11(), view.m12()))
        return QTransform(cos, sin, -sin, cos, round(view.dx() * ratio), round(view.dy() * ratio))

    def _to_viewport(self) -> QTransform:
        ratio = self._view.devicePixelRatioF()
        return self._placing() * QTransform.fromScale(1 / ratio, 1 / ratio)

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
        self._tiles = Tiles(
            ground, *self._zoom(), self.cover.hides if self.cover and self._for_players else None
        )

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
        visible, cell, ahead = self._visible(), self._zoom()[0], self._view.isVisible()
        was_sharp = self._tiles.is_sharp(visible)
        deadline = perf_counter() + (_AHEAD_SLICE_S if was_sharp else _SLICE_S)
        ring = visible.adjusted(-TILE, -TILE, TILE, TILE) if ahead and was_sharp else visible
        # The fog comes first, for it says which tiles aren't needed.
        covered = self.cover is None or self.cover.prepare(ring, cell, deadline)
        done = covered and self._tiles.bake(visible, deadline - perf_counter(), ahead=ahead)
        self.repaint(self._tiles.sharpened())
        if self._tiles.is_sharp(visible):
            self.sharp.emit()
        if not (done and was_sharp):
            self._timer.start(_POLL_MS if covered and self._tiles.is_waiting else 0)
        elif ahead and self._map and self._map.picture:
            # Or the first zoom would wait for it. A drawn map's would be baked again after every stroke.
            self.overview()
