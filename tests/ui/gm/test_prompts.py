import pytest

from tests.plain_game import Gamble
from tests.ui.gm.gestures import click, log, option_button, press, write
from tests.ui.gm.plain_desk import GAMES, Ask, Tell
from zidara_vtt.model.prompts import Dice, Roll
from zidara_vtt.ui.gm.prompt.roll import RollForm


@pytest.fixture
def window(plain_window):
    return plain_window


@pytest.fixture
def rolling(window):
    """Real dice are on, and a d6 and a d8 are awaited."""
    click(window.workspace.top_bar.buttons["play.real_dice"])
    press("J")
    return window


@pytest.mark.parametrize(
    ("keys", "way"),
    [([], "left"), (["3"], "back"), (["Right"], "right"), (["Left"], "back"), (["2", "9"], "right")],
)
def test_enter_takes_the_picked_option(window, keys, way):
    window.session.submit(Ask())
    press(*keys)
    assert option_button(window, way).isChecked()
    press("Return")
    assert log(window) == [f"Went {way}."]
    assert window.desk.calls == []
    assert window.board.canvas.hasFocus()


def test_a_click_answers_at_once(window):
    window.session.submit(Ask())
    click(option_button(window, "right"))
    assert log(window) == ["Went right."]


@pytest.mark.parametrize(("typed", "way"), [("3 doors down", "3 doors down"), ("2", "right"), ("", "left")])
def test_free_text_is_taken_unless_it_is_the_digit_of_an_option(window, typed, way):
    window.session.submit(Ask(free_text=True))
    write(typed)
    press("Return")
    assert log(window) == [f"Went {way}."]
    assert window.desk.calls == []


def test_arrows_pick_while_the_free_text_is_empty(window):
    window.session.submit(Ask(free_text=True))
    press("Right", "Down", "Return")
    assert log(window) == ["Went back."]


def test_a_prompt_takes_the_trays_place_without_resizing_the_map(window):
    size = window.board.canvas.size()
    window.session.submit(Ask(options=tuple(f"a rather long way, number {n}" for n in range(40))))
    press("Left")
    assert window.prompt_tray.isVisible()
    assert not window.desk.tray.isVisible()
    assert not window.prompt_tray.form.chips[-1].visibleRegion().isEmpty()
    assert window.board.canvas.size() == size
    press("Esc")
    assert window.desk.tray.isVisible()
    assert window.board.canvas.size() == size


@pytest.mark.parametrize("long", ["over the wall & far away " * 8, "w" * 200])
def test_an_option_wider_than_the_tray_is_wrapped_and_loses_nothing(window, long):
    window.session.submit(Ask(options=(long.strip(), "round")))
    press("Right", "Left")
    form = window.prompt_tray.form
    wide = form.chips[0]
    assert wide.sizeHint().width() <= wide.width() <= form.scroller.viewport().width()
    assert "".join(wide.text().replace("&&", "&").split()) == "⏎" + "".join(long.title().split())


@pytest.mark.parametrize("typed", ["6 4", "6,4", " 6 , 4 "])
def test_typed_faces_appear_on_the_dice_and_then_in_the_story(rolling, typed):
    write(typed)
    assert [list(hand.typed) for hand in rolling.prompt_tray.form.hands] == [["6"], ["4"]]
    press("Return")
    assert [line.text for line in rolling.prompt_tray.so_far.lines] == ["6 against 4."]
    assert rolling.session.prompt.question == "Go again?"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("7 4", "A d6 can't show 7."),
        ("1 0", "A d8 can't show 0."),
        ("6 x", '"x" is not a face of a die.'),
        ("6", "Type 2 faces, with spaces between."),
        ("", "Type 2 faces, with spaces between."),
    ],
)
def test_impossible_faces_get_a_plain_message_and_change_nothing(rolling, typed, message):
    prompt = rolling.session.prompt
    write(typed)
    press("Return")
    assert rolling.prompt_tray.form.problem.text() == message
    assert rolling.prompt_tray.form.problem.isVisible()
    assert (rolling.session.prompt, log(rolling)) == (prompt, [])
    write("2 3")
    press("Return")
    assert log(rolling) == ["2 against 3."]


def test_the_program_rolls_when_asked_or_once_real_dice_are_off(rolling):
    click(rolling.prompt_tray.form.roll_button)
    click(option_button(rolling, "yes"))
    click(rolling.workspace.top_bar.buttons["play.real_dice"])
    press("Return")
    assert rolling.session.prompt is None
    assert log(rolling)[1].startswith("Then ")


@pytest.mark.parametrize("key", ["Esc", "Ctrl+Z"])
def test_going_back_withdraws_one_answer_and_then_the_action(rolling, key):
    write("6 4")
    press("Return", key)
    assert rolling.session.prompt.title == "Gamble"
    press(key)
    assert (rolling.session.prompt, log(rolling), rolling.desk.calls) == (None, [], [])
    assert rolling.board.canvas.hasFocus()


@pytest.mark.parametrize("key", ["Esc", "Ctrl+Z"])
def test_going_back_takes_typed_faces_one_at_a_time(rolling, key):
    write("6 4")
    press(key)
    write("2")
    press("Return")
    assert log(rolling) == ["6 against 2."]


def test_typed_faces_survive_a_restart(rolling, open_window):
    write("6 ")
    path = rolling.session.table.path
    rolling.close()
    again = open_window(path, GAMES)
    write("4")
    press("Return")
    assert log(again) == ["6 against 4."]


def test_noughts_are_the_top_faces_of_a_d10_and_a_d100(window):
    form = RollForm(Roll("loot", "Loot", (Dice("Loot", (6, 10, 100), "crew"),)), window.session)
    form.field.setText("3 0 00")
    assert form.answer() == (3, 10, 100)


def test_cancel_drops_the_whole_action(rolling):
    write("6 4")
    press("Return")
    click(rolling.prompt_tray.form.cancel_button)
    assert (rolling.session.prompt, log(rolling)) == (None, [])


def test_faces_can_still_be_typed_after_a_click_on_the_map(rolling):
    click(rolling.board.canvas.viewport())
    write("1 2")
    press("Return")
    assert (log(rolling), rolling.desk.calls) == (["1 against 2."], [])


def test_an_edit_in_mid_roll_keeps_what_was_typed(rolling):
    write("6")
    rolling.session.submit(Tell(text="Meanwhile."))
    write(" 4")
    press("Return")
    assert log(rolling) == ["Meanwhile.", "6 against 4."]
    assert len(rolling.prompt_tray.so_far.lines) == 1


def test_a_half_answered_action_waits_in_the_next_run(window, open_window):
    window.session.submit(Gamble())
    window.close()
    window = open_window(None, GAMES)
    assert option_button(window, "no").isVisible()
    press("Return")
    assert window.session.gm.campaign.startswith("Rolled")


def test_an_answer_that_the_rules_refuse_can_be_overruled(window):
    window.session.submit(Ask(options=("through the wall", "round")))
    press("Return")
    assert window.banner.message == "It is solid."
    press("Ctrl+Return", "Return")
    assert log(window) == ["Went through the wall.", "Overruled: It is solid."]


def test_the_mark_of_enter_follows_the_keyboard_to_an_option(window):
    window.session.submit(Ask())
    option_button(window, "right").setFocus()
    assert option_button(window, "right").text().startswith("⏎")
    press("Return")
    assert log(window) == ["Went right."]
