"""Times the timeline in the manor, after 100,000 actions: python -m tests.benchmarks timeline"""

import os
import sqlite3
import tempfile
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import process_time, sleep, thread_time

from PySide6.QtWidgets import QApplication

from tests.timeline.nights import GAMES, play_example
from zidara_vtt import app
from zidara_vtt.locate import resource
from zidara_vtt.model.actions.scenes import RenameScene
from zidara_vtt.script import play_file
from zidara_vtt.table import Table
from zidara_vtt.ui.gm.exports import _export
from zidara_vtt.ui.gm.memory import Memory
from zidara_vtt.ui.gm.window import MainWindow
from zidara_vtt.ui.style import apply_style

ACTIONS = 100_000
PLAYED = 40
_COPIES = """WITH RECURSIVE n (id) AS (SELECT 3 UNION ALL SELECT id + 1 FROM n WHERE id < ?)
    INSERT INTO changes SELECT n.id, n.id - 1, visited, 1, made - 86400, label, body
    FROM n JOIN changes ON changes.id = 2 - n.id % 2"""
_TOLD = """INSERT INTO events SELECT NULL, changes.id, scene, 1, public, events.body
    FROM changes JOIN events ON change = 2 - changes.id % 2 WHERE changes.id > 2 ORDER BY changes.id"""


def long_campaign(path):
    """Two actions that cancel out are copied over and over, and then the example is played."""
    play_example(path, "zidara")
    with closing(Table.open(path, GAMES)) as table:
        table.restore(0)
        table.history.forget()
        for name in ("Elsewhere", table.state.lookup(table.state.campaign.showing).name):
            table.play(RenameScene(name=name))
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(_COPIES, (ACTIONS - PLAYED,))
        file.execute(_TOLD)
        file.execute("UPDATE meta SET value = ? WHERE key = 'head'", (ACTIONS - PLAYED,))
    with closing(Table.open(path, GAMES)) as table:
        list(play_file(table, resource("examples", "vane-manor.play.jsonl")))


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    apply_style(QApplication([]))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ZIDARA_VTT_HOME"] = folder
        long_campaign(path := Path(folder, "long.zidara"))
        window = MainWindow(app.GAMES, Memory(lasting=False))
        window.resize(1366, 768)
        window.show()
        window.load(path)
        QApplication.processEvents()
        measure(window)
        window.close()


def measure(window):
    timeline = window.workspace.timeline

    def is_busy():
        return window.jobs.busy or (timeline.scrubber and not timeline.scrubber.is_settled)

    def report(what, work, runs=1):
        totals, pauses = [], []
        for _ in range(runs):
            start, times = process_time(), [thread_time()]
            work()
            while times.append(thread_time()) or is_busy():
                sleep(0.01 * window.jobs.busy)
                QApplication.processEvents()
            QApplication.processEvents()
            totals.append(process_time() - start)
            pauses += [after - before for before, after in pairwise(times)]
        print(f"{what}: {median(totals) * 1000:.0f} ms, longest pause {max(pauses) * 1000:.0f} ms")

    def recap(since):
        out = window.session.table.path.with_suffix(".md")
        _export(window, window.session, out, recap=True, since=since)

    report("Open the timeline", timeline.open)
    track = timeline.view.track
    report("A step, painted", lambda: track.step(-1), PLAYED)
    report("From one end of the track to the other", lambda: track.setValue(0))
    report("The plots, with loading pyqtgraph", lambda: window.commands["timeline.plots"].run())
    report("The recap of the last sitting", lambda: recap(None))
    report("Put the plots away", lambda: window.commands["timeline.plots"].run())
    report("Look at the start of the campaign", lambda: timeline.open(0))
    report("The recap of the whole campaign", lambda: recap(0))
    report("Go back 1,000 actions", lambda: timeline.go_back(ACTIONS - 1000))
    report("Go back to the start", lambda: timeline.go_back(0))


if __name__ == "__main__":
    main()
