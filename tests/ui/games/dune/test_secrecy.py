"""Two campaigns that differ only in secrets give the players the same pixels."""

import json

import pytest
from PySide6.QtWidgets import QApplication

from zidara_vtt.campaigns import create_example
from zidara_vtt.locate import resource
from zidara_vtt.rules.dune.records import Asset, Character
from zidara_vtt.rules.dune.system import Dune
from zidara_vtt.script import play_line
from zidara_vtt.table import Table
from zidara_vtt.ui.games.dune.shared.panels import DunePanels
from zidara_vtt.ui.player.screen import PlayerScreen

RAID = resource("examples", "facility-raid.play.jsonl").read_text(encoding="utf-8").splitlines()
SECRETS = [
    {
        "do": "add_character",
        "name": "Spy",
        "role": "npc",
        "hidden": True,
        "zone": "Ridge",
        "assets": [{"name": "Dart", "in_hand": True}],
    },
    {"do": "add_trait", "name": "Wounded", "on": "Spy"},
    {"do": "add_asset", "name": "Mine", "zone": "Open desert", "quality": 3, "hidden": True},
    {"do": "add_asset", "name": "Tracker", "owner": "Nasir", "zone": "Ridge", "hidden": True},
    {"do": "add_trait", "name": "Quicksand", "kind": "obstacle", "on": "Patrol lane", "hidden": True},
    {"do": "add_task", "name": "The alarm", "requirement": 6, "hidden": True},
    {"do": "add_box", "name": "Tunnel", "at": [60, 30], "hidden": True, "from_box": "Open desert"},
    {"do": "add_asset", "name": "Cache", "zone": "Tunnel"},
    {"do": "link_boxes", "a": "Open desert", "b": "Facility", "hidden": True},
    {
        "do": "edit_character",
        "who": "Arcuri pilot",
        "notes": "A traitor",
        "traits": ["Traitor"],
        "drives": {"faith": 1},
    },
]


@pytest.fixture(scope="module")
def shot(qapp, tmp_path_factory):
    """`shot(played, secrets, selected)` is the shared screen after that much of the raid."""
    folder = tmp_path_factory.mktemp("secrecy")
    create_example(path := folder / "raid.zidara", Dune(), "facility-raid")
    table = Table.open(path, {"dune": Dune()})
    screen = PlayerScreen(table.picture, DunePanels())
    screen.resize(1280, 720)
    screen.show()

    def shot(played, secrets=(), selected="Kara"):
        for line in (*map(json.dumps, secrets), *RAID[:played]):
            play_line(table, line, folder)
        records = (r for scene in (0, table.state.campaign.showing) for r in table.state.everything_in(scene))
        pieces = {record.name: record.id for record in records if isinstance(record, Character | Asset)}
        screen.show_view(table.player_view(selected_token=pieces[selected] if selected else 0))
        table.restore(0)
        QApplication.processEvents()
        while not screen.is_settled():
            QApplication.processEvents()
        return screen.grab().toImage()

    yield shot
    screen.close()
    screen.deleteLater()
    table.close()


@pytest.mark.parametrize("played", [0, 2, 6, 9, 15, len(RAID)])
def test_secrets_change_no_pixel(shot, played):
    assert shot(played, SECRETS) == shot(played)


@pytest.mark.parametrize("selected", ["Spy", "Tracker", "Arcuri pilot", "Cache"])
def test_selecting_a_hidden_or_enemy_piece_changes_no_pixel(shot, selected):
    assert shot(1, SECRETS, selected) == shot(1, selected="")


def test_the_comparison_sees_a_selection_and_a_reveal(shot):
    assert shot(1) != shot(1, selected="")
    assert shot(1, [{"do": "edit_asset", "asset": "Cannon turret", "hidden": False}]) != shot(1)
