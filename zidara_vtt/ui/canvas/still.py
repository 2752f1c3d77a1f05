"""What a view shows during a zoom: its last frame stretched, and a sketch of the whole map round that."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRegion, QTransform
from PySide6.QtWidgets import QGraphicsView

from zidara_vtt.render.composition import paint_mark
from zidara_vtt.render.ground import scaled
from zidara_vtt.render.marks import Layer, Mark
from zidara_vtt.render.tiles import rectangles
from zidara_vtt.render.tokens import TokenMark

# The cells that an image covers, and the image.
Overview = tuple[QRectF, QImage]
# With more, a sketch has only a disc for each token.
_MOST_MARKS = 150


class Still:
    """Both pictures have their fog in them, so no stretching can uncover anything. But they go stale: a still
    must be dropped at any change to what is shown."""

    def __init__(self, view: QGraphicsView, sketch: Callable[[], Overview | None], surround: QColor) -> None:
        self.is_up = False
        self._view = view
        self._sketch = sketch
        self._surround = surround
        self._cells = QRectF()
        self._frame = QImage()

    def take(self) -> None:
        """Into the same image each time: so large a one is slow to allocate, and leaves a hole when freed."""
        viewport, ratio = self._view.viewport(), self._view.devicePixelRatioF()
        if self._frame.size() != viewport.size() * ratio:
            self._frame = QImage(viewport.size() * ratio, QImage.Format.Format_RGB32)
        self._frame.setDevicePixelRatio(ratio)
        self._cells = self._view.viewportTransform().inverted()[0].mapRect(QRectF(viewport.rect()))
        # At a fractional ratio, the last row may not be painted over.
        self._frame.fill(self._surround)
        viewport.render(self._frame)
        self.is_up = True

    def paint(self, painter: QPainter) -> None:
        ratio = self._view.devicePixelRatioF()
        to_device = self._view.viewportTransform() * QTransform.fromScale(ratio, ratio)
        painter.scale(1 / ratio, 1 / ratio)
        target = to_device.mapRect(self._cells).toRect()
        bare = QRegion(QRect(QPoint(), self._view.viewport().size() * ratio).adjusted(0, 0, 1, 1)) - target
        if not bare.isEmpty():
            self._paint_round(painter, bare, to_device)
        painter.drawImage(target, self._frame)

    def _paint_round(self, painter: QPainter, bare: QRegion, to_device: QTransform) -> None:
        sketch = self._sketch()
        covered = to_device.mapRect(sketch[0]).toRect().adjusted(1, 1, -1, -1) if sketch else QRect()
        # Qt stretches quickly only within a plain rectangle.
        for part in rectangles(bare - covered):
            painter.fillRect(part, self._surround)
        for part in rectangles(bare & covered):
            painter.save()
            painter.setClipRect(part)
            painter.setTransform(to_device, True)
            if sketch:
                painter.drawImage(*sketch)
            painter.restore()


def sketched(
    ground: Overview, marks: Sequence[Mark], fog: Callable[[QPainter, QRect, float], bool]
) -> Overview | None:
    """The ground with fog and marks on it, or None if `fog` fails to paint."""
    box, image = ground[0], ground[1].copy()
    cell = image.width() / box.width()
    area, few = scaled(box, cell).toRect(), len(marks) <= _MOST_MARKS
    marks = sorted(marks if few else (m for m in marks if isinstance(m, TokenMark)), key=lambda m: m.layer)
    with QPainter(image) as painter:
        painter.translate(-area.topLeft())
        _paint_marks(painter, [mark for mark in marks if mark.layer < Layer.FOG], cell, few)
        if not fog(painter, area, cell):
            return None
        _paint_marks(painter, [mark for mark in marks if mark.layer > Layer.FOG], cell, few)
    return box, image


def _paint_marks(painter: QPainter, marks: Sequence[Mark], cell: float, in_full: bool) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for mark in marks:
        painter.save()
        painter.scale(cell / mark.style.cell, cell / mark.style.cell)
        if isinstance(mark, TokenMark) and not in_full:
            mark.paint_disc(painter)
        else:
            paint_mark(painter, mark)
        painter.restore()
