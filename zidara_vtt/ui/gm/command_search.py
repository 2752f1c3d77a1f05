"""Ctrl+K: finds a command by our words for it, or by those that other programs use."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from zidara_vtt.model.naming import fold
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.command_table import CommandTable, first_key, full_title
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.gm.popups import ListPopup

_FILLERS = {"a", "an", "the", "to", "of", "on", "in", "my", "this"}
_OUR_WORDS = {
    word: ours
    for words, ours in {
        "tv display monitor projector": ("shared screen", "the tv"),
        "backup save": ("back up",),
        "keys keyboard hotkeys": ("shortcuts",),
        "settings options preferences": ("set up", "rules", "party goal"),
        "new add create make": ("new", "add"),
        "boss monster enemy npc villain threat foe": ("threat", "foe", "non-player"),
        "player pc hero crew party": ("character",),
        "late arrives": ("new character", "is here"),
        "damage hurt heal wound": ("sheet",),
        "map level": ("scene",),
        "fight combat encounter": ("rounds", "conflict", "exchange"),
        "next": ("end the round",),
        "history rewind": ("timeline",),
        "fix correct oops": ("undo",),
        "simulate": ("rehearse",),
        "preview": ("view as players",),
        "delete": ("remove",),
        "exit": ("quit",),
        "load": ("open…",),
        "measure": ("ruler",),
        "vision": ("line of sight",),
    }.items()
    for word in words.split()
}


def matching(commands: Sequence[Command], query: str) -> tuple[list[Command], list[Command]]:
    """Those that hold every word typed, or our word for it, and then those that hold only some."""
    query = fold(query)
    words = [word for word in query.split() if word not in _FILLERS] or query.split()
    ranked = []
    for command in commands:
        title = fold(command.title)
        text = f"{fold(command.menu)} {title}"
        as_typed = sum(word in text for word in words)
        held = sum(any(ours in text for ours in (word, *_OUR_WORDS.get(word, ()))) for word in words)
        if (held or not words) and not (command.found_by and fold(command.found_by) not in query):
            starts = title.startswith(query), all(f" {word}" in f" {title}" for word in words)
            ranked.append(((held, *starts, as_typed), command))
    ranked.sort(key=lambda each: each[0], reverse=True)
    whole = [command for rank, command in ranked if rank[0] == len(words)]
    return whole, [command for _, command in ranked[len(whole) :]]


class CommandSearch(ListPopup[Command]):
    """Where no command has all the words, it first offers the searches `elsewhere`, by what they search."""

    def __init__(
        self, window: QWidget, table: CommandTable, elsewhere: Mapping[str, Callable[[str], object]]
    ) -> None:
        self._table = table
        self._commands = table.available()
        self._elsewhere = elsewhere
        super().__init__(window, "Search commands", "What do you want to do?", "", (520, 130))

    def matches(self, query: str) -> list[Command]:
        whole, in_part = matching(self._commands, query)
        return whole or [
            *(
                Command(
                    "help.search", "Help", f"Search {what} for “{shorten(query, 30)}”", partial(run, query)
                )
                for what, run in self._elsewhere.items()
            ),
            *in_part,
        ]

    def columns(self, found: Command) -> list[str]:
        return [full_title(found), first_key(found), found.menu]

    def take(self, found: Command) -> None:
        self._table.run(found)
