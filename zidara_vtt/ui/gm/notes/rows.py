"""The list of notes."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from zidara_vtt.render import theme
from zidara_vtt.ui.widgets.records import RECORD_ROLE, Index
from zidara_vtt.views.screens import NoteView

ROW_HEIGHT = 30


def home_of(note: NoteView) -> str:
    if note.pinned:
        return "pinned to the map"
    return "for this scene" if note.of_scene else "for the whole campaign"


def spoken(note: NoteView) -> str:
    return (
        f"{note.name}, {'pinned, ' if note.pinned else ''}{'secret' if note.secret else 'known to players'}"
    )


class NoteRow(QStyledItemDelegate):
    letters: Mapping[int, str] = {}
    """What each lettered pin bears on the map, by its note."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        note: NoteView = index.data(RECORD_ROLE)
        box = QRectF(option.rect).adjusted(1, 1.5, -1, -1.5)
        selected = option.state & QStyle.StateFlag.State_Selected
        focused = option.state & QStyle.StateFlag.State_HasFocus
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme.TEXT if focused else theme.GOLD if selected else theme.CARD), 1))
        painter.setBrush(QColor(theme.CARD_HOVER if selected else theme.CARD))
        painter.drawRoundedRect(box, 6, 6)
        kind = "map-pin" if note.pinned else "image" if note.picture else "sticky-note"
        top = box.center().y() - 7.5
        theme.paint_icon(painter, kind, QRectF(box.left() + 8, top, 15, 15), theme.MUTED)
        eye, colour = ("eye-off", theme.SECRET) if note.secret else ("eye", theme.GOOD)
        theme.paint_icon(painter, eye, QRectF(box.right() - 24, top, 15, 15), colour)
        room = box.adjusted(31, 0, -30, 0)
        painter.setFont(theme.font(13, bold=bool(selected)))
        painter.setPen(QColor(theme.TEXT))
        name = f"{letter}. {note.name}" if (letter := self.letters.get(note.id)) else note.name
        name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, int(room.width()))
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, name)
        painter.restore()
