"""The window with the real games in it."""

from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QTabBar

from tests.ui.gm.gestures import click, press
from zidara_vtt.app import GAMES, run
from zidara_vtt.campaigns import create_empty
from zidara_vtt.model.actions.scenes import RenameScene
from zidara_vtt.ui.gm.help import shortcut_page


@pytest.fixture(params=GAMES)
def window(request, open_window, tmp_path):
    create_empty(tmp_path / "empty.zidara", GAMES[request.param].system)
    return open_window(tmp_path / "empty.zidara")


def test_no_key_or_id_is_used_twice(window):
    commands = window.commands.commands
    keys = [QKeySequence(key).toString() for command in commands for key in command.keys]
    used = Counter([*keys, "Return", "Enter", "Esc", *(command.id for command in commands)])
    assert [name for name, times in used.items() if times > 1 or not name] == []


def test_the_manuals_shortcuts_are_current(open_window, tmp_path):
    commands = {}
    for key, game in GAMES.items():
        create_empty(path := tmp_path / f"{key}.zidara", game.system)
        commands[game.system.title] = open_window(path).commands.commands
    page = (Path(__file__).parents[3] / "docs" / "shortcuts.md").read_text(encoding="utf-8")
    assert page == shortcut_page(commands), "run python docs/make_shortcuts.py"


@pytest.mark.parametrize("example", [name for game in GAMES.values() for name in game.system.examples])
def test_an_example_opens_with_one_click_and_fits_a_small_laptop(open_window, example):
    window = open_window()
    click(window.welcome.cards[example])
    assert window.session.player.canvas.tokens or window.session.player.canvas.boxes
    window.session.submit(RenameScene(name="W" * 200))
    press("Ctrl+Shift+D", "Ctrl+B")
    window.resize(1366, 700)
    QApplication.processEvents()
    assert window.size().toTuple() == (1366, 700)
    buttons = [each for each in window.findChildren(QAbstractButton) if each.isVisible()]
    assert [each for each in buttons if not (each.accessibleName() or each.text())] == []
    assert {bar.accessibleName() for bar in window.findChildren(QTabBar) if bar.isVisible()} == {"Tabs"}


def test_screenshots_without_a_campaign_show_the_welcome_page_and_black(tmp_path):
    assert run(None, tmp_path) == 0
    gm, player = (QImage(str(tmp_path / name)) for name in ("gm.png", "player.png"))
    assert (gm.allGray(), player.allGray(), player.pixelColor(960, 540).name()) == (False, True, "#000000")
