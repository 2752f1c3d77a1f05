"""Seeded damage to the sample campaigns, and every way of reading one."""

import io
import json
import shutil
import sqlite3
from contextlib import closing, redirect_stderr, redirect_stdout

from tests.storage.make_samples import SAMPLES
from zidara_vtt import cli

_NUMBERS = [0, -1, 1, 2, 3, 7, 9_999, 5_000, 100_000, -100_000, 2**31, 2**63, -(2**63), 10**30]
_FRACTIONS = [0.0, 1e-300, -0.5, 1e5, -1e5, 1e308]
_TEXTS = ["", " ", "x", "<b>&", "\x01\x02", "../../x", "w" * 200, "d1000000", "#"]
_COLUMNS = {
    "records": ["id", "scene"],
    "changes": ["parent", "live", "made", "label", "visited", "id"],
    "events": ["change", "scene", "public", "live"],
    "pictures": ["data", "hash"],
    "meta": ["value"],
    "settings": ["value"],
}
_SETTINGS = ["pending", "showing", "countdown", "blackout", "camera.gm.2", "camera.tv.2"]


def spoilt(path, random):
    """Writes a sample with something wrong in it, and says what."""
    sample = random.choice(sorted(SAMPLES.glob("*.zidara")))
    shutil.copy(sample, path)
    if random.random() < 0.15:
        return f"{sample.name}: {_bytes(path, random)}"
    spoil = random.choice([_record] * 8 + [_history, _column, _missing, _setting])
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA synchronous = OFF")
        return f"{sample.name}: {spoil(database, random)}"


def on_the_command_line(path):
    """What went wrong, if anything. A refusal must be brief and expected."""
    for command in (["check"], ["info", "--json"], ["info", "--view", "player"]):
        with redirect_stdout(io.StringIO()), redirect_stderr(said := io.StringIO()):
            failed = cli.main([*command, str(path)])
        lines = said.getvalue().splitlines()
        if bool(lines) != bool(failed) or len(lines) > 2 or (lines and "unexpected" in lines[0]):
            return f"{' '.join(command)}: {lines}"
    return ""


def _bytes(path, random):
    data = bytearray(path.read_bytes())
    at = random.randrange(100) if random.random() < 0.2 else random.randrange(len(data))
    page, how = at - at % 4096, random.choice(["cut", "flip", "head", "zero", "copy"])
    if how == "cut":
        del data[random.choice([at, page]) :]
    elif how in ("flip", "head"):
        data[at if how == "flip" else page + at % 24] ^= 1 << random.randrange(8)
    else:
        source = random.randrange(0, len(data), 4096)
        data[page : page + 4096] = bytes(4096) if how == "zero" else data[source : source + 4096]
    path.write_bytes(data)
    return f"{how} at {at}"


def _record(database, random):
    rows = database.execute("SELECT id, body FROM records").fetchall()
    records = [json.loads(body) for _, body in rows]
    kind = random.choice(sorted({record["type"] for record in records}))
    record = random.choice([record for record in records if record["type"] == kind])
    key, what = record["id"], _twist(record, random, [row[0] for row in rows])
    # Refiled too, or the plainest check would catch it.
    scene = record.get("scene") if record.get("scene") in range(1000) else 0
    database.execute("UPDATE records SET body = ?, scene = ? WHERE id = ?", (json.dumps(record), scene, key))
    return f"{kind} {key}{what}"


def _history(database, random):
    table = random.choice(["changes", "events"])
    key, body = random.choice(database.execute(f"SELECT id, body FROM {table}").fetchall()[-5:])
    what = _twist(fields := json.loads(body), random, [1, 2, 3])
    database.execute(f"UPDATE {table} SET body = ? WHERE id = ?", (json.dumps(fields), key))
    return f"{table} {key}{what}"


def _column(database, random):
    table = random.choice(list(_COLUMNS))
    column, value = random.choice(_COLUMNS[table]), random.choice([*_NUMBERS[:11], 1e308, "x", b"\xff"])
    (row,) = random.choice(database.execute(f"SELECT rowid FROM {table} ORDER BY rowid").fetchall()[-6:])
    if column != "id" or isinstance(value, int):
        database.execute(f"UPDATE OR IGNORE {table} SET {column} = ? WHERE rowid = ?", (value, row))
    return f"{table} {row} {column} = {value!r}"


def _missing(database, random):
    key, body = random.choice(database.execute("SELECT id, body FROM records").fetchall())
    database.execute("DELETE FROM records WHERE id = ?", (key,))
    return f"no {body[:40]}"


def _setting(database, random):
    number = random.choice(_NUMBERS + _FRACTIONS)
    shapes = [number, [number] * 3, {"action": {"do": "add_token"}}, {"record": number, "scene": number}, "x"]
    key, value = random.choice(_SETTINGS), json.dumps(random.choice(shapes))
    database.execute("REPLACE INTO settings VALUES (?, ?)", (key, value))
    return f"setting {key} = {value}"


def _twist(value, random, ids):
    """Changes one value somewhere inside, mostly to another of its type, which gets past the decoder."""
    key = random.choice(
        [key for key in value if key != "type"] if isinstance(value, dict) else range(len(value))
    )
    old = value[key]
    if isinstance(old, dict | list) and old and random.random() < 0.75:
        return f".{key}{_twist(old, random, ids)}"
    others = {
        bool: [not old],
        int: [
            *_NUMBERS,
            *random.choices(ids, k=10),
            *([value.get("id")] * 3 if isinstance(value, dict) else []),
        ],
        float: _FRACTIONS,
        str: _TEXTS,
    }
    if isinstance(old, list):
        others[list] = [[], old[:1], old[::-1], old * 2, [random.choice(ids)]]
    value[key] = random.choice(others.get(type(old), [None, 0, "x", [], [1, 1], random.choice(ids)]))
    return f".{key} = {json.dumps(value[key])[:40]}"
