"""Takes the manual's screenshots from the real windows: `python docs/make_pictures.py`."""

import os
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from zidara_vtt.app import GAMES
from zidara_vtt.campaigns import create_example
from zidara_vtt.locate import resource
from zidara_vtt.script import play_file
from zidara_vtt.table import Table
from zidara_vtt.ui.games.zidara.desk import ZidaraDesk
from zidara_vtt.ui.gm.screenshots import take_screenshots
from zidara_vtt.ui.gm.window import MainWindow
from zidara_vtt.ui.style import apply_style


def bram_answers_the_spear(window: MainWindow) -> None:
    assert isinstance(window.desk, ZidaraDesk)
    tray = window.desk.tray
    table = tray.page.table
    tray.choose(next(view.id for view in table.crew if view.sheet.name == "Bram"))
    tray.choose(next(view.id for view in table.telegraphs if view.telegraph.name == "Spear thrust"))


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication([])
    apply_style(app)
    system = GAMES["zidara"].system
    with TemporaryDirectory() as folder:
        lines = resource("examples", "vane-manor.play.jsonl").read_text(encoding="utf-8").splitlines()
        script = Path(folder, "round.jsonl")
        script.write_text("\n".join(line for line in islice(lines, 12) if '"defend"' not in line), "utf-8")
        create_example(path := Path(folder, "manor.zidara"), system, "vane-manor")
        with closing(Table.open(path, {system.key: system})) as table:
            list(play_file(table, script))
        take_screenshots(GAMES, path, Path(__file__).with_name("pictures"), bram_answers_the_spear)
    app.shutdown()


if __name__ == "__main__":
    main()
