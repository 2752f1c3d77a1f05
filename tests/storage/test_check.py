import pytest

from tests.formats.samples import png
from tests.storage.campaign import everything, reopened, tamper
from zidara_vtt.errors import FileError
from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.model.actions.tokens import AddToken, MoveToken
from zidara_vtt.storage.check import verify


@pytest.fixture
def path(plain_table):
    """Scene 3 is not on show and holds token 4. Change 4, with the only picture, has been undone."""
    plain_table.play(AddScene(name="Cellar"))
    plain_table.play(AddToken(scene="Cellar", name="Rat", at=(1, 1)))
    plain_table.play(MoveToken(scene="Cellar", token="Rat", to=(7, 7)))
    plain_table.play(AddToken(name="Bat", at=(1, 1), portrait=plain_table.stage_picture(png())))
    plain_table.undo()
    return plain_table.path


def test_a_sound_campaign_is_counted(path):
    with reopened(path) as table:
        found = verify(table.store, table.history)
    assert (found.records, found.changes, len(found.pictures)) == (4, 4, 1)


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("UPDATE records SET body = replace(body, '7.0', 'null') WHERE id = 4", "record 4 can't be read"),
        ("UPDATE records SET scene = 2 WHERE id = 4", "filed in the wrong place"),
        ("DELETE FROM records WHERE id = 3", "record 4 belongs to a scene that is missing"),
        ("""UPDATE records SET body = replace(body, '"owner":0', '"owner":9')""", "somebody who is missing"),
        ("UPDATE records SET body = replace(body, '7.0', '8.0')", "history doesn't match its records"),
        ("DELETE FROM records WHERE id = 4", "history doesn't match its records"),
        ("UPDATE changes SET body = 'x' WHERE id = 4", "history can't be read"),
        ("DELETE FROM changes WHERE id = 2", "history has a gap"),
        ("UPDATE changes SET parent = 4 WHERE id = 4", "history has a gap"),
        ("UPDATE changes SET live = 1", "disagrees about what has been undone"),
        ("UPDATE events SET body = '[]'", "history can't be read"),
        ("UPDATE events SET public = 1", "log doesn't match"),
        ("UPDATE meta SET value = 5 WHERE key = 'next_id'", "next id is already in use"),
        ("DELETE FROM pictures", "a picture is missing"),
        ("UPDATE pictures SET data = x'00'", "a picture has changed"),
    ],
)
def test_damage_that_opening_does_not_reach_is_found(path, sql, cause):
    tamper(path, sql)
    with reopened(path) as table, pytest.raises(FileError, match=f"is damaged: .*{cause}"):
        verify(table.store, table.history)


def test_a_history_that_does_not_match_is_not_undone(path):
    tamper(path, "DELETE FROM records WHERE id = 4")
    with reopened(path) as table:
        before = everything(table), path.read_bytes()
        with pytest.raises(FileError, match="history doesn't match"):
            table.undo()
        assert (everything(table), path.read_bytes()) == before
