from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.rules.conformance.games import play_all


def test_g_and_enter_give_each_in_turn_the_nearest_target(from_nothing):
    gm = from_nothing
    crew = [{"do": "add_character", "name": name, "at": [x, 5]} for name, x in (("Ash", 2), ("Bex", 9))]
    play_all(gm.window.session.table, [*crew, {"do": "add_foe", "name": "Wolf", "count": 2, "at": [10, 5]}])
    gm.window.session.hush()
    gm.enter()
    for _ in range(2):
        gm.key(Qt.Key.Key_G)
        QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    assert [gm.plan(name).target for name in ("Wolf", "Wolf 2")] == [gm.record("Bex").id] * 2
    gm.key(Qt.Key.Key_1)
    assert gm.tray.page.actor == gm.record("Wolf").id


def test_an_undone_check_is_in_the_tray_as_it_was_set_up(on_the_road):
    gm = on_the_road()
    gm.chip("check")
    gm.click(gm.card("Tobin"))
    gm.chip("stat:Dexterity")
    gm.chip("difficulty")
    gm.pick("+3 Difficulty")
    gm.enter()
    gm.faces("20 20")
    gm.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    gm.enter()
    gm.faces("4 5")
    assert "Dexterity 15 against Difficulty 4 (1 + 3 from the GM): 1 Success" in gm.heard()
