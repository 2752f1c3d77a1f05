"""The tray, by mouse and keys."""

from PySide6.QtCore import Qt

from tests.ui.games.zidara.hands import Hands
from zidara_vtt.campaigns import create_empty
from zidara_vtt.rules.zidara.system import Zidara

ESC, CTRL = Qt.Key.Key_Escape, Qt.KeyboardModifier.ControlModifier
TELEGRAPHED = 5


def on_tv(gm):
    return [telegraph.intent for telegraph in gm.window.session.player.game.telegraphs]


def test_a_telegraph_takes_three_gestures_at_the_threats_own_die(at_the_manor):
    gm = at_the_manor()
    gm.telegraph("Maid", "Dorrie", "Shriek")
    assert (gm.gestures, gm.record("Shriek").dice, on_tv(gm)) == (3, (4,), ["Shriek"])
    assert "Shriek" in [stock.intent for stock in gm.record("Maid").stock]


def test_esc_drops_a_telegraph_being_written(at_the_manor):
    gm = at_the_manor()
    gm.drag(gm.token("Maid"), gm.token("Dorrie"))
    gm.type("Shriek")
    gm.key(ESC)
    gm.enter()
    assert gm.tray.page is gm.tray.between and on_tv(gm) == []


def test_a_telegraph_takes_more_targets_and_an_effect(at_the_manor):
    gm = at_the_manor()
    gm.drag(gm.token("Left Warden"), gm.token("Bram"))
    gm.click(gm.token("Isolde"))
    gm.chip("confidence")
    gm.chip("one_answer")
    gm.chip("effect")
    gm.menu("A Hurt")
    gm.type("Dread")
    gm.enter()
    made = gm.record("Dread")
    assert made.targets == (gm.record("Bram").id, gm.record("Isolde").id)
    assert (made.against, made.one_answer, made.effect.kind) == ("confidence", True, "hurt")


def test_drafts_stay_off_the_shared_screen_until_turned_up_at_once(at_the_manor):
    gm = at_the_manor()
    gm.chip("private")
    gm.telegraph("Maid", "Dorrie", "Shriek")
    gm.telegraph("Left Warden", "Bram", "Pin")
    assert on_tv(gm) == [] and gm.window.session.player.log == ()
    gm.enter()
    assert on_tv(gm) == ["Shriek", "Pin to the wall"]


def test_last_rounds_telegraphs_repeat_in_one_gesture(at_the_manor):
    gm = at_the_manor(16)
    gm.chip("repeat")
    assert gm.gestures == 1 and len(on_tv(gm)) == 5


def test_a_plain_roll_takes_five_gestures_or_fewer(at_the_manor):
    gm = at_the_manor(TELEGRAPHED)
    gm.click(gm.card("Bram"))
    gm.click(gm.card("Spear thrust"))
    gm.enter()
    gm.faces("6 4")
    assert gm.gestures == 4
    assert (
        gm.window.session.gm.log[-1].text == "Bram answers Spear thrust: d8 rolls 6 against d10's 4. Stopped."
    )


def test_a_roll_can_be_just_dice(at_the_manor):
    gm = at_the_manor(TELEGRAPHED)
    gm.click(gm.card("Maid"))
    gm.click(gm.card("Vesk"))
    gm.chip("set")
    gm.menu("Just dice")
    gm.chip("die:0")
    gm.die(12)
    gm.enter()
    gm.faces("11 2")
    assert gm.record("Maid").fallen


def test_an_impossible_face_is_refused_and_the_roll_waits(at_the_manor):
    gm = at_the_manor(TELEGRAPHED)
    gm.click(gm.card("Bram"))
    gm.click(gm.card("Maid"))
    gm.enter()
    gm.faces("9 1")
    assert gm.window.session.prompt.sides == (8, 4) and not gm.record("Maid").fallen


def test_cancelling_a_roll_keeps_what_was_built_and_costs_nothing(at_the_manor):
    gm = at_the_manor(TELEGRAPHED)
    gm.click(gm.card("Bram"))
    gm.click(gm.card("Ground", "tag:Candlelight"))
    gm.click(gm.card("Maid"))
    gm.enter()
    gm.key(ESC)
    assert gm.window.session.prompt is None and gm.record("Bram").aura == 5
    assert gm.tray.page.control("brought:Candlelight").isVisible()


def test_the_tray_warns_of_a_broken_rule_which_the_gm_can_overrule(at_the_manor):
    gm = at_the_manor(TELEGRAPHED + 1)
    gm.click(gm.card("Bram"))
    gm.click(gm.card("Maid"))
    assert gm.tray.page.note.text() == "Bram has no action left this round."
    gm.enter()
    assert gm.window.session.prompt is None
    gm.button("Overrule")
    gm.faces("5 1")
    assert gm.record("Maid").fallen
    assert gm.window.session.gm.log[-1].text == "Overruled: Bram has no action left this round."


def test_a_condition_is_placed_and_then_offered_as_a_step(at_the_manor):
    gm = at_the_manor(TELEGRAPHED)
    gm.click(gm.card("Bram"))
    gm.click(gm.card("Left Warden"))
    gm.chip("purpose:0")
    gm.menu("Put a condition")
    gm.chip("what:0")
    gm.menu("Burning")
    gm.enter()
    gm.faces("7 2")
    gm.click(gm.card("Dorrie"))
    gm.click(gm.card("Left Warden", "tag:Old"))
    steps = gm.tray.page.note.text()
    gm.chip("fit:Left Warden: Burning")
    assert (steps, gm.tray.page.note.text()) == ("5 steps", "6 steps")


