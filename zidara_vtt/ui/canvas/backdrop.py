"""Keeps the ground of one view decoded, baked and sharp, a slice at a time."""

from collections.abc import Sequence
from concurrent.futures import Future
from math import hypot
from time import perf_counter
from typing import NamedTuple, Protocol
from weakref import WeakSet

from PySide6.QtCore import QObject, QPoint, QRect, QRectF, QSize, QTimer, Signal
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform
from PySide6.QtWidgets import QGraphicsView
from shiboken6 import isValid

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
_AHEAD = TILE * 5 // 8
_OPENING_POLL_MS = 15
YIELD_MS = 10
_blurred: "WeakSet[Backdrop]" = WeakSet()


def any_blurred() -> bool:
    """One thread draws both windows, so what is out of view waits until neither has a blur in view."""
    return any(isValid(each) and each.is_at_work for each in _blurred)


class _Placing(NamedTuple):
    """`cell` and `visible` are in the tiles' pixels, which are the device's."""

    cell: float
    ratio: float
    to_viewport: QTransform
    visible: QRect


def _placed(view: QTransform, size: QSize, ratio: float) -> _Placing:
    """By whole quarters and whole pixels, so that nothing is blurred."""
    cell = hypot(view.m11(), view.m12())
    cos, sin = round(view.m11() / cell), round(view.m12() / cell)
    to_device = QTransform(cos, sin, -sin, cos, round(view.dx() * ratio), round(view.dy() * ratio))
    visible = to_device.inverted()[0].mapRect(QRectF(QRect(QPoint(), size * ratio).adjusted(0, 0, 1, 1)))
    return _Placing(
        cell * ratio, ratio, to_device * QTransform.fromScale(1 / ratio, 1 / ratio), visible.toRect()
    )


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
        # Never painted, but held until the new tiles have taken over those that are alike.
        self._replaced: Tiles | None = None
        self._stretching = self._is_covered = False
        self._followed: QRect | None = None
        self._placed: tuple[object, _Placing] | None = None
        self.has_painted = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)

    @property
    def is_opening(self) -> bool:
        return self._map is not None and self._tiles is None

    @property
    def is_at_work(self) -> bool:
        return self._tiles is not None and (self._stretching or self._timer.isActive())

    def is_sharp(self) -> bool:
        """As far as no panel lies over it."""
        return self._is_sharp_in(self._bare())

    def is_settled(self) -> bool:
        return self._is_sharp_in(self._visible())

    def _is_sharp_in(self, area: QRect) -> bool:
        return self._map is None or (self._tiles is not None and self._tiles.is_sharp(area))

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
        placing, viewport = self._placing().to_viewport, self._view.viewport()
        for area in areas:
            viewport.update(placing.mapRect(QRectF(area)).toAlignedRect())

    def repaint_region(self, region: QRegion) -> None:
        """Give or take a pixel."""
        self._view.viewport().update(self._placing().to_viewport.map(region))

    def wake(self) -> None:
        """The cover has changed, so there may be tiles to make."""
        self._timer.start(0)

    def set_map(self, map: MapView | None) -> None:
        if map == self._map:
            return
        self._replaced = (self._tiles or self._replaced) if map else None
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
        if stretching:
            self._is_covered = False
            _blurred.add(self)
        if self._tiles is not None:
            self._tiles.zoom(*self._zoom(), self._followed)
        self._followed = self._bare()
        self._timer.start(0)

    def align(self, painter: QPainter) -> tuple[QRect, float]:
        """Sets a painter to the tiles' pixels. Returns what is exposed of them, and how many make a cell."""
        placing = self._placing().to_viewport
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
                self._tiles.bake(self._visible(), _FIRST_FRAME_S)
            self.has_painted = True
            self.was_rough = not self._tiles.paint(painter, area & self._visible())
        painter.restore()

    def _zoom(self) -> tuple[float, float]:
        placing = self._placing()
        return placing.cell, placing.ratio

    def _visible(self) -> QRect:
        return self._placing().visible

    def _bare(self) -> QRect:
        """What is visible, less the panels along its sides."""
        bare = QRectF(self._view.viewport().visibleRegion().boundingRect())
        area = self._placing().to_viewport.inverted()[0].mapRect(bare).toAlignedRect() & self._visible()
        return self._visible() if area.isEmpty() else area

    def _placing(self) -> _Placing:
        view = self._view
        seen = view.viewportTransform(), view.viewport().size(), view.devicePixelRatioF()
        if self._placed is None or self._placed[0] != seen:
            self._placed = seen, _placed(*seen)
        return self._placed[1]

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
        if not (self._is_covered and self.is_sharp()):
            _blurred.add(self)
            self._sharpen(self._tiles)
            return
        _blurred.discard(self)
        self.repaint(self._tiles.sharpened())
        self.sharp.emit()
        if any_blurred():
            self._timer.start(YIELD_MS)
        elif self._tiles.is_waiting:
            self._timer.start(_POLL_MS)
        elif not self._make_ahead(self._tiles):
            self._timer.start(0)
        elif self._view.isVisible() and self._map and self._map.picture:
            # Or the first zoom would wait for it. A drawn map's would be baked again after every stroke.
            self.overview()

    def _sharpen(self, tiles: Tiles) -> None:
        """One slice of the tiles that show."""
        bare, deadline = self._bare(), perf_counter() + _SLICE_S
        # The threads decode while the cover is drawn.
        tiles.request(bare)
        if self._cover_over(bare, deadline):
            tiles.bake(bare, deadline - perf_counter())
        self.repaint(tiles.sharpened())
        self._timer.start(_POLL_MS if self._is_covered and tiles.is_waiting else 0)

    def _make_ahead(self, tiles: Tiles) -> bool:
        """One slice of the tiles under panels, and then of a ring ahead of a pan. True when all are made."""
        visible, deadline = self._visible(), perf_counter() + _AHEAD_SLICE_S
        ahead = tiles.is_sharp(visible) and self._view.isVisible()
        ring = visible | self._bare().adjusted(-_AHEAD, -_AHEAD, _AHEAD, _AHEAD) if ahead else visible
        done = self._cover_over(ring, deadline)
        done = done and tiles.bake(visible, deadline - perf_counter(), ahead=ring if ahead else None)
        self.repaint(tiles.sharpened())
        if done:
            self._replaced = None
        return done and ahead == self._view.isVisible()

    def _cover_over(self, area: QRect, deadline: float) -> bool:
        """It comes first, for it says which tiles aren't needed."""
        done = self.cover is None or self.cover.prepare(area, self._zoom()[0], deadline)
        self._is_covered |= done
        return done
