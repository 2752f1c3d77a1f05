"""A big fight on a laptop."""

from zidara_vtt.ui.games.zidara.docks.density import Density

BANDITS = {"do": "add_threat", "name": "Bandit", "count": 4, "challenge": 3, "tags": ["Shield"]}


def in_sight(dock, cards):
    return cards.mapTo(dock.viewport(), cards.rect().bottomLeft()).y() <= dock.viewport().height()


def test_cards_shorten_until_the_fight_is_in_sight_and_every_tag_can_still_be_aimed_at(at_the_manor):
    gm = at_the_manor(5, BANDITS)
    dock, warden = gm.window.desk.round, gm.record("Left Warden")
    gm.window.resize(1366, 749)
    gm.click(gm.card("Bram"))
    assert dock.density == Density.ONE_LINE_THREATS
    assert dock.verticalScrollBar().value() == 0 and in_sight(dock, dock.threats)
    for cards in (dock.telegraphs, dock.threats):
        placed = [each for key in cards.ids() for each in cards.laid(key).placed]
        assert [each.leaf.words() for each in placed if each.width < each.leaf.natural - 1] == []
    more = {
        key: each.leaf
        for key in dock.threats.ids()
        for each in dock.threats.laid(key).placed
        if each.leaf.key == "more"
    }
    assert more[warden.id].badge == "eye-off" and "A Person Inside (secret)" in more[warden.id].tip
    gm.click(gm.card(warden.name, "more"))
    gm.menu("Go at Reach")
    assert (gm.tray.turn.builder.intent.target, gm.tray.turn.builder.intent.tag) == (warden.id, "Reach")
    gm.window.resize(1366, 1100)
    gm.card(warden.name, "name")
    assert dock.density == Density.ROOMY and gm.card(warden.name, "tag:Reach")
