import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QDrag
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tests.ui.games.zidara.docks.manor import SCRIPT
from tests.ui.widgets.gestures import (
    LEFT,
    PLAIN,
    choose,
    click,
    double_click,
    drag_away,
    enter,
    entries,
    escape,
    part,
    pick_size,
    point_of,
    popup,
    right_click,
    words,
)
from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.ui.gm.game import FIGURE_MIME


@pytest.mark.parametrize(
    ("cards", "name", "key", "told"),
    [
        ("telegraphs", "Low sweep", "name", ""),
        ("stakes", "Get the paintings out", "tag:Heavy Load", "tag:Heavy Load"),
        ("stakes", "The household wakes", "", ""),
        ("threats", "Maid", "name", ""),
        ("threats", "Left Warden", "tag:Bound to a Place", "tag:Bound to a Place"),
        ("ground", "Ground", "tag:Candlelight", "tag:Candlelight"),
    ],
)
def test_a_click_tells_the_tray_and_changes_nothing(manor, cards, name, key, told):
    before = manor.session.gm
    click(getattr(manor.dock, cards), manor[name].id, key)
    assert manor.heard == [("chosen", manor[name].id, told)]
    assert manor.session.gm is before


@pytest.mark.parametrize(
    ("cards", "name", "tag"),
    [
        ("stakes", "Leave no trace", "A Servant Saw Bram"),
        ("threats", "Right Warden", "A Person Inside"),
        ("ground", "Ground", "Portraits That Watch"),
    ],
)
def test_one_click_reveals_a_hidden_tag_and_it_undoes(manor, cards, name, tag):
    cards, key = getattr(manor.dock, cards), f"tag:{tag}"
    click(cards, manor[name].id, key)
    assert not manor.tag(name, tag).hidden
    assert not part(cards, manor[name].id, key).dashed
    manor.session.undo()
    assert part(cards, manor[name].id, key).dashed


@pytest.mark.parametrize("second", [QTest.mouseDClick, QTest.mouseClick])
def test_a_double_click_over_a_hidden_tag_opens_the_sheet_and_reveals_nothing(manor, second):
    cards, warden = manor.dock.threats, manor["Left Warden"].id
    point = point_of(cards, warden, "tag:A Person Inside")
    for press in (QTest.mouseClick, second):
        press(cards.viewport(), LEFT, PLAIN, point)
        assert manor.tag("Left Warden", "A Person Inside").hidden
    QApplication.processEvents()
    assert manor.tag("Left Warden", "A Person Inside").hidden
    assert manor.heard[-1] == ("open_sheet", warden)


def test_a_double_click_opens_the_editor(manor):
    double_click(manor.dock.threats, manor["Maid"].id)
    assert manor.heard[-1] == ("open_sheet", manor["Maid"].id)
    double_click(manor.dock.telegraphs, manor["Low sweep"].id)
    assert manor.heard[-1] == ("edit_telegraph", manor["Low sweep"].id)


def test_a_new_telegraph_starts_from_a_threat_or_from_nothing(manor):
    click(manor.dock.threats, manor["Maid"].id, "compose")
    QTest.mouseClick(manor.dock.add["telegraph"], LEFT)
    assert manor.heard == [("compose", manor["Maid"].id), ("compose", 0)]


def test_what_the_tray_has_chosen_is_ringed(manor):
    plain = manor.dock.stakes.grab().toImage()
    manor.picks.set_marked(frozenset({(manor["Leave no trace"].id, "tag:Watched")}))
    assert manor.dock.stakes.grab().toImage() != plain
    manor.picks.set_marked(frozenset())
    assert manor.dock.stakes.grab().toImage() == plain


def test_dice_and_clocks_edit_in_place(manor):
    click(manor.dock.telegraphs, manor["Low sweep"].id, "die")
    pick_size(12)
    click(manor.dock.threats, manor["Maid"].id, "die")
    pick_size(6)
    click(manor.dock.stakes, manor["The household wakes"].id, "clock:4")
    click(manor.dock.stakes, manor["Leave no trace"].id, "clock:2")
    QTest.mouseClick(manor.dock.challenge, LEFT)
    pick_size(10)
    assert (manor["Low sweep"].dice, manor["Maid"].challenge, manor.game.round.challenge) == ((12,), 3, 5)
    assert (manor["The household wakes"].die, manor["Leave no trace"].clock) == (4, 2)


def test_the_budget_shows_the_steps_and_sets_the_pace(manor):
    assert manor.dock.budget.text() == "21 of 20 steps"
    QTest.mouseClick(manor.dock.budget, LEFT)
    escape()
    QTest.mouseClick(manor.dock.budget, LEFT)
    choose("Hard: half as much again")
    assert manor.dock.budget.text() == "hard · 21 of 30 steps"


def test_someone_takes_the_hit_in_two_clicks(manor):
    click(manor.dock.telegraphs, manor["Spear thrust"].id, "take")
    assert list(entries()) == [f"{name} takes it for Isolde" for name in ("Bram", "Vesk", "Dorrie")]
    choose("Bram takes it for Isolde")
    assert manor["Spear thrust"].taken == ((manor["Isolde"].id, manor["Bram"].id),)
    assert part(manor.dock.telegraphs, manor["Block the doorway"].id, "take") is None


