"""What the tray and the cards do without being told."""

from PySide6.QtCore import Qt

from zidara_vtt.rules.dune.actions.characters import AddCharacter

DUEL = (
    {"do": "add_scene", "name": "Hall"},
    {"do": "show_scene", "scene": "Hall"},
    {"do": "add_character", "name": "Count", "role": "npc", "rank": "major"},
    {"do": "add_asset", "name": "Blade", "owner": "Kara", "in_hand": True, "quality": 2},
    {"do": "add_asset", "name": "Favour", "owner": "Kara", "tangible": False},
    {"do": "add_asset", "name": "Belt", "owner": "Count", "defensive": True, "quality": 1},
    {"do": "lay_out", "kind": "duel", "who": ["Kara", "Count"]},
    {"do": "edit_pools", "momentum": 0, "threat": 4},
    {"do": "start_conflict"},
)


def test_more_movement_adds_threat_when_momentum_is_short(on_the_raid):
    gm = on_the_raid(0, *DUEL)
    gm.drag(gm.piece("Blade"), gm.box("Count's left guard"))
    gm.enter()
    assert (gm.zone_of("Blade"), gm.table.pools.threat, gm.refusals) == ("Count's left guard", 6, [])


def test_a_click_and_enter_recover_an_asset(on_the_raid):
    gm = on_the_raid(0, *DUEL, {"do": "edit_asset", "asset": "Blade", "set_aside": True})
    gm.click(gm.piece("Blade"))
    gm.enter()
    assert not gm.view("Blade").set_aside and gm.view("Kara").standing.acted


def test_an_intrigue_is_fought_with_schemes_and_a_shield_counts_only_once_the_gm_says_so(on_the_raid):
    intrigue = {"do": "edit_conflict", "kind": "intrigue"}, {"do": "set_house_rules", "reach": "any"}
    gm = on_the_raid(0, *DUEL, *intrigue)
    belt = gm.view("Belt").id

    def aim():
        gm.click(gm.card("Kara"))
        gm.click(gm.piece("Count"))
        return gm.tray.plan

    assert (aim().asset, gm.tray.plan.ignore) == (gm.view("Favour").id, (belt,))
    gm.chip(f"guard:{belt}")
    gm.set("options", "Complications on", "19 to 20")
    assert gm.tray.deed.control("options").text() == "Complications on 19 to 20 ▾"
    gm.roll("18 18", "2 18")
    assert gm.view("Defeat Count").track.requirement == 5
    gm.button("End conflict")
    assert aim().ignore == () and gm.tray.plan.verb == "attack"


def test_six_players_keep_their_scores_on_a_small_laptop(on_the_raid):
    gm = on_the_raid()
    gm.window.resize(1366, 768)
    for name in ("Oun", "Hale", "Mirai", "Odo"):
        gm.window.session.submit(AddCharacter(name=name))
        gm.key(Qt.Key.Key_Escape)
        gm.click(gm.card(name, "drive:truth"))
        assert (gm.tray.plan.who, gm.tray.plan.hand.drive) == (gm.view(name).id, "truth")
