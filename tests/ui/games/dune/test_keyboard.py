"""Dune without a pointer."""

from PySide6.QtCore import Qt


def test_tab_goes_from_the_map_through_the_trays_chips_as_they_are_read(on_the_raid):
    gm = on_the_raid()
    gm.key(Qt.Key.Key_1)
    stops = []
    while gm.window.focusWidget() is not gm.tray.page.button and len(stops) < 40:
        gm.key(Qt.Key.Key_Tab)
        stops.append(gm.window.focusWidget().objectName())
    assert stops[:5] == ["who", "test", "move", "attack", "more"]
    assert stops.index("skill") < stops.index("dice:3") < stops.index("difficulty") < stops.index("text")


def test_keys_pick_who_acts_and_open_the_targets_with_the_weapon_drawn(on_the_raid):
    knife = {"do": "add_asset", "name": "Stiletto", "owner": "Nasir", "quality": 3, "in_hand": True}
    gm = on_the_raid(1, knife)
    gm.key(Qt.Key.Key_Q)
    gm.key(Qt.Key.Key_Q)
    gm.key(Qt.Key.Key_A, Qt.KeyboardModifier.ShiftModifier)
    gm.pick("Arcuri pilot")
    deed = gm.tray.plan.deed()
    assert (deed.who, deed.asset, deed.target) == tuple(
        gm.view(n).id for n in ("Nasir", "Stiletto", "Arcuri pilot")
    )
    gm.key(Qt.Key.Key_M, Qt.KeyboardModifier.ShiftModifier)
    gm.pick("Ridge")
    assert gm.tray.plan.verb == "move" and gm.tray.plan.deed().asset is None


def test_a_key_buys_dice_and_an_amount_is_its_own_key(on_the_raid):
    gm = on_the_raid(0, {"do": "edit_pools", "momentum": 4})
    gm.key(Qt.Key.Key_1)
    gm.set("more", "Gain information")
    gm.window.board.canvas.setFocus()
    gm.key(Qt.Key.Key_D, Qt.KeyboardModifier.ShiftModifier)
    gm.roll("2 2 2")
    gm.faces("2")
    assert "3 left) for 1 extra die" in gm.heard() and "to ask 2 questions" in gm.heard()


def test_a_typed_number_makes_an_obstacle_and_a_typed_role_a_supporting_character(from_nothing):
    gm = from_nothing
    gm.key(Qt.Key.Key_T)
    gm.line("Locked gate, 2")
    gate = gm.view("Locked gate").trait
    assert (gate.kind, gate.difficulty) == ("obstacle", 2)
    gm.key(Qt.Key.Key_N)
    gm.line("Hale, supporting, duty 6 (Do no harm)")
    hale = gm.view("Hale").sheet
    assert (hale.role, hale.side, hale.statements.duty) == ("supporting", "players", "Do no harm")


def test_the_play_menu_fits_a_small_laptop(on_the_raid):
    assert on_the_raid().window.commands.menus["Play"].sizeHint().height() < 700
