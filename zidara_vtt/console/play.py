"""`play`, `undo` and `redo`."""

import sys
from contextlib import closing
from io import BufferedReader
from pathlib import Path
from typing import cast

from zidara_vtt.console.games import Games, naming_a_backup, opened
from zidara_vtt.console.output import one_line, say
from zidara_vtt.errors import Refusal, UserError
from zidara_vtt.script import play_file, play_stream
from zidara_vtt.table import Table


def play(games: Games, campaign: Path, actions: str) -> None:
    with naming_a_backup(games, campaign), closing(Table.open(campaign, games)) as table:
        if actions != "-":
            changes = play_file(table, Path(actions))
        elif sys.stdin is None:
            raise UserError("There is no standard input to read actions from.")
        else:
            changes = play_stream(table, cast(BufferedReader, sys.stdin.buffer), "standard input", Path())
        for change in changes:
            say(one_line(" ".join(event.gm.text for event in change.events) or change.label))


def undo(games: Games, campaign: Path, steps: int) -> None:
    with opened(games, campaign) as table:
        for label in table.undo(steps):
            say(one_line(f"Undid: {label}"))


def redo(games: Games, campaign: Path, steps: int) -> None:
    with opened(games, campaign) as table:
        ahead = table.history.ahead(steps)
        if len(ahead) < steps:
            raise Refusal(
                f"Only {len(ahead)} can be redone, not {steps}." if ahead else "There is nothing to redo."
            )
        table.restore(ahead[-1].id)
        for step in ahead:
            say(one_line(f"Redid: {step.label}"))
