"""Markdown as a text document that fetches nothing, reads no file, and shows raw HTML as it was typed."""

import re
from collections.abc import Iterator

from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFragment,
    QTextFrameFormat,
    QTextTable,
)

from zidara_vtt import limits
from zidara_vtt.render import theme

_FEATURES = QTextDocument.MarkdownFeature
_HEADING_SIZES = {1: 1.4, 2: 1.2, 3: 1.05}
_Property = QTextFormat.Property
_LINE_END = re.compile(r"(?<=[^\s\\]) ?\n(?=[^\n])")
_MARKS = ("\n", "- ", "+ ", "1. ", "1) ", "www.", "://", *"*_~`[<>|@")


def document(text: str, pixels: float, *, pictures: bool = False) -> QTextDocument:
    """In the theme's colours, with letters of this size. Only our own text may keep its `pictures`, and only
    there do lines run on: whoever presses Enter in a note means it."""
    result = QTextDocument()
    result.setUndoRedoEnabled(False)
    result.setDefaultFont(theme.font(pixels))
    result.setDocumentMargin(0)
    result.setIndentWidth(pixels * 1.6)
    if sum(map(text.count, _MARKS)) > limits.NOTE_MARKS:
        result.setPlainText(" ".join(text.split()) if text.count("\n") > limits.NOTE_MARKS else text)
    else:
        text = text if pictures else _LINE_END.sub("  \n", text)
        # After a blank line, or Qt would take an opening rule for front matter and hide what follows.
        result.setMarkdown(f"\n{text}", _FEATURES.MarkdownDialectGitHub | _FEATURES.MarkdownNoHTML)
    cursor = QTextCursor(result)
    cursor.beginEditBlock()
    for block in reversed(list(blocks(result))):
        _break_up(block)
    # From the end, because replacing an image moves all that comes after it.
    for block in reversed(list(blocks(result))):
        _style_block(block, pixels, pictures=pictures)
    for frame in result.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _style_table(frame, pixels)
    cursor.endEditBlock()
    return result


def blocks(whole: QTextDocument) -> Iterator[QTextBlock]:
    block = whole.begin()
    while block.isValid():
        yield block
        block = block.next()


def _break_up(block: QTextBlock) -> None:
    """The time to lay out a paragraph can grow with the square of its length."""
    whole, cursor, start = block.document(), QTextCursor(block), block.position()
    for end in reversed(range(start, start + block.length() - 1, limits.PARAGRAPH_LETTERS)[1:]):
        spaces = (at for at in range(end, end - 50, -1) if whole.characterAt(at - 1) == " ")
        # Not between the halves of a letter such as an emoji.
        cursor.setPosition(next(spaces, end - ("\udc00" <= whole.characterAt(end) <= "\udfff")))
        cursor.insertBlock()


def _style_block(block: QTextBlock, pixels: float, *, pictures: bool) -> None:
    cursor, form = QTextCursor(block), block.blockFormat()
    level = form.headingLevel()
    quoted = form.intProperty(_Property.BlockQuoteLevel)
    listed = block.textList() and block.next().isValid() and block.next().textList()
    close = listed or cursor.currentTable() or form.hasProperty(_Property.BlockCodeLanguage)
    form.setTopMargin(pixels * 0.7 if level and block.position() else 0)
    form.setBottomMargin(pixels * (0.15 if close else 0.3 if level else 0.6))
    form.setNonBreakableLines(False)
    form.setLineHeight(112, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    if quoted:
        form.setLeftMargin(pixels * min(quoted, 6))
        form.setRightMargin(0)
    cursor.setBlockFormat(form)
    if block.textList():
        marker = QTextCharFormat()
        marker.setForeground(QColor(theme.MUTED))
        cursor.setBlockCharFormat(marker)
    pieces = [(piece.position(), piece.length(), piece.charFormat()) for piece in fragments(block)]
    for start, length, letters in reversed(pieces):
        cursor.setPosition(start)
        cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
        if letters.isImageFormat() and not pictures:
            # Qt opens an image's address as a file when nothing else supplies it.
            words = letters.stringProperty(_Property.ImageAltText) or "picture"
            cursor.insertText(f"[{words}]", _styled(QTextCharFormat(), pixels, level, quoted=True))
        else:
            cursor.setCharFormat(_styled(letters, pixels, level, quoted=bool(quoted)))


def fragments(block: QTextBlock) -> Iterator[QTextFragment]:
    place = block.begin()
    while not place.atEnd():
        yield place.fragment()
        place += 1


def _styled(letters: QTextCharFormat, pixels: float, level: int, *, quoted: bool) -> QTextCharFormat:
    for size in (_Property.FontSizeAdjustment, _Property.FontPointSize):
        letters.clearProperty(size)
    letters.setProperty(_Property.FontPixelSize, round(pixels * _HEADING_SIZES.get(level, 1)))
    if letters.fontWeight() > QFont.Weight.DemiBold:
        # The bundled font has no heavier face, and a faked one smears.
        letters.setFontWeight(QFont.Weight.DemiBold)
    link = letters.isAnchor()
    # Qt underlines _this_, where everyone else slants it.
    if quoted or (letters.fontUnderline() and not link):
        letters.setFontItalic(True)
    letters.setFontUnderline(link)
    colour = theme.CREW if link else theme.GOLD if level else theme.MUTED if quoted else theme.TEXT
    letters.setForeground(QColor(colour))
    return letters


def _style_table(table: QTextTable, pixels: float) -> None:
    first = table.cellAt(0, 0).firstCursorPosition()
    if not first.block().text() and first.position() < table.cellAt(0, 0).lastPosition():
        # After a block of code, Qt puts its last line break in the first cell, and forgets the bold.
        first.deleteChar()
        heading = QTextCharFormat()
        heading.setFontWeight(QFont.Weight.DemiBold)
        first.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        first.mergeCharFormat(heading)
    form = table.format()
    form.setBorder(1)
    form.setBorderBrush(QColor(theme.LINE))
    form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    form.setBorderCollapse(True)
    form.setCellPadding(pixels * 0.25)
    form.setTopMargin(pixels * 0.3)
    form.setBottomMargin(pixels * 0.6)
    table.setFormat(form)
