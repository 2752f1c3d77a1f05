"""Saving what Qt has painted, whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPdfWriter, QPixmap

from zidara_vtt.errors import FileError
from zidara_vtt.writing import Progress, replacing, unwatched


def save_pixmap(pixmap: QPixmap, path: Path) -> None:
    with replacing(path) as scratch:
        if not pixmap.save(str(scratch)):
            raise FileError(f"{path} can't be written.")


@contextmanager
def pdf_writer(path: Path, title: str, progress: Progress = unwatched) -> Iterator[QPdfWriter]:
    """Its painter must have ended before the block does."""
    with replacing(path, progress) as scratch:
        # Into memory, because the writer says nothing when the disk is full.
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(title)
        yield writer
        scratch.write_bytes(buffer.data().data())
