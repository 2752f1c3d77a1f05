import json
from pathlib import Path

import pytest

from tests.formats.samples import point, portal, uvtt

PUBLIC = [
    {"do": "add_wall", "points": [[0, 1], [4, 1]]},
    {"do": "add_wall", "points": [[5, 1], [9, 1]]},
    {"do": "add_token", "name": "Bram <b>&", "at": [1, 2]},
]
SECRETS = [
    {"do": "add_door", "ends": [5, 1, 4, 1], "secret": True},
    {"do": "add_token", "name": "Assassin", "at": [3, 4], "hidden": True},
    {"do": "add_zone", "name": "Pit", "outline": [[0, 0], [1, 0], [1, 1]], "hidden": True},
    {"do": "add_ground_tag", "name": "Tripwire", "hidden": True},
    {"do": "add_scene", "name": "The ambush"},
    {"do": "rename_campaign", "name": "The butler did it"},
]


@pytest.fixture
def inn(shell):
    lights = [{"position": point(2, 2.5), "range": 5.0, "color": "ffeccd8b"}]
    portals = [portal((1, 0), (2, 0)), portal((3, 0), (4, 0), closed=False)]
    Path("inn.uvtt").write_bytes(uvtt(portals=portals, lights=lights))
    shell.ok("import", "inn.zidara", "inn.uvtt")
    return "inn.zidara"


def test_json_has_the_keys_that_scripts_rely_on_with_whole_numbers_as_ints(shell, inn):
    shell.play({"do": "add_token", "name": "Rat", "at": [3, 2]}, campaign=inn)
    scene = {
        "name": "inn",
        "on_show": True,
        "size": [4, 3],
        "image_px": [80, 60],
        "grid": {"kind": "square", "cell_px": 20, "offset_px": [0, 0], "detected": False},
        "floor_cells": 0,
        "walls": [[0, 0, 4, 0]],
        "lights": [{"at": [2, 2.5], "colour": "#eccd8b", "range": 5}],
        "notes": [],
        "places": [],
        "links": [],
        "doors": [
            {"ends": [1, 0, 2, 0], "kind": "door", "secret": False, "open": False},
            {"ends": [3, 0, 4, 0], "kind": "window", "secret": False, "open": False},
        ],
        "tokens": [{"name": "Rat", "at": [3, 2], "size": 1, "hidden": False}],
        "zones": [],
        "clocks": [],
    }
    expected = {"system": "plain", "format": 1, "name": "inn", "characters": [], "scenes": [scene]}
    assert shell.ok("info", inn, "--json") == json.dumps(expected) + "\n"


@pytest.mark.parametrize("form", [["--json"], []])
def test_secrets_change_nothing_that_the_players_are_told(shell, form):
    shell.ok("new", "innocent.zidara")
    shell.play(*PUBLIC, {"do": "add_wall", "points": [[4, 1], [5, 1]]}, campaign="innocent.zidara")
    shell.play(*SECRETS, *PUBLIC)
    told = shell.ok("info", "c.zidara", "--view", "player", *form)
    assert told == shell.ok("info", "innocent.zidara", "--view", "player", *form)
    assert "Bram <b>&" in told


def test_the_players_get_neither_lights_nor_the_walls_under_a_picture(shell, inn):
    (scene,) = shell.info("--view", "player", campaign=inn)["scenes"]
    assert (scene["lights"], scene["walls"], len(scene["doors"])) == ([], [], 2)


def test_another_scene_is_told_only_when_it_is_named(shell):
    shell.play(*SECRETS)
    assert [s["name"] for s in shell.info("--view", "player", "--scene", "the ambush")["scenes"]] == [
        "The ambush"
    ]


def test_the_summary_marks_what_is_hidden(shell):
    shell.play(*PUBLIC, *SECRETS)
    assert shell.ok("info", "c.zidara", "--scene", "Scene 1").splitlines() == [
        "The butler did it, a campaign for Plain",
        "",
        "Scene: Scene 1 (on show)",
        "  Map: 30 × 20 cells, no picture, 2 walls, 1 door",
        "  Zone: Pit (hidden)",
        "  Zone: Ground [Tripwire (hidden)]",
        "  Token: Bram <b>& at 1, 2",
        "  Token: Assassin (hidden) at 3, 4",
    ]


@pytest.mark.parametrize("form", [["--json"], []])
def test_a_secret_name_is_kept_from_the_players(shell, form):
    shell.play({"do": "rename_scene", "name": "The duke's betrayal"}, {"do": "hide_scene_name"})
    told = shell.ok("info", "c.zidara", "--view", "player", *form)
    assert "betrayal" not in told and "The scene" in told
    assert "betrayal" in shell.ok("info", "c.zidara", *form)
