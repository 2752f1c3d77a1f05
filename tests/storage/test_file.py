import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from tests.plain_game import PlainGame
from tests.storage.campaign import everything, reopened, tamper
from zidara_vtt.campaigns import create_empty
from zidara_vtt.errors import FileError, Refusal, StaleError
from zidara_vtt.model.actions.scenes import RenameScene
from zidara_vtt.model.actions.tokens import AddToken
from zidara_vtt.storage.check import verify
from zidara_vtt.storage.file import CampaignFile
from zidara_vtt.table import Table

RAT = AddToken(name="Rat", at=(1, 1))
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows can't move an open file")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "game" / "night #1 100%é.zidara"
    path.parent.mkdir()
    create_empty(path, PlainGame())
    with reopened(path) as table:
        table.play(RAT)
    return path


def files_beside(path):
    return {file.name: file.read_bytes() for file in path.parent.iterdir()}


def other_database(path):
    path.unlink()
    tamper(path, "CREATE TABLE records (id)")


def other_database_with_a_log(path):
    """As another program leaves it when it crashes. SQLite would fold the log into it on closing."""
    live = path.parent.parent / "live.db"
    with closing(sqlite3.connect(live)) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
        shutil.copy(live, path)
        shutil.copy(f"{live}-wal", f"{path}-wal")


def cut(length):
    return lambda path: path.write_bytes(path.read_bytes()[:length])


def sql(statement):
    return lambda path: tamper(path, statement)


FAULTS = {
    "missing": (lambda path: path.unlink(), "does not exist"),
    "empty": (cut(0), "is empty"),
    "text": (lambda path: path.write_text("Dear diary"), "is not a Zidara VTT campaign"),
    "other database": (other_database, "is not a Zidara VTT campaign"),
    "other database with a log": (other_database_with_a_log, "is not a Zidara VTT campaign"),
    "newer": (sql("PRAGMA user_version = 2"), "is in format 2.*Install a newer version"),
    "cut in the header": (cut(90), "is damaged"),
    "cut in half": (cut(8 * 4096), "is damaged"),
    "cut by a byte": (cut(-1), "is damaged: it has been cut short"),
    "overwritten": (lambda path: path.write_bytes(path.read_bytes()[:100].ljust(65536, b"x")), "is damaged"),
    "no table": (sql("DROP TABLE records"), "is damaged"),
    "no counter": (sql("DELETE FROM meta"), "is damaged"),
    "bad record": (sql("UPDATE records SET body = '{' WHERE id = 2"), "is damaged: record 2"),
    "no scene": (sql("DELETE FROM records WHERE id = 2"), "the scene on show is missing"),
    "other game": (sql("UPDATE records SET body = replace(body, 'plain', 'dune')"), 'the game "dune"'),
}


@pytest.mark.parametrize(("spoil", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_file_that_cannot_be_opened_gets_a_plain_message_and_is_left_alone(path, spoil, cause):
    spoil(path)
    before = files_beside(path)
    with pytest.raises(FileError, match=cause) as refusal:
        reopened(path)
    assert str(refusal.value).startswith(str(path))
    assert files_beside(path) == before


def test_damage_anywhere_is_either_harmless_or_reported_plainly(path):
    sound, random = path.read_bytes(), Random(1)
    used = [index for index, byte in enumerate(sound) if byte]
    reported = 0
    for index in random.sample(used, 400):
        path.write_bytes(spoilt := sound[:index] + bytes([random.randrange(256)]) + sound[index + 1 :])
        try:
            with reopened(path) as table:
                verify(table.store, table.history)
                everything(table)
        except FileError:
            reported += 1
        assert path.read_bytes() == spoilt
    assert reported > 200


def test_reading_writes_nothing(path):
    before = files_beside(path)
    with reopened(path) as table:
        table.gm_view(table.state.campaign.showing)
        table.player_view()
    assert files_beside(path) == before


def test_a_second_writer_is_refused_and_loses_nothing_of_the_first(path):
    with reopened(path) as first, reopened(path) as second:
        first.play(RenameScene(name="First"))
        stale, stored = everything(second)[0], path.read_bytes()
        for write in (lambda: second.play(RAT), second.undo, lambda: second.set_setting("blackout", True)):
            with pytest.raises(StaleError, match="changed by another program"):
                write()
        assert (everything(second)[0], path.read_bytes()) == (stale, stored)
        first.play(RAT)


def test_a_file_that_is_locked_refuses_the_write_and_then_takes_it(path):
    with reopened(path) as table, closing(sqlite3.connect(path)) as other:
        table.store.file.query("PRAGMA busy_timeout = 0")
        other.execute("BEGIN IMMEDIATE")
        before = everything(table)
        with pytest.raises(FileError, match="being written by another program"):
            table.play(RAT)
        assert everything(table) == before
        other.rollback()
        table.play(RAT)
        assert everything(table) != before


def test_a_full_disk_changes_nothing(path):
    with reopened(path) as table:
        before = everything(table), path.read_bytes()
        table.store.file.query("PRAGMA max_page_count = 1")
        with pytest.raises(FileError, match="the disk is full"):
            table.play(AddToken(name="Bat", at=(1, 1), portrait=table.stage_picture(bytes(100_000))))
        assert (everything(table), path.read_bytes()) == before


@posix_only
def test_a_file_that_was_replaced_or_moved_is_not_written_to(path):
    with reopened(path) as table:
        older = path.read_bytes()
        table.play(RAT)
        moved = path.rename(path.with_name("moved"))
        with pytest.raises(FileError, match="moved or deleted"):
            table.play(RAT)
        path.write_bytes(older)
        with pytest.raises(StaleError, match="replaced"):
            table.play(RAT)
        assert path.read_bytes() == older
        shutil.copy(moved, path)
        table.play(RAT)
    assert path.read_bytes() != moved.read_bytes()


def test_a_crash_in_mid_write_loses_only_that_write(path):
    with reopened(path) as table:
        before = everything(table)
    crash = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("PRAGMA cache_size = 1")
database.execute("DELETE FROM records")
database.execute("INSERT INTO pictures VALUES ('', zeroblob(1000000))")
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", crash, path], check=True)
    assert len(files_beside(path)) == 2
    with reopened(path) as table:
        assert everything(table) == before


def test_a_new_campaign_never_overwrites(path):
    before = files_beside(path)
    with pytest.raises(FileError, match="never overwritten"):
        create_empty(path, PlainGame())
    assert files_beside(path) == before


def test_a_new_campaign_that_fails_leaves_no_file(tmp_path):
    with pytest.raises(Refusal):
        Table.create(
            tmp_path / "new.zidara", PlainGame(), "New", lambda table: table.play(RenameScene(name=""))
        )
    with pytest.raises(FileError, match=r"the folder .* does not exist"):
        create_empty(tmp_path / "nowhere" / "new.zidara", PlainGame())
    assert list(tmp_path.iterdir()) == []


def test_the_program_waits_for_the_disk_at_each_write(plain_table, unflushed, monkeypatch):
    monkeypatch.setattr(CampaignFile, "_start", unflushed)
    with reopened(plain_table.path) as table:
        full = 2
        assert table.store.file.value("PRAGMA synchronous") == full
