"""Writes docs/shortcuts.md from the table of commands: `python docs/make_shortcuts.py`."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from zidara_vtt.app import GAMES
from zidara_vtt.campaigns import create_empty
from zidara_vtt.ui.gm.help import shortcut_page
from zidara_vtt.ui.gm.memory import Memory
from zidara_vtt.ui.gm.window import MainWindow


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication([])
    with TemporaryDirectory() as folder:
        path = Path(folder, "empty.zidara")
        create_empty(path, next(iter(GAMES.values())).system)
        window = MainWindow(GAMES, Memory(lasting=False))
        window.load(path)
        page = shortcut_page(window.commands.commands)
        window.close()
    Path(__file__).with_name("shortcuts.md").write_text(page, encoding="utf-8", newline="\n")
    app.shutdown()


if __name__ == "__main__":
    main()
