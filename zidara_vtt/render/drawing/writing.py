"""Labels and freehand ink. The painter is in cells."""

from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPolygonF, QTransform

from zidara_vtt.render import theme
from zidara_vtt.render.drawing.palette import Palette
from zidara_vtt.render.drawing.props import mark_secret, turned_bounds
from zidara_vtt.render.marks import SECRET_INK, grown, path_through, pen
from zidara_vtt.views.drawing import LabelView, StrokeView

_FONT_PX = 100
_CAPITAL = 0.73


@lru_cache(maxsize=512)
def _lettering(text: str, height: float) -> QPainterPath:
    """As outlines, which scale with the map as hinted text would not."""
    font, path = theme.font(_FONT_PX, italic=True), QPainterPath()
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    path.addText(0, 0, font, text)
    path.translate(-path.boundingRect().center().x(), _FONT_PX * _CAPITAL / 2)
    return QTransform.fromScale(height / _FONT_PX, height / _FONT_PX).map(path)


def label_bounds(label: LabelView) -> QRectF:
    width = _lettering(label.text, label.height).boundingRect().width()
    return turned_bounds(label.at, (width + label.height, label.height * 2), label.turn)


def paint_label(painter: QPainter, label: LabelView, palette: Palette, *, on_rock: bool) -> None:
    path = _lettering(label.text, label.height)
    painter.save()
    painter.translate(*label.at)
    painter.rotate(label.turn)
    painter.strokePath(
        path, pen(theme.tint(palette.rock if on_rock else palette.floor, 0.8), label.height * 0.2)
    )
    secret = theme.SECRET if QColor(palette.floor).lightness() < 128 else SECRET_INK
    painter.fillPath(path, QColor(secret if label.hidden else palette.letters))
    if label.hidden:
        mark_secret(painter, grown(path.boundingRect(), label.height * 0.2))
    painter.restore()


@lru_cache(maxsize=2048)
def _line(stroke: StrokeView) -> QPainterPath:
    return path_through(QPolygonF([QPointF(*point) for point in stroke.points]))


def stroke_bounds(stroke: StrokeView) -> QRectF:
    return grown(_line(stroke).boundingRect(), stroke.width + 0.1)


def paint_stroke(painter: QPainter, stroke: StrokeView, palette: Palette) -> None:
    colour = QColor(palette.pen(stroke.colour))
    if stroke.hidden:
        painter.strokePath(_line(stroke), pen(theme.tint(SECRET_INK, 0.5), stroke.width + 0.14, dashed=True))
    nib = pen(colour, stroke.width)
    if not stroke.pressures:
        painter.strokePath(_line(stroke), nib)
    for (a, b), pressures in zip(pairwise(stroke.points), pairwise(stroke.pressures), strict=False):
        # At half pressure it is as wide as the mouse would make it.
        nib.setWidthF(stroke.width * (0.2 + 0.8 * sum(pressures)))
        painter.setPen(nib)
        painter.drawLine(QLineF(*a, *b))
