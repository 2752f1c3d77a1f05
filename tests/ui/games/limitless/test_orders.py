"""Several foes take one order."""

from PySide6.QtCore import Qt

CUTTHROATS = ("Cutthroat", "Cutthroat 2", "Cutthroat 3")


def ordered(gm):
    table = gm.window.session.gm.game
    plans = ((foe.name, table.fight.plan(foe.id)) for foe in table.foes)
    return {
        name: table.fighter(plan.target).name if plan.target else plan.kind for name, plan in plans if plan
    }


def test_foes_in_a_rubber_band_or_of_one_name_take_one_order(on_the_road):
    gm = on_the_road(0, {"do": "start_round"})
    gm.drag(gm.cell(13.6, 4.4), gm.cell(11.2, 7.9))
    gm.click(gm.token("Maren"))
    assert ordered(gm) == dict.fromkeys(CUTTHROATS, "Maren")
    gm.click(gm.token("Red Odile"))
    gm.click(gm.token("Sefa"))
    gm.chip("group")
    gm.menu("Every Cutthroat")
    gm.chip("move")
    assert ordered(gm) == {**dict.fromkeys(CUTTHROATS, "move"), "Red Odile": "Sefa"}
    gm.key(Qt.Key.Key_Escape)
    gm.click(gm.token("Maren"))
    assert ordered(gm)["Cutthroat"] == "move"


def test_by_keyboard_all_in_sight_attack_the_nearest_and_the_hidden_stay_put(on_the_road):
    gm = on_the_road(0, {"do": "start_round"})
    gm.key(Qt.Key.Key_A, Qt.KeyboardModifier.ShiftModifier)
    gm.key(Qt.Key.Key_G)
    gm.enter()
    assert ordered(gm) == dict.fromkeys((*CUTTHROATS, "Red Odile"), "Maren")
