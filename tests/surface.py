"""All that a script can name. `python -m tests.surface` records it, which is done for each release.

A line of the record is a subject and its words. An action's field ends in ! if it is required.
"""

import json
import re
import runpy
from collections import defaultdict
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import inspect as mi

from zidara_vtt import cli
from zidara_vtt.campaigns import create_example
from zidara_vtt.console.info import describe
from zidara_vtt.locate import resource
from zidara_vtt.model.actions import COMMON_ACTIONS
from zidara_vtt.script import play_file, play_line
from zidara_vtt.table import Table

RECORD = Path(__file__).with_suffix(".txt")
_ODDS = {
    "zidara": "dice=d8 against=d6",
    "dune": "target=12 determination=reroll",
    "avatar": "modifier=1",
    "limitless": "stat=14",
}
_NOT_IN_EXAMPLES = {
    "facility-raid": [{"do": "add_trait", "name": "Dusk"}],
    "vane-manor": [{"do": "add_note", "name": "Sign", "at": [9, 5], "shown": True}],
}
_public_fields = runpy.run_path(str(RECORD.parents[1] / "docs/make_actions.py"))["public_fields"]


def present(folder):
    surface = defaultdict(set)
    for subject, word in chain(_flags(), _actions(), _odds(), _info(folder), _rehearsal(folder)):
        surface[subject].add(word)
    return dict(surface)


def recorded():
    lines = (line.split(":", 1) for line in RECORD.read_text("utf-8").splitlines())
    return {subject: set(words.split()) for subject, words in lines}


def broken(then, now):
    """What a script that was written then would miss, or would now have to add."""
    for subject, words in then.items():
        has = now.get(subject, set())
        yield from (f"{subject} lost {word}" for word in sorted(words - has) if word.rstrip("!") not in has)
        yield from (f"{subject} needs {word}" for word in sorted(has - words) if word.endswith("!"))


def _printed(*arguments):
    with redirect_stdout(StringIO()) as text, redirect_stderr(text), suppress(SystemExit):
        cli.main(arguments)
    return text.getvalue()


def _flags():
    commands = re.findall(r"^  ([a-z]+)  ", _printed("--help"), re.MULTILINE)
    for command in [[], *([each] for each in commands)]:
        for flag, choices in re.findall(r"(--[a-z-]+)(?: \{(.*?)\})?", _printed(*command, "--help")):
            for word in [flag, *(f"{flag}={choice}" for choice in choices.split(",") if choice)]:
                yield " ".join(["zidara-vtt", *command]), word


def _actions():
    for game, actions in [("any", COMMON_ACTIONS), *((k, game.actions) for k, game in cli.games().items())]:
        listed, seen = [each for each in actions if not each.__doc__.startswith("Internal:")], set()
        for action, kind in zip(listed, mi.multi_type_info(listed), strict=True):
            yield f"{game} actions", action.key()
            yield from _fields(game, f"action {action.key()}", kind, seen)


def _fields(game, subject, struct, seen):
    """Values and parts go by the name of the field that takes them, whatever the action."""
    for field in _public_fields(struct):
        name = field.encode_name
        yield f"{game} {subject}", name + "!" * field.required
        for kind in _kinds_in(field.type):
            if isinstance(kind, mi.LiteralType):
                yield from ((f"{game} values {name}", str(v).replace(" ", "+")) for v in kind.values if v)
            elif isinstance(kind, mi.StructType):
                part = f"part {kind.tag_field}={kind.tag}" if kind.tag else f"part {name}"
                if (part, kind.cls) not in seen:
                    seen.add((part, kind.cls))
                    yield from _fields(game, part, kind, seen)


def _kinds_in(kind):
    yield kind
    single = (getattr(kind, name, None) for name in ("type", "item_type", "key_type", "value_type"))
    for inner in (*filter(None, single), *getattr(kind, "types", ()), *getattr(kind, "item_types", ())):
        yield from _kinds_in(inner)


def _odds():
    for game, terms in _ODDS.items():
        yield from _keys(f"odds {game}", json.loads(_printed("odds", game, *terms.split(), "--json")))
        known = _printed("odds", game, *terms.split(), "no=such").partition("The keys are")[2]
        yield from ((f"odds {game} terms", key) for key in re.findall(r"\w+", known) if key != "and")


def _info(folder):
    """At several points of each example, since a list shows its keys only while it holds something."""
    for key, game in cli.games().items():
        for name in game.examples:
            create_example(folder / name, game, name)
            with closing(Table.open(folder / name, cli.games())) as table:
                for action in _NOT_IN_EXAMPLES.get(name, ()):
                    play_line(table, json.dumps(action), folder)
                for _ in islice(play_file(table, resource("examples", f"{name}.play.jsonl")), 0, 21, 4):
                    for view in ("gm", "player"):
                        yield from _keys(f"info {key} {view} ", describe(table, public=view == "player"))


def _rehearsal(folder):
    options = ["--runs", "1", "--workers", "1", "--pace", "hard", "--json"]
    yield from _keys("rehearse ", json.loads(_printed("rehearse", str(folder / "vane-manor"), *options)))


def _keys(path, value):
    """A key that begins with a capital is somebody's name, and rehearsals count by number."""
    if isinstance(value, list):
        for each in value:
            yield from _keys(path, each)
    elif isinstance(value, dict):
        for key, each in value.items():
            key = "*" if key[0].isupper() or (key.isdigit() and path.startswith("rehearse")) else key
            yield path.strip(), key
            yield from _keys(f"{path}.{key}", each)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        found = present(Path(temporary))
    text = "".join(f"{subject}: {' '.join(sorted(found[subject]))}\n" for subject in sorted(found))
    RECORD.write_text(text, encoding="utf-8", newline="\n")
