"""Play goes on while the file can't be written, and the file then gets all of it."""

import os
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from tests.formats.samples import png
from tests.plain_game import Gamble, PlainGame
from tests.storage.campaign import everything, full_disk, reopened, scribble
from zidara_vtt.campaigns import create_empty
from zidara_vtt.console.recap import prepare_recap
from zidara_vtt.errors import DamagedError, FileError, ReplacedError, StaleError
from zidara_vtt.model.actions.scenes import RenameScene
from zidara_vtt.model.actions.tokens import AddToken
from zidara_vtt.storage.check import verify
from zidara_vtt.table import Table
from zidara_vtt.writing import unwatched

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows can't move an open file")


def rat(name="Rat", **fields):
    return AddToken(name=name, at=(1, 1), **fields)


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "stick" / "night.zidara"
    path.parent.mkdir()
    create_empty(path, PlainGame())
    with closing(Table.open(path, {"plain": PlainGame()}, queuing=True)) as table:
        table.play(rat("First"))
        yield table


def back_up(table):
    file = table.store.file
    file.backed_up(*file.start_backup()())


def play_on(table):
    table.play(rat("Bat", portrait=table.stage_picture(png())))
    table.play(rat("Cat"))
    table.undo(3)
    table.redo()
    table.redo()
    table.set_setting("blackout", True)
    table.submit(Gamble())


def whole(table):
    verify(table.store, table.history)
    return everything(table), table.history.everything(), table.setting("blackout"), table.prompt


def stored(path):
    with reopened(path) as table:
        return whole(table)


@contextmanager
def no_room(table):
    with full_disk():
        yield


@contextmanager
def read_only(table, path=None):
    mode = (path := path or table.path).stat().st_mode
    path.chmod(0o555)
    yield
    path.chmod(mode)


@contextmanager
def folder_gone(table):
    away = table.path.parent.rename(table.path.parent.with_name("away"))
    yield
    away.rename(table.path.parent)


