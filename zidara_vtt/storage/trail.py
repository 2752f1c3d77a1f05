"""What was written to a campaign lately, kept so that it can be written again."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from operator import length_hint

from zidara_vtt.storage import database
from zidara_vtt.storage.version import Version

Statement = tuple[str, tuple[object, ...]]


@dataclass(frozen=True)
class Commit:
    before: Version
    statements: list[Statement]
    size: int
    is_play: bool
    """Not just a camera that has moved."""


class Trail:
    """Consecutive commits, oldest first. Their `size` is in bytes, roughly."""

    def __init__(self) -> None:
        self.size = 0
        self._commits: list[Commit] = []

    def add(self, before: Version, statements: list[Statement]) -> None:
        size = sum(sum(map(length_hint, values), 100) for _, values in statements)
        is_play = any(" changes " in sql for sql, _ in statements)
        self._commits.append(Commit(before, statements, size, is_play))
        self.size += size

    def __len__(self) -> int:
        return len(self._commits)

    def since(self, version: Version) -> list[Commit] | None:
        """None unless one of the commits starts from that version."""
        start = next((index for index, each in enumerate(self._commits) if each.before == version), None)
        return None if start is None else self._commits[start:]

    def drop_before(self, revision: int) -> None:
        self._commits = [commit for commit in self._commits if commit.before.revision >= revision]
        self.size = sum(commit.size for commit in self._commits)


def repeat(connection: sqlite3.Connection, statements: Iterable[Statement]) -> None:
    for sql, values in statements:
        database.execute(connection, sql, values)
