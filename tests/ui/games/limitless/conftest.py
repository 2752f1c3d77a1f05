import json
from contextlib import closing
from itertools import count

import pytest

from tests.example_copies import copy_example
from tests.ui.hands import WindowHands
from zidara_vtt.campaigns import create_empty
from zidara_vtt.locate import resource
from zidara_vtt.rules.limitless.system import Limitless
from zidara_vtt.script import play_line
from zidara_vtt.table import Table

PLAY = resource("examples", "roadside-ambush.play.jsonl").read_text(encoding="utf-8").splitlines()


class Hands(WindowHands):
    """The countdown's clock stands still until `wait` moves it."""

    def __init__(self, window):
        super().__init__(window)
        self.time = 0.0
        self.clock = window.desk.clock
        self.clock.now = lambda: self.time

    def wait(self, seconds):
        self.time += seconds
        self.clock.timer.timeout.emit()
        self._settle()

    @property
    def fight(self):
        return self.window.session.gm.game.fight

    def plan(self, name):
        return self.fight.plan(self.record(name).id)

    def card(self, name, key=""):
        who, desk = self.record(name), self.window.desk
        return self.part(desk.round.foes if who.noun == "foe" else desk.footer.cards, who.id, key or "name")

    def sheet(self, panel, key):
        sheets = self.window.desk.sheets
        cards = sheets.table_rules.cards if sheets.table_rules.isVisible() else sheets.cards
        self.click(self.part(cards, panel, key))

    def write(self, text):
        self.type(text)
        self.enter()


@pytest.fixture
def ambush_file(tmp_path):
    """`ambush_file(n, *lines)` is the example after its first n actions and some more, with real dice."""
    numbers = count()

    def make(played=0, *lines):
        copy_example(path := tmp_path / f"road {next(numbers)}.zidara", Limitless(), "roadside-ambush")
        with closing(Table.open(path, {"limitless": Limitless()})) as table:
            for line in (*PLAY[:played], *map(json.dumps, lines)):
                play_line(table, line, tmp_path)
            table.set_setting("real_dice", True)
        return path

    return make


@pytest.fixture
def on_the_road(open_window, ambush_file):
    return lambda played=0, *lines: Hands(open_window(ambush_file(played, *lines)))


@pytest.fixture
def from_nothing(open_window, tmp_path):
    create_empty(tmp_path / "new.zidara", Limitless())
    return Hands(open_window(tmp_path / "new.zidara"))
