"""How an installed program starts, and the smoke test that tries it."""

import sys
from pathlib import Path

import launch
import product
import pytest
import smoke
from user_path import changed

from zidara_vtt import app, cli

FOLDER = r"C:\Users\Été\Zidara VTT"


@pytest.fixture
def opened(monkeypatch):
    paths = []
    monkeypatch.setattr(app, "run", lambda path, screenshot: paths.append(path) or 0)
    return paths


def test_after_a_double_click_it_is_the_window_that_reports_a_bad_campaign(opened, capsys):
    assert launch.main(["--desktop", "gone.zidara"]) == 0
    assert (opened, capsys.readouterr().err) == ([Path("gone.zidara")], "")


def test_so_it_is_for_a_windows_program_without_a_console(opened, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    launch.main(["gone.zidara"])
    assert opened == [Path("gone.zidara")]


def test_in_a_terminal_a_bad_campaign_is_reported_there(opened, capsys):
    assert launch.main(["gone.zidara"]) == 1
    assert not opened and "gone.zidara" in capsys.readouterr().err


@pytest.mark.parametrize("path", ["", r"%USERPROFILE%\bin;", ";".join([r"C:\Tools"] * 500)], ids=len)
def test_the_users_path_gains_the_folder_once_and_is_restored_exactly(path):
    added = changed(path, FOLDER, wanted=True)
    assert added.startswith(path) and added.split(";")[-1] == FOLDER
    assert changed(added, FOLDER.upper() + "\\", wanted=True) == added
    assert changed(added, FOLDER, wanted=False) == path


def test_the_smoke_test_learns_every_example_from_the_program(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(product.ROOT))
    found = smoke.examples(smoke.Program([sys.executable, "-m", "zidara_vtt"], tmp_path))
    assert found == [name for game in cli.games().values() for name in game.examples]


@pytest.mark.parametrize("code", ["exit('No libvips')", "import sys; sys.stderr.write('Traceback: libvips')"])
def test_the_smoke_test_stops_at_an_error_even_if_the_program_carries_on(tmp_path, code):
    with pytest.raises(SystemExit, match="libvips"):
        smoke.Program([sys.executable, "-c", code], tmp_path)("--version")
