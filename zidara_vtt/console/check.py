"""`check`: what the storage can verify alone, and then that all of it can be shown."""

from pathlib import Path

from zidara_vtt.console.games import Games, check_views, opened
from zidara_vtt.console.output import one_line, say
from zidara_vtt.errors import FileError, StaleError
from zidara_vtt.formats.picture import read_picture
from zidara_vtt.model.naming import counted
from zidara_vtt.model.scene import Scene
from zidara_vtt.storage.check import verify
from zidara_vtt.table import Table


def check(games: Games, campaign: Path) -> None:
    with opened(games, campaign) as table:
        try:
            found = verify(table.store, table.history)
            check_views(table)
            _check_pictures(table, found.pictures)
        except FileError:
            # Holding a lock for so long would fail the writes of a game in progress.
            if table.store.file.changed_elsewhere():
                raise StaleError(f"{campaign} changed while it was being checked. Try again.") from None
            raise
        counts = {
            "scene": len(table.state.all(Scene)),
            "record": found.records,
            "picture": len(found.pictures),
            "change": found.changes,
        }
    say(one_line(f"{campaign} is sound: {', '.join(counted(n, noun) for noun, n in counts.items())}."))


def _check_pictures(table: Table, pictures: list[str]) -> None:
    sizes = {}
    for picture in pictures:
        sizes[picture] = read_picture(table.picture(picture), f"A picture in {table.path}").size
    for scene in table.state.all(Scene):
        if sizes.get(scene.picture) != scene.image_px:
            raise table.store.file.damaged(f'the picture of "{scene.name}" is not of the size recorded')
