"""Bursts, cones and lines in the tray, and how the tray fits a small laptop."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QScrollArea

from tests.ui.widgets.gestures import entries, words

ELEMENTALIST = {"do": "edit_character", "who": "Isolde", "archetypes": ["Elementalist"]}
LEFT, RIGHT = "Left Warden", "Right Warden"


def cell_of(gm, name):
    return tuple(map(int, gm.window.session.token_of(gm.record(name).id).at))


def lay(gm, shape, start, end):
    gm.button("Ruler")
    gm.button(shape)
    gm.drag(gm.cell(start[0] + 0.5, start[1] + 0.5), gm.cell(end[0] + 0.5, end[1] + 0.5))


def burst(gm, name, length):
    x, y = cell_of(gm, name)
    lay(gm, "Burst", (x, y), (x - length, y))


def test_an_elementalists_area_is_aimed_on_the_map_and_drawn_on_both_screens(at_the_manor):
    gm = at_the_manor(5, ELEMENTALIST)
    gm.click(gm.token("Isolde"))
    lay(gm, "Line", cell_of(gm, "Isolde"), cell_of(gm, RIGHT))
    assert gm.tray.page.control("shape:0").text().startswith("line: as drawn")
    assert gm.tray.page.control("target:1").text().startswith("all in the area")
    aim = gm.window.board.canvas.aimed_area
    assert (
        aim.label.startswith("Line, up to")
        and gm.window.session.token_of(gm.record(RIGHT).id).id in aim.caught
    )
    gm.enter()
    assert gm.window.board.canvas.aimed_area == aim
    gm.faces("3")
    gm.choose("no")
    assert gm.window.board.canvas.aimed_area is None
    assert cell_of(gm, RIGHT) in gm.window.session.player.canvas.areas[0].cells


def test_without_a_map_those_in_the_area_are_ticked(in_the_vaults):
    gm = in_the_vaults(3, ELEMENTALIST)
    gm.click(gm.card("Isolde"))
    gm.chip("purpose:0")
    gm.menu("Spread it over an area")
    gm.chip("shape:0")
    gm.menu("Moor cat is in it")
    gm.enter()
    gm.faces("3")
    gm.choose("no")
    gm.faces("3 1")
    assert gm.record("Moor cat").fallen


def test_a_template_aims_the_telegraph_being_written_at_its_area(at_the_manor):
    gm = at_the_manor()
    gm.click(gm.card(LEFT, "compose"))
    burst(gm, "Bram", 1)
    gm.type("Falling plaster")
    gm.enter()
    assert gm.record("Falling plaster").targets == (gm.record("The burst").id,)
    assert "Left Warden → The burst" in gm.shared()


def test_a_template_alone_starts_a_telegraph_at_those_in_it_which_esc_drops(at_the_manor):
    gm = at_the_manor()
    burst(gm, LEFT, 3)
    page = gm.tray.telegraph
    assert page.source == gm.record(LEFT).id and page.source not in page.targets
    assert gm.record("Bram").id in page.targets
    gm.button("Select")
    gm.key(Qt.Key.Key_Escape)
    assert gm.tray.page is gm.tray.between


def test_a_template_on_anyone_elses_turn_is_a_sweep(at_the_manor):
    gm = at_the_manor(5)
    gm.click(gm.token("Bram"))
    burst(gm, LEFT, 8)
    intent = gm.tray.turn.builder.intent
    assert intent.sweep and {gm.record(LEFT).id, gm.record(RIGHT).id} <= {intent.target, *intent.also}


def test_a_line_that_is_not_on_the_sheet_is_typed_in(at_the_manor):
    gm = at_the_manor(5)
    gm.click(gm.token("Bram"))
    for ending, brought in ((Qt.Key.Key_Escape, ()), (Qt.Key.Key_Return, ("grew up here",))):
        gm.chip("bring")
        gm.menu("Type another line")
        gm.type("grew up here")
        gm.key(ending)
        assert gm.tray.turn.builder.roll.bring == brought
    assert "5 steps · 1 Aura" in gm.tray.page.note.text()


def test_a_second_action_follows_the_set_action_and_comes_off_again(in_the_vaults):
    gm = in_the_vaults()
    gm.click(gm.card("Isolde"))
    gm.chip("second")
    gm.chip("set:Ward")
    assert gm.tray.page.note.text().startswith("4 steps")
    gm.chip("second")
    assert gm.tray.page.note.text().startswith("3 steps")


@pytest.mark.parametrize("played", [5, 7])
def test_the_three_rows_fit_a_small_laptop_whole(at_the_manor, played):
    gm = at_the_manor(played)
    gm.window.resize(1366, 768)
    for name, friend in (("Isolde", "Bram"), ("Vesk", "Dorrie"), ("Dorrie", "Isolde"), ("Bram", "Vesk")):
        gm.click(gm.card(name))
        gm.chip("bring")
        gm.menu("Reach")
        gm.chip("join")
        gm.menu("1 step", after=friend)
        gm.click(gm.card(RIGHT, "tag:Bound to a Place"))
        gm.chip("split")
        gm.click(gm.card("Run and wake the house"))
        assert gm.tray.page.findChild(QScrollArea).verticalScrollBar().maximum() == 0, name
    assert gm.window.size().toTuple() == (1366, 768)


def test_on_a_small_laptop_the_crew_keep_their_captions_in_a_low_strip(at_the_manor):
    gm = at_the_manor()
    gm.window.resize(1366, 768)
    gm.card("Bram")
    cards = gm.window.desk.footer.cards
    assert all({"Armour", "Confidence"} <= set(words(cards.laid(each))) for each in cards.ids())
    assert gm.window.desk.footer.height() <= 72


def test_a_token_leaves_hiding_to_the_common_entry(at_the_manor):
    gm = at_the_manor()
    gm.window.desk.fill_token_menu(menu := QMenu(gm.window), gm.window.session.token_of(gm.record("Maid").id))
    assert "Keep in the library" in entries(menu) and "Hidden from the crew" not in entries(menu)
