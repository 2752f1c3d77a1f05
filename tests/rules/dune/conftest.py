import json
from pathlib import Path

import pytest

from tests.rules.conformance.games import everything, in_memory, play_all
from tests.rules.dune.conformance import OPENING, SYSTEM
from zidara_vtt.errors import Refusal
from zidara_vtt.script import play_line


class Game:
    """Ana, Bel and the Count have Battle 6, Move 5 and Duty 6. The Guard is minor, with 4 in everything."""

    def __init__(self, table):
        self.table = table
        self.scene = table.state.campaign.showing

    def do(self, action, **fields):
        """What the GM's log says of it."""
        change = play_line(self.table, json.dumps({"do": action, **fields}), Path())
        return " ".join(event.gm.text for event in change.events)

    def refuses(self, words, action, **fields):
        """Refused in these words with nothing changed, but the GM can overrule it."""
        before = everything(self.table)
        with pytest.raises(Refusal, match=words):
            self.do(action, **fields)
        assert everything(self.table) == before
        assert "Overruled" in self.do(action, **fields, overrule=True)
        self.table.undo()

    @property
    def gm(self):
        return self.table.gm_view(self.scene).game

    @property
    def seen(self):
        return self.table.player_view().game

    @property
    def pools(self):
        return self.seen.pools.momentum, self.seen.pools.threat

    @property
    def tracks(self):
        return {track.name: (track.progress, track.requirement) for track in self.seen.tracks}

    def __getitem__(self, name):
        """As the players see it."""
        return next((it for it in (*self.seen.characters, *self.seen.assets) if it.name == name), None)

    def zones(self, ids):
        return {zone.name for zone in self.gm.zones if zone.id in ids}

    def where(self, name):
        return "".join(self.zones([self[name].zone]))


@pytest.fixture
def game():
    """A skirmish, laid out but not yet in turns, with no Momentum and 4 Threat."""
    table = play_all(in_memory(SYSTEM), OPENING)
    yield Game(table)
    table.close()


@pytest.fixture
def melee(game):
    """The same, with everyone in one zone."""
    for who in ("Ana", "Bel", "Count", "Guard"):
        game.do("edit_character", who=who, zone="Cover")
    return game
