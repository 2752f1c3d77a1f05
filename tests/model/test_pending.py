"""A half-answered action."""

from contextlib import closing

import pytest

from tests.plain_game import Gamble, PlainGame
from tests.storage.campaign import everything, reopened, tamper
from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.tokens import AddToken, EditToken, RemoveTokens, pick_token
from zidara_vtt.model.prompts import Choice, Dice, Roll
from zidara_vtt.table import REAL_DICE, Table


class Heave(Action, frozen=True, kw_only=True, tag="heave"):
    """Its second roll depends on the rat's size, so an edit can change it in mid-roll."""

    def apply(self, draft):
        size = pick_token(draft, "Rat").size
        ((grip,),) = yield from draft.roll("Grip", [Dice("Grip", (6,), "crew")])
        if size < 4:
            ((lift,),) = yield from draft.roll("Lift", [Dice("Lift", (4 * size,), "crew")])
            yield from draft.confirm("drop", "Drop it?")
            draft.tell(f"{grip} and {lift}.")


class Heavy(PlainGame):
    actions = (Gamble, Heave)


@pytest.fixture
def table(plain_table):
    plain_table.set_setting(REAL_DICE, True)
    plain_table.play(AddToken(name="Rat", at=(1, 1)))
    with closing(Table.open(plain_table.path, {"plain": Heavy()})) as table:
        yield table


def log(table):
    return [line.text for line in table.player_view().log]


def heave(table):
    table.submit(Heave())
    table.answer((5,))
    table.answer((3,))


def test_nothing_lands_until_the_last_answer(table):
    start = everything(table)
    assert table.submit(Gamble()) is None
    assert table.answer((5, 3)) is None
    assert (everything(table), log(table)) == (start, ["5 against 3."])
    assert table.answer("no").faces == (5, 3)
    assert (table.state.campaign.name, table.prompt) == ("Rolled 5", None)


def test_an_impossible_face_leaves_the_prompt_waiting(table):
    table.submit(Gamble())
    prompt = table.prompt
    with pytest.raises(Refusal, match="A d8 can't show 9"):
        table.answer((1, 9))
    assert table.prompt == prompt


def test_typed_answers_survive_reopening(table):
    table.submit(Gamble())
    table.answer((5, 3))
    table.answer("yes")
    with reopened(table.path) as again:
        assert again.prompt == table.prompt
        assert again.answer((2,)).faces == (5, 3, 2)
    with reopened(table.path) as again:
        assert again.prompt is None


def test_rolled_faces_survive_reopening(plain_table):
    plain_table.submit(Gamble())
    rolled = log(plain_table)
    with reopened(plain_table.path) as again:
        again.random = None
        again.answer("no")
        assert log(again) == rolled


def test_answers_are_withdrawn_one_at_a_time_and_then_the_action(table):
    start = everything(table)
    table.submit(Gamble())
    prompts = [table.prompt]
    for answer in ((5, 3), "yes"):
        table.answer(answer)
        prompts.append(table.prompt)
    for prompt in (prompts[1], prompts[0], None):
        table.withdraw()
        with reopened(table.path) as again:
            assert table.prompt == again.prompt == prompt
    assert everything(table) == start


def test_an_edit_in_mid_roll_keeps_the_answers_that_still_fit(table):
    heave(table)
    table.submit(EditToken(token="Rat", hidden=True))
    assert isinstance(table.prompt, Choice)
    assert table.answer("yes").faces == (5, 3)


def test_an_edit_in_mid_roll_asks_again_for_a_die_that_changed(table):
    heave(table)
    table.submit(EditToken(token="Rat", size=2))
    assert isinstance(table.prompt, Roll)
    assert table.prompt.sides == (8,)
    table.answer((8,))
    assert table.answer("yes").faces == (5, 8)


def test_withdrawing_after_an_edit_takes_back_an_answer_that_counts(table):
    heave(table)
    table.submit(EditToken(token="Rat", size=2))
    table.withdraw()
    assert table.prompt.title == "Grip"


def test_an_edit_never_makes_the_action_land_unbidden(table):
    heave(table)
    table.submit(EditToken(token="Rat", size=4))
    assert table.prompt.title == "Grip"
    assert table.history.latest(1)[0].label == "Changed Rat."


def test_an_action_that_an_edit_made_impossible_is_dropped(table):
    heave(table)
    table.submit(RemoveTokens(tokens=("Rat",)))
    assert table.prompt is None
    table.undo()
    assert table.prompt is None


def test_a_second_roll_must_wait_for_the_first(table):
    table.submit(Gamble())
    with pytest.raises(Refusal, match="Finish or cancel"):
        table.submit(Heave())
    assert table.waiting_action == Gamble()


@pytest.mark.parametrize("stored", ["7", '{"action": 7}', '{"action": {"do": "gone"}}'])
def test_a_waiting_action_that_cannot_be_read_does_not_lock_the_campaign(table, stored):
    tamper(table.path, f"INSERT INTO settings VALUES ('pending', '{stored}')")
    with reopened(table.path) as again:
        assert again.prompt is None
