"""Takes the manual's screenshots from the real windows: `python docs/make_pictures.py [NAME...]`."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pyvips
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QWidget

from zidara_vtt.app import GAMES
from zidara_vtt.campaigns import create_example
from zidara_vtt.locate import resource
from zidara_vtt.script import play_line
from zidara_vtt.table import Table
from zidara_vtt.ui.gm.memory import Memory
from zidara_vtt.ui.gm.screenshots import settle
from zidara_vtt.ui.gm.window import MainWindow
from zidara_vtt.ui.style import apply_style

FOLDER = Path(__file__).with_name("pictures")
LARGEST = 200_000
_LAPTOP = (1366, 768)


@dataclass(frozen=True)
class Picture:
    """An example after these `actions`. `pose` sets the window up, and returns the part to take."""

    example: str
    actions: Sequence[str]
    pose: Callable[[MainWindow], QWidget]
    size: tuple[int, int] = _LAPTOP


def played(example: str, lines: int) -> list[str]:
    return resource("examples", f"{example}.play.jsonl").read_text("utf-8").splitlines()[:lines]


def press(window: MainWindow, *keys: str) -> MainWindow:
    for key in keys:
        window.commands.run(next(command for command in window.commands.commands if key in command.keys))
    return window


def bram_answers_the_spear(window: MainWindow) -> QWidget:
    tray = window.desk.tray
    table = tray.page.table
    tray.choose(next(view.id for view in table.crew if view.sheet.name == "Bram"))
    tray.choose(next(view.id for view in table.telegraphs if view.telegraph.name == "Spear thrust"))
    return window


def players_watch_bram(window: MainWindow) -> QWidget:
    bram_answers_the_spear(window)
    return window.player_window


def the_odds_for_bram(window: MainWindow) -> QWidget:
    bram_answers_the_spear(window)
    settle(window)
    press(window, "Ctrl+U")
    return QApplication.activePopupWidget()


def drawing_a_crypt(window: MainWindow) -> QWidget:
    window.commands.run(window.commands["scene.sample.crypt"])
    return press(window, "D").board


def rolling_for_loot(window: MainWindow) -> QWidget:
    press(window, "Ctrl+R")
    roller = QApplication.activePopupWidget()
    roller.field.setText("4d6kh3+1")
    roller.reason.setText("Loot")
    roller.roll()
    return roller


def rehearsing_the_manor(window: MainWindow) -> QWidget:
    rehearsal = press(window, "Ctrl+Shift+E").desk.rehearsal
    while rehearsal.busy:
        settle(window)
    return rehearsal


_ROUND = [line for line in played("vane-manor", 12) if '"defend"' not in line]
PICTURES = {
    "gm": Picture("vane-manor", _ROUND, bram_answers_the_spear, (1600, 900)),
    "player": Picture("vane-manor", _ROUND, players_watch_bram),
    "first-night": Picture("vane-manor", played("vane-manor", 5), lambda window: window),
    "zidara": Picture("library-vaults", played("library-vaults", 3), lambda window: press(window, "Ctrl+3")),
    "dune": Picture("facility-raid", played("facility-raid", 5), lambda window: press(window, "2")),
    "avatar": Picture("rooftop-exchange", played("rooftop-exchange", 9), lambda window: window),
    "limitless": Picture("roadside-ambush", played("roadside-ambush", 10), lambda window: window),
    "drawing": Picture("vane-manor", [], drawing_a_crypt),
    "fog": Picture("vane-manor", [], lambda window: press(window, "F").board),
    "odds": Picture("vane-manor", _ROUND, the_odds_for_bram),
    "rehearsal": Picture("vane-manor", [], rehearsing_the_manor),
    "timeline": Picture("vane-manor", played("vane-manor", 30), lambda window: press(window, "Ctrl+G")),
    "dice": Picture("vane-manor", [], rolling_for_loot),
}


def take(picture: Picture, file: Path) -> None:
    (system,) = (game.system for game in GAMES.values() if picture.example in game.system.examples)
    with TemporaryDirectory() as folder:
        create_example(campaign := Path(folder, "night.zidara"), system, picture.example)
        with closing(Table.open(campaign, {system.key: system})) as table:
            table.random.seed(1)
            for action in picture.actions:
                play_line(table, action, Path(folder))
        window = MainWindow(GAMES, Memory(lasting=False))
        try:
            window.displays.close()
            for each in (window, window.player_window):
                each.setFixedSize(*picture.size)
                each.show()
            window.load(campaign)
            window.session.table.random.seed(1)
            settle(window)
            part = picture.pose(window)
            settle(window)
            part.grab().save(whole := str(Path(folder, "whole.png")))
        finally:
            window.close()
            window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        file.write_bytes(with_palette(Path(whole).read_bytes()))


def with_palette(png: bytes) -> bytes:
    """The best that fits, since every version of a picture stays in the repository and in its clones."""
    image = pyvips.Image.new_from_buffer(png, "")[:3]
    tries = (image.pngsave_buffer(palette=True, Q=q, dither=0, compression=9) for q in range(100, 0, -5))
    return next(small for small in tries if len(small) < LARGEST)


def main(names: Sequence[str]) -> None:
    if unknown := set(names) - PICTURES.keys():
        sys.exit(f"There is no picture {', '.join(sorted(unknown))}. There are: {', '.join(PICTURES)}.")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication([])
    apply_style(app)
    for name in names or PICTURES:
        take(PICTURES[name], file := FOLDER / f"{name}.png")
        print(f"{file.name}: {file.stat().st_size // 1000} kB")
    app.shutdown()


if __name__ == "__main__":
    main(sys.argv[1:])
