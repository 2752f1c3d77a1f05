"""Labels and freehand ink. The painter is in cells."""

from functools import lru_cache

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPolygonF, QTransform

from zidara_vtt.render import theme
from zidara_vtt.render.drawing.palette import Palette
from zidara_vtt.render.drawing.paths import path_of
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


@lru_cache(maxsize=2048)
def _swelling(stroke: StrokeView) -> QPainterPath:
    """The outline of a line that is as wide as its `width` at half pressure."""
    radii = stroke.width * (0.1 + 0.8 * np.array(stroke.pressures))
    nibs = shapely.buffer(shapely.points(stroke.points), radii, quad_segs=3)
    hulls = shapely.convex_hull(shapely.multipolygons(np.column_stack([nibs[:-1], nibs[1:]])))
    return path_of(shapely.union_all(hulls))


def stroke_bounds(stroke: StrokeView) -> QRectF:
    return grown(_line(stroke).boundingRect(), stroke.width + 0.1)


def paint_stroke(painter: QPainter, stroke: StrokeView, palette: Palette) -> None:
    colour = QColor(palette.pen(stroke.colour))
    if stroke.hidden:
        painter.strokePath(_line(stroke), pen(theme.tint(SECRET_INK, 0.5), stroke.width + 0.14, dashed=True))
    if stroke.pressures:
        painter.fillPath(_swelling(stroke), colour)
    else:
        painter.strokePath(_line(stroke), pen(colour, stroke.width))
