"""`new` and `import`."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from zidara_vtt import campaigns
from zidara_vtt.console.games import Games, game_called, opened
from zidara_vtt.console.output import one_line, say
from zidara_vtt.errors import FileError, UserError
from zidara_vtt.formats import Imported, read_map
from zidara_vtt.formats.photographed import read_photo
from zidara_vtt.formats.reading import read_file
from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.naming import listing

Reader = Callable[[Path], Imported]


def new(games: Games, campaign: Path, system: str | None, example: str | None) -> None:
    game = game_called(games, system)
    if example is None:
        campaigns.create_empty(campaign, game)
    else:
        owners = {
            name: each for each in (games.values() if system is None else [game]) for name in each.examples
        }
        if example not in owners:
            known = listing(list(owners)) or "none"
            raise UserError(f'This version has no example called "{example}". It has {known}.')
        game = owners[example]
        campaigns.create_example(campaign, game, example)
    say(one_line(f"Made {campaign}, for {game.title}."))


def reader(page: int | None, corners: Sequence[Point] | None, cells: tuple[int, int] | None) -> Reader:
    """With `corners`, even an empty list of them, every file is a photo."""
    if corners is None:
        if cells:
            raise UserError("--cells counts the cells between a photo's corners, so it needs --corners.")
        return partial(read_map, page=page)
    if page:
        raise UserError("--page is for a PDF and --corners for a photo. Give one or the other.")

    def read(path: Path) -> Imported:
        try:
            return read_photo(read_file(path), str(path), corners, cells)
        except FileError:
            raise
        except UserError as error:
            raise FileError(f"{path}: {error}") from None

    return read


def import_maps(
    games: Games, campaign: Path, files: Sequence[Path], system: str | None, read: Reader
) -> None:
    game = game_called(games, system)
    imported = [read(file) for file in files]
    if campaign.exists():
        with opened(games, campaign) as table:
            if system is not None and table.system.key != game.key:
                raise UserError(f"{campaign} is for {table.system.title}, not {game.title}.")
            table.play(campaigns.add_maps(table, imported))
    else:
        campaigns.create_from_maps(campaign, game, imported)
    for file, each in zip(files, imported, strict=True):
        say(one_line(f"{file}: {each.summary}"))
