"""Launching to a drawn example, and opening a campaign that is large and old."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.rig.history import lengthen
from tests.benchmarks.rig.timing import Time, against, middle, timed
from tests.benchmarks.rig.windows import application, settle, windows
from zidara_vtt.campaigns import create_example
from zidara_vtt.cli import games
from zidara_vtt.table import Table

_REPEATS = 7
_SCENES, _ACTIONS = 100, 100_000
_BARE = """
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow
app, window = QApplication([]), QMainWindow()
window.setCentralWidget(QLabel("Hello"))
window.resize(1600, 900)
window.show()
app.processEvents()
"""
# The real entry point, but the event loop runs only until the map is sharp.
_OURS = """
import sys
from zidara_vtt import cli

def until_drawn(app):
    window = next(each for each in app.topLevelWidgets() if hasattr(each, "workspace"))
    app.processEvents()
    while not window.board.canvas.is_settled():
        app.processEvents()
    app.processEvents()
    leave()

def load_qt(load=cli.load_qt):
    load()
    from PySide6.QtWidgets import QApplication
    QApplication.exec = until_drawn

cli.load_qt = load_qt
sys.exit(cli.main(sys.argv[1:]) or "The window never opened.")
"""
_LEAVE = """
import os, time
def leave():
    print(time.process_time(), flush=True)
    os._exit(0)
"""


def _launched(program, home, *arguments):
    """From starting Python until the program says that it has drawn."""
    command = [sys.executable, "-c", f"{_LEAVE}{program}\nleave()", *map(str, arguments)]
    platform = {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json", "QT_LOGGING_RULES": "*.warning=false"}
    surroundings = os.environ | platform | {"PYTHONPATH": str(Path(__file__).parents[2])}
    surroundings.pop("PYTHONDONTWRITEBYTECODE", None)
    said = []
    wall = timed(lambda: said.append(subprocess.check_output(command, cwd=home, env=surroundings))).wall
    return Time(wall, float(said[0]) * 1000)


def launch(home):
    for key, system in games().items():
        example = next(iter(system.examples))
        create_example(path := home / f"{key}.zidara", system, example)
        # In turns, so that both meet the same machine. The first fills the caches.
        turns = [(_launched(_BARE, home), _launched(_OURS, home, path)) for _ in range(_REPEATS + 1)]
        bare, ours = map(middle, zip(*turns[1:], strict=True))
        print(f"  {example:20}{against(ours, bare)}; bare {bare.wall:.0f} ms", flush=True)


def _aged(small, path):
    table = Table.open(shutil.copy(small, path), games())
    first = table.state.campaign.showing
    for number in range(2, _SCENES + 1):
        table.play(table.codec.action({"do": "duplicate_scene", "scene": first, "name": f"Scene {number}"}))
    table.close()
    return lengthen(path, _ACTIONS)


def opening(home):
    create_example(small := home / "small.zidara", games()["zidara"], "vane-manor")
    large = _aged(small, home / "large.zidara")

    def opened(window, path):
        window.close_campaign()
        return timed(lambda: (window.load(path), settle(window)))

    with windows(small) as window:
        turns = [(opened(window, small), opened(window, large)) for _ in range(_REPEATS)]
    reference, time = map(middle, zip(*turns, strict=True))
    size = f"{large.stat().st_size / 1e6:.0f} MB"
    print(f"  {size:20}{against(time, reference)}; small {reference.wall:.0f} ms")


def main(wanted):
    with application() as home:
        if "launch" in wanted:
            print("Launch to a drawn example, against a bare PySide6 window (target: 2.5 ×)")
            launch(home)
        if "large" in wanted:
            print(f"Opening {_SCENES} scenes and {_ACTIONS:,} actions, against the manor alone (target: 2 ×)")
            opening(home)


if __name__ == "__main__":
    main(sys.argv[1:] or ("launch", "large"))
