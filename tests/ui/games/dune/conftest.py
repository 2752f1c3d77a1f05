import json

import pytest

from tests.example_copies import copy_example
from tests.ui.games.dune.hands import Hands
from zidara_vtt.campaigns import create_empty
from zidara_vtt.locate import resource
from zidara_vtt.rules.dune.system import Dune
from zidara_vtt.script import play_line
from zidara_vtt.table import Table


def _prepared(path, lines):
    table = Table.open(path, {"dune": Dune()})
    for line in lines:
        play_line(table, line if isinstance(line, str) else json.dumps(line), path.parent)
    table.set_setting("real_dice", True)
    table.close()
    return path


@pytest.fixture
def on_the_raid(open_window, tmp_path):
    """`on_the_raid(n, *lines)` opens it after its first n actions and some more, with real dice."""

    def open_at(played=0, *lines):
        copy_example(path := tmp_path / "raid.zidara", Dune(), "facility-raid")
        script = resource("examples", "facility-raid.play.jsonl").read_text(encoding="utf-8").splitlines()
        return Hands(open_window(_prepared(path, [*script[:played], *lines])))

    return open_at


@pytest.fixture
def from_nothing(open_window, tmp_path):
    create_empty(path := tmp_path / "new.zidara", Dune())
    return Hands(open_window(_prepared(path, ())))
