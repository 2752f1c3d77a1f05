"""Lays a page out for the shared screen: always for 1920 × 1080, so every screen turns the same leaves."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QTextDocument,
    QTransform,
)

from zidara_vtt.render import theme
from zidara_vtt.render.markdown import document
from zidara_vtt.ui.player.close_ups import WHOLE, Size, close_ups
from zidara_vtt.views.pages import Page

SCREEN = QRectF(0, 0, 1920, 1080)
CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_ROOM = SCREEN.adjusted(90, 56, -90, -76)
_HEAD = 130
_GUTTER = 80
_ONE_COLUMN = 1300
# The size of the letters, and the columns. The last still reads from two metres, and is paged.
_SETTINGS = ((48, 1), (42, 1), (36, 1), (36, 2), (32, 2), (28, 2))
_SURELY_PAGED = 6000
# Any more, and a small picture is only a blur.
_MOST_ENLARGED = 8


def fit_font(painter: QPainter, box: QRectF, text: str, largest: float, *, bold: bool = True) -> QRectF:
    """Set the largest font in which the text fits when wrapped, and give the room that it takes."""
    size = largest
    while True:
        painter.setFont(theme.font(size, bold=bold))
        used = QFontMetricsF(painter.font()).boundingRect(box, CENTRED, text)
        if size <= 4 or (used.width() <= box.width() and used.height() <= box.height()):
            return used
        size *= 0.9


class Leaves:
    """The text runs through columns, and the columns through leaves. `size` is the picture's."""

    def __init__(self, page: Page, size: Size = (0, 0)) -> None:
        self.page = page
        self._size = size
        self._parts = [WHOLE]
        self._body = _ROOM.adjusted(0, _HEAD + 30, 0, 0)
        self._picture = _ROOM.adjusted(0, 90, 0, 40)
        self._columns: list[QRectF] = []
        self._text: QTextDocument | None = None
        self.count = 1
        if page.text.strip():
            self._set_text()
        else:
            self._parts += close_ups(size, self._picture.size())
            self.count = len(self._parts)

    def _set_text(self) -> None:
        page, body = self.page, self._body
        if page.picture:
            self._picture = body.adjusted(0, 0, -body.width() * 0.42 - _GUTTER, 0)
            body = body.adjusted(body.width() * 0.58, 0, 0, 0)
        for pixels, columns in _SETTINGS[-1:] if len(page.text) > _SURELY_PAGED else _SETTINGS:
            columns = 1 if page.picture else columns
            width = min((body.width() - _GUTTER * (columns - 1)) / columns, _ONE_COLUMN)
            left = body.center().x() - (width * columns + _GUTTER * (columns - 1)) / 2
            self._columns = [
                QRectF(left + place * (width + _GUTTER), body.top(), width, body.height())
                for place in range(columns)
            ]
            self._text = document(page.text, pixels)
            self._text.setPageSize(QSizeF(width, body.height()))
            self.count = -(-self._text.pageCount() // columns)
            if self.count == 1:
                break
        if page.picture and self._text and self.count == 1:
            foot = self._text.documentLayout().blockBoundingRect(self._text.lastBlock()).bottom()
            self._columns[0].translate(0, (body.height() - foot) / 2)

    def paint(self, painter: QPainter, leaf: int, portrait: QImage | None, picture: QImage | None) -> None:
        leaf = max(0, min(leaf, self.count - 1))
        self._paint_head(painter, portrait)
        if picture is not None:
            self._paint_picture(painter, picture, self._parts[min(leaf, len(self._parts) - 1)])
        for place, column in enumerate(self._columns, leaf * len(self._columns)):
            if self._text and place < self._text.pageCount():
                # A table of very many columns can't be wrapped to fit, so it is shrunk.
                width = max(self._text.size().width(), column.width())
                part = QRectF(0, place * column.height(), width, column.height())
                painter.save()
                painter.translate(column.topLeft())
                painter.scale(column.width() / width, column.width() / width)
                painter.translate(-part.topLeft())
                self._text.drawContents(painter, part)
                painter.restore()
        if self._text and self.count > 1:
            painter.setFont(theme.font(26))
            painter.setPen(QColor(theme.MUTED))
            foot = QRectF(0, _ROOM.bottom(), SCREEN.width(), 60)
            painter.drawText(foot, CENTRED, f"{leaf + 1} of {self.count}")

    def _paint_picture(self, painter: QPainter, picture: QImage, share: QRectF) -> None:
        part = QTransform.fromScale(picture.width(), picture.height()).mapRect(share)
        room = self._picture.size()
        if all(self._size):
            room = room.boundedTo(QSizeF(*self._size) * _MOST_ENLARGED)
        box = QRectF(self._picture.topLeft(), part.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio))
        box.moveCenter(self._picture.center())
        painter.drawImage(box, picture, part)

    def _paint_head(self, painter: QPainter, portrait: QImage | None) -> None:
        alone = self.page.picture and not self._text
        head = QRectF(_ROOM.left(), _ROOM.top() - 16, _ROOM.width(), 90 if alone else _HEAD)
        beside = head.height() + 30 if portrait else 0
        words = head.adjusted(beside, 0, 0, 0)
        used = fit_font(painter, words, self.page.title, 48 if alone else 68)
        painter.setPen(QColor(theme.TEXT))
        painter.drawText(words, CENTRED, self.page.title)
        if not alone:
            painter.fillRect(QRectF(head.center().x() - 90, head.bottom() + 12, 180, 3), QColor(theme.GOLD))
        if portrait is not None:
            face = QRectF(used.left() - beside, head.top(), head.height(), head.height())
            ring = QPainterPath()
            ring.addEllipse(face)
            painter.save()
            painter.setClipPath(ring)
            painter.drawImage(face, portrait)
            painter.restore()
            painter.strokePath(ring, QPen(QColor(theme.GOLD), 4))


@lru_cache(maxsize=16)
def leaf_count(page: Page, size: Size) -> int:
    return Leaves(page, size).count
