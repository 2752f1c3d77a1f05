"""Fuzzes the campaign reader: python -m tests.benchmarks.spoilt_campaigns [FILES [FIRST_SEED [WINDOWS]]]

Each file goes through `check` and `info`, and one in WINDOWS is opened in both windows. It prints those that
give an unexpected error, take long, or are written to although `check` refuses them.
"""

import faulthandler
import os
import sys
import traceback
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.storage.spoiling import on_the_command_line, spoilt
from zidara_vtt import cli
from zidara_vtt.app import GAMES
from zidara_vtt.ui.gm.memory import Memory
from zidara_vtt.ui.gm.window import MainWindow
from zidara_vtt.ui.style import apply_style

_SLOW_S, _HUNG_S = 5, 120


def in_the_windows(window, path):
    errors = []
    usual, sys.excepthook = sys.excepthook, lambda kind, error, trace: errors.append(error)
    try:
        if window.open_campaign(path):
            window.player_window.show()
            QApplication.processEvents()
            window.grab()
            window.player_window.grab()
    except Exception as error:
        errors.append(error)
    finally:
        window.keeper._may_lose = True
        window.close_campaign()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        sys.excepthook = usual
    return "".join(f"window: {e!r} in {traceback.extract_tb(e.__traceback__)[-1]}" for e in errors[:1])


def main(files=1000, first=0, windows=5):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    apply_style(QApplication([]))
    faults = 0
    with TemporaryDirectory() as folder:
        os.environ["ZIDARA_VTT_HOME"] = folder
        window, path = MainWindow(GAMES, Memory(lasting=False)), Path(folder, "spoilt.zidara")
        window.show()
        for seed in range(first, first + files):
            what, began = spoilt(path, Random(seed)), process_time()
            data = path.read_bytes()
            # If one hangs, the file is left behind and this says where.
            faulthandler.dump_traceback_later(_HUNG_S, exit=True)
            fault = on_the_command_line(path) + (in_the_windows(window, path) if seed % windows == 0 else "")
            # Opening a sound one takes a page that has gone off the players' screen.
            if path.read_bytes() != data and cli.main(["check", str(path)]):
                fault += " It was written to."
            if (seconds := process_time() - began) > _SLOW_S or fault:
                faults += 1
                print(f"{seed}: {what}: {seconds:.1f} s {fault}", flush=True)
        window.close()
    print(f"{faults} of {files} went wrong.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
