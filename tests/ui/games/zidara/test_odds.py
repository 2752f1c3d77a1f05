"""The odds at the real window, by mouse and keys."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from zidara_vtt.ui.desk.odds import OddsSheet, odds_in_sight
from zidara_vtt.ui.games.zidara.shared.panels import ZidaraPanels
from zidara_vtt.ui.player.screen import PlayerScreen

TELEGRAPHED = 5
RIGHT = "Right Warden"


def headline(gm):
    return odds_in_sight(gm.window).odds.headline


def plotted(gm):
    """The first series of each plot of the open sheet, which is then closed."""
    sheet = QApplication.activePopupWidget()
    assert isinstance(sheet, OddsSheet) and all(view.area.plotItem.items for view in sheet.plots)
    found = [dict(zip(view.plot.labels, view.plot.series[0].values, strict=True)) for view in sheet.plots]
    gm.key(Qt.Key.Key_Escape)
    return found


def test_the_odds_follow_a_roll_from_the_first_click_to_the_reroll(at_the_manor):
    gm = at_the_manor(TELEGRAPHED)
    gm.click(gm.token("Isolde"))
    assert headline(gm) == "15% safe if it rides · 15% Defend · 35% answer"
    gm.click(gm.token(RIGHT))
    assert headline(gm) == "35% to win · 45% paying for a tie"
    gm.click(gm.middle(gm.tray.page.odds))
    assert plotted(gm)[0] == {"A win": 0.35, "A tie": 0.1, "A miss": 0.55}
    gm.chip("line:reading lens")
    assert headline(gm) == "25% to win · 35% paying for a tie"
    gm.enter()
    assert gm.window.session.prompt.hands and headline(gm) == "25% to win · 35% paying for a tie"
    gm.faces("1 3")
    assert headline(gm) == "50% to win on a reroll"
    assert gm.window.session.player.odds == "" and not any("%" in words for words in gm.shared())


def test_a_ranked_split_is_taken_in_one_click(at_the_manor):
    gm = at_the_manor(TELEGRAPHED)
    gm.click(gm.token("Isolde"))
    gm.click(gm.token(RIGHT))
    gm.chip("split")
    gm.click(gm.token("Maid"))
    assert [gm.tray.page.control(f"chance:{n}").text().strip() for n in (0, 1)] == ["15%", "38%"]
    gm.chip("splits")
    gm.menu("Plot them")
    assert list(plotted(gm)[0]) == ["d2, d6", "d4, d4", "d6, d2"]
    gm.chip("splits")
    gm.menu("d2, d6")
    gm.enter()
    assert gm.window.session.prompt.hands[0].sides == (2, 6)


def test_a_telegraph_has_its_chance_as_it_is_written_and_on_its_card(at_the_manor):
    gm = at_the_manor()
    gm.drag(gm.token("Maid"), gm.token("Dorrie"))
    gm.type("Shriek")
    assert headline(gm) == "63% through"
    gm.enter()
    gm.click(gm.card("Shriek", "odds"))
    assert plotted(gm)[0] == {"Dorrie": 0.625}


def test_hidden_layers_change_the_gms_odds_and_no_pixel_of_the_players(at_the_manor):
    gm = at_the_manor(TELEGRAPHED, {"do": "edit_threat", "threat": RIGHT, "layered": True})
    session = gm.window.session
    screen = PlayerScreen(session.table.picture, ZidaraPanels())
    screen.resize(1280, 720)

    def shot():
        screen.show_view(session.player)
        screen.grab()
        while not screen.is_settled():
            QApplication.processEvents()
        return screen.grab().toImage()

    gm.click(gm.token("Isolde"))
    gm.click(gm.token(RIGHT))
    unshared = shot()
    session.set_setting("players_see_odds", True)
    before, gms = shot(), headline(gm)
    assert session.player.odds.endswith(gms) and "85% through" in gm.shared()
    layer = {"do": "add_tags", "target": RIGHT, "tags": [{"name": "Runes", "kind": "going", "hidden": True}]}
    session.submit(session.table.codec.action(layer))
    assert headline(gm) != gms and shot() == before != unshared
    screen.deleteLater()
