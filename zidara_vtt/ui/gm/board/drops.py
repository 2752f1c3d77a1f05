"""Reads what is dropped or pasted on the map."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDropEvent, QImage

from zidara_vtt.formats.picture import is_picture
from zidara_vtt.render.pictures import to_png
from zidara_vtt.ui.gm.game import FIGURE_MIME


def dropped_figure(mime: QMimeData) -> int:
    digits = bytes(mime.data(FIGURE_MIME).data())
    return int(digits) if digits.isdigit() else 0


def dropped_files(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]


def can_take(mime: QMimeData) -> bool:
    return bool(dropped_figure(mime) or dropped_files(mime) or mime.hasImage())


def accept_as_copy(event: QDropEvent) -> None:
    """Where it can: after a move, a file manager may delete what was dropped."""
    copying = event.possibleActions() & Qt.DropAction.CopyAction
    event.setDropAction(Qt.DropAction.CopyAction if copying else event.proposedAction())
    event.accept()


def dropped_picture_file(mime: QMimeData) -> Path | None:
    files = dropped_files(mime)
    if len(files) != 1 or not files[0].is_file():
        return None
    try:
        with files[0].open("rb") as file:
            return files[0] if is_picture(file.read(32)) else None
    except OSError:
        return None


def dropped_map(mime: QMimeData | None) -> list[Path] | bytes:
    """Files, or the bytes of a picture. Empty if it holds neither."""
    if mime is None:
        return []
    if files := dropped_files(mime):
        return files
    if png := bytes(mime.data("image/png").data()):
        return png
    image = mime.imageData()
    return to_png(image) if isinstance(image, QImage) and not image.isNull() else []
