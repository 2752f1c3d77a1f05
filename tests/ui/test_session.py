import pytest

from tests.plain_game import Gamble, PlainGame
from zidara_vtt.model.actions.scenes import AddScene, RemoveScene, RenameCampaign
from zidara_vtt.model.actions.tokens import AddToken
from zidara_vtt.table import Table
from zidara_vtt.ui.session import Session


@pytest.fixture
def session(plain_table):
    session = Session(plain_table)
    yield session
    session.table.close()


def test_an_action_lands_once_when_its_last_answer_is_given(session):
    landed = []
    session.landed.connect(landed.append)
    assert session.submit(Gamble())
    assert (landed, len(session.unfinished_lines)) == ([], 1)
    assert session.answer("no")
    assert session.undo()
    assert session.redo()
    assert (landed, session.unfinished_lines) == ([Gamble(scene=session.scene)], ())


def test_a_refusal_is_a_signal_and_not_a_failed_write(session, qtbot):
    with qtbot.waitSignal(session.refused) as refusal:
        assert not session.submit(RemoveScene())
    assert refusal.args == ["Hall is on the shared screen. Show another scene first.", None]
    assert not session.write_failed


def test_actions_go_to_the_scene_being_looked_at(session):
    session.submit(AddScene(name="Cellar"))
    session.look_at(session.gm.scenes[1].id)
    session.submit(AddToken(name="Rat", at=(1, 1)))
    assert (len(session.gm.canvas.tokens), session.player.canvas.tokens) == (1, ())


def test_a_scene_or_token_that_is_undone_is_let_go(session):
    session.submit(AddScene(name="Cellar"))
    session.look_at(cellar := session.gm.scenes[1].id)
    session.submit(AddToken(name="Rat", at=(1, 1)))
    session.select((session.gm.canvas.tokens[0].id,))
    session.undo()
    assert session.selection == ()
    session.undo()
    assert not session.look_at(cellar)
    assert session.on_show


def test_another_writer_is_noticed_and_its_change_shown(session, qtbot):
    other = Table.open(session.table.path, {"plain": PlainGame()})
    other.play(RenameCampaign(name="Theirs"))
    other.close()
    with qtbot.waitSignal(session.refused) as refusal:
        assert not session.submit(RenameCampaign(name="Ours"))
    assert "changed by another program" in refusal.args[0]
    assert (session.gm.campaign, session.write_failed) == ("Theirs", True)
    assert session.submit(RenameCampaign(name="Ours"))
    assert not session.write_failed


def test_a_players_view_that_cant_be_built_is_none(session, monkeypatch):
    monkeypatch.setattr(session.table.system, "player_view", lambda state, scene: 1 / 0)
    assert session.submit(AddToken(name="Rat", at=(1, 1)))
    assert (session.player, len(session.gm.canvas.tokens)) == (None, 1)


def test_the_window_catches_up_when_another_program_changes_the_file(session, qtbot):
    other = Table.open(session.table.path, {"plain": PlainGame()})
    with qtbot.waitSignal(session.noticed):
        other.play(RenameCampaign(name="Elsewhere"))
    other.close()
    assert session.gm.campaign == "Elsewhere"
    assert session.submit(AddToken(name="Rat", at=(1, 1)))
