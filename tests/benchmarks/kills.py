"""Kills a writer at random moments, and opens what it leaves: python -m tests.benchmarks.kills [KILLS [SEED]]

Each kind of work is first done undisturbed, noting the whole campaign after every step. A child process then
repeats it, reports each step once it is stored, and is killed with SIGKILL. The file must pass `check`, and
be exactly as it was after the last step reported, or after the one that was under way.
"""

import multiprocessing
import os
import shutil
import sys
from collections import Counter
from contextlib import closing, suppress
from hashlib import sha256
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from tests.formats.samples import noise, uvtt
from zidara_vtt.campaigns import add_maps, create_empty, create_from_maps
from zidara_vtt.formats import read_map_bytes
from zidara_vtt.model.actions.tokens import AddToken, MoveToken
from zidara_vtt.rules.zidara.system import Zidara
from zidara_vtt.storage.check import verify
from zidara_vtt.storage.database import journal_of
from zidara_vtt.storage.file import CampaignFile
from zidara_vtt.storage.formats import MIGRATIONS
from zidara_vtt.table import Table

GAME = Zidara()
GAMES = {GAME.key: GAME}
_PROCESSES = multiprocessing.get_context("spawn" if sys.platform != "linux" else "fork")
_CONTENTS = (
    "PRAGMA user_version",
    "SELECT * FROM records ORDER BY id",
    "SELECT id, parent, live, label, body FROM changes ORDER BY id",
    "SELECT * FROM events ORDER BY id",
    "SELECT hash FROM pictures ORDER BY hash",
    "SELECT * FROM meta WHERE key != 'writers' ORDER BY key",
)


def actions(path, maps):
    with closing(Table.open(path, GAMES)) as table:
        for number in range(8):
            yield table.play(AddToken(name=f"Bat {number}", at=(number, 1)))
            yield table.play(MoveToken(token=f"Bat {number}", to=(number, 5)))
            yield table.undo(2)
            yield table.redo()


def imports(path, maps):
    with closing(Table.open(path, GAMES)) as table:
        for pair in (maps[:2], maps[2:]):
            yield table.play(add_maps(table, pair))


def creations(path, maps):
    yield create_from_maps(path, GAME, maps)


def migrations(path, maps):
    yield Table.open(path, GAMES).close()


def queues(path, maps):
    """What was played while the file was read-only is sent to it."""
    with closing(Table.open(path, GAMES, queuing=True)) as table:
        path.chmod(0o444)
        table.play(add_maps(table, maps))
        for number in range(10):
            table.play(AddToken(name=f"Bat {number}", at=(number, 1)))
        path.chmod(0o644)
        yield
        yield table.store.file.retry()


def shouted(record):
    return {**record, "name": record["name"].upper()} if record["type"] == "token" else record


def prepare(work, start, path):
    shutil.rmtree(path.parent, ignore_errors=True)
    path.parent.mkdir()
    MIGRATIONS[:] = [shouted] * (work is migrations)
    if work is not creations:
        shutil.copy(start, path)


def contents(path, work):
    """As a writer would find it."""
    if not path.exists():
        return None
    # First without migrating.
    with closing(CampaignFile.open(path)) as file:
        found = sha256(repr([file.query(sql) for sql in _CONTENTS]).encode()).digest()
    path.chmod(0o644)
    with closing(Table.open(path, GAMES)) as table:
        verify(table.store, table.history)
    return found


def rehearse(work, start, path, maps):
    """The campaign before any step and after each, and how long each took."""
    prepare(work, start, path)
    states, seconds = [contents(path, work)], []
    prepare(work, start, path)
    began = perf_counter()
    for _ in work(path, maps):
        seconds.append(perf_counter() - began)
        states.append(contents(path, work))
        began = perf_counter()
    return states, seconds


def child(work, path, maps, pipe):
    MIGRATIONS[:] = [shouted] * (work is migrations)
    pipe.send(0)
    for done, _ in enumerate(work(path, maps), 1):
        pipe.send(done)
    sleep(60)


def kill(work, path, maps, step, delay):
    """Returns the steps that were reported."""
    ours, theirs = _PROCESSES.Pipe(duplex=False)
    process = _PROCESSES.Process(target=child, args=(work, path, maps, theirs))
    process.start()
    theirs.close()
    try:
        while (done := ours.recv()) < step:
            pass
        sleep(delay)
    finally:
        process.kill()
        process.join()
    with suppress(EOFError, BrokenPipeError):
        while True:
            done = ours.recv()
    return done


def main(kills=200, seed=1):
    random, tally = Random(seed), Counter()
    pictures = [noise(500 + side).write_to_buffer(".png") for side in range(4)]
    maps = [read_map_bytes(uvtt(cell=125, size=(4, 4), picture=each), "Cave.uvtt") for each in pictures]
    with TemporaryDirectory() as folder:
        os.environ["ZIDARA_VTT_HOME"] = str(Path(folder, "play", "home"))
        start, path = Path(folder, "start.zidara"), Path(folder, "play", "night.zidara")
        create_empty(start, GAME)
        with closing(Table.open(start, GAMES)) as table:
            table.store.file.query("PRAGMA synchronous = OFF")
            for number in range(150):
                table.play(AddToken(name=f"Rat {number}", at=(number % 30, number // 30)))
        works = [actions, imports, migrations, actions, creations, migrations, imports, queues]
        known = {work: rehearse(work, start, path, maps) for work in dict.fromkeys(works)}
        for work in islice(cycle(works), kills):
            states, seconds = known[work]
            done, haste = len(seconds), 1.0
            # A child that had already finished doesn't count.
            while done == len(seconds):
                prepare(work, start, path)
                step = 1 if work is queues else random.randrange(len(seconds))
                done = kill(work, path, maps, step, random.random() * seconds[step] * haste)
                torn = journal_of(path).exists() or any(path.parent.glob(".*.tmp"))
                whole = contents(path, work) in states[done : done + 2]
                tally[work.__name__, "lost or torn"] += not whole
                haste *= 0.8
            tally[work.__name__, "kills"] += 1
            tally[work.__name__, "in mid-write"] += torn
    columns = "kills", "in mid-write", "lost or torn"
    print(f"{'':12}", *(f"{column:>14}" for column in columns))
    for name in (work.__name__ for work in known):
        print(f"{name:12}", *(f"{tally[name, column]:14}" for column in columns))
    return any(count for (_, column), count in tally.items() if column == "lost or torn")


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
