import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.gm.gestures import choose, click, log, press, write
from tests.ui.gm.plain_desk import Ask
from zidara_vtt.app import GAMES
from zidara_vtt.campaigns import create_example
from zidara_vtt.table import REAL_DICE
from zidara_vtt.ui.gm.roller import Roller
from zidara_vtt.views.odds import PLAYERS_SEE_ODDS


def roller():
    popup = QApplication.activePopupWidget()
    assert isinstance(popup, Roller)
    return popup


def test_typing_plots_the_distribution_and_enter_rolls_for_both_screens(plain_window, qtbot):
    press("Ctrl+R")
    write("2d6+1")
    qtbot.waitUntil(roller().plot.isVisible)
    plot = roller().plot.plot
    assert dict(zip(plot.labels, plot.series[0].values, strict=True))["8"] == pytest.approx(1 / 6)
    assert roller().summary.text() == "From 3 to 13 · average 8"
    press("Tab")
    write("<b>&")
    press("Return")
    told = log(plain_window)[-1]
    assert told.startswith(f"<b>&: 2d6 + 1 rolls {roller().total.text()} = ")
    assert told == roller().story.text() == plain_window.session.player.log[-1].text
    press("Esc", "Ctrl+Z")
    assert told not in log(plain_window)


def test_an_absurd_expression_says_why_and_rolls_nothing(plain_window):
    before = log(plain_window)
    choose(plain_window, "Play", "Roll any dice")
    write("9999999d9999999")
    assert "too many dice" in roller().note.text()
    press("Return")
    assert (log(plain_window), roller().field.text()) == (before, "9999999d9999999")
    press("Esc")


def test_recent_expressions_come_back(plain_window):
    press("Ctrl+R")
    for dice in ("d8 + 2", "3d4"):
        write(dice)
        press("Return")
    press("Esc")
    click(plain_window.workspace.top_bar.buttons["play.dice"])
    assert roller().field.selectedText() == "3d4"
    press("Up", "Return")
    assert log(plain_window)[-1].startswith("Dice: d8 + 2 rolls")
    click(roller().recent[1])
    assert roller().field.text() == "3d4"
    press("Esc")


def test_real_dice_are_asked_for_beside_a_half_answered_action(plain_window):
    session = plain_window.session
    session.set_setting(REAL_DICE, True)
    session.submit(Ask())
    prompt, form, before = session.prompt, plain_window.prompt_tray.form, log(plain_window)
    press("Ctrl+R")
    write("2d6kh1")
    press("Return", "Esc", "Return")
    write("7 1")
    press("Return")
    assert (log(plain_window), roller().form.problem.text()) == (before, "A d6 can't show 7.")
    write("2 5")
    press("Return", "Esc")
    assert "Dice: 2d6kh1 rolls 5, dropping 2." in log(plain_window)
    assert (session.prompt, plain_window.prompt_tray.form) == (prompt, form)


@pytest.mark.parametrize("game", GAMES)
def test_a_secret_roll_changes_neither_the_tray_nor_a_pixel_of_the_shared_screen(
    game, open_window, tmp_path, qtbot
):
    system = GAMES[game].system
    create_example(path := tmp_path / "night.zidara", system, next(iter(system.examples)))
    window = open_window(path)
    window.player_window.show()
    for switch in (REAL_DICE, PLAYERS_SEE_ODDS):
        window.session.set_setting(switch, True)
    idle = window.desk.tray.grab().toImage()
    if game == "limitless":
        press("Return")
    press("1")
    qtbot.waitUntil(window.player_window.is_settled)

    def seen():
        return window.session.player, window.player_window.grab().toImage(), window.desk.tray.grab().toImage()

    before = seen()
    assert before[-1] != idle
    window.commands.run(window.commands["play.dice"])
    write("d20")
    press("Alt+S", "Return")
    assert seen() == before
    write("17")
    press("Return", "Esc")
    assert (log(window)[-1], seen()) == ("Dice: d20 rolls 17.", before)
