"""Two campaigns that differ only in secrets give the players the same pixels."""

from contextlib import closing
from itertools import pairwise

import pytest

from tests.ui.games.limitless.conftest import PLAY
from zidara_vtt.rules.limitless.system import Limitless
from zidara_vtt.script import play_line
from zidara_vtt.table import Table
from zidara_vtt.ui.games.limitless.shared.panels import LimitlessPanels
from zidara_vtt.ui.player.screen import PlayerScreen

SECRETS = [
    {"do": "add_foe", "name": "Lurker", "hidden": True, "at": [9, 6], "staggered": True},
    {"do": "plan", "who": "Lurker", "text": "waits under the cart"},
    {"do": "damage", "who": "Lurker", "amount": 4},
    {"do": "move_token", "token": "Slinger", "to": [10, 5]},
    {"do": "plan", "who": "Slinger", "text": "takes aim"},
    {"do": "edit_foe", "who": "Red Odile", "notes": "Maren's sister", "falls_at": 9, "endurance": 18},
    {"do": "plan", "who": "Red Odile", "target": "Sefa"},
]


@pytest.fixture
def sights(ambush_file, qtbot, tmp_path):
    """The shared screen as the stage is set, and after each of these later actions."""

    def watch(secrets, after):
        with closing(Table.open(ambush_file(1, *secrets), {"limitless": Limitless()})) as table:
            qtbot.addWidget(screen := PlayerScreen(table.picture, LimitlessPanels()))
            screen.resize(960, 540)
            screen.show()
            maren, pictures = table.player_view().canvas.tokens[0].id, []
            for played in range(1, max(after) + 1):
                if played in after:
                    screen.show_view(table.player_view(selected_token=maren))
                    qtbot.waitUntil(screen.is_settled)
                    pictures.append(screen.grab().toImage())
                play_line(table, PLAY[played], tmp_path)
            return pictures

    return watch


def test_secrets_change_no_pixel_in_any_phase_of_the_round(sights):
    moments = (1, 8, 10, 12)
    plain = sights([], moments)
    assert sights(SECRETS, moments) == plain
    assert all(a != b for a, b in pairwise(plain))


def test_a_foe_that_is_revealed_does_change_them(sights):
    assert sights([{"do": "edit_foe", "who": "Slinger", "hidden": False}], [1]) != sights([], [1])
