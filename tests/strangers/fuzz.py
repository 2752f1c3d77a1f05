"""Feeds every reader changed copies of our own samples. Each must be refused in plain words, or be usable.

python -m tests.strangers.fuzz [--seconds N] [--seed N] [TARGET]...
"""

import argparse
import json
import time
import traceback
from collections import Counter
from contextlib import closing, suppress
from functools import cache, partial
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec

from tests.strangers import seeds
from tests.strangers.mutating import mutated_json, mutated_text
from tests.strangers.using import draw, sound, use_map
from zidara_vtt.campaigns import create_empty, create_example
from zidara_vtt.cli import games
from zidara_vtt.errors import UserError
from zidara_vtt.formats import read_map
from zidara_vtt.locate import resource
from zidara_vtt.script import play_line
from zidara_vtt.table import Table

_SLOW_S = 5
_TRIES_A_LINE = 2
games = cache(games)


def _map(kind, random, folder):
    files, mutated = seeds.MAPS[kind]()
    chosen = random.choice(list(files))
    for name, data in (files | {chosen: mutated(files[chosen], random)}).items():
        (folder / name).write_bytes(data)
    (folder / "tile.png").write_bytes(seeds.sheet())
    try:
        imported = read_map(folder / next(iter(files)))
    except UserError:
        yield False
    else:
        use_map(imported, folder)
        yield True


def _tried(table, line, folder):
    before = table.history.head
    try:
        play_line(table, line, folder)
    except UserError:
        assert table.history.head == before
        return False
    if table.state.campaign.showing:
        draw(table, folder)
    return True


def _actions(random, folder):
    """Before each line of a list, changed copies of it are tried and undone."""
    path, every = folder / "played.zidara", list(games().values())
    examples = [(game, name) for game in every for name in game.examples]
    game, name = random.choice([*examples, *((random.choice(every), file) for file in seeds.LISTS)])
    if isinstance(name, Path):
        create_empty(path, game)
        lines = name.read_text("utf-8")
    elif random.random() < 0.5:
        create_empty(path, game)
        lines = resource("examples", f"{name}.setup.jsonl").read_text("utf-8")
    else:
        create_example(path, game, name)
        lines = resource("examples", f"{name}.play.jsonl").read_text("utf-8")
    with closing(Table.open(path, games())) as table:
        table.random.seed(random.random())
        for line in filter(None, lines.splitlines()):
            for _ in range(_TRIES_A_LINE):
                changed = mutated_json(line, random).decode()
                (folder / "tried.jsonl").write_text(changed)
                if accepted := _tried(table, changed, folder):
                    table.undo()
                yield accepted
            with suppress(UserError):
                play_line(table, line, folder)
    sound(path, games())


def _library(random, folder):
    path = folder / "played.zidara"
    create_empty(path, games()["zidara"])
    with closing(Table.open(path, games())) as table:
        for _ in range(10):
            data = mutated_json(seeds.library(), random)
            (folder / "theirs").write_bytes(data)
            if accepted := _tried(table, '{"do": "import_library", "file": "theirs"}', folder):
                for entry in json.loads(data).get("entries", ()):
                    _tried(table, json.dumps({"do": "add_from_library", "entry": entry["name"]}), folder)
            yield accepted
    sound(path, games())


def _shorthand(random, folder):
    for parse, text in seeds.TYPED * 20:
        try:
            msgspec.to_builtins(parse(mutated_text(text, random)))
        except UserError:
            yield False
        else:
            yield True


# Each yields, for every changed copy, whether it was accepted.
TARGETS = {kind: partial(_map, kind) for kind in seeds.MAPS}
TARGETS |= {"actions": _actions, "library": _library, "shorthand": _shorthand}


def cases(target, first_seed=0):
    """Without end. An error says which seed repeats it."""
    for seed in count(first_seed):
        with TemporaryDirectory() as folder:
            try:
                for accepted in TARGETS[target](Random(f"{target} {seed}"), Path(folder)):
                    yield seed, accepted
            except Exception as error:
                tried = Path(folder, "tried.jsonl")
                error.add_note(f"{target}, seed {seed} {tried.read_text()[:300] if tried.exists() else ''}")
                error.seed = seed
                raise


def _run(target, seed, seconds):
    tally, end = Counter(), time.monotonic() + seconds
    while time.monotonic() < end:
        last = time.process_time()
        try:
            with closing(cases(target, seed)) as results:
                for seed, accepted in results:
                    tally["accepted" if accepted else "refused"] += 1
                    if (spent := time.process_time() - last) > _SLOW_S:
                        print(f"{target}, seed {seed}: {spent:.0f} s", flush=True)
                    last = time.process_time()
                    if time.monotonic() > end:
                        break
        except Exception as error:
            print("".join(traceback.format_exception(error, limit=-3))[-1_200:], flush=True)
            tally["FAILED"] += 1
            seed = error.seed + 1
    print(target, dict(tally), flush=True)


def main():
    from PySide6.QtGui import QGuiApplication

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(TARGETS))
    parser.add_argument("--seconds", type=float, default=60, help="for each target")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    QGuiApplication(["fuzz", "-platform", "offscreen"])
    for target in given.targets:
        _run(target, given.seed, given.seconds)


if __name__ == "__main__":
    main()