@contextmanager
def locked(table):
    table.store.file.query("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(table.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def being_synced(table):
    """Half written in place, so that only the backup and the trail still hold the campaign."""
    back_up(table)
    table.play(rat("Since the backup"))
    data = table.path.read_bytes()
    table.path.write_bytes(data[:5000])
    yield
    table.path.write_bytes(data)


@pytest.mark.parametrize(
    ("failing", "cause"),
    [
        (no_room, "disk"),
        (read_only, "it is read-only"),
        (lambda table: read_only(table, table.path.parent), "its folder is read-only"),
        (folder_gone, "unplugged, moved or deleted"),
        (locked, "being written by another program"),
        (being_synced, "damaged"),
    ],
)
def test_play_goes_on_and_is_saved_when_the_disk_is_back(table, failing, cause):
    file = table.store.file
    with failing(table):
        play_on(table)
        file.retry()
        trouble, unsaved, played = file.trouble, file.unsaved, whole(table)
    assert cause in str(trouble)
    assert (unsaved, file.at_risk) == (5, True)
    assert stored(table.path) != played
    file.retry()
    assert (file.trouble, file.at_risk, stored(table.path)) == (None, False, played)
    table.play(rat("After"))
    assert stored(table.path) == whole(table)


def test_a_disk_that_fills_in_mid_action_gets_the_whole_action_later(table):
    file = table.store.file
    file.query("PRAGMA max_page_count = 1")
    table.play(rat("Bat", portrait=table.stage_picture(png() + bytes(100_000))))
    assert "the disk is full" in str(file.trouble)
    file.retry()
    assert stored(table.path) == whole(table)


def test_saving_elsewhere_takes_everything_and_play_goes_on_there(table, tmp_path):
    shutil.rmtree(table.path.parent)
    play_on(table)
    table.store.file.move_to(tmp_path / "safe.zidara")
    table.undo()
    assert (table.store.file.trouble, stored(tmp_path / "safe.zidara")) == (None, whole(table))


@pytest.mark.parametrize("in_place", [False, True])
def test_a_version_from_another_laptop_is_neither_overwritten_nor_followed(table, tmp_path, in_place):
    back_up(table)
    shutil.copy(table.path, theirs := tmp_path / "theirs.zidara")
    # As many actions on each side, so that only their writers tell them apart.
    with reopened(theirs) as other:
        other.play(RenameScene(name="Theirs"))
    table.play(RenameScene(name="Ours 1"))
    ours, data = whole(table), theirs.read_bytes()
    os.utime(theirs, (1, 1))
    (shutil.copy2 if in_place else os.replace)(theirs, table.path)
    file = table.store.file
    file.look()
    assert (type(file.trouble), file.at_risk, whole(table)) == (ReplacedError, True, ours)
    play_on(table)
    file.retry()
    assert (type(file.trouble), table.path.read_bytes()) == (ReplacedError, data)


def test_an_older_version_put_back_is_not_overwritten(table):
    back_up(table)
    older = table.path.read_bytes()
    table.play(rat())
    table.path.write_bytes(older)
    os.utime(table.path, (1, 1))
    play_on(table)
    table.store.file.retry()
    assert (type(table.store.file.trouble), table.path.read_bytes()) == (ReplacedError, older)


def test_a_sync_that_changes_nothing_is_no_trouble(table, tmp_path):
    os.replace(shutil.copy(table.path, tmp_path / "same"), table.path)  # noqa: PTH105
    play_on(table)
    assert (table.store.file.trouble, stored(table.path)) == (None, whole(table))


@pytest.mark.parametrize("played", [False, True])
def test_what_another_program_played_meanwhile_is_never_overwritten(table, played):
    file = table.store.file
    with read_only(table):
        table.play(rat()) if played else table.set_setting("camera", 1)
    with reopened(table.path) as other:
        other.play(rat("Theirs"))
    data = table.path.read_bytes()
    if played:
        file.retry()
        assert "changed by another program meanwhile" in str(file.trouble)
    else:
        with pytest.raises(StaleError):
            file.retry()
    assert table.path.read_bytes() == data


def test_damage_during_play_is_not_written_to_and_loses_nothing(table, tmp_path):
    back_up(table)
    table.play(rat())
    scribble(table.path, "events")
    data, file = table.path.read_bytes(), table.store.file
    play_on(table)
    file.retry()
    assert (type(file.trouble), table.path.read_bytes()) == (DamagedError, data)
    file.move_to(tmp_path / "whole.zidara")
    assert stored(tmp_path / "whole.zidara") == whole(table)


@pytest.mark.parametrize("left", [0, 5000])
def test_a_file_overwritten_before_its_first_backup_loses_nothing(table, tmp_path, left):
    ours, file = whole(table), table.store.file
    table.path.write_bytes(data := table.path.read_bytes()[:left])
    file.look()
    assert (file.trouble is not None, file.at_risk, whole(table)) == (True, True, ours)
    play_on(table)
    file.move_to(safe := tmp_path / "safe.zidara")
    assert (stored(safe), (tmp_path / "stick" / "night.zidara").read_bytes()) == (whole(table), data)


@pytest.mark.parametrize("backed_up", [False, True])
def test_one_too_large_to_hold_goes_on_from_an_earlier_backup_or_refuses(table, monkeypatch, backed_up):
    if backed_up:
        back_up(table)
    monkeypatch.setattr("zidara_vtt.storage.queuing._QUICK_TO_HOLD", 0)
    with closing(Table.open(table.path, {"plain": PlainGame()}, queuing=True)) as large:
        large.play(rat())
        ours = whole(large)
        large.path.write_bytes(b"")
        if backed_up:
            large.store.file.look()
            assert whole(large) == ours
        else:
            with pytest.raises(FileError, match="is empty"):
                large.play(rat())
    assert table.path.read_bytes() == b""


def test_another_thread_can_read_what_only_memory_holds(table):
    with folder_gone(table):
        table.play(rat("Unsaved"))
        with ThreadPoolExecutor(1) as pool:
            assert "Unsaved" in pool.submit(prepare_recap(table, 0, public=False), unwatched).result()


def test_a_backup_shortens_the_trail(table):
    assert table.store.file.trail.size
    back_up(table)
    assert table.store.file.trail.size == 0
