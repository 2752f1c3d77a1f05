"""`new` and `import`."""

from collections.abc import Sequence
from pathlib import Path

from zidara_vtt import campaigns
from zidara_vtt.console.games import Games, game_called, opened
from zidara_vtt.console.output import one_line, say
from zidara_vtt.errors import UserError
from zidara_vtt.formats import read_map
from zidara_vtt.model.naming import listing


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


def import_maps(games: Games, campaign: Path, files: Sequence[Path], system: str | None) -> None:
    game = game_called(games, system)
    imported = [read_map(file) for file in files]
    if campaign.exists():
        with opened(games, campaign) as table:
            if system is not None and table.system.key != game.key:
                raise UserError(f"{campaign} is for {table.system.title}, not {game.title}.")
            table.play(campaigns.add_maps(table, imported))
    else:
        campaigns.create_from_maps(campaign, game, imported)
    for file, each in zip(files, imported, strict=True):
        say(one_line(f"{file}: {each.summary}"))
