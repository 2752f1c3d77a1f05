"""The program's colours, font and icons."""

from functools import cache, lru_cache

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from zidara_vtt.locate import resource

BLACK = "#0b0c0f"
WELL = "#15171c"
WINDOW = "#1d2027"
CARD = "#282c36"
CARD_HOVER = "#30353f"
LINE = "#414756"
TEXT = "#eeebe4"
MUTED = "#a3a9b6"
FAINT = "#737a89"

GOLD = "#eab04a"
CREW = "#62a8ee"
FOE = "#ee6a55"
GOOD = "#3fc0a6"
MIND = "#b08cf5"
# Whatever the players can't see is this colour and dashed.
SECRET = "#b9a2f7"

PAPER = "#f6f1e4"
INK = "#1e1c19"
ARROW = "#cb3f29"


@cache
def _family() -> str:
    ids = [QFontDatabase.addApplicationFont(str(path)) for path in sorted(resource("fonts").glob("*.otf"))]
    return next(name for font_id in ids for name in QFontDatabase.applicationFontFamilies(font_id))


def font(pixels: float = 13, *, bold: bool = False, italic: bool = False) -> QFont:
    """Sized in pixels, so that layouts are the same on every system."""
    return QFont(_font(max(1, round(pixels)), bold, italic))


@lru_cache(maxsize=256)
def _font(pixels: int, bold: bool, italic: bool) -> QFont:
    result = QFont(_family())
    result.setPixelSize(pixels)
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    result.setItalic(italic)
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return result


def tint(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


@cache
def _svg(name: str, colour: str) -> QSvgRenderer:
    source = resource("icons", f"{name}.svg").read_bytes()
    return QSvgRenderer(QByteArray(source.replace(b"currentColor", colour.encode())))


def paint_icon(painter: QPainter, name: str, box: QRectF, colour: str = TEXT) -> None:
    _svg(name, colour).render(painter, box)


@cache
def icon(name: str, colour: str = MUTED, checked: str = GOLD) -> QIcon:
    result = QIcon()
    for state, ink in ((QIcon.State.Off, colour), (QIcon.State.On, checked)):
        pixmap = QPixmap(72, 72)
        pixmap.fill(Qt.GlobalColor.transparent)
        painter = QPainter(pixmap)
        paint_icon(painter, name, QRectF(pixmap.rect()), ink)
        painter.end()
        result.addPixmap(pixmap, QIcon.Mode.Normal, state)
    return result
