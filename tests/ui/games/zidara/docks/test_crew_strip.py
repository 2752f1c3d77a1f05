import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from tests.ui.widgets.gestures import (
    LEFT,
    choose,
    click,
    enter,
    entries,
    escape,
    pick_size,
    point_of,
    popup,
    right_click,
)
from zidara_vtt.ui.games.zidara.docks.menus import fill_actor_menu


def test_every_number_edits_in_place(manor):
    cards, bram = manor.crew.cards, manor["Bram"].id
    for key in ("aura:2", "resolve:2", "hurt:11"):
        click(cards, bram, key)
    click(cards, bram, "armour")
    pick_size(10)
    click(cards, bram, "confidence")
    pick_size(2)
    click(cards, bram, "status")
    choose("3 actions left")
    now = manor["Bram"]
    assert (now.aura, now.resolve, now.hurt, now.armour, now.confidence) == (2, 1, 11, 5, 2)
    assert manor.game.round.turn(bram).actions == 3


def test_a_traits_box_uses_it_and_a_second_click_clears_the_tick(manor):
    manor.do("edit_character", who="Vesk", traits=[{"name": "Second Wind", "gives": "extra_action"}])
    vesk = manor["Vesk"].id
    click(manor.crew.cards, vesk, "trait:Second Wind")
    assert (manor["Vesk"].traits[0].used, manor.game.round.turn(vesk).actions) == (True, 2)
    click(manor.crew.cards, vesk, "trait:Second Wind")
    assert not manor["Vesk"].traits[0].used


def test_a_condition_is_chosen_by_a_click_and_managed_from_its_menu(manor):
    manor.do("add_condition", who="Vesk", name="Burning", die="d8")
    cards, vesk = manor.crew.cards, manor["Vesk"].id
    click(cards, vesk, "condition:Burning")
    assert manor.heard == [("chosen", vesk, "condition:Burning")]
    for path in (["Die", "d4"], ["Spend it when the round ends"]):
        right_click(cards, vesk, "condition:Burning")
        choose(*path)
    assert [(each.die, each.announced) for each in manor["Vesk"].conditions] == [(4, True)]
    right_click(cards, vesk)
    choose("Burning d4", "Remove")
    assert manor["Vesk"].conditions == ()


def test_the_menu_hurts_and_sends_away(manor):
    cards, dorrie = manor.crew.cards, manor["Dorrie"].id
    right_click(cards, dorrie)
    escape()
    for entry in ("Take a Hurt", "Absent"):
        right_click(cards, dorrie)
        choose(entry)
    assert (manor["Dorrie"].hurt, manor["Dorrie"].status) == (1, "absent")
    assert cards.laid(dorrie).card.dim


def test_a_catch_bites_from_its_chip(manor):
    manor.do("edit_character", who="Bram", hurt=3, catches=["Limp"], aura=1)
    click(manor.crew.cards, manor["Bram"].id, "catch:Limp")
    choose("Real trouble, for 1 Aura")
    assert manor["Bram"].aura == 2


def test_a_new_character_is_typed_and_their_sheet_opens(manor):
    QTest.mouseClick(manor.crew.add, LEFT)
    enter(popup().field, "wren d4: Poacher, Deserter")
    wren = manor["Wren"]
    assert (wren.armour, wren.titles, manor.heard) == (2, ("Poacher", "Deserter"), [("open_sheet", wren.id)])


@pytest.mark.parametrize("count", [1, 5, 6, 8])
def test_up_to_eight_fit_side_by_side_with_all_that_they_carry(manor, count):
    traits = [{"name": f"Trait {n}"} for n in range(5)]
    manor.do("edit_character", who="Bram", armour="d12+d4", bars=5, traits=traits, catches=["Limp"])
    for name in ("Burning", "Pinned", "Warded", "Blessed"):
        manor.do("add_condition", who="Bram", name=name, die="d8")
    for number in range(count - 4):
        manor.do("add_character", name=f"<b>& {'long ' * 20}{number}")
    for name in ("Vesk", "Dorrie", "Isolde")[: max(4 - count, 0)]:
        manor.do("remove_character", who=name)
    cards = manor.crew.cards
    assert (len(cards.ids()), cards.horizontalScrollBar().maximum()) == (count, 0)
    for each in cards.ids():
        assert cards.laid(each).fits
        assert manor.crew.record_at(cards.viewport().mapToGlobal(point_of(cards, each))) == each


def test_a_menu_is_filled_only_for_a_character_or_threat(manor):
    menu = QMenu(manor)
    fill_actor_menu(menu, manor.session, manor.picks, manor["Leave no trace"].id)
    assert menu.isEmpty()
    fill_actor_menu(menu, manor.session, manor.picks, manor["Maid"].id)
    entries(menu)["Fallen"].trigger()
    assert manor["Maid"].fallen
