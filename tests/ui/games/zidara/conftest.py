import json
from functools import partial

import pytest

from tests.example_copies import copy_example
from tests.ui.games.zidara.hands import Hands
from zidara_vtt.locate import resource
from zidara_vtt.rules.zidara.system import Zidara
from zidara_vtt.script import play_line
from zidara_vtt.table import Table


@pytest.fixture
def at_example(open_window, tmp_path):
    """`at_example(name, n, *lines)` opens it after its first n actions and some more, with real dice."""

    def open_at(name, played=0, *lines):
        copy_example(path := tmp_path / f"{name}.zidara", Zidara(), name)
        table = Table.open(path, {"zidara": Zidara()})
        script = resource("examples", f"{name}.play.jsonl").read_text(encoding="utf-8").splitlines()
        for line in (*script[:played], *lines):
            play_line(table, line if isinstance(line, str) else json.dumps(line), tmp_path)
        table.set_setting("real_dice", True)
        table.close()
        return Hands(open_window(path))

    return open_at


@pytest.fixture
def at_the_manor(at_example):
    return partial(at_example, "vane-manor")


@pytest.fixture
def in_the_vaults(at_example):
    return partial(at_example, "library-vaults")
