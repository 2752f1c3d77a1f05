"""A note as it reads."""

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QImage, QMouseEvent, QTextBlockFormat, QTextCursor, QTextDocument, QTextImageFormat
from PySide6.QtWidgets import QApplication, QTextBrowser

from zidara_vtt.errors import UserError
from zidara_vtt.render.markdown import document
from zidara_vtt.render.pictures import thumbnail
from zidara_vtt.ui.session import Session
from zidara_vtt.views.screens import NoteView

_EMPTY = "*Nothing is written here yet. Double-click to write.*"
_PICTURE = "handout:picture"
_PICTURE_SIDE = 250


class NoteReader(QTextBrowser):
    """A click on a link copies its address, and opens nothing."""

    double_clicked = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName("The note")
        self.setOpenLinks(False)
        self.anchorClicked.connect(self._copy_link)
        self._session = session
        self._shown: tuple[int, str, str] | None = None
        self._document: QTextDocument | None = None
        self._decoded = "", QImage()

    def show_note(self, note: NoteView) -> None:
        if self._shown == (note.id, note.text, note.picture):
            return
        self._shown = note.id, note.text, note.picture
        text = document(note.text if note.text.strip() or note.picture else _EMPTY, 14)
        if note.picture:
            self._add_picture(text, note.picture)
        self.setDocument(text)
        self._document = text

    def _add_picture(self, text: QTextDocument, picture: str) -> None:
        cursor = QTextCursor(text)
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertBlock(QTextBlockFormat())
        try:
            if self._decoded[0] != picture:
                self._decoded = picture, thumbnail(self._session.table.picture(picture), 2 * _PICTURE_SIDE)
        except UserError as error:
            cursor.insertText(str(error))
            return
        image, form = self._decoded[1], QTextImageFormat()
        text.addResource(QTextDocument.ResourceType.ImageResource.value, QUrl(_PICTURE), image)
        form.setName(_PICTURE)
        form.setWidth(image.width() / 2)
        form.setHeight(image.height() / 2)
        cursor.insertImage(form)

    def _copy_link(self, address: QUrl) -> None:
        QApplication.clipboard().setText(address.toString())
        self._session.noticed.emit(f"Copied the link's address: {address.toString()}")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.double_clicked.emit()
