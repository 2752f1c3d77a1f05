"""A campaign from a stranger runs no code, reads no other file, and is refused quickly if it is too much."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from tests.formats.samples import flat
from tests.storage.campaign import reopened, tamper
from tests.storage.spoiling import on_the_command_line, spoilt
from zidara_vtt.errors import FileError, LimitError, Refusal
from zidara_vtt.model.actions.notes import AddNote
from zidara_vtt.model.actions.tokens import AddToken
from zidara_vtt.storage import limits
from zidara_vtt.storage.check import verify

ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i AS key, i AS value FROM n"
NESTED = "replace(hex(zeroblob({0})), '00', '[') || replace(hex(zeroblob({0})), '00', ']')"
DEEP = NESTED.format(100_000)
HOSTILE = {
    "trigger": ("CREATE TRIGGER t AFTER INSERT ON changes BEGIN DELETE FROM records; END", 'trigger "t"'),
    "view": (f"DROP TABLE settings; CREATE VIEW settings AS {ENDLESS}", 'view "settings"'),
    "computed": ("ALTER TABLE settings ADD bomb AS (zeroblob(900000000))", 'table "settings"'),
    "index": ("CREATE INDEX i ON changes (hex(body))", 'index "i"'),
    "many tables": (
        "BEGIN;" + "".join(f"CREATE TABLE t{n} (a);" for n in range(900)) + "COMMIT",
        "did not make",
    ),
    "log": ("PRAGMA journal_mode = WAL", "WAL mode"),
    "nested setting": (f"INSERT INTO settings VALUES ('a', {NESTED.format(40)})", "nested more than 32 deep"),
    "deep setting": (f"INSERT INTO settings VALUES ('a', {DEEP})", "settings can't be read"),
    "deep record": (f"""UPDATE records SET body = '{{"a":' || {DEEP} || '}}' WHERE id = 2""", "record 2"),
    "wide scene": ("UPDATE records SET body = replace(body, '[30,20]', '[30,9000000]')", "at most 5000"),
    "long line": (
        "UPDATE events SET body = hex(zeroblob(600000))",
        "a line in the log of more than the limit",
    ),
    "no pixels": ("""UPDATE records SET body = replace(body, 'px":null', 'px":[0,0]')""", "at least 1"),
    "within itself": ("""UPDATE records SET body = replace(body, 'within":0', 'within":2')""", "lies within"),
    "cycle": ("UPDATE changes SET parent = id", "history has a gap"),
    "far future": ("UPDATE changes SET made = 1e300", "history can't be read"),
    "no ids left": ("UPDATE meta SET value = 9223372036854775807 WHERE key = 'next_id'", "next_id"),
}


@pytest.fixture
def path(plain_table):
    plain_table.play(AddToken(name="Rat", at=(1, 1)))
    return plain_table.path


@pytest.mark.parametrize(("sql", "cause"), HOSTILE.values(), ids=HOSTILE)
def test_a_hostile_file_is_refused_by_its_cause(path, sql, cause):
    tamper(path, sql)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(FileError, match=cause), reopened(path) as table:
        verify(table.store, table.history)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_a_journal_that_names_another_file_is_not_followed(path):
    magic, other = bytes.fromhex("d9d505f920a163d7"), path.with_name("other")
    other.write_text("Mine")
    name = bytes(other)
    ending = name + len(name).to_bytes(4) + sum(name).to_bytes(4) + magic
    path.with_name(f"{path.name}-journal").write_bytes(magic.ljust(512, b"\0") + ending)
    with pytest.raises(FileError, match="a journal that Zidara VTT did not write"):
        reopened(path)
    assert other.read_text() == "Mine"


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"><image href="other.png"/></svg>', "not a picture"),
        (lambda: flat(40_000, 1).write_to_buffer(".png"), "limit"),
    ],
)
def test_only_a_plain_picture_of_a_sane_size_reaches_a_decoder(plain_table, picture, cause):
    with closing(sqlite3.connect(plain_table.path)) as database, database:
        database.execute("INSERT INTO pictures VALUES ('a', ?)", [picture()])
    with pytest.raises(FileError, match=cause):
        plain_table.picture("a")


@pytest.mark.parametrize(
    ("limit", "most"), [("RECORD_BYTES", 900), ("SCENE_BYTES", 1500), ("SCENE_RECORDS", 2)]
)
def test_what_opening_would_refuse_is_never_stored(path, monkeypatch, limit, most):
    note = AddNote(name="Long", text="word " * 400)
    with monkeypatch.context() as patch:
        patch.setattr(limits, limit, most)
        with reopened(path) as table:
            for _ in range(2):
                with pytest.raises(Refusal, match="more than the limit"):
                    table.play(note)
            table.undo()
    with reopened(path) as table:
        table.play(note)
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(LimitError, match="more than the limit"):
        reopened(path)


def test_spoilt_samples_are_read_or_refused_plainly(tmp_path):
    """The start of what tests/benchmarks/spoilt_campaigns.py does at length."""
    path = tmp_path / "spoilt.zidara"
    for seed in range(25):
        what = spoilt(path, Random(seed))
        data = path.read_bytes()
        assert (on_the_command_line(path), path.read_bytes() == data) == ("", True), what
