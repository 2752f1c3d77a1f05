"""Playing many runs, shared out among processes. Nothing that they import loads Qt."""

import multiprocessing
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from threading import Thread

from zidara_vtt.rules.zidara.rehearsal.result import Result
from zidara_vtt.rules.zidara.rehearsal.run import Run, dice_for, play
from zidara_vtt.rules.zidara.rehearsal.stage import Setup, Stage, changed

_BATCH = 10
_MOST_WORKERS = 8
# Starting a process costs about as much as this many runs.
_WORTH_A_WORKER = 100
_POLL_S = 0.1


def workers_for(runs: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS, runs // _WORTH_A_WORKER)


def rehearse(
    stage: Stage,
    setup: Setup,
    runs: int,
    seed: int,
    workers: int = 0,
    progress: Callable[[int], object] = lambda _: None,
) -> Result:
    """With no `workers`, in this process. `progress` is told the runs done, and stops it all by raising."""
    played = changed(stage, setup)
    played.check()
    left = set(range(0, runs, _BATCH))
    tally: Counter[Run] = Counter()

    def batch(first: int) -> tuple[Stage, Setup, int, range]:
        return played, setup, seed, range(first, min(first + _BATCH, runs))

    if workers:
        # Where processes can't be started, or one is killed, what is left is played here.
        with suppress(BrokenProcessPool, OSError, NotImplementedError), _pool(workers) as pool:
            waiting, running = iter(sorted(left)), dict[Future[list[Run]], int]()
            while left:
                with _deaf_to_ctrl_c():
                    while len(running) < 2 * workers and (first := next(waiting, None)) is not None:
                        running[pool.submit(_play, *batch(first))] = first
                for done in wait(running, _POLL_S, FIRST_COMPLETED).done:
                    tally.update(done.result())
                    left.remove(running.pop(done))
                progress(tally.total())
    for first in sorted(left):
        tally.update(_play(*batch(first)))
        progress(tally.total())
    return Result(stage, setup, seed, tally)


def _play(stage: Stage, setup: Setup, seed: int, indices: range) -> list[Run]:
    return [play(stage, setup, dice_for(seed, index)) for index in indices]


@contextmanager
def _pool(workers: int) -> Iterator[ProcessPoolExecutor]:
    # Spawned, because a fork would copy the windows and the open campaign file.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that starts in here stays deaf, so that only the program itself reports an interruption."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()
