"""One page of the manual. It reads bundled files and nothing else."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QImage, QResizeEvent, QTextBlockFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from zidara_vtt.locate import bundled
from zidara_vtt.manual import Place, anchors, text_of
from zidara_vtt.render import theme
from zidara_vtt.render.markdown import blocks, document, fragments

_LETTERS = 15
_MARGIN = 16
_MOST_MARKS = 500


class PageView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.page = ""
        self.headings: dict[str, int] = {}
        """Where in the text each anchor is."""
        self._pictures: dict[int, QImage] = {}
        # Qt takes no ownership of the document that it shows.
        self._document = QTextDocument()
        self.setAccessibleName("Page")
        self.setOpenLinks(False)
        self.setFont(theme.font(_LETTERS))
        # Always on, so that pictures keep the width that they were scaled for.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def show_page(self, page: str) -> None:
        """Anything but Markdown, such as a licence, shows as it is."""
        if page == self.page:
            return
        text = text_of(page)
        shown = document(text if page.endswith(".md") else f"````\n{text}\n````", _LETTERS, pictures=True)
        shown.setDocumentMargin(_MARGIN)
        titles = [block for block in blocks(shown) if block.blockFormat().headingLevel()]
        named = anchors(block.text() for block in titles)
        self.headings = {anchor: block.position() for anchor, block in zip(named, titles, strict=True)}
        self._pictures = {}
        for piece in (piece for block in blocks(shown) for piece in fragments(block)):
            if piece.charFormat().isImageFormat():
                file = Place(page).follow(piece.charFormat().toImageFormat().name())
                self._pictures[piece.position()] = QImage(str(bundled(file.page))) if file else QImage()
        self.mark(())
        self._fit_pictures(shown)
        self.setDocument(shown)
        self.page, self._document = page, shown

    @property
    def top(self) -> int:
        """The place in the text that is at the top of the view."""
        return self.cursorForPosition(self.viewport().rect().topLeft()).position()

    def scroll_to(self, position: int) -> None:
        shown, bar = self.document(), self.verticalScrollBar()
        # A long page is laid out bit by bit, and until it is all done the bar can't reach its end.
        # Taken up where it left off, that layout can pass blocks by, so it starts afresh.
        shown.markContentsDirty(0, shown.characterCount())
        shown.pageCount()
        box = shown.documentLayout().blockBoundingRect(shown.findBlock(position))
        bar.setValue(round(box.top()) - 4 if position else 0)

    def mark(self, words: Sequence[str], start: int = 0) -> None:
        """Highlight these words from here on, and bring the first into view."""
        marks: list[QTextEdit.ExtraSelection] = []
        for word in words:
            found = self.document().find(word, start)
            while not found.isNull() and len(marks) < _MOST_MARKS:
                mark = QTextEdit.ExtraSelection()
                mark.cursor = found
                mark.format.setBackground(QColor(theme.GOLD))
                mark.format.setForeground(QColor(theme.BLACK))
                marks.append(mark)
                found = self.document().find(word, found)
        self.setExtraSelections(marks)
        if marks and self.cursorRect(first := marks[0].cursor).bottom() > self.viewport().height():
            self.scroll_to(first.position())

    def resizeEvent(self, event: QResizeEvent) -> None:
        top = self.top if self.verticalScrollBar().value() else 0
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_pictures(self.document())
            self.scroll_to(top)

    def _fit_pictures(self, shown: QTextDocument) -> None:
        room = max(100, self.viewport().width() - 2 * _MARGIN - 2)
        for position, picture in self._pictures.items():
            cursor = QTextCursor(shown)
            cursor.setPosition(position)
            cursor.setPosition(position + 1, QTextCursor.MoveMode.KeepAnchor)
            if picture.isNull():
                continue
            # Qt's own scaling drops pixels, which makes a screenshot's letters unreadable.
            width, form = min(room, picture.width()), cursor.charFormat().toImageFormat()
            pixels = round(width * self.devicePixelRatioF())
            scaled = picture.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
            shown.addResource(QTextDocument.ResourceType.ImageResource, QUrl(form.name()), scaled)
            form.setWidth(width)
            form.setHeight(width * picture.height() / picture.width())
            cursor.setCharFormat(form)
            line = cursor.blockFormat()
            line.setLineHeight(0, QTextBlockFormat.LineHeightTypes.SingleHeight.value)
            cursor.setBlockFormat(line)
