"""Choosing pages of a PDF by their thumbnails."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from zidara_vtt import limits
from zidara_vtt.errors import FileError
from zidara_vtt.formats import Imported, pdf, read_map_bytes
from zidara_vtt.formats.reading import read_file
from zidara_vtt.render import theme
from zidara_vtt.render.marks import pen
from zidara_vtt.ui.gm.jobs import Errand, Step
from zidara_vtt.ui.widgets.chips import chip, label

_SIDE = 170


@dataclass(frozen=True)
class Book:
    """A PDF of several pages."""

    path: Path
    data: bytes = field(repr=False)
    pages: int


def map_or_book(path: Path) -> Imported | Book:
    data = read_file(path)
    pages = pdf.count_pages(data, str(path)) if pdf.is_pdf(data) else 1
    if pages > limits.PDF_PAGES:
        raise FileError(
            f"{path} has {pages:,} pages, and the limit for choosing among them is {limits.PDF_PAGES:,}."
        )
    return Book(path, data, pages) if pages > 1 else read_map_bytes(data, str(path))


class PagesDialog(QDialog):
    """Only the pages in sight are drawn. `then` gets the work of importing those chosen."""

    def __init__(
        self, parent: QWidget, book: Book, then: Callable[[list[Step[Imported]]], object], *, many: bool
    ) -> None:
        super().__init__(parent)
        self._book = book
        self._then = then
        self.drawn: set[int] = set()
        self._errand = Errand(self, lambda _: self._draw_next())
        self.setWindowTitle(f"Import from {book.path.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.pages = QListWidget()
        self.pages.setAccessibleName("Pages")
        self.pages.setViewMode(QListWidget.ViewMode.IconMode)
        self.pages.setMovement(QListWidget.Movement.Static)
        self.pages.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.pages.setIconSize(QSize(_SIDE, _SIDE))
        self.pages.setGridSize(QSize(_SIDE + 24, _SIDE + 44))
        self.pages.setUniformItemSizes(True)
        if many:
            self.pages.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        blank = _icon(QImage())
        for number in range(1, book.pages + 1):
            self.pages.addItem(QListWidgetItem(blank, f"Page {number}"))
        self.pages.setCurrentRow(0)
        self.use = chip("Import", self._use, role="primary")
        self.use.setDefault(True)
        self.pages.itemDoubleClicked.connect(self._use)
        self.pages.itemSelectionChanged.connect(lambda: self.use.setEnabled(bool(self.pages.selectedItems())))
        self.pages.verticalScrollBar().valueChanged.connect(self._draw_next)
        row = QHBoxLayout()
        row.addWidget(
            label("Choose the page with the map." + " Ctrl adds more, a scene each." * many, "muted"), 1
        )
        row.addWidget(chip("Cancel", self.reject))
        row.addWidget(self.use)
        column = QVBoxLayout(self)
        column.addWidget(self.pages)
        column.addLayout(row)
        self.resize(840, 560)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.pages.doItemsLayout()
        self._draw_next()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.pages.doItemsLayout()
        self._draw_next()

    def _draw_next(self) -> None:
        sight, book = self.pages.viewport().rect(), self._book
        rows = (row for row in range(book.pages) if row not in self.drawn)
        wanted = (row for row in rows if self.pages.visualItemRect(self.pages.item(row)).intersects(sight))
        if not self._errand.busy and self.isVisible() and (row := next(wanted, None)) is not None:
            self.drawn.add(row)
            work = partial(pdf.thumbnail, book.data, str(book.path), row + 1, _SIDE * 2)
            self._errand.start(work, partial(self._show_page, row))

    def _show_page(self, row: int, png: bytes) -> None:
        self.pages.item(row).setIcon(_icon(QImage.fromData(png)))
        self._draw_next()

    def _use(self) -> None:
        book = self._book
        pages = sorted(index.row() + 1 for index in self.pages.selectedIndexes())
        if pages:
            self.accept()
            read = partial(read_map_bytes, book.data, str(book.path))
            self._then([(f"Reading page {page} of {book.path.name}", partial(read, page)) for page in pages])


def _icon(page: QImage) -> QIcon:
    """Square whatever the page's shape, so that the rows stay even."""
    square = QPixmap(_SIDE * 2, _SIDE * 2)
    square.fill(QColor(theme.WELL) if page.isNull() else Qt.GlobalColor.transparent)
    with QPainter(square) as painter:
        painter.drawImage(square.rect().center() - page.rect().center(), page)
    icon = QIcon(square)
    chosen = square.copy()
    with QPainter(chosen) as painter:
        painter.setPen(pen(theme.GOLD, 8))
        painter.drawRect(chosen.rect().adjusted(4, 4, -4, -4))
    icon.addPixmap(chosen, QIcon.Mode.Selected)
    return icon
