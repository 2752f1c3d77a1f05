import pytest

from tests.ui.games.zidara.hands import Hands
from zidara_vtt.campaigns import create_example
from zidara_vtt.locate import resource
from zidara_vtt.rules.zidara.system import Zidara
from zidara_vtt.script import play_line
from zidara_vtt.table import Table


@pytest.fixture
def at_the_manor(open_window, tmp_path):
    """`at_the_manor(n, *lines)` opens the example after its first n actions and some more, with real dice."""

    def open_at(played=0, *lines):
        create_example(path := tmp_path / "manor.zidara", Zidara(), "vane-manor")
        table = Table.open(path, {"zidara": Zidara()})
        script = resource("examples", "vane-manor.play.jsonl").read_text(encoding="utf-8").splitlines()
        for line in (*script[:played], *lines):
            play_line(table, line, tmp_path)
        table.set_setting("real_dice", True)
        table.close()
        return Hands(open_window(path))

    return open_at
