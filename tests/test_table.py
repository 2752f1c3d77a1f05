import pytest

from tests.formats.samples import png
from tests.plain_game import Gamble
from tests.storage.campaign import everything, reopened
from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.tokens import AddToken, MoveToken, ShiftTokens
from zidara_vtt.model.runner import Script
from zidara_vtt.model.scene import Token


def names(table):
    return [token.name for token in table.state.all(Token, table.state.campaign.showing)]


def add(table, name, **fields):
    return table.play(AddToken(name=name, at=(1, 1), **fields))


def test_a_new_campaign_cannot_be_undone_to_nothing(plain_table):
    with pytest.raises(Refusal, match="nothing to undo"):
        plain_table.undo()
    with pytest.raises(Refusal, match="nothing to redo"):
        plain_table.redo()


def test_undoing_more_than_there_is_undoes_nothing(plain_table):
    add(plain_table, "Rat")
    with pytest.raises(Refusal, match="Only 1 can be undone, not 2"):
        plain_table.undo(2)
    assert names(plain_table) == ["Rat"]


def test_redo_never_rerolls(plain_table):
    plain_table.play(Gamble())
    rolled = everything(plain_table)
    plain_table.random = None
    for _ in range(5):
        plain_table.undo()
        plain_table.redo()
        assert everything(plain_table) == rolled


def test_acting_after_an_undo_keeps_the_old_branch(plain_table):
    add(plain_table, "Rat")
    add(plain_table, "Bat")
    plain_table.undo(2)
    add(plain_table, "Cat")
    (tip,) = plain_table.history.abandoned(10)
    assert tip.label == "Added Bat."
    plain_table.restore(tip.id)
    assert names(plain_table) == ["Rat", "Bat"]
    assert [step.label for step in plain_table.history.abandoned(10)] == ["Added Cat."]


def test_redo_follows_the_branch_that_was_last_in_effect(plain_table):
    add(plain_table, "Rat")
    (first,) = plain_table.history.latest(1)
    plain_table.undo()
    add(plain_table, "Cat")
    plain_table.restore(first.id)
    plain_table.undo()
    plain_table.redo()
    assert names(plain_table) == ["Rat"]


def test_a_picture_outlives_the_undoing_of_its_token(plain_table):
    portrait = plain_table.stage_picture(png())
    add(plain_table, "Rat", portrait=portrait)
    plain_table.undo()
    with reopened(plain_table.path) as table:
        table.redo()
        assert table.picture(portrait) == png()


def test_undo_leaves_settings_alone(plain_table):
    add(plain_table, "Rat")
    plain_table.set_setting("blackout", True)
    plain_table.undo()
    with reopened(plain_table.path) as table:
        assert table.setting("blackout") is True


@pytest.mark.parametrize(
    ("action", "script", "reason"),
    [
        (MoveToken(token="Nobody", to=(1, 1)), None, 'no token called "Nobody"'),
        (MoveToken(token="Rat", to=(float("nan"), 1)), None, "expected a number"),
        (ShiftTokens(tokens=("Rat",), by=(100_000, 0)), None, "can't be stored"),
        (AddToken(name=" ", at=(1, 1)), None, "blank"),
        (AddToken(name="\ud800", at=(1, 1)), None, "not a character"),
        (AddToken(name="Bat", at=(1, 1), portrait="unknown"), None, "not in the campaign"),
        (Gamble(), Script([7, 1]), "A d6 can't show 7"),
        (Gamble(), Script([1]), "Too few faces"),
        (Gamble(), Script([1, 1, 1]), "1 face left over"),
        (Gamble(), Script([1, 1], {"again": ["maybe"]}), "not one of: no, yes"),
        (Gamble(), Script([1, 1], {"cost": ["hurt"]}), 'Nothing asked for the "cost".*about "again"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_changes_nothing(plain_table, action, script, reason, monkeypatch):
    # So that a far shift gets as far as being stored.
    monkeypatch.setattr("zidara_vtt.limits.OFF_MAP_CELLS", 1_000_000)
    add(plain_table, "Rat")
    before = everything(plain_table), plain_table.path.read_bytes()
    with pytest.raises(Refusal, match=reason):
        plain_table.play(action, script)
    assert (everything(plain_table), plain_table.path.read_bytes()) == before