def test_drafts_are_dashed_and_turn_face_up_singly_or_together(manor):
    assert not manor.dock.turn_up.isVisible()
    for intent in ("One", "Two", "Three"):
        manor.do("telegraph", intent=intent, targets=["Bram"], draft=True)
    assert manor.dock.telegraphs.laid(manor["One"].id).card.dashed
    click(manor.dock.telegraphs, manor["One"].id, "turn_up")
    assert (manor["One"].state, manor["Two"].state) == ("open", "draft")
    QTest.mouseClick(manor.dock.turn_up, LEFT)
    assert (manor["Two"].state, manor["Three"].state) == ("open", "open")


def test_last_round_repeats_in_one_click(manor):
    manor.play(*SCRIPT[5:16])
    QTest.mouseClick(manor.dock.repeat, LEFT)
    assert "Low sweep" in [view.telegraph.name for view in manor.dock.telegraphs.records.records()]


def test_a_telegraphs_menu_changes_lands_and_removes_it(manor):
    cards, sweep, block = manor.dock.telegraphs, manor["Low sweep"].id, manor["Block the doorway"].id
    for entry in ("Only one answer", "Unseen source"):
        right_click(cards, sweep)
        choose(entry)
    assert (manor["Low sweep"].one_answer, manor["Low sweep"].unseen) == (True, True)
    right_click(cards, block)
    choose("Land it now")
    assert cards.laid(block).card.dim
    right_click(cards, sweep)
    choose("Remove")
    assert sweep not in cards.ids()


def test_a_tags_menu_strips_it_and_makes_it_tough(manor):
    cards, warden = manor.dock.threats, manor["Left Warden"].id
    right_click(cards, warden, "tag:Old")
    choose("Stripped")
    right_click(cards, warden, "tag:Armoured")
    choose("Tough…")
    enter(popup().field, "40")
    assert part(cards, warden, "tag:Old").struck
    assert part(cards, warden, "tag:Armoured").text == "Armoured 40"


def test_a_lost_stake_shows_its_sentence(manor):
    stake = manor["Leave no trace"]
    right_click(manor.dock.stakes, stake.id)
    choose("Lost")
    assert words(manor.dock.stakes.laid(stake.id)) == [stake.name, "Lost", stake.sentence]


def test_an_arrow_can_end_on_a_card_in_sight(manor):
    cards, stake = manor.dock.stakes, manor["Leave no trace"].id
    assert manor.dock.record_at(cards.viewport().mapToGlobal(point_of(cards, stake))) == stake
    assert manor.dock.record_at(manor.dock.mapToGlobal(QPoint(-50, 50))) == 0
    ground, zone = manor.dock.ground, manor["Doorway"].id
    out_of_sight = ground.viewport().mapToGlobal(ground.visualRect(ground.records.index_of(zone)).center())
    assert manor.dock.record_at(out_of_sight) == 0
    assert manor.dock.record_at(ground.viewport().mapToGlobal(point_of(ground, zone))) == zone


def test_a_threats_card_drags_its_id(manor, monkeypatch):
    carried = []
    monkeypatch.setattr(
        QDrag, "exec", lambda drag, *_: carried.append(drag.mimeData().data(FIGURE_MIME).data())
    )
    drag_away(manor.dock.threats, manor["Maid"].id, "name")
    assert (carried, manor.heard) == ([str(manor["Maid"].id).encode()], [])


def test_an_empty_scene_says_what_to_do_in_each_section(manor):
    def advice():
        return [label for label in manor.dock.findChildren(QLabel) if label.wordWrap() and label.isVisible()]

    assert advice() == []
    manor.session.submit(AddScene(name="Roof"))
    manor.session.look_at(manor["Roof"].id)
    assert len(advice()) == 4


def test_the_whole_fight_can_be_shown_and_undone(manor):
    start = manor.dock.grab().toImage()
    manor.sheets.open(manor["Bram"].id)
    for line in SCRIPT[5:]:
        manor.play(line)
        manor.grab()
    assert "Fallen" in words(manor.dock.threats.laid(manor["Left Warden"].id))
    manor.session.table.undo(len(SCRIPT) - 5)
    manor.session.look_at(manor.session.scene)
    QTest.qWait(1)
    assert manor.dock.grab().toImage() == start


def test_odd_and_long_names_stay_as_typed_and_inside_their_cards(manor):
    long = "<b>&" + "W" * 190
    manor.do("add_threat", name=long, challenge=3, tags=[long, "<i>"], hidden=True)
    manor.do("add_stake", name=long[:-1], challenge=6, clock="d12", tags=[long], hidden=True)
    manor.do(
        "telegraph",
        intent=long[:-2],
        source=long,
        targets=[long[:-1], "Bram"],
        dice=["d12"] * 12,
        overrule=True,
    )
    assert part(manor.dock.threats, manor[long].id, "name").text == long
    for name in (long, long[:-1]):
        manor.sheets.open(manor[name].id)
        assert all(cards.laid(each).fits for cards in manor.lists for each in cards.ids())
    right_click(manor.dock.threats, manor["Maid"].id)
    choose("Take the hit for")
    assert any(text.startswith("<b>&W") for text in entries())
