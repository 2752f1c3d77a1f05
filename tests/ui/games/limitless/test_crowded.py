"""A table of six on a small screen, and foes who stand shoulder to shoulder."""

import pytest

from tests.rules.conformance.games import play_all
from tests.rules.limitless.game import BOW
from tests.ui.widgets import gestures
from zidara_vtt.ui.widgets.cards.parts import Text

NAMES = ("Ash", "Brannoch", "Cordelia", "Dmitri", "Evangeline", "Fen")


@pytest.fixture
def gm(from_nothing):
    crew = [{"do": "add_character", "name": name, "at": [9, 6 + n]} for n, name in enumerate(NAMES)]
    do(from_nothing, *crew, {"do": "add_foe", "name": "Wolf", "count": 3, "at": [11, 8]})
    from_nothing.window.resize(1366, 730)
    from_nothing.tab("Round")
    return from_nothing


def do(gm, *lines):
    play_all(gm.window.session.table, lines)
    gm.window.session.hush()


def texts(gm, name):
    laid = gm.window.desk.footer.cards.laid(gm.record(name).id)
    placed = [each for each in laid.placed if isinstance(each.leaf, Text)]
    assert not [each.leaf.text for each in placed if each.leaf.broken_at(each.box.width()).cut]
    return [each.leaf.text for each in placed]


def test_six_cards_show_their_stats_targets_and_needs_uncut(gm):
    assert texts(gm, "Evangeline") == ["Evangeline", "A10 D10 E10 V10"]
    do(
        gm,
        {"do": "edit_character", "who": "Cordelia", "weapons": [{"name": "boar spear", "power": 2}, BOW]},
        {"do": "start_round"},
        {"do": "declare", "who": "Cordelia", "target": "Wolf 2", "weapon": "boar spear"},
    )
    assert texts(gm, "Cordelia")[2:] == ["→ Wolf 2", "×2", "d8"]
    assert texts(gm, "Cordelia")[1].endswith("3–9")
    do(gm, {"do": "damage", "who": "Cordelia", "amount": 3})
    assert texts(gm, "Cordelia")[-2:] == ["Staggered", "+3"]


def test_six_characters_roll_their_checks_from_one_menu(gm):
    gm.chip("roll")
    gm.pick("Evangeline", "Vigor 10\t16% two · 48% one · 36% none")
    assert "Evangeline rolls" in gm.heard()


def test_the_aim_handle_never_takes_a_click_meant_for_the_next_token(gm):
    do(gm, {"do": "start_round"})
    for foe, target in (("Wolf", "Ash"), ("Wolf 2", "Dmitri"), ("Wolf 3", "Cordelia")):
        gm.click(gm.token(foe))
        gm.click(gm.token(target))
        assert gm.plan(foe).target == gm.record(target).id


def test_a_new_foe_brings_the_round_tab_forward(gm, qtbot):
    gm.tab("Sheet")
    gm.chip("foe")
    assert gm.window.desk.round.add.visibleRegion().isEmpty()
    gestures.enter(gestures.popup().focusWidget(), "Bear")
    assert gm.record("Bear").noun == "foe"
    qtbot.waitUntil(lambda: not gm.window.desk.round.add.visibleRegion().isEmpty())
