"""Peak memory with a 16,000 px map, and over 10,000 actions: python -m tests.benchmarks memory

Each figure comes from a process of its own, since a peak can't be reset. Not on Windows.
"""

import os
import resource
import subprocess
import sys
from tempfile import TemporaryDirectory

from tests.benchmarks.rig import scene
from tests.benchmarks.rig.references import baseline
from tests.benchmarks.rig.timing import flush, frames, idle
from tests.benchmarks.rig.windows import application, canvases, settle, wheel, windows
from zidara_vtt.cli import games
from zidara_vtt.table import Table

ROWS = "peak", "flat"
_SIDE, _ACTIONS = 16_000, 10_000
_MB = 1 << (20 if sys.platform == "darwin" else 10)
_TOUR = (None, (60, 52, 30), (20, 20, 12), (30, 70, 45), (80, 40, 70), (60, 52, 30))


def _peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // _MB


def _now():
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) >> 10


def _build():
    with TemporaryDirectory() as folder:
        scene.campaign(folder, side=_SIDE)


def _tour(window):
    window.commands.run(window.commands["screen.follow"])
    for camera in _TOUR:
        canvases(window)[0].move_camera(camera)
        settle(window)
        idle(1)


def _ours():
    """With an empty cache, so the pyramid is built too."""
    with application() as home, windows(scene.campaign(home, side=_SIDE)) as window:
        _tour(window)
        print(_peak())


def _plain():
    with application() as home:
        table = Table.open(scene.campaign(home, side=_SIDE), games())
        canvas = table.gm_view(table.state.campaign.showing).canvas
        table.close()
        with baseline(canvas, scene.picture(_SIDE)) as view:
            frames(6, lambda _: wheel(view, 2), view.viewport())
            print(_peak())


def _flat():
    """Nine actions in ten move a guard, and the tenth moves one who sees."""
    with application() as home, windows(scene.campaign(home, side=_SIDE)) as window:
        _tour(window)
        session, (x, y) = window.session, scene.CREW["Ash"]
        for n in range(_ACTIONS + 1):
            if n % (_ACTIONS // 10) == 0:
                print(f"  after {n:6,} actions {_now():5} MB", flush=True)
            who, to = f"Guard {n % 50 + 1}", [x - 10 + n % 19, y - 6 + n % 13]
            who, to = ("Ash", [x - 2 + n // 10 % 5, y - 2 + n // 50 % 5]) if n % 10 == 0 else (who, to)
            assert session.submit(session.table.codec.action({"do": "move_token", "token": who, "to": to}))
            flush()
            idle(0)


def _apart(work):
    command = [sys.executable, "-c", f"from {__spec__.name} import {work.__name__} as work; work()"]
    return subprocess.check_output(command, text=True)


def main(rows):
    if unknown := [row for row in rows if row not in ROWS]:
        return f"There is no row called {unknown[0]}. There are: {', '.join(ROWS)}."
    _apart(_build)
    if "peak" in rows:
        ours, plain = int(_apart(_ours)), int(_apart(_plain))
        print(
            f"Peak memory (target: 60%): {ours} MB, which is {ours / plain:.0%} of the baseline's {plain} MB."
        )
    if "flat" in rows:
        print("Memory in play (target: flat)")
        _flat()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ROWS))
