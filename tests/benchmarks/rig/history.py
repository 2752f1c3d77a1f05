"""Makes a campaign old."""

from contextlib import closing

from msgspec.structs import replace

from zidara_vtt.cli import games
from zidara_vtt.model.boxes import listed_scenes
from zidara_vtt.model.changes import Change, Event, Telling
from zidara_vtt.model.scene import Token
from zidara_vtt.model.state import Patch
from zidara_vtt.table import Table


def lengthen(path, count):
    """Adds so many changes, shared between the scenes: a token goes to and fro, with a line in the log.

    They go into the real history in one transaction, for a commit each would take minutes.
    """
    with closing(Table.open(path, games())) as table, table.store.file.transaction() as revision:
        scenes = listed_scenes(table.state)
        for scene in scenes:
            here = table.state.all(Token, scene.id)[-1]
            there = replace(here, at=(here.at[0] + 1, here.at[1]))
            for number in range(count // len(scenes)):
                told = Telling(f"{here.name} moves, for the {number}th time.", ())
                event = Event(scene.id, "plain", told, told)
                table.history.append(Change(told.text, (Patch(here, there),), (event,), (), ()), revision)
                here, there = there, here
    return path
