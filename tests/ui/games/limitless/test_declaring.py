"""Declaring, everyone's dice, and the ladder."""

from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.rules.conformance.games import play_all, play_randomly
from tests.rules.limitless import conformance
from tests.ui.games.limitless.conftest import PLAY
from tests.ui.widgets import gestures
from zidara_vtt.script import play_line
from zidara_vtt.ui.games.limitless.common import edit

ESC = Qt.Key.Key_Escape


def test_a_click_on_a_character_and_one_on_a_target_declare_the_likeliest_attack(on_the_road):
    gm = on_the_road(6)
    gm.click(gm.card("Tobin"))
    gm.click(gm.card("Red Odile"))
    gm.click(gm.token("Maren"))
    gm.click(gm.token("Cutthroat"))
    assert [(gm.plan(n).kind, gm.plan(n).weapon) for n in ("Tobin", "Maren")] == [
        ("ranged", "hunting bow"),
        ("melee", "longsword"),
    ]
    assert [(band.name, bool(band.rings)) for band in gm.window.session.player.overlay.bands] == [
        ("Close", True),
        ("Near", True),
        ("Far", True),
    ]


def test_esc_lets_go_of_the_character_so_that_the_next_click_declares_nothing(on_the_road):
    gm = on_the_road(6)
    gm.click(gm.token("Maren"))
    gm.key(ESC)
    gm.click(gm.token("Cutthroat"))
    gm.click(gm.token("Sefa"))
    assert (gm.plan("Maren"), gm.plan("Cutthroat").target) == (None, gm.record("Maren").id)


def test_the_chips_change_a_declaration_and_keep_the_rest_of_it(on_the_road):
    gm = on_the_road(7)
    gm.key(Qt.Key.Key_1)
    gm.chip("cover")
    gm.menu("Legs")
    gm.chip("difficulty")
    gm.menu("+2")
    gm.chip("target")
    gm.menu("Cutthroat 3")
    plan = gm.plan("Maren")
    assert (plan.stance, plan.cover, plan.difficulty) == ("aggressive", ("legs",), 2)
    assert plan.target == gm.record("Cutthroat 3").id
    gm.chip("withdraw")
    assert gm.plan("Maren") is None


def test_an_attack_out_of_reach_is_refused_with_its_reason_and_can_be_overruled(on_the_road):
    gm = on_the_road(6, {"do": "move_token", "token": "Red Odile", "to": [17, 8]})
    gm.drag(gm.token("Sefa"), gm.token("Red Odile"))
    assert (gm.plan("Sefa"), "is a Far move" in gm.window.banner.message) == (None, True)
    gm.button("Overrule")
    assert gm.plan("Sefa").kind == "melee"


def test_dragging_a_token_far_takes_the_turn(on_the_road):
    gm = on_the_road(6)
    gm.drag(gm.token("Sefa"), gm.cell(2.5, 9.5))
    assert gm.plan("Sefa").kind == "move"


@pytest.fixture
def rolling(on_the_road):
    gm = on_the_road(9)
    gm.enter()
    return gm


def test_dice_are_typed_in_any_order_and_an_impossible_face_is_refused(rolling):
    gm, form = rolling, rolling.window.prompt_tray.form
    gm.click(gm.middle(form.sheet.boxes[2]))
    gm.faces("7 12 9")
    assert "Maren: Agility needs a face" in form.problem.text()
    gm.faces("12, 3")
    assert "A d8 can't show 9" in form.problem.text()
    gm.faces("2")
    assert [entry.faces for entry in gm.fight.ladder[:2]] == [(12, 3), (7, 12)]


def test_the_program_rolls_the_dice_that_nobody_typed(rolling):
    rolling.type("12 3")
    rolling.button("Roll the rest")
    assert (rolling.fight.phase, rolling.fight.ladder[0].faces) == ("resolve", (12, 3))


def typed(gm):
    return [box.text() for box in gm.window.prompt_tray.form.sheet.boxes]


def test_going_back_takes_one_face_at_a_time_in_the_order_typed(rolling):
    gm, boxes = rolling, rolling.window.prompt_tray.form.sheet.boxes
    gm.click(gm.middle(boxes[2]))
    gm.type("7 12")
    gm.click(gm.middle(boxes[0]))
    gm.type("5 6")
    gm.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert typed(gm) == ["5", "", "7", "12", ""]
    gm.window.board.canvas.setFocus()
    gm.key(ESC)
    gm.window.session.undo()
    assert typed(gm) == ["", "", "7", "", ""]
    gm.type("9")
    assert typed(gm) == ["", "", "7", "9", ""]


def test_typed_faces_outlast_an_edit_and_a_restart_but_not_their_roll(rolling, open_window):
    rolling.type("12 3 7")
    session = rolling.window.session
    before, path = session.prompt, session.table.path
    assert session.submit(edit(rolling.record("Maren"), agility=9))
    assert (session.prompt != before, typed(rolling)) == (True, ["12", "3", "7", "", ""])
    rolling.window.close()
    gm = type(rolling)(open_window(path))
    assert typed(gm) == ["12", "3", "7", "", ""]
    gm.faces("12 2")
    assert [entry.faces for entry in gm.fight.ladder[:2]] == [(12, 3), (7, 12)]
    gm.window.session.undo()
    gm.enter()
    assert typed(gm) == [""] * 5


