"""File dialogs. They return at once, so that both windows go on being drawn."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFileDialog, QHeaderView, QSplitter, QTreeView, QWidget

_SIZE, _PLACES_WIDTH = QSize(840, 520), 150
# It would call a campaign a database.
_TYPE_COLUMN = 2


def ask_files(
    window: QWidget, title: str, start: Path, kinds: str, then: Callable[[list[Path]], object], *, many: bool
) -> None:
    dialog = _dialog(window, title, start, kinds, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if many else QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_new_file(
    window: QWidget, title: str, start: Path, kinds: str, then: Callable[[Path], object], *, replaces: bool
) -> None:
    """Unless it `replaces`, `then` is left to refuse a name that is taken."""
    dialog = _dialog(window, title, start.parent, kinds, lambda paths: then(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replaces)
    dialog.setDefaultSuffix(start.suffix)
    dialog.selectFile(start.name)
    dialog.open()


def _dialog(
    window: QWidget, title: str, start: Path, kinds: str, then: Callable[[list[Path]], object]
) -> QFileDialog:
    nearest = next((folder for folder in (start, *start.parents) if folder.is_dir()), Path.home())
    dialog = QFileDialog(window, title, str(nearest), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
    _make_room(dialog)
    return dialog


def _make_room(dialog: QFileDialog) -> None:
    """Qt's own dialog, used where the system has none, sizes its columns for another font."""
    if files := dialog.findChild(QTreeView):
        header = files.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.hideSection(_TYPE_COLUMN)
        dialog.resize(_SIZE.boundedTo(dialog.screen().availableSize() * 0.9))
    if (panes := dialog.findChild(QSplitter)) and (places := panes.widget(0)):
        places.setMinimumWidth(_PLACES_WIDTH)
