"""The real program in a process of its own, with its real games, pipes and signals."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from tests.formats.samples import noise
from zidara_vtt import cli
from zidara_vtt.locate import resource

PROGRAM = [sys.executable, "-m", "zidara_vtt"]
RAT = '{"do": "add_token", "name": "Ræt 鼠", "at": [3, 4]}\n'.encode()
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes and signals")


@pytest.fixture(autouse=True)
def campaign(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)
    assert cli.main(["new", "c.zidara"]) == 0


def run(*arguments, given=b"", **environment):
    return subprocess.run(
        [*PROGRAM, *arguments], input=given, capture_output=True, env=os.environ | environment
    )


def tokens():
    return [
        token["name"] for token in json.loads(run("info", "c.zidara", "--json").stdout)["scenes"][0]["tokens"]
    ]


def playing():
    """`play`, waiting for more after its first line."""
    process = subprocess.Popen([*PROGRAM, "play", "c.zidara", "-"], stdin=PIPE, stdout=PIPE, stderr=PIPE)
    process.stdin.write(RAT)
    process.stdin.flush()
    assert process.stdout.readline().startswith(b"Added R")
    return process


def test_a_line_that_was_printed_survives_a_kill():
    with playing() as process:
        process.kill()
    assert tokens() == ["Ræt 鼠"]


@posix_only
def test_ctrl_c_is_one_plain_line():
    # Tests run in the background inherit a Ctrl+C that is ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with playing() as process:
        signal.signal(signal.SIGINT, previous)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert process.stderr.read() == b"zidara-vtt: Interrupted. What was already stored stays.\n"


@posix_only
def test_a_broken_pipe_is_one_plain_line():
    with playing() as process:
        process.stdout.close()
        process.stdin.write(RAT)
        process.stdin.close()
        assert process.wait() == 1
        (line,) = process.stderr.readlines()
    assert b"standard output can't be written to" in line


def test_a_console_that_cannot_encode_a_name_gets_escapes():
    done = run("play", "c.zidara", "-", given=RAT, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout.strip()) == (0, rb"Added R\xe6t \u9f20.")
    facts = json.loads(run("info", "c.zidara", "--json", PYTHONIOENCODING="cp1252").stdout)
    assert facts["scenes"][0]["tokens"][0]["name"] == "Ræt 鼠"


def test_a_damaged_picture_is_one_line_with_nothing_from_the_decoder():
    Path("torn.jpg").write_bytes(noise().write_to_buffer(".jpg")[:5000])
    (line,) = run("import", "c.zidara", "torn.jpg").stderr.splitlines()
    assert b"torn.jpg is damaged" in line


def test_only_export_and_the_windows_load_qt():
    Path("map.png").write_bytes(noise().write_to_buffer(".png"))
    script = """
import sys
from zidara_vtt.cli import main
for command in ("new n", "import n map.png", "play n -", "undo n", "redo n", "info n", "check n"):
    assert main(command.split()) == 0
assert not [name for name in sys.modules if "PySide" in name]
"""
    done = subprocess.run([sys.executable, "-c", script], input=RAT, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_export_needs_no_display_whatever_the_environment_says():
    done = run(
        "export", "c.zidara", "out.png", "--cell", "8", QT_QPA_PLATFORM="xcb", QT_QPA_PLATFORMTHEME="gtk3"
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_windows_without_a_display_give_the_cure():
    done = run("c.zidara")
    cause, cure = done.stderr.splitlines()
    assert done.returncode == 1
    assert b"There is no display" in cause
    assert b"QT_QPA_PLATFORM=offscreen" in cure


@pytest.mark.parametrize("example", [name for game in cli.games().values() for name in game.examples])
def test_an_example_plays_to_its_end_and_undoes_to_its_start(example, capsys):
    def output(*arguments):
        capsys.readouterr()
        assert cli.main(arguments) == 0
        return capsys.readouterr().out

    output("new", "e.zidara", "--example", example)
    start = output("info", "e.zidara", "--json")
    lines = output("play", "e.zidara", str(resource("examples", f"{example}.play.jsonl"))).splitlines()
    assert output("info", "e.zidara", "--json") != start
    assert "Characters" in output("info", "e.zidara", "--view", "player")
    assert "is sound" in output("check", "e.zidara")
    output("undo", "e.zidara", "--steps", str(len(lines)))
    assert output("info", "e.zidara", "--json") == start
