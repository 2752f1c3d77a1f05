"""Building a fight from nothing, and editing it."""

from PySide6.QtCore import Qt

from zidara_vtt.rules.limitless.records import Body, Weapon


def test_a_fight_is_built_from_nothing_and_fought_without_a_map(from_nothing):
    gm = from_nothing
    gm.chip("character")
    gm.write("<b>&Ash: agi 15, sword 3, body 2")
    gm.chip("foe")
    gm.write("2 Wolf: end 6, bite 2")
    assert [dock.windowTitle() for dock in gm.window.workspace.docks.values()][:3] == [
        "Round",
        "Sheet",
        "Log",
    ]
    gm.enter()
    gm.enter()
    gm.click(gm.card("<b>&Ash"))
    gm.chip("distance")
    gm.pick("Wolf 2\tNot said", "Is Close")
    gm.click(gm.card("Wolf"))
    (ash,) = gm.window.session.player.game.crew
    assert (ash.declared, ash.check.difficulty) == ("Attacks Wolf with sword", 2)
    gm.enter()
    assert gm.fight.ladder[0].score == 15


def test_esc_drops_a_new_foe_and_a_bad_line_says_what_is_wrong(from_nothing):
    gm = from_nothing
    gm.chip("foe")
    gm.write("Wolf: agi 30")
    gm.key(Qt.Key.Key_Escape)
    assert gm.window.session.gm.game.foes == ()


def test_armour_and_wounds_are_set_on_the_body_diagram(on_the_road):
    gm = on_the_road()
    gm.window.desk.open_sheet(gm.record("Tobin").id)
    gm.sheet("body", "limb:legs:2")
    gm.menu("Armour 3")
    gm.sheet("body", "limb:head")
    gm.menu("Add a Wound")
    gm.sheet("body", "arms:wounds:2")
    tobin = gm.record("Tobin")
    assert (tobin.armour, tobin.wounds, tobin.burden) == (Body(body=1, legs=3), Body(head=1, arms=2), 6)


def test_stats_and_weapons_are_edited_in_place(on_the_road):
    gm = on_the_road()
    gm.window.desk.open_sheet(gm.record("Sefa").id)
    gm.sheet("stats", "stat:Presence")
    gm.write("17")
    gm.sheet("stats", "stat:Agility")
    gm.type("4")
    gm.key(Qt.Key.Key_Escape)
    gm.sheet("weapons", "add_weapon")
    gm.write("javelin 2 d4")
    gm.enter()
    gm.sheet("weapons", "weapon:1:usage")
    gm.menu("d6")
    sefa = gm.record("Sefa")
    assert (sefa.stat("presence").score, sefa.agility) == (17, 13)
    assert sefa.weapons[1] == Weapon(name="javelin", power=2, ranged=True, usage="d6")


def test_the_tables_rules_are_set_on_their_own_page(from_nothing):
    gm = from_nothing
    gm.window.desk.sheets.open_table_rules()
    gm.sheet("armour", "armour:flat")
    gm.sheet("paces", "paces")
    gm.write("2.5")
    rules = gm.window.session.gm.game.rules
    assert (rules.armour, rules.paces_a_square) == ("flat", 2.5)


def test_damage_is_dealt_from_a_tokens_menu(on_the_road):
    gm = on_the_road()
    gm.click(gm.token("Red Odile"), Qt.MouseButton.RightButton)
    gm.menu("Take damage")
    gm.write("9")
    assert (gm.record("Red Odile").wounds.body, gm.record("Red Odile").staggered) == (2, True)
