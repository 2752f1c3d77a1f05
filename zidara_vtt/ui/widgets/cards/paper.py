"""Cards printed as a PDF."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMarginsF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter

from zidara_vtt.render.saving import pdf_writer
from zidara_vtt.ui.widgets.cards.board import (
    STEP,
    STEPS,
    Section,
    Spread,
    columns,
    in_columns,
    largest,
    side_by_side,
)
from zidara_vtt.ui.widgets.cards.card import PAPER_INKS

_LARGEST_PRINT, _SMALLEST_PRINT = 1.1, 0.85


def _pages(sections: Sequence[Section], size: QSizeF) -> list[Spread]:
    """One page if that can be read. Otherwise several, shrunk only for a card too tall for its column."""
    page = largest(_LARGEST_PRINT, lambda scale: in_columns(sections, size, scale, 2))
    if page and page[0][1].scale >= _SMALLEST_PRINT:
        return [page]
    for step in range(0, STEPS, 4):
        some = list(columns(sections, size, STEP**step, 2))
        if all(at.y() + laid.height <= size.height() for column in some for at, laid in column):
            break
    return [side_by_side(some[first : first + 2]) for first in range(0, len(some), 2)]


def write_pdf(path: Path, title: str, sections: Sequence[Section]) -> None:
    """In two columns on A4, in ink."""
    with pdf_writer(path, title) as writer:
        writer.setResolution(96)
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        writer.setPageMargins(QMarginsF(14, 14, 14, 14), QPageLayout.Unit.Millimeter)
        with QPainter(writer) as painter:
            for number, page in enumerate(_pages(sections, QSizeF(writer.width(), writer.height()))):
                if number:
                    writer.newPage()
                for at, laid in page:
                    laid.paint(painter, at, PAPER_INKS)
