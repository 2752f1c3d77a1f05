"""The two things that the windows are measured against: the floor and the baseline."""

from contextlib import contextmanager

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter, QPainterPath, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsScene, QGraphicsView, QWidget

from tests.benchmarks.rig.timing import frames, idle, middle


class _Blit(QWidget):
    def __init__(self, size):
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.image = QImage(size, QImage.Format.Format_RGB32)
        self.image.fill(0x808080)

    def paintEvent(self, event):
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self.image)


@contextmanager
def _shown(widget, display):
    widget.setGeometry(QApplication.screens()[display].geometry())
    widget.show()
    idle(0.05)
    yield widget
    widget.close()


def floor():
    """The median time of a window as large as the TV that copies one opaque image of its own size."""
    with _shown(_Blit(QApplication.screens()[1].size()), 1) as blit:
        return middle(frames(60, lambda _: blit.update(), blit))


class _PlainView(QGraphicsView):
    """Qt's defaults, with the smoothing that a map needs when it is shrunk."""

    def __init__(self, scene):
        super().__init__(scene)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def wheelEvent(self, event):
        factor = 1.2 ** (event.angleDelta().y() / 120)
        self.scale(factor, factor)


@contextmanager
def baseline(canvas, picture, display=1):
    """A plain QGraphicsView that fills a display, fitted to what a `CanvasView` holds: the file `picture` as
    one pixmap, a line for each wall and grid line, a disc and a name for each token, and paths for fog."""
    QImageReader.setAllocationLimit(0)
    scene, cell, (across, down) = QGraphicsScene(), canvas.map.cell_px, canvas.map.size
    art = scene.addPixmap(QPixmap(str(picture)))
    assert not art.pixmap().isNull()
    art.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
    grid = [(x, 0, x, down) for x in range(across + 1)] + [(0, y, across, y) for y in range(down + 1)]
    for lines, pen in ((grid, QPen(QColor(0, 0, 0, 60), 0)), (canvas.map.walls, QPen(QColor("cyan"), 6))):
        for ends in lines:
            scene.addLine(*(value * cell for value in ends), pen)
    for land, opacity in ((canvas.fog.clear, 150), (canvas.fog.dim, 255)):
        path = QPainterPath()
        path.addRect(art.boundingRect())
        for ring in (ring for island in land for ring in island):
            path.addPolygon(QPolygonF([QPointF(x * cell, y * cell) for x, y in ring]))
            path.closeSubpath()
        scene.addPath(path, QPen(Qt.PenStyle.NoPen), QColor(0, 0, 0, opacity))
    for token in canvas.tokens:
        disc = scene.addEllipse(0, 0, cell, cell, QPen(QColor("grey"), 6), QColor("black"))
        name = scene.addSimpleText(token.name)
        name.setParentItem(disc)
        name.setBrush(QColor("white"))
        name.setScale(2)
        disc.setPos(token.at[0] * cell, token.at[1] * cell)
    with _shown(_PlainView(scene), display) as view:
        view.fitInView(art, Qt.AspectRatioMode.KeepAspectRatio)
        idle(0.05)
        yield view
    scene.clear()