def test_esc_drops_the_roll_and_its_sheet_once_it_is_empty(rolling):
    sheet = rolling.window.prompt_tray.form.sheet
    rolling.type("12 ")
    gone = []
    sheet.destroyed.connect(lambda: gone.append(True))
    rolling.key(ESC)
    rolling.key(ESC)
    QTest.qWait(1)
    assert (rolling.window.session.prompt, rolling.fight.ladder, gone) == (None, (), [True])
    assert QApplication.focusWidget() is rolling.window.board.canvas


def test_the_ladder_shows_the_tie_and_a_check_on_it_can_be_set(on_the_road):
    gm = on_the_road(10)
    ladder = gm.window.desk.round.ladder
    assert {"12", "Maren", "Tobin", "A tie: all at the same moment"} <= set(gestures.words(ladder.laid(0)))
    gm.click(gm.part(ladder, 0, f"check:{gm.record('Maren').id}:melee"))
    gm.pick("Intensity", "15")
    assert [rung.intensity for rung in gm.window.session.player.game.ladder] == [15, 12, 0]


def test_the_gm_can_let_a_shield_count_against_a_full_success(on_the_road):
    gm = on_the_road(22)
    gm.chip(f"defend:{gm.record('Red Odile').id}")
    gm.enter()
    gm.faces("5 5 3 12")
    assert gm.window.session.prompt.hands[0].label == "Armour 2 and shield 1"


def test_the_docks_models_stay_sound_through_the_fight_and_back(on_the_road, tmp_path):
    window = on_the_road().window
    desk, session = window.desk, window.session
    models = [cards.records for cards in (desk.round.ladder, desk.round.foes, desk.footer.cards)]
    testers = [
        QAbstractItemModelTester(m, QAbstractItemModelTester.FailureReportingMode.Fatal) for m in models
    ]
    for line in PLAY:
        play_line(session.table, line, tmp_path)
        session.hush()
    assert [tester.model().rowCount() for tester in testers] == [4, 5, 3]
    for _ in PLAY:
        session.undo()
    assert [model.rowCount() for model in models] == [0, 5, 3]


def test_the_window_follows_a_random_player_without_the_map_moving(from_nothing):
    window, random = from_nothing.window, Random(7)
    session, size = window.session, window.board.canvas.size()
    play_all(session.table, conformance.OPENING)
    phases = set()
    for _ in play_randomly(conformance, session.table, random, 60):
        session.hush()
        table = session.gm.game
        for who in random.sample(everyone := [*table.characters, *table.foes], min(len(everyone), 1)):
            window.desk.tray.take(who.id)
            window.desk.open_sheet(who.id)
        QApplication.processEvents()
        phases.add(table.fight.phase)
        assert window.board.canvas.size() == size
    assert {"stage", "declare", "resolve", "done"} <= phases


def test_a_long_sheet_of_dice_scrolls_to_the_box_being_typed_in(on_the_road):
    crowd = [{"do": "add_character", "name": f"Extra {n}", "staggered": True} for n in range(14)]
    gm = on_the_road(
        6, *crowd, *({"do": "declare", "who": line["name"], "kind": "recover"} for line in crowd)
    )
    gm.enter()
    gm.type("5 " * 27)
    last = gm.window.prompt_tray.form.sheet.boxes[-1]
    assert last.hasFocus()
    assert gm.middle(last)


def test_the_target_of_a_later_shot_is_not_offered_a_defence_while_the_archer_dodges(on_the_road):
    gm = on_the_road(
        6,
        {"do": "plan", "who": "Slinger", "target": "Tobin", "weapon": "sling"},
        {"do": "declare", "who": "Tobin", "target": "Red Odile", "weapon": "hunting bow"},
        {"do": "roll_checks", "faces": [5, 6, 7, 19, 3]},
    )
    assert gm.window.session.gm.game.seen.ladder[0].entries[0].purpose == "avoid"
    shown = [button.text() for button in gm.tray.findChildren(QAbstractButton) if button.isVisible()]
    assert ("Resolve all the rest" in shown, "Red Odile may defend" in shown) == (True, False)


def test_whoever_was_just_walked_is_the_one_who_declares(on_the_road):
    gm = on_the_road(6)
    gm.click(gm.token("Maren"))
    gm.drag(gm.token("Sefa"), gm.cell(10, 9))
    gm.click(gm.token("Cutthroat 3"))
    assert (gm.plan("Maren"), gm.plan("Sefa").kind) == (None, "melee")


def test_one_who_only_recovers_is_shown_what_they_need(on_the_road):
    gm = on_the_road(6, {"do": "edit_character", "who": "Sefa", "staggered": True})
    gm.click(gm.token("Sefa"))
    gm.chip("recover")
    assert gm.window.session.player.game.crew[2].check.needs == "needs 2–10"


def test_enter_ends_the_fight_when_no_foe_is_left_standing(on_the_road):
    names = ("Cutthroat", "Cutthroat 2", "Cutthroat 3", "Red Odile", "Slinger")
    gm = on_the_road(12, *({"do": "edit_foe", "who": name, "status": "down"} for name in names))
    gm.enter()
    assert gm.fight.phase == "idle"


def test_writing_a_note_leaves_the_last_result_in_the_tray(on_the_road, monkeypatch):
    gm = on_the_road(6, {"do": "declare", "who": "Maren", "target": "Cutthroat"}, {"do": "roll_checks"})
    shown = []
    monkeypatch.setattr(gm.tray.page.story, "show_lines", shown.append)
    gm.window.workspace.notes.add("Plot")
    assert shown[-1][-1].summary
