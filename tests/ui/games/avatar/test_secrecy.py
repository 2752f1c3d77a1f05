"""What the GM keeps back changes no pixel of the shared screen."""

from itertools import product

from PySide6.QtWidgets import QApplication

from zidara_vtt.ui.games.avatar.shared.panels import AvatarPanels
from zidara_vtt.ui.player.screen import PlayerScreen

CAPTAIN, WATCH = "Captain Oshen", "Harbour Watch"
BEGUN = 2


def photograph(gm):
    screen = PlayerScreen(gm.session.table.picture, AvatarPanels())
    screen.resize(1280, 720)
    screen.show_view(gm.session.player)
    screen.show()
    QApplication.processEvents()
    while not screen.is_settled():
        QApplication.processEvents()
    image = screen.grab().toImage()
    screen.close()
    screen.deleteLater()
    gm.window.activateWindow()
    return image


def test_the_gms_approach_changes_no_pixel_until_one_click_reveals_it(on_the_roof):
    gm = on_the_roof(BEGUN)
    for name in ("Ilka", "Toma", "Renzu"):
        gm.approach(name, "defend")
    unchosen = photograph(gm)
    for name, approach in product((CAPTAIN, WATCH), ("defend", "evade", "attack")):
        gm.approach(name, approach)
        assert photograph(gm) == unchosen
    assert gm.shared().count("face down") == 2
    gm.step("step_3", "reveal")
    assert photograph(gm) != unchosen
    assert gm.shared().count("Advance and attack") == 2


def test_the_gms_sheets_and_hidden_combatants_change_no_pixel(on_the_roof):
    secrets = (
        {"do": "edit_npc", "who": CAPTAIN, "tier": "master", "principle": "Greed", "balance": 3},
        {"do": "learn_technique", "who": WATCH, "technique": "Pounce"},
        {"do": "add_npc", "name": "Spy", "hidden": True, "at": [7, 8], "statuses": ["Prepared"]},
        {"do": "choose_approach", "who": "Spy", "approach": "evade"},
        {"do": "engage", "who": "Spy", "targets": ["Ilka"]},
    )
    assert photograph(on_the_roof(BEGUN, *secrets)) == photograph(on_the_roof(BEGUN))
