import json
from pathlib import Path

import pytest
from PySide6.QtGui import QColor, QImage

from zidara_vtt import cli
from zidara_vtt.render import theme

GAMES = cli.games()


@pytest.fixture
def manor(shell, monkeypatch):
    monkeypatch.setattr(cli, "games", lambda: GAMES)
    shell.ok("new", "m.zidara", "--example", "vane-manor")
    return shell


def test_it_prints_the_same_json_for_a_seed_and_leaves_the_file_alone(manor):
    before = {file: file.read_bytes() for file in Path().iterdir() if file.is_file()}
    once, again, other = (
        manor.ok("rehearse", "m.zidara", "--runs", "12", "--seed", n, "--json") for n in "004"
    )
    found = json.loads(once)
    assert once == again and found["characters"] != json.loads(other)["characters"]
    assert found["runs"] == sum(found["rounds"].values()) == 12
    assert list(found["stakes"]) == ["Get the paintings out", "Leave no trace"]
    assert all(0 <= share <= 1 for share in found["stakes"].values())
    assert {file: file.read_bytes() for file in before} == before


def test_a_change_is_told_and_drawn_beside_the_scene_as_prepared(manor, qapp):
    change = ("--clock", "the household wakes=d2", "--challenge", "Maid=6", "--without", "Bram")
    lines = manor.ok("rehearse", "m.zidara", "--runs", "5", *change, "--plot", "p.png").splitlines()
    assert "without Bram · Maid at Challenge 6 (d12) · The household wakes on a d2 clock" in lines[0]
    assert ["1", "0%", "100%"] in [line.split() for line in lines]
    assert any("can't judge the story" in line for line in lines)
    picture = QImage("p.png").scaledToWidth(300)
    colours = {picture.pixel(x, y) for x in range(picture.width()) for y in range(picture.height())}
    assert {QColor(ink).rgb() for ink in (theme.CREW, theme.FOE, theme.GOLD)} <= colours


def test_what_cannot_be_rehearsed_is_refused_by_name(manor):
    manor.ok("new", "d.zidara", "--system", "dune")
    manor.ok("new", "z.zidara")
    for arguments, words in [
        (["d.zidara"], "d.zidara: Only Zi'Dara scenes"),
        (["z.zidara"], "z.zidara: There is no crew"),
        (["m.zidara", "--runs", "0"], "at least 1"),
        (["m.zidara", "--runs", "1" + "0" * 20], "more than"),
        (["m.zidara", "--scene", "Attic"], 'no scene called "Attic"'),
        (["m.zidara", "--challenge", "Butler=3"], 'called "Butler"'),
        (["m.zidara", "--challenge", "Maid=7"], 'Challenge of Maid can\'t be "7"'),
        (["m.zidara", "--clock", "d6"], "a name and a value"),
        (["m.zidara", "--plot", "m.zidara"], "does not end in .png"),
    ]:
        assert words in manor.fails("rehearse", *arguments)
