"""There is only format 1, so these invent the formats after it."""

import pytest

from tests.storage.campaign import everything, reopened, scribble
from zidara_vtt.errors import DamagedError, FileError, NewerError
from zidara_vtt.folders import folder
from zidara_vtt.model.actions.tokens import AddToken, MoveToken
from zidara_vtt.model.scene import Token
from zidara_vtt.storage.backups import backups_of
from zidara_vtt.storage.check import verify
from zidara_vtt.storage.formats import MIGRATIONS


def shifted(record):
    return {**record, "at": [record["at"][0] + 10, record["at"][1]]} if record["type"] == "token" else record


def shouted(record):
    return {**record, "name": record["name"].upper()}


@pytest.fixture
def path(plain_table):
    plain_table.play(AddToken(name="Rat", at=(1, 1)))
    plain_table.play(MoveToken(token="Rat", to=(2, 2)))
    plain_table.play(MoveToken(token="Rat", to=(3, 3)))
    plain_table.undo()
    yield plain_table.path
    MIGRATIONS.clear()


def rat(table):
    (token,) = table.state.all(Token, table.state.campaign.showing)
    return token.name, token.at


def test_records_and_all_their_history_are_migrated_once_after_a_backup(path):
    with reopened(path) as table:
        before = everything(table)
    MIGRATIONS.extend([shifted, shouted])
    reopened(path).thing.close()
    with reopened(path) as table:
        assert (table.store.file.format, rat(table)) == (3, ("RAT", (12, 2)))
        verify(table.store, table.history)
        table.redo()
        assert rat(table) == ("RAT", (13, 3))
        table.undo(2)
        assert rat(table) == ("RAT", (11, 1))
    MIGRATIONS.clear()
    with pytest.raises(NewerError, match=r"is in format 3, and this version .* reads format 1"):
        reopened(path)
    (backup,) = backups_of(path)
    with reopened(backup.path) as table:
        assert (backup.note, everything(table)) == ("format 1", before)


@pytest.mark.parametrize(
    "migration",
    [
        lambda record: 1 / 0 if record.get("at") == [3, 3] else shouted(record),
        lambda record: {**record, "odd": 1} if record.get("at") == [3, 3] else shouted(record),
    ],
)
def test_a_migration_that_fails_deep_in_history_changes_nothing(path, migration):
    data = path.read_bytes()
    MIGRATIONS.append(migration)
    with pytest.raises(FileError, match=r"is unchanged|a record of format 1 can't be read"):
        reopened(path)
    assert path.read_bytes() == data


def test_nothing_is_migrated_without_a_backup(path):
    folder("backups").parent.mkdir(exist_ok=True)
    folder("backups").write_text("in the way")
    data = path.read_bytes()
    MIGRATIONS.append(shifted)
    with pytest.raises(FileError, match="can't be brought from format 1 to 2"):
        reopened(path)
    assert path.read_bytes() == data


def test_a_damaged_file_is_not_migrated(path):
    scribble(path, "events")
    data = path.read_bytes()
    MIGRATIONS.append(shifted)
    with pytest.raises(DamagedError):
        reopened(path)
    assert (path.read_bytes(), backups_of(path)) == (data, [])
