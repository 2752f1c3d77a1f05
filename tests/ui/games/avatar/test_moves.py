import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.widgets.gestures import point_of

CAPTAIN = "Captain Oshen"


@pytest.mark.parametrize(
    ("move", "told"),
    [
        ("assess", "Creativity +0, Angry −2 = 5"),
        ("guide", "Harmony −1, Angry −2 = 4"),
        ("intimidate", "Passion +2 = 9"),
        ("plead", "Harmony −1 = 6"),
        ("push", "Passion +2 = 9"),
        ("rely", "Focus +1 = 8"),
        ("trick", "Creativity +0 = 7"),
        ("call_out", "their principle +1 = 8"),
        ("deny", "Loyalty +0 = 7"),
        ("resist", "3 + 4 = 7"),
    ],
)
def test_each_move_is_rolled_from_the_tray_with_its_modifiers_by_name(on_the_roof, move, told):
    gm = on_the_roof()
    gm.click(gm.card("Renzu"))
    gm.chip(f"move:{move}")
    gm.enter()
    if move == "call_out":
        gm.choose("Pride")
    gm.faces("3 4")
    gm.answer()
    assert told in gm.heard() and gm.refusals == []


def test_living_up_to_a_principle_with_help_costs_each_a_fatigue(on_the_roof):
    gm = on_the_roof(0, {"do": "edit_character", "who": "Renzu", "balance": -2})
    gm.click(gm.token("Renzu"))
    assert gm.tray.page.control("modifier:Angry").text().strip() == "Angry −2"
    gm.chip("move:intimidate")
    gm.click(gm.token(CAPTAIN))
    gm.chip("live_up")
    gm.menu("Pride")
    gm.chip("help")
    gm.menu("Toma")
    assert gm.tray.page.note.text().startswith("2d6 +3")
    gm.roll("1 3")
    assert "(Captain Oshen)" in gm.heard() and "Pride +2, Toma's help +1 = 7" in gm.heard()
    assert (gm.record("Renzu").fatigue, gm.record("Toma").fatigue) == (1, 1)


def test_escape_drops_a_move_and_a_roll_that_waits(on_the_roof):
    gm = on_the_roof()
    gm.click(gm.token("Toma"))
    gm.enter()
    gm.key(Qt.Key.Key_Escape)
    assert gm.session.prompt is None and "rolls" not in gm.heard()
    for _ in range(2):
        gm.key(Qt.Key.Key_Escape)
    assert gm.tray.page is gm.tray.between


def test_balance_is_lost_and_recovered_with_a_new_center(on_the_roof):
    gm = on_the_roof()
    gm.click(gm.card("Ilka", "toward:1"))
    gm.click(gm.card("Ilka"))
    gm.chip("lose")
    gm.answer(lose="lash out")
    gm.chip("recover:Ilka")
    assert (gm.record("Ilka").center, gm.record("Ilka").lost) == (-1, "no")


def test_growth_is_one_entry_of_ticks_or_of_digits(on_the_roof):
    gm = on_the_roof()
    gm.chip("end_session")
    line = QApplication.activePopupWidget()
    for key in ("0:Renzu", "1:Renzu", "3:Renzu"):
        QTest.mouseClick(
            line.preview.viewport(), Qt.MouseButton.LeftButton, pos=point_of(line.preview, 0, key)
        )
    gm.line("15")
    assert line.isVisible() and not line.button.isEnabled()
    gm.key(Qt.Key.Key_Backspace)
    gm.line(" 0")
    assert [gm.record(name).growth for name in ("Ilka", "Toma", "Renzu")] == [3, 1, 2]


def test_ending_the_session_asks_about_growth(on_the_roof):
    gm = on_the_roof()
    gm.chip("end_session")
    gm.enter()
    assert (gm.record("Ilka").growth, gm.record("Ilka").advancements_due) == (1, 1)
    assert "Put Ilka's advancement on the sheet." in gm.tray.page.tasks.text()


def test_an_undone_move_is_in_the_tray_as_it_was_built(on_the_roof):
    gm = on_the_roof(0, {"do": "edit_character", "who": "Renzu", "present": False})
    gm.click(gm.card("Renzu"))
    gm.button("Bring in")
    gm.chip("move:intimidate")
    gm.click(gm.token(CAPTAIN))
    built = gm.tray.moves.roll
    gm.roll("1 1")
    gm.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert gm.tray.page is gm.tray.moves and gm.tray.moves.roll == built
    gm.roll("3 4")
    assert "Passion +2 = 9" in gm.heard()


def test_an_undone_stance_keeps_its_modifier(on_the_roof):
    gm = on_the_roof()
    gm.enter()
    for key in (Qt.Key.Key_1, Qt.Key.Key_1, Qt.Key.Key_1, Qt.Key.Key_2, Qt.Key.Key_2):
        gm.key(key)
    gm.enter()
    gm.tray.turn.change(modifier=2)
    built = gm.tray.turn.roll
    gm.roll("6 6")
    gm.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert gm.tray.page is gm.tray.turn and gm.tray.turn.roll == built
