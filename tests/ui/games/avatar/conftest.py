import json
from itertools import count

import pytest

from tests.example_copies import copy_example
from tests.ui.games.avatar.hands import Hands
from zidara_vtt.campaigns import create_empty
from zidara_vtt.locate import resource
from zidara_vtt.rules.avatar.system import Avatar
from zidara_vtt.script import play_line
from zidara_vtt.table import Table

PLAY = resource("examples", "rooftop-exchange.play.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.fixture
def rooftop(tmp_path):
    """`rooftop(n, *lines)` gives the example's file after its first n actions and some more."""
    numbers = count()

    def make(played=0, *lines):
        copy_example(path := tmp_path / f"{next(numbers)}.zidara", Avatar(), "rooftop-exchange")
        table = Table.open(path, {"avatar": Avatar()})
        for line in (*PLAY[:played], *map(json.dumps, lines)):
            play_line(table, line, tmp_path)
        table.set_setting("real_dice", True)
        table.close()
        return path

    return make


@pytest.fixture
def on_the_roof(open_window, rooftop):
    return lambda *played: Hands(open_window(rooftop(*played)))


@pytest.fixture
def from_nothing(open_window, tmp_path):
    create_empty(path := tmp_path / "empty.zidara", Avatar())
    return Hands(open_window(path))
