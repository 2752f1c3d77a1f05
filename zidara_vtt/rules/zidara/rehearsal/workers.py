"""Playing many runs, shared out among processes. Nothing that they import loads Qt."""

import logging
import multiprocessing
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from threading import Thread

from zidara_vtt.rules.zidara.rehearsal.result import Result
from zidara_vtt.rules.zidara.rehearsal.run import Run, dice_for, play
from zidara_vtt.rules.zidara.rehearsal.stage import Setup, Stage, changed

_log = logging.getLogger(__name__)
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
    left = {first: range(first, min(first + _BATCH, runs)) for first in range(0, runs, _BATCH)}
    tally: Counter[Run] = Counter()
    play_batch = partial(_play, played, setup, seed)

    def count(batch: range, found: list[Run]) -> None:
        del left[batch.start]
        tally.update(found)

    try:
        if workers:
            _share_out(play_batch, list(left.values()), workers, count, lambda: progress(tally.total()))
    except (BrokenProcessPool, OSError, NotImplementedError) as error:
        _log.warning("The rehearsal goes on without workers: %s", error)
    for batch in list(left.values()):
        count(batch, play_batch(batch))
        progress(tally.total())
    return Result(stage, setup, seed, tally)


def _share_out(
    play_batch: Callable[[range], list[Run]],
    batches: list[range],
    workers: int,
    count: Callable[[range, list[Run]], None],
    pause: Callable[[], object],
) -> None:
    """Only a few batches are handed out at a time, so that stopping doesn't wait for the rest."""
    # Spawned, because a fork would copy the windows and the open campaign file.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker) as pool:
        running: dict[Future[list[Run]], range] = {}
        while batches or running:
            with _deaf_to_ctrl_c():
                while batches and len(running) < 2 * workers:
                    batch = batches.pop()
                    running[pool.submit(play_batch, batch)] = batch
            for done in wait(running, _POLL_S, FIRST_COMPLETED).done:
                count(running.pop(done), done.result())
            pause()


def _play(stage: Stage, setup: Setup, seed: int, indices: range) -> list[Run]:
    return [play(stage, setup, dice_for(seed, index)) for index in indices]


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
