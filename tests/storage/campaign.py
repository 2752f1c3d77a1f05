"""Ways to look at a campaign whole, and to damage one."""

import os
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.plain_game import PlainGame
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.scene import Scene
from zidara_vtt.table import Table


def reopened(path):
    return closing(Table.open(path, {"plain": PlainGame()}))


def everything(table):
    """Every record, and what each scene's log says."""
    scenes = [scene.id for scene in table.state.all(Scene)]
    records = [record for scene in (CAMPAIGN_WIDE, *scenes) for record in table.state.everything_in(scene)]
    return records, [table.history.log(scene, 1000, public=False) for scene in scenes]


def tamper(path, sql):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(sql)


def scribble(path, table="records"):
    """Overwrites the first page of a table, in place."""
    with closing(sqlite3.connect(path)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    os.utime(path, (1, 1))


@contextmanager
def full_disk():
    """The system refuses this process every byte past the first page of any file."""
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
