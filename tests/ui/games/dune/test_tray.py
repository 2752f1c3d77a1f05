"""The tray's tests, the pools, and refusals."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from zidara_vtt.rules.dune.actions.attacks import Aid

DOWN = {"do": "edit_standing", "who": "Nasir", "defeated": True}


def overrule(gm, reason):
    assert reason in gm.refusals[-1] and reason in gm.window.banner.message
    gm.button("Overrule")


def test_dice_that_cant_be_paid_for_are_refused_and_overruled(on_the_raid):
    gm = on_the_raid()
    gm.click(gm.card("Kara"))
    gm.chip("dice:4")
    assert "+3 Threat" in gm.tray.page.note.text()
    gm.set("pay", "Spend Momentum")
    assert "costs 3 Momentum, and there is none" in gm.tray.page.note.text()
    gm.enter()
    overrule(gm, "costs 3 Momentum")
    gm.faces("2 3 4 5")
    assert gm.table.result.successes == 4


def test_a_zone_that_isnt_linked_is_refused_and_overruled(on_the_raid):
    gm = on_the_raid(1)
    gm.drag(gm.piece("Kara"), gm.box("Command room"))
    gm.enter()
    assert gm.zone_of("Kara") == "Open desert"
    overrule(gm, "Command room isn't linked to Open desert")
    assert gm.zone_of("Kara") == "Command room"


def test_resisting_defeat_twice_is_refused_and_overruled(on_the_raid):
    gm = on_the_raid(0, DOWN | {"resisted": True})
    gm.right_click(gm.card("Nasir"))
    gm.pick("Resist Defeat", "Add Threat")
    overrule(gm, "already Resisted Defeat")
    gm.enter()
    assert not gm.view("Nasir").standing.defeated and gm.table.pools.threat == 5


def test_a_test_takes_threat_dice_a_helper_determination_and_a_trait(on_the_raid):
    gm = on_the_raid(0, {"do": "add_trait", "name": "Dust"})
    gm.key(Qt.Key.Key_1)
    gm.chip("dice:3")
    gm.set("pay", "Add Threat")
    gm.set("determination", "Set a die to 1")
    gm.set("helpers", "Nasir")
    gm.set("helpers", "Nasir rolls with", "Pilot")
    gm.set("difficulty", "3")
    gm.click(gm.card("Dust"))
    assert gm.tray.page.control("difficulty").text() == "Difficulty 2 ▾"
    assert "+1 Threat" in gm.tray.page.note.text()
    gm.roll("10 19 4")
    assert (gm.table.result.successes, gm.table.pools.momentum, gm.table.pools.threat) == (5, 3, 5)
    assert gm.view("Kara").sheet.determination == 0
    assert "Passed: 5 against Difficulty 2" in gm.shared()


def test_a_contest_takes_the_defenders_own_skill_and_dice(on_the_raid):
    gm = on_the_raid()
    gm.click(gm.card("Kara"))
    gm.set("difficulty", "A contest against", "Arcuri pilot")
    gm.click(gm.card("Arcuri pilot", "skill:move"))
    gm.set("defence", "Dice", "3 dice, for 1")
    gm.roll("11 11 12", "15 2")
    gm.choose("no")
    assert (gm.table.result.difficulty, gm.table.result.passed, gm.table.pools.threat) == (2, False, 4)


def test_esc_in_mid_roll_keeps_what_was_built(on_the_raid):
    gm = on_the_raid()
    gm.click(gm.card("Nasir", "skill:discipline"))
    gm.enter()
    gm.key(Qt.Key.Key_Escape)
    assert gm.window.session.prompt is None and gm.table.result is None
    assert gm.tray.page.control("skill").text() == "Discipline 6 ▾"


def test_a_trait_is_created_and_removed(on_the_raid):
    gm = on_the_raid()
    gm.click(gm.card("Kara"))
    gm.set("more", "Create a trait")
    assert not gm.tray.page.button.isEnabled()
    gm.type("<b>Clear & bright")
    gm.roll("5 6")
    assert "<b>Clear & bright" in gm.shared()
    gm.click(gm.card("Nasir"))
    gm.set("more", "Remove a trait")
    gm.click(gm.card("<b>Clear & bright"))
    gm.roll("5 6")
    assert gm.table.traits == ()


def test_an_obstacle_put_on_a_zone_is_overcome_by_clicking_it(on_the_raid):
    gm = on_the_raid(
        0, {"do": "add_trait", "name": "Storm", "kind": "obstacle", "on": "Ridge", "difficulty": 2}
    )
    gm.click(gm.piece("Kara"))
    gm.click(gm.piece("Storm"))
    gm.roll("5 6")
    assert "Kara gets past Storm." in gm.heard()


def test_an_extended_task_is_typed_worked_at_and_marked_by_hand(on_the_raid):
    gm = on_the_raid()
    gm.key(Qt.Key.Key_T, Qt.KeyboardModifier.ShiftModifier)
    gm.line("Break the cipher, 5")
    gm.click(gm.card("Kara"))
    gm.click(gm.card("Break the cipher"))
    gm.roll("5 19")
    assert "2 of 5" in gm.shared()
    gm.click(gm.card("Break the cipher", "progress:5"))
    assert "5 of 5, complete" in gm.shared()


def test_clicking_a_defeated_ally_aids_them(on_the_raid):
    gm = on_the_raid(0, DOWN)
    gm.click(gm.piece("Kara"))
    gm.click(gm.piece("Nasir"))
    assert "to bring them back" in [each.text() for each in gm.tray.page.findChildren(QLabel)]
    gm.roll("5 6")
    assert gm.view("Recover Nasir").track.progress == 2


def test_only_an_ally_gives_aid(on_the_raid):
    gm = on_the_raid(0, DOWN)
    assert not gm.window.session.submit(Aid(who="Arcuri pilot", ally="Nasir"))
    assert gm.refusals == ["Nasir is no ally of Arcuri pilot."]


def test_the_untested_actions_are_in_the_more_menu(on_the_raid):
    gm = on_the_raid(1, {"do": "edit_asset", "asset": "Knife", "set_aside": True})
    gm.click(gm.card("Kara"))
    gm.set("more", "Spend Determination (1)", "For an extra action")
    gm.set("more", "Recover Knife")
    assert not gm.view("Knife").set_aside and gm.view("Kara").status == "extra action"


def test_the_pools_are_edited_and_spent_in_place(on_the_raid):
    gm = on_the_raid()
    gm.pools("momentum:4")
    gm.pools("threat")
    gm.line("9")
    gm.pools("less")
    gm.pools("Momentum")
    gm.line("a question, 1")
    pools = gm.window.session.player.game.pools
    assert (pools.momentum, pools.threat) == (3, 8)


def test_keeping_the_initiative_without_momentum_asks_how_it_is_paid(on_the_raid):
    gm = on_the_raid(1, {"do": "pass_turn", "who": "Kara"})
    gm.button("Keep the Initiative")
    gm.pick("Add Threat")
    assert (gm.table.turn.up, gm.table.pools.threat) == ("players", 6)


def test_undoing_what_the_tray_names_leaves_it_usable(on_the_raid):
    gm = on_the_raid(0, {"do": "add_asset", "name": "Net", "owner": "Kara"})
    gm.click(gm.card("Net"))
    gm.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    gm.roll("5 6")
    assert gm.refusals == [] and gm.table.result.passed


def test_the_determination_chip_also_buys_an_extra_action(on_the_raid):
    gm = on_the_raid(1)
    gm.key(Qt.Key.Key_1)
    gm.set("determination", "For an extra action")
    assert (gm.view("Kara").standing.extra, gm.view("Kara").sheet.determination) == (1, 0)


def test_an_undone_test_is_in_the_tray_as_it_was_built(on_the_raid):
    gm = on_the_raid(0, {"do": "add_trait", "name": "Dust"})
    gm.key(Qt.Key.Key_1)
    gm.chip("dice:3")
    gm.click(gm.card("Dust"))
    built = gm.tray.plan.deed()
    gm.roll("10 19 4")
    assert gm.tray.page is gm.tray.idle
    gm.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert gm.tray.plan.deed() == built
    gm.roll("2 3 4")
    assert gm.table.result.successes == 3


def test_someone_out_of_play_is_brought_in_from_the_tray(on_the_raid):
    gm = on_the_raid(0, {"do": "edit_character", "who": "Kara", "present": False})
    gm.key(Qt.Key.Key_1)
    gm.enter()
    assert gm.view("Kara").sheet.present and gm.tray.page.control("dice:3")


def test_the_click_that_aims_at_a_card_leaves_the_defence_alone(on_the_raid):
    gm = on_the_raid()
    gm.click(gm.card("Kara"))
    gm.click(gm.card("Arcuri pilot", "skill:move"))
    assert gm.tray.page.control("defence").text().startswith("vs Understand + ")
    assert "…" not in gm.tray.page.odds.text() and "win" in gm.tray.page.odds.text()
    gm.click(gm.card("Arcuri pilot", "skill:move"))
    assert gm.tray.page.control("defence").text().startswith("vs Move + ")
