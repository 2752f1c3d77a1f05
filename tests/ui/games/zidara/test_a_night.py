"""What comes up in a night beyond the examples, by real gestures."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton

from tests.ui.games.zidara.test_rest_of_conflict import LEFT, settle, sheet
from tests.ui.games.zidara.test_tray_areas import burst
from tests.ui.gm.gestures import click, press
from tests.ui.gm.test_timeline import settled
from tests.ui.widgets.gestures import entries, point_of


def bram_takes_the_spear(at_the_manor, gives):
    gm = at_the_manor(5, sheet("Bram", traits=[{"name": "Shield", "gives": gives, "once": False}]))
    gm.click(gm.card("Spear thrust", "take"))
    gm.pick("Bram takes it for Isolde")
    return gm


def test_with_the_burden_taking_a_hit_costs_aura(at_the_manor):
    assert bram_takes_the_spear(at_the_manor, "hit_burden").record("Bram").aura == 4


def test_with_the_boon_aura_buys_an_armour_roll_against_a_taken_hit(at_the_manor):
    gm = bram_takes_the_spear(at_the_manor, "hit_boon")
    gm.right_click(gm.card("Spear thrust"))
    gm.pick("Land it now")
    gm.choose("yes")
    gm.faces("5 4")
    assert (gm.record("Bram").aura, gm.record("Spear thrust").state) == (4, "stopped")


def test_piercing_goes_past_armoured(at_the_manor):
    tags = [{"name": "Armoured", "first": True}, "Spry"]
    gm = at_the_manor(5, {"do": "edit_threat", "threat": LEFT, "tags": tags})
    gm.click(gm.card("Bram"))
    gm.click(gm.card(LEFT, "tag:Spry"))
    assert "Armoured has to go" in gm.tray.page.note.toolTip()
    gm.chip("options:0")
    gm.menu("Piercing: ignores Armoured")
    gm.enter()
    gm.faces("7 1")
    settle(gm)
    assert [tag.name for tag in gm.record(LEFT).tags if tag.stripped] == ["Spry"]


def test_a_click_on_absent_brings_them_in(at_the_manor):
    gm = at_the_manor(5, sheet("Vesk", status="absent"))
    gm.click(gm.card("Vesk", "status"))
    assert gm.record("Vesk").present and "Vesk is here." in gm.heard()


def test_enter_asks_for_the_target_that_a_roll_or_a_telegraph_lacks(at_the_manor):
    gm = at_the_manor()
    gm.key(Qt.Key.Key_T)
    gm.type("Falling plaster")
    gm.enter()
    gm.menu("Vesk")
    gm.enter()
    assert gm.record("Falling plaster").targets == (gm.record("Vesk").id,)
    gm.key(Qt.Key.Key_1)
    gm.enter()
    gm.menu("Maid")
    gm.enter()
    assert gm.window.session.prompt.title == "Bram goes at Maid"


def test_a_telegraph_has_odds_while_it_is_written_at_an_area(at_the_manor):
    gm = at_the_manor()
    gm.click(gm.card(LEFT, "compose"))
    burst(gm, "Bram", 1)
    gm.type("Falling plaster")
    written = gm.tray.page.odds.odds.chances
    gm.enter()
    (view,) = gm.window.session.gm.game.telegraphs
    assert 0 < written[0].share < 1 and written == view.forecast.odds(public=False).chances


def test_the_tray_offers_nothing_of_a_zone_under_fog(at_the_manor):
    cellar = {"do": "add_zone", "name": "Cellar", "outline": [[8, 9], [11, 9], [11, 11]], "tags": ["Casks"]}
    gm = at_the_manor(5, cellar)
    gm.click(gm.card("Bram"))
    gm.chip("bring")
    offered = " ".join(entries(QApplication.activePopupWidget()))
    gm.menu("Candlelight")
    assert "Candlelight" in offered and "Casks" not in offered
    ground = gm.window.desk.round.ground
    assert [ground.laid(gm.record(name).id).card.dashed for name in ("Doorway", "Cellar")] == [False, True]


def test_the_past_has_no_live_controls_but_still_opens_sheets(at_the_manor):
    gm = at_the_manor(5)
    press("Ctrl+G")
    view = settled(gm.window)
    cards, warden = view.desk.round.threats, gm.record(LEFT).id
    assert cards.laid(warden).stops() == [""] and not cards.laid(warden).find("compose")
    assert not any(button.isEnabled() for button in view.desk.round.findChildren(QPushButton))
    click(cards.viewport(), point_of(cards, warden, "die"))
    assert QApplication.activePopupWidget() is None
    cards.laid(warden).card.open()
    assert view.desk.sheets.subject == warden


def test_enter_on_the_chip_just_chosen_goes_on(at_the_manor):
    gm = at_the_manor(5)
    gm.key(Qt.Key.Key_1)
    gm.tray.page.control("defend").setFocus()
    press("Return")
    assert gm.tray.page.button.accessibleName() == "Defend"
    press("Return")
    assert "defending" in gm.shared()
