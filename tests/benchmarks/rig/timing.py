"""The clocks. Wall time is what a person waits. CPU time is of all threads, and survives a busy machine."""

from statistics import fmean, median, quantiles
from time import perf_counter, process_time
from typing import NamedTuple

from PySide6.QtCore import SLOT, QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

_FRAME_S = 1 / 60
_PATIENCE_S = 120


class Time(NamedTuple):
    """In ms."""

    wall: float
    cpu: float


def timed(work):
    wall, cpu = perf_counter(), process_time()
    work()
    return Time((perf_counter() - wall) * 1000, (process_time() - cpu) * 1000)


def middle(times):
    return Time(*map(median, zip(*times, strict=True)))


def mean(times):
    return Time(*map(fmean, zip(*times, strict=True)))


def worst(times):
    """The 95th percentile."""
    return Time(*(quantiles(each, n=20, method="inclusive")[-1] for each in zip(*times, strict=True)))


def against(time, reference):
    return (
        f"{time.wall:7.1f} ms {time.wall / reference.wall:5.1f} × "
        f"(CPU {time.cpu:6.1f} ms {time.cpu / reference.cpu:5.1f} ×)"
    )


def idle(seconds):
    loop = QEventLoop()
    QTimer.singleShot(max(0, round(seconds * 1000)), Qt.TimerType.PreciseTimer, loop, SLOT("quit()"))
    loop.exec()


def wait_until(holds):
    """And until what that asks to have painted is."""
    deadline = perf_counter() + _PATIENCE_S
    while not holds():
        if perf_counter() > deadline:
            raise TimeoutError("The windows never came to rest.")
        idle(0.001)
    flush()


def flush():
    # A scene posts its repaint from the first turn.
    QApplication.sendPostedEvents()
    QApplication.sendPostedEvents()


class Paints(QObject):
    """Counts the paint events of some widgets."""

    def __init__(self, *widgets):
        super().__init__()
        self.counts = dict.fromkeys(widgets, 0)
        for widget in widgets:
            widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.counts[watched] += 1
        return False

    def close(self):
        for widget in self.counts:
            widget.removeEventFilter(self)


def frames(count, step, *moving):
    """The time of each frame, from `step(index)` until all the `moving` widgets have been painted.

    Input is due 60 times a second, and the time between frames is the program's own. If it is still busy
    with that when input is due, the wait counts towards the frame's wall time.
    """
    paints, times, late = Paints(*moving), [], 0

    def frame(index):
        before = dict(paints.counts)
        step(index)
        flush()
        if any(paints.counts[widget] == before[widget] for widget in moving):
            wait_until(lambda: all(paints.counts[widget] > before[widget] for widget in moving))

    for index in range(count):
        due = perf_counter() + _FRAME_S
        time = timed(lambda index=index: frame(index))
        times.append(Time(time.wall + late * 1000, time.cpu))
        due = max(due, perf_counter())
        idle(due - perf_counter())
        late = max(perf_counter() - due, 0)
    paints.close()
    return times
