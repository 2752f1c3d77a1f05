"""The command line never queues: it fails, says why, and leaves the file alone."""

import sys
from pathlib import Path

import pytest

from tests.storage.campaign import full_disk, reopened, scribble, tamper
from zidara_vtt import cli
from zidara_vtt.console.games import try_opening
from zidara_vtt.errors import DamagedError
from zidara_vtt.storage.backups import back_up

RAT = {"do": "add_token", "name": "Rat", "at": [3, 4]}


@pytest.fixture
def backup(shell):
    shell.play(RAT)
    with reopened(Path("c.zidara")) as table:
        return back_up(table.store.file, "", None)[0]


def test_a_damaged_file_is_not_written_to_and_its_backup_is_named(shell, backup):
    scribble(Path("c.zidara"), "pictures")
    for command in (["undo", "c.zidara"], ["play", "c.zidara", "list.jsonl"], ["check", "c.zidara"]):
        cause, cure = shell.fails(*command).splitlines()
        assert "c.zidara is damaged" in cause and cure.endswith(str(backup.path))


def test_a_damaged_file_opens_the_window_only_if_it_has_a_backup_to_offer(shell, backup):
    scribble(Path("c.zidara"))
    try_opening(cli.games(), Path("c.zidara"), can_restore=True)
    backup.path.unlink()
    with pytest.raises(DamagedError):
        try_opening(cli.games(), Path("c.zidara"), can_restore=True)


def test_a_read_only_file_is_read_and_not_written(shell, backup):
    Path("c.zidara").chmod(0o444)
    assert "read-only" in shell.fails("undo", "c.zidara")
    assert "is sound" in shell.ok("check", "c.zidara")


@pytest.mark.skipif(sys.platform == "win32", reason="There is no limit on file size to set")
def test_a_full_disk_fails_plainly(shell, backup):
    with full_disk():
        errors = shell.fails("undo", "c.zidara"), shell.fails("new", "d.zidara")
    assert all("the disk is full" in error for error in errors)


def test_a_loose_end_reads_as_damage(shell):
    tamper("c.zidara", """UPDATE records SET body = replace(body, '"opened":0', '"opened":1')""")
    assert "names a map that is missing" in shell.fails("info", "c.zidara")
