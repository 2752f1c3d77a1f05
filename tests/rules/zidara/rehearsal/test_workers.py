"""Seeds, other processes, and stopping."""

import multiprocessing
import subprocess
import sys

import pytest

from tests.rules.zidara.rehearsal.scenes import rehearsed, stage
from zidara_vtt.rules.zidara.rehearsal import workers
from zidara_vtt.rules.zidara.rehearsal.stage import Setup


def test_a_seed_repeats_whoever_plays_the_runs(game):
    told = []
    shared_out = workers.rehearse(stage(game), Setup(), 35, 7, 2, told.append)
    assert shared_out == rehearsed(game, 35, seed=7)
    assert shared_out.tally != rehearsed(game, 35, seed=8).tally
    assert (told == sorted(told), told[-1], shared_out.runs) == (True, 35, 35)


def test_stopping_ends_the_workers(game):
    def stop(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        workers.rehearse(stage(game), Setup(), 1_000_000, 1, 1, stop)
    assert not multiprocessing.active_children()


def test_the_runs_are_finished_here_if_a_worker_is_killed(game):
    def kill(done):
        for worker in multiprocessing.active_children():
            worker.kill()

    assert workers.rehearse(stage(game), Setup(), 60, 1, 1, kill) == rehearsed(game, 60)


def test_a_worker_loads_no_qt():
    code = f"import sys, zidara_vtt.cli, {workers.__name__}; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
