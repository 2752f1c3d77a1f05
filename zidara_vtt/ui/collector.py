"""Collects garbage in the main thread only.

Python collects in whichever thread happens to allocate, and Qt aborts if a worker destroys a widget.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_EVERY_MS = 1000
# Everything is gone through after so many collections of what is new, since that can drop a frame.
_YOUNG_TURNS = 60


def collect_in_main_thread(window: QObject) -> None:
    """For good: a collection that began inside the window's own destructor could deadlock."""
    gc.disable()
    timer = QTimer(window, interval=_EVERY_MS)
    timer.timeout.connect(collect_if_due)
    timer.start()


def collect_if_due() -> None:
    new, _, turns = gc.get_count()
    if new > gc.get_threshold()[0]:
        gc.collect(2 if turns >= _YOUNG_TURNS else 1)
