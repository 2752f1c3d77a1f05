"""The manor example in a real session, with the docks and sheets side by side."""

import json

import pytest
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from zidara_vtt.campaigns import create_example
from zidara_vtt.locate import resource
from zidara_vtt.model.scene import Scene, Zone
from zidara_vtt.rules.zidara.records import Character, Clock, Stake, Telegraph, Threat
from zidara_vtt.rules.zidara.system import Zidara
from zidara_vtt.script import play_line
from zidara_vtt.table import Table
from zidara_vtt.ui.games.zidara.docks.crew import CrewStrip
from zidara_vtt.ui.games.zidara.docks.picks import Picks
from zidara_vtt.ui.games.zidara.docks.round import RoundDock
from zidara_vtt.ui.games.zidara.editors.sheets import Sheets
from zidara_vtt.ui.session import Session

SCRIPT = resource("examples", "vane-manor.play.jsonl").read_text(encoding="utf-8").splitlines()
_stored = {}


class Manor(QWidget):
    """`manor["Bram"]` is the record of that name as it is now. `heard` is what the cards told the tray."""

    def __init__(self, table):
        super().__init__()
        self.session, self.picks = Session(table, self), Picks(self)
        self.heard, self.refusals = [], []
        self.session.refused.connect(lambda reason, _: self.refusals.append(reason))
        for name in ("chosen", "compose", "edit_telegraph", "open_sheet"):
            getattr(self.picks, name).connect(lambda *told, name=name: self.heard.append((name, *told)))
        self.dock = RoundDock(self.session, self.picks)
        self.crew = CrewStrip(self.session, self.picks)
        self.sheets = Sheets(self.session, self.picks)
        self.dock.setFixedWidth(360)
        self.sheets.setFixedWidth(360)
        self.crew.setFixedWidth(940)
        grid = QGridLayout(self)
        grid.addWidget(self.dock, 0, 0)
        grid.addWidget(self.sheets, 0, 1)
        grid.addWidget(self.crew, 1, 0, 1, 3)
        dock = self.dock
        self.lists = (
            dock.telegraphs,
            dock.stakes,
            dock.threats,
            dock.ground,
            self.crew.cards,
            self.sheets.cards,
        )
        for cards in (*self.lists, self.sheets.table_rules.cards):
            QAbstractItemModelTester(
                cards.model(), QAbstractItemModelTester.FailureReportingMode.Warning, self
            )
        self.resize(960, 768)

    @property
    def game(self):
        return self.session.gm.game

    def __getitem__(self, name):
        state, scene = self.session.table.state, self.session.scene
        kinds = (Scene, Character, Threat, Stake, Clock, Telegraph, Zone)
        records = [record for kind in kinds for record in (*state.all(kind), *state.all(kind, scene))]
        return [record for record in records if record.name == name][-1]

    def tag(self, owner, name):
        return next(tag for tag in self[owner].tags if tag.name == name)

    def play(self, *lines):
        for line in lines:
            play_line(self.session.table, line, self.session.table.path.parent)
            self.session.look_at(self.session.scene)
        QApplication.processEvents()

    def do(self, action, **fields):
        self.play(json.dumps({"do": action, **fields}))


@pytest.fixture
def manor(qtbot, qtlog, tmp_path):
    """At the start of round 1, with its five telegraphs on the table."""
    path = tmp_path / "manor.zidara"
    if _stored:
        path.write_bytes(_stored["file"])
    else:
        create_example(path, Zidara(), "vane-manor")
    table = Table.open(path, {"zidara": Zidara()})
    if not _stored:
        for line in SCRIPT[:5]:
            play_line(table, line, tmp_path)
        _stored["file"] = path.read_bytes()
    window = Manor(table)
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
    yield window
    while open_popup := QApplication.activePopupWidget():
        open_popup.close()
    table.close()
    assert [record.message for record in qtlog.records if "FAIL!" in record.message] == []
