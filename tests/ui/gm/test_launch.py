"""The real entry point, in a process of its own, until a Zi'Dara example is drawn."""

import json
import os
import subprocess
import sys

import pytest

from zidara_vtt import cli

_LAUNCH = """
import json, os, sys
from PySide6.QtWidgets import QApplication
from zidara_vtt import cli

def look(app):
    from zidara_vtt.ui.gm.screenshots import settle

    window = next(each for each in app.topLevelWidgets() if hasattr(each, "workspace"))
    settle(window)
    modules, launched, path = list(sys.modules), window.grab().toImage(), window.session.table.path
    window.close_campaign()
    window.load(path)
    settle(window)
    alike = launched == window.grab().toImage()
    print(json.dumps({"modules": modules, "styled": bool(app.styleSheet()), "alike": alike}), flush=True)
    os._exit(0)

QApplication.exec = look
cli.main(sys.argv[1:])
"""
_GAMES = ("dune", "avatar", "limitless")
_OURS_FOR_LATER = (
    *(f"rules.{game}.system" for game in _GAMES),
    *(f"ui.games.{game}" for game in _GAMES),
    "console.export",
    "formats.gridfind",
    "formats.recognising",
    "formats.tiled",
    "render.export",
    "timeline.past",
    "ui.games.zidara.rehearsal.window",
    "ui.gm.board.grid_panel",
    "ui.gm.importing",
    "ui.gm.keeping.restore_page",
    "ui.gm.manual",
    "ui.gm.printing",
    "ui.gm.roller",
    "ui.gm.tools.draw.groups",
    "ui.gm.tv.panel",
    "ui.gm.welcome",
)
_FOR_LATER = {
    "icepool",
    "psutil",
    "pypdfium2",
    "pyqtgraph",
    *(f"zidara_vtt.{name}" for name in _OURS_FOR_LATER),
}


@pytest.fixture(scope="module")
def launched(tmp_path_factory):
    home = tmp_path_factory.mktemp("launch")
    path = str(home / "manor.zidara")
    assert cli.main(["new", path, "--example", "vane-manor"]) == 0
    surroundings = os.environ | {"ZIDARA_VTT_HOME": str(home), "QT_QPA_PLATFORM": "offscreen"}
    return json.loads(
        subprocess.check_output([sys.executable, "-c", _LAUNCH, path], env=surroundings, timeout=300)
    )


def test_what_the_first_sight_does_not_need_is_not_loaded(launched):
    assert "zidara_vtt.ui.games.zidara.desk" in launched["modules"]
    assert not _FOR_LATER.intersection(launched["modules"])


def test_widgets_made_before_the_style_sheet_look_as_those_made_after(launched):
    assert launched["styled"] and launched["alike"]