def test_a_defender_pulls_one_enemy_from_the_friends_that_the_gm_ticks(at_the_manor):
    gm = at_the_manor(TELEGRAPHED)
    gm.click(gm.card("Dorrie"))
    gm.chip("defend")
    gm.chip("pull:Left Warden")
    gm.chip("cover:Vesk")
    gm.enter()
    remarks = {view.intent: view.remark for view in gm.window.session.player.game.telegraphs}
    assert remarks["Low sweep"] == "pulled by Dorrie" and remarks["Spear thrust"] == ""


def test_a_move_action_lengthens_the_stride_on_the_map(at_the_manor):
    gm = at_the_manor(TELEGRAPHED)
    gm.click(gm.token("Bram"))
    gm.chip("move")
    gm.enter()
    gm.faces("1")
    gm.click(gm.token("Bram"))
    assert gm.window.session.gm.overlay.stride_left == 4


def test_the_programs_dice_land_one_victim_for_each_enter_and_undo_goes_back_as_far(at_the_manor):
    gm = at_the_manor(12)
    gm.button("Real dice")
    landed = []
    gm.window.session.landed.connect(lambda action: landed.append(action.key()))
    while "end_round" not in landed:
        gm.enter()
        assert gm.gestures < 30
    assert landed == ["land", "land", "land", "end_round"]
    gm.key(Qt.Key.Key_Z, CTRL)
    assert gm.tray.page.button.accessibleName() == "Next round"


def test_a_turn_by_keyboard_alone(at_the_manor):
    gm = at_the_manor(TELEGRAPHED)
    gm.key(Qt.Key.Key_2)
    gm.tray.page.control("target:0").setFocus()
    gm.key(Qt.Key.Key_Space)
    gm.key(Qt.Key.Key_Down)
    gm.enter()
    assert gm.tray.turn.builder.intent.target == gm.record("Left Warden").id
    assert gm.tray.page.control("target:0").hasFocus()


def test_enter_lists_the_telegraph_at_the_roller_first_and_takes_it(at_the_manor):
    gm = at_the_manor(TELEGRAPHED)
    gm.click(gm.token("Bram"))
    gm.enter()
    gm.enter()
    intent = gm.tray.turn.builder.intent
    assert (intent.to, intent.target) == ("answer", gm.record("Pin to the wall").id)


def test_the_last_defence_stays_in_the_tray_when_the_round_ends(at_the_manor):
    gm = at_the_manor(1)
    gm.window.desk.pacing.end_round()
    gm.faces("4 1")
    story = gm.tray.between.story.text()
    assert "rolls 4" in story and story.endswith("Round 2.")


def test_enter_leaves_rounds_once_nothing_is_left_to_fight(open_window, tmp_path):
    create_empty(path := tmp_path / "own.zidara", Zidara())
    gm = Hands(open_window(path))
    session = gm.window.session
    for fields in (
        {"do": "add_character", "name": "Ash"},
        {"do": "add_threat", "name": "Rat", "challenge": 2},
        {"do": "start_round"},
        {"do": "hand_over"},
    ):
        assert session.submit(session.table.codec.action(fields))
    assert gm.tray.page.button.accessibleName() != "Leave rounds"
    session.submit(session.table.codec.action({"do": "edit_threat", "threat": "Rat", "fallen": True}))
    assert gm.tray.page.button.accessibleName() == "Leave rounds"
    gm.enter()
    assert session.gm.game.round.phase == "free"


def test_a_gm_builds_a_scene_from_nothing_and_plays_it_without_a_map(open_window, tmp_path):
    create_empty(path := tmp_path / "own.zidara", Zidara())
    gm = Hands(open_window(path))
    gm.button("Real dice")
    for command, text in (
        ("new_character", "Wren"),
        ("new_threat", "Toll keeper d6: Duty"),
        ("new_stake", "Cross d4"),
    ):
        next(c for c in gm.window.desk.commands if c.id == f"zidara.{command}").run()
        gm.type(text)
        gm.enter()
    gm.button("Start round")
    gm.click(gm.card("Wren"))
    gm.click(gm.card("Toll keeper", "tag:Duty"))
    gm.enter()
    gm.faces("2 1")
    assert gm.record("Toll keeper").fallen and gm.record("Wren").confidence == 8


def test_aiming_at_a_hidden_tag_does_not_reveal_it(at_the_manor):
    gm = at_the_manor(TELEGRAPHED)
    gm.click(gm.card("Bram"))
    gm.click(gm.card("Left Warden", "tag:A Person Inside"))
    assert gm.record("Left Warden").tags[-1].hidden
    assert gm.tray.page.note.text() == "The crew doesn't know of A Person Inside."


def test_real_dice_are_asked_for_with_the_number_that_stands(at_the_manor):
    gm = at_the_manor(7)
    gm.click(gm.card("Vesk"))
    gm.click(gm.card("Right Warden", "tag:Armoured"))
    gm.enter()
    assert gm.window.session.prompt.title.endswith("(Right Warden) · 3 to beat")
    gm.faces("1")
    gm.choose("reroll")
    assert gm.window.session.prompt.title == "Vesk rerolls · 3 to beat"


def test_a_free_move_is_taken_up_once_the_action_is_spent(at_the_manor):
    fast = {"do": "edit_character", "who": "Bram", "traits": [{"name": "Fast", "gives": "free_move"}]}
    gm = at_the_manor(6, fast, {"do": "use_trait", "who": "Bram", "trait": "Fast"})
    gm.click(gm.card("Bram"))
    assert gm.tray.turn.builder.intent.to == "move" and not gm.tray.turn._preview().objections
    assert gm.window.desk.header.act.text() == "Act · 4 actions left"
    gm.chip("act")
    gm.click(gm.card("Maid"))
    assert list(gm.tray.turn._preview().objections) == ["Bram has only a free Move left this round."]
