"""Ways to look at a campaign whole, and to damage one."""

import sqlite3
from contextlib import closing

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
