"""Two campaigns that differ only in secrets give the players the same pixels."""

import json
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtWidgets import QApplication

from zidara_vtt.campaigns import create_example
from zidara_vtt.locate import resource
from zidara_vtt.rules.zidara.system import Zidara
from zidara_vtt.script import play_line
from zidara_vtt.table import Table
from zidara_vtt.ui.games.zidara.shared.panels import ZidaraPanels
from zidara_vtt.ui.player.screen import PlayerScreen

FIGHT = resource("examples", "vane-manor.play.jsonl").read_text(encoding="utf-8").splitlines()
cells = st.tuples(st.integers(0, 19), st.integers(0, 11))
dice = st.sampled_from(["d2", "d8", "d12"])


@st.composite
def secret(draw, n):
    """Actions that add one secret, and perhaps meddle with it. None bears on how the fight goes."""
    name, (x, y) = f"Secret {n}", draw(cells)
    threat = {
        "do": "add_threat",
        "name": name,
        "challenge": draw(st.integers(1, 6)),
        "hidden": True,
        "at": [x, y],
    }
    square = [[x, y], [x + 3, y], [x + 3, y + 3], [x, y + 3]]
    holder = draw(st.sampled_from(["Left Warden", "Right Warden", "Maid"]))
    tag = {
        "name": name,
        "kind": draw(st.sampled_from(["attack", "drive"])),
        "hidden": True,
        "weak": draw(st.booleans()),
    }
    elsewhere = {"scene": name, "overrule": True}
    choices = [
        [threat, {"do": "move_token", "token": name, "to": draw(cells)}],
        [threat, {"do": "add_condition", "who": name, "name": "Burning", "die": draw(dice)}],
        [threat, {"do": "edit_threat", "threat": name, "fallen": True}],
        [threat, {"do": "telegraph", "source": name, "intent": name, "targets": ["Bram"], "draft": True}],
        [{"do": "add_token", "name": name, "at": [x, y], "size": draw(st.integers(1, 3)), "hidden": True}],
        [{"do": "add_tags", "target": holder, "tags": [tag]}],
        [{"do": "edit_tag", "target": holder, "tag": "Scared" if holder == "Maid" else "Old", "weak": True}],
        [{"do": "edit_threat", "threat": "Maid", "rank": "boss", "stride": 9, "kin": name}],
        [
            {
                "do": "add_stake",
                "name": name,
                "challenge": 3,
                "clock": draw(dice),
                "sentence": name,
                "hidden": True,
            }
        ],
        [
            {
                "do": "add_clock",
                "name": name,
                "die": draw(dice),
                "kind": "scene",
                "sentence": name,
                "hidden": True,
            }
        ],
        [
            {"do": "add_clock", "name": name, "die": "d2", "kind": "campaign", "hidden": True},
            {"do": "tick_clock", "clock": name},
        ],
        [{"do": "edit_clock", "clock": "The household wakes", "sentence": name}],
        [
            {
                "do": "add_zone",
                "name": name,
                "outline": square,
                "difficult": y > 7,
                "tags": [name],
                "hidden": True,
            }
        ],
        [
            {
                "do": "add_ground_tag",
                "zone": draw(st.sampled_from(["Ground", "Doorway"])),
                "name": name,
                "hidden": True,
            }
        ],
        [{"do": "add_door", "ends": [x, 0, x + 1, 0], "secret": True}],
        [
            {"do": "add_scene", "name": name},
            {"do": "add_threat", "name": name, "challenge": 1, "at": [x, y], **elsewhere},
            {"do": "start_round", **elsewhere},
        ],
    ]
    return draw(st.sampled_from(choices))


@st.composite
def secrets(draw):
    """Secrets, each with the point in the fight at which the GM adds it."""
    return [(draw(st.integers(0, len(FIGHT))), draw(secret(n))) for n in range(draw(st.integers(1, 6)))]


@pytest.fixture(scope="module")
def shot(qapp, tmp_path_factory):
    """`shot(played, secrets)` is the shared screen, with Bram selected, after that much of the fight."""
    folder = tmp_path_factory.mktemp("secrecy")
    create_example(path := folder / "manor.zidara", Zidara(), "vane-manor")
    table = Table.open(path, {"zidara": Zidara()})
    screen = PlayerScreen(table.picture, ZidaraPanels())
    screen.resize(1280, 720)
    screen.show()

    def shot(played, added=()):
        for index in range(played + 1):
            for action in (
                action for when, actions in added if min(when, played) == index for action in actions
            ):
                play_line(table, json.dumps(action), folder)
            if index < played:
                play_line(table, FIGHT[index], folder)
        bram = next(token for token in table.player_view().canvas.tokens if token.name == "Bram")
        screen.show_view(table.player_view(selected_token=bram.id))
        table.restore(0)
        QApplication.processEvents()
        while not screen.is_settled():
            QApplication.processEvents()
        return screen.grab().toImage()

    yield shot
    screen.close()
    screen.deleteLater()
    table.close()


@pytest.fixture(scope="module")
def plain_shot(shot):
    return cache(shot)


@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(st.sampled_from([0, 5, 7, 14, 23, 26, 32, len(FIGHT)]), secrets())
def test_changing_only_secrets_changes_no_pixel(shot, plain_shot, played, added):
    assert shot(played, added) == plain_shot(played)


def test_whose_unseen_telegraph_it_is_changes_no_pixel(shot):
    def made_by(**source):
        return shot(
            0, [(0, [{"do": "telegraph", "intent": "A dart", "targets": ["Bram"], "dice": ["d6"], **source}])]
        )

    lurker = {"do": "add_threat", "name": "Lurker", "challenge": 3, "at": [2, 6], "hidden": True}
    from_hiding = {"do": "telegraph", "intent": "A dart", "targets": ["Bram"], "source": "Lurker"}
    assert made_by() == made_by(source="Maid", unseen=True) == shot(0, [(0, [lurker, from_hiding])])
    assert made_by() != made_by(source="Maid")


def test_the_comparison_sees_a_secret_once_it_is_revealed(shot, plain_shot):
    reveal = {"do": "edit_tag", "target": "Leave no trace", "tag": "A Servant Saw Bram", "hidden": False}
    assert shot(0, [(0, [reveal])]) != plain_shot(0)
