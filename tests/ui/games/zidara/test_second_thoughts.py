"""Mistyped faces, late players and keys pressed in a dock."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from zidara_vtt.rules.zidara.actions.crew import EditCharacter

CTRL = Qt.KeyboardModifier.ControlModifier
TELEGRAPHED = 5


@pytest.fixture
def gm(at_the_manor):
    return at_the_manor(TELEGRAPHED, {"do": "add_character", "name": "Quill", "status": "absent"})


def split(gm):
    gm.click(gm.card("Bram"))
    gm.click(gm.card("Pin to the wall"))
    gm.chip("split")
    gm.click(gm.card("Left Warden", "tag:Armoured"))
    built = gm.tray.turn.builder.roll
    gm.enter()
    return built


def test_an_undone_roll_is_in_the_tray_until_it_is_redone_or_undone_further(gm):
    built, turn = split(gm), gm.tray.turn
    gm.faces("3 3 1 2")
    assert gm.tray.page is gm.tray.between
    gm.key(Qt.Key.Key_Z, CTRL)
    assert gm.tray.page is turn and turn.builder.roll == built
    gm.window.session.redo()
    assert gm.tray.page is gm.tray.between
    gm.key(Qt.Key.Key_Z, CTRL)
    gm.window.session.submit(EditCharacter(who="Vesk", aura=1))
    gm.enter()
    gm.faces("2 3 1 1")
    assert "d4 rolls 2 against d10's 1. Stopped." in gm.heard()
    gm.key(Qt.Key.Key_Z, CTRL)
    gm.key(Qt.Key.Key_Z, CTRL)
    assert gm.tray.page is gm.tray.between


def test_every_die_of_a_split_shows_its_outcome_beside_the_question(gm):
    gm.window.resize(1366, 700)
    split(gm)
    gm.faces("4 1 1 2")
    so_far = gm.window.prompt_tray.so_far
    first, second = (line.text for line, _ in so_far.fitting() if line.dice)
    assert so_far.isVisible() and sum(height for _, height in so_far.fitting()) <= so_far.height()
    assert first.endswith("Stopped.") and second.endswith("A miss.")


def test_an_absent_characters_key_offers_to_bring_them_in(gm):
    gm.key(Qt.Key.Key_5)
    assert gm.tray.page.button.text().startswith("Bring in")
    gm.enter()
    assert gm.record("Quill").present and gm.tray.page.button.text().startswith("Roll")


def test_single_keys_work_in_a_dock_but_never_in_a_field(gm):
    gm.key(Qt.Key.Key_1, CTRL)
    assert gm.window.desk.round.isAncestorOf(gm.window.focusWidget())
    gm.key(Qt.Key.Key_2)
    assert gm.tray.turn.view.sheet.name == "Vesk"
    gm.key(Qt.Key.Key_1, CTRL)
    gm.key(Qt.Key.Key_N)
    assert QApplication.activePopupWidget().accessibleName() == "New threat"
    gm.key(Qt.Key.Key_Escape)
    gm.key(Qt.Key.Key_L, CTRL)
    gm.type("n1")
    assert gm.window.focusWidget().text() == "n1" and gm.tray.turn.view.sheet.name == "Vesk"
