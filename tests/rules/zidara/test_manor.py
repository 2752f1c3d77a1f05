"""The rulebook's fight in the Vane manor, played from its list of actions."""

import json
from pathlib import Path

import pytest

from tests.rules.zidara.game import Game
from zidara_vtt.campaigns import create_example
from zidara_vtt.locate import resource
from zidara_vtt.rules.zidara.system import Zidara
from zidara_vtt.script import play_line
from zidara_vtt.table import Table


@pytest.fixture
def manor(tmp_path):
    create_example(tmp_path / "manor.zidara", Zidara(), "vane-manor")
    table = Table.open(tmp_path / "manor.zidara", {"zidara": Zidara()})
    yield Game(table)
    table.close()


def rounds(game):
    """Plays a round each time it is asked, and gives the steps that were telegraphed in it."""
    for line in resource("examples", "vane-manor.play.jsonl").read_text("utf-8").splitlines():
        spent = game.gm.spent
        play_line(game.table, line, Path())
        if json.loads(line)["do"] == "end_round":
            yield spent


def sheets(game):
    """Aura, Resolve, Armour, Confidence and Hurt."""
    crew = [game[name] for name in ("Bram", "Vesk", "Dorrie", "Isolde")]
    return [(who.aura, who.resolve, who.armour * 2, who.confidence, who.hurt) for who in crew]


def clocks(game):
    return game["The household wakes"].die, game["Leave no trace"].clock


def test_the_manor_goes_round_by_round_as_the_rulebook_tells_it(manor):
    play = rounds(manor)
    assert next(play) == 21
    assert sheets(manor) == [(4, 2, 6, 6, 1), (5, 2, 2, 6, 0), (5, 2, 2, 6, 0), (5, 1, 2, 8, 0)]
    assert (clocks(manor), manor.conditions("Vesk"), manor.conditions("Bram")) == ((6, 6), {"Warded": 4}, {})
    assert manor.tags("Get the paintings out") == ["Heavy Load", "Blocked"]
    assert not any(tag.secret for side in ("Left", "Right") for tag in manor[f"{side} Warden"].tags)

    assert next(play) == 21
    assert sheets(manor) == [(4, 2, 6, 8, 1), (5, 2, 2, 6, 0), (4, 1, 2, 6, 0), (5, 1, 2, 8, 0)]
    assert (clocks(manor), manor.conditions("Vesk")) == ((4, 6), {})
    assert (manor["Left Warden"].fallen, manor["Right Warden"].fallen) == (True, False)
    assert (manor.tags("Get the paintings out"), manor.tags("Leave no trace")) == (
        ["Heavy Load"],
        ["Watched"],
    )

    next(play)
    assert sheets(manor) == [(5, 2, 6, 8, 1), (5, 2, 2, 6, 0), (5, 1, 2, 6, 0), (5, 0, 2, 10, 0)]
    assert (manor["Right Warden"].fallen, manor["The household wakes"].die) == (True, 2)
    assert [stake.state for stake in manor.gm.stakes] == ["won", "won"]

    manor.do("end_scene")
    assert sheets(manor) == [(5, 2, 6, 6, 0), (5, 2, 2, 6, 0), (5, 2, 2, 6, 0), (5, 1, 2, 6, 0)]


def test_the_manor_starts_with_its_secrets_kept(manor):
    seen = repr(manor.table.player_view())
    assert "Left Warden" in seen
    for secret in ("A Person Inside", "A Servant Saw Bram", "Portraits That Watch", "weak=True"):
        assert secret not in seen
