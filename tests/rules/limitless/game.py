"""A table that is played as a user plays it, by JSON lines, with short ways to look at it."""

import json
from pathlib import Path

import pytest

from tests.rules.conformance.games import as_action, everything
from zidara_vtt.errors import Refusal
from zidara_vtt.rules.limitless.play.table import fight_of, fighters
from zidara_vtt.script import play_line

SWORD = {"name": "sword", "power": 2}
BOW = {"name": "bow", "power": 1, "ranged": True, "usage": "d8"}
CLUB = {"name": "club", "power": 1}
# Faces of the location die.
LEGS, ARMS, BODY, HEAD = 1, 6, 10, 18


class Game:
    def __init__(self, table):
        self.table = table
        self.scene = table.state.campaign.showing

    def do(self, action, **fields):
        """What the GM's log says of it."""
        change = play_line(self.table, json.dumps({"do": action, **fields}), Path())
        return " ".join(event.gm.text for event in change.events)

    def refuses(self, words, action, *, overrulable=True, **fields):
        before = everything(self.table)
        with pytest.raises(Refusal, match=words) as refused:
            self.do(action, **fields)
        assert (everything(self.table), refused.value.overrulable) == (before, overrulable)
        if overrulable:
            assert "Overruled" in self.do(action, **fields, overrule=True)
            self.table.undo()

    def prompt(self, action, **fields):
        """The first thing that an action asks of a table with real dice."""
        self.table.set_setting("real_dice", True)
        self.table.submit(as_action(self.table, {"do": action, **fields}))
        prompt = self.table.prompt
        self.table.cancel()
        return prompt

    def sheet(self, who, **fields):
        self.do("edit_character" if self[who].noun == "character" else "edit_foe", who=who, **fields)

    def place(self, **cells):
        for who, at in cells.items():
            self.do("place_token", who=who, at=at)

    def attack(self, who, target, *faces, **fields):
        self.do("declare", who=who, target=target, **fields)
        return self.do("roll_checks", faces=faces)

    def __getitem__(self, name):
        return next(who for who in fighters(self.table.state, self.scene) if who.name == name)

    @property
    def fight(self):
        return fight_of(self.table.state, self.scene)

    def seen(self, name):
        view = self.table.player_view().game
        return next(who for who in (*view.crew, *view.foes) if who.name == name)

    def at(self, name):
        return next(token.at for token in self.table.gm_view(self.scene).canvas.tokens if token.name == name)

    @property
    def heard(self):
        return " ".join(line.text for line in self.table.player_view().log)
