"""A view that looks at a map through a camera."""

from math import hypot

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QFrame, QGraphicsView

from zidara_vtt.geometry.grid import Point, bounding
from zidara_vtt.render.ground import extent
from zidara_vtt.render.marks import grown
from zidara_vtt.ui.canvas.camera import (
    Bounds,
    Camera,
    as_camera,
    fitted,
    framed,
    in_use,
    known_to_players,
    limited,
)
from zidara_vtt.views.canvas import CanvasView

_Updates = QGraphicsView.ViewportUpdateMode


class Lens(QGraphicsView):
    camera_moved = Signal()
    """By the user, and not by `set_camera`."""
    straying = Signal()
    """The view is about to go to something that may be a secret."""
    aimed = Signal()
    """The view has been set to the camera, for whatever reason."""

    def __init__(self, *, for_players: bool) -> None:
        super().__init__()
        self.for_players = for_players
        self.turn = 0
        """Of the map on the screen, in quarters clockwise."""
        self._canvas: CanvasView | None = None
        self._camera: Camera | None = None
        self._in_use: Bounds | None = None
        self._spread: tuple[object, QRectF] = None, QRectF()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setInteractive(False)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def camera(self) -> Camera:
        """The centre in cells, and the number of cells across."""
        box, size = self._extent(), self.viewport().size()
        if self._camera:
            return limited(self._camera, self._reach(), size)
        if self._canvas is None:
            return fitted(box, size)
        part = known_to_players(self._canvas) if self.for_players else self._in_use
        return fitted(framed(self._canvas, size, part), size)

    def set_camera(self, camera: Camera | None) -> None:
        """None keeps the map fitted: for the GM as it is now, so that drawing on it doesn't move it."""
        if camera is None and self._canvas and not self.for_players:
            self._in_use = in_use(self._canvas)
        self._camera = as_camera(camera)
        self._aim_camera()

    @property
    def is_fitted(self) -> bool:
        return self._camera is None

    def move_camera(self, camera: Camera | None) -> None:
        """As the user does."""
        self.set_camera(camera and limited(camera, self._reach(), self.viewport().size()))
        self.camera_moved.emit()

    def centre_on(self, at: Point, *, secret: bool) -> None:
        if secret:
            self.straying.emit()
        self.move_camera((*at, self.camera()[2]))

    def pan(self, pixels: QPointF) -> None:
        x, y, across = self.camera()
        self.move_camera((x - pixels.x() / self._cell, y - pixels.y() / self._cell, across))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """What is at the viewport's point `about` stays there."""
        x, y, across = self.camera()
        closer = limited((x, y, across / factor), self._reach(), self.viewport().size())[2]
        away = about - QRectF(self.viewport().rect()).center() if about is not None else QPointF()
        shift = away / self._cell * (1 - closer / across)
        self.move_camera((x + shift.x(), y + shift.y(), closer))

    def to_cells(self, point: QPointF) -> Point:
        at = self.viewportTransform().inverted()[0].map(point)
        return at.x(), at.y()

    def to_viewport(self, at: Point) -> QPointF:
        return self.viewportTransform().map(QPointF(*at))

    @property
    def _cell(self) -> float:
        return hypot(self.transform().m11(), self.transform().m12())

    def _extent(self) -> QRectF:
        return extent(self._canvas.map) if self._canvas else QRectF(0, 0, 1, 1)

    def _reach(self) -> QRectF:
        """The GM can also get to a token that was left far off the map."""
        canvas = self._canvas
        if self.for_players or canvas is None or not canvas.tokens:
            return self._extent()
        if self._spread[0] is not canvas.tokens:
            corners = bounding([token.at for token in canvas.tokens])
            low, high = (QPointF(*canvas.map.lattice.centre(at, 1)) for at in corners)
            self._spread = canvas.tokens, grown(QRectF(low, high), 0.01)
        return self._extent().united(self._spread[1])

    def _aim_camera(self) -> None:
        raise NotImplementedError

    def _due(self) -> QTransform:
        cell = max(self.viewport().width(), 1) / self.camera()[2]
        return QTransform().rotate(90 * self.turn).scale(cell, cell)

    def _is_zoom_due(self) -> bool:
        return self._due() != self.transform()

    def _point_lens(self, *, shift: bool) -> None:
        """With `shift`, the pixels on screen are moved and only the rest is painted."""
        (x, y, _), size, view, before = (
            self.camera(),
            self.viewport().size(),
            self._due(),
            self.viewportTransform(),
        )
        # Qt would shift them once for each scroll bar, and not at all under a panel.
        self.setViewportUpdateMode(_Updates.NoViewportUpdate)
        self.setTransform(view)
        # Wide enough for the scroll bars never to limit the camera.
        reach = self._extent().united(QRectF(x, y, 1, 1)) if self.for_players else self._reach()
        self.setSceneRect(grown(reach, 2 * max(size.width(), size.height(), 1) / self._cell))
        middle = view.map(QPointF(x, y))
        self.horizontalScrollBar().setValue(round(middle.x() - size.width() / 2))
        self.verticalScrollBar().setValue(round(middle.y() - size.height() / 2))
        self.setViewportUpdateMode(_Updates.MinimalViewportUpdate)
        after, bare = self.viewportTransform(), self.viewport().visibleRegion()
        if shift and bare.rectCount() == 1:
            dx, dy = round(after.dx() - before.dx()), round(after.dy() - before.dy())
            self.viewport().scroll(dx, dy, bare.boundingRect())
        elif not shift or after != before:
            self.viewport().update()
