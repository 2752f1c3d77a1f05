"""Stairs, pillars and stamps. The painter is in cells, with `cell` pixels to each."""

import logging
import re
from math import cos, radians, sin

import pyvips
from PySide6.QtCore import QByteArray, QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from zidara_vtt.errors import UserError
from zidara_vtt.locate import resource
from zidara_vtt.render.drawing.palette import INK, Palette
from zidara_vtt.render.marks import SECRET_INK, grown, pen
from zidara_vtt.render.pictures import Pictures
from zidara_vtt.views.drawing import PropView

_log = logging.getLogger(__name__)
STAMP_PX = 1024
_STAMP_COLOURS = "ink", "wood", "dark_wood", "stone", "metal", "cloth", "leaf", "flame", "water", "linen"
_TREAD = 0.25
_MOST_DECODED = 48
# By hash, so it outlasts the map, which is new after every edit.
_decoded: dict[str, QImage] = {}


def stamp_art(name: str, palette: Palette) -> QSvgRenderer:
    """Stamps are drawn in the colours of the ink style, which are swapped for those of another."""
    swaps = {getattr(INK, part): getattr(palette, part) for part in _STAMP_COLOURS}
    source = resource("stamps", f"{name}.svg").read_text(encoding="utf-8")
    return QSvgRenderer(QByteArray(re.sub(r"#\w{6}", lambda m: swaps.get(m[0], m[0]), source).encode()))


def stamp_image(data: bytes) -> QImage:
    """Of a size for a stamp, and as transparent as it was."""
    image = pyvips.Image.thumbnail_buffer(data, STAMP_PX, height=STAMP_PX, size="down").colourspace("srgb")
    image = (image if image.hasalpha() else image.addalpha()).cast("uchar")
    pixels = image.write_to_memory()
    borrowed = QImage(pixels, image.width, image.height, image.width * 4, QImage.Format.Format_RGBA8888)
    return borrowed.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def mark_secret(painter: QPainter, box: QRectF) -> None:
    painter.setPen(pen(SECRET_INK, 0.035, dashed=True))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box, 0.1, 0.1)


class Props:
    """A picture that can't be had is drawn as a crossed box."""

    def __init__(self, palette: Palette, pictures: Pictures | None = None) -> None:
        self._palette = palette
        self._pictures = pictures
        self._art: dict[str, QSvgRenderer] = {}

    def paint(self, painter: QPainter, prop: PropView, cell: float) -> None:
        box = QRectF(-prop.size[0] / 2, -prop.size[1] / 2, *prop.size)
        painter.save()
        painter.translate(*prop.at)
        painter.rotate(prop.turn)
        if prop.hidden:
            mark_secret(painter, grown(box, 0.02))
            painter.setOpacity(painter.opacity() * 0.6)
        painter.setPen(pen(self._palette.ink, 0.03))
        painter.setBrush(QColor(self._palette.stone))
        if prop.picture:
            self._picture(painter, prop.picture, box, cell)
        elif prop.kind == "stairs":
            self._stairs(painter, box)
        elif prop.kind == "spiral_stairs":
            self._spiral(painter, box)
        elif prop.kind in ("pillar", "square_pillar"):
            for ring in (box, grown(box, -min(prop.size) * 0.24)):
                (painter.drawEllipse if prop.kind == "pillar" else painter.drawRect)(ring)
        else:
            if prop.kind not in self._art:
                self._art[prop.kind] = stamp_art(prop.kind, self._palette)
            self._art[prop.kind].render(painter, box)
        painter.restore()

    def _tread(self, depth: float) -> QColor:
        """Darker as it goes down."""
        stone = QColor(self._palette.stone)
        return stone.darker(round(92 + depth * 55)) if self._palette.hatch else stone

    def _stairs(self, painter: QPainter, box: QRectF) -> None:
        count = min(max(round(box.height() / _TREAD), 2), 400)
        rise = box.height() / count
        for step in range(count):
            inset = box.width() * 0.16 * step / count
            painter.setBrush(self._tread(step / count))
            painter.drawRect(
                QRectF(box.left() + inset, box.top() + step * rise, box.width() - 2 * inset, rise)
            )

    def _spiral(self, painter: QPainter, box: QRectF) -> None:
        count = 14
        for step in range(count):
            painter.setBrush(self._tread(step / count))
            painter.drawPie(box, round((90 - 360 * (step + 1) / count) * 16), round(360 / count * 16))
        painter.setBrush(QColor(self._palette.stone))
        painter.drawEllipse(QPointF(), box.width() * 0.11, box.height() * 0.11)

    def _picture(self, painter: QPainter, picture: str, box: QRectF, cell: float) -> None:
        image = self._image(picture)
        if image is None:
            painter.drawRect(box)
            painter.drawLines(
                [QLineF(box.topLeft(), box.bottomRight()), QLineF(box.topRight(), box.bottomLeft())]
            )
            return
        # A painter samples only four pixels, which makes a much shrunken picture sparkle.
        size = QSize(round(box.width() * cell * 1.5) + 1, round(box.height() * cell * 1.5) + 1)
        if size.width() < image.width():
            image = image.scaled(
                size.boundedTo(image.size()), mode=Qt.TransformationMode.SmoothTransformation
            )
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(box, image)

    def _image(self, picture: str) -> QImage | None:
        if picture not in _decoded and self._pictures is not None:
            if len(_decoded) >= _MOST_DECODED:
                _decoded.clear()
            try:
                _decoded[picture] = stamp_image(self._pictures(picture))
            except (UserError, pyvips.Error):
                _log.exception("A stamp's picture can't be shown")
        return _decoded.get(picture)


def turned_bounds(at: tuple[float, float], size: tuple[float, float], turn: float) -> QRectF:
    across, down = abs(cos(radians(turn))), abs(sin(radians(turn)))
    width, height = size[0] * across + size[1] * down, size[0] * down + size[1] * across
    return QRectF(at[0] - width / 2, at[1] - height / 2, width, height)
