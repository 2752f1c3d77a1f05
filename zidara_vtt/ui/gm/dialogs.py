"""File dialogs. They return at once, so that both windows go on being drawn."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget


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
    return dialog
