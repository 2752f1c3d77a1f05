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
        window, commands = MainWindow(GAMES, Memory(lasting=False)), {}
        for key, game in GAMES.items():
            create_empty(path := Path(folder, f"{key}.zidara"), game.system)
            window.load(path)
            commands[game.system.title] = list(window.commands.commands)
        page = shortcut_page(commands)
        window.close()
    Path(__file__).with_name("shortcuts.md").write_text(page, encoding="utf-8", newline="\n")
    app.shutdown()


if __name__ == "__main__":
    main()
