"""The formats that the campaign file has had.

To make a new one, append a function that turns one record of the last format into the new, and add samples
of the new format to tests/storage/samples/. It gets each record as decoded JSON, present and past alike.
"""

from collections.abc import Callable
from typing import Any

Migration = Callable[[dict[str, Any]], dict[str, Any]]
# The first leads from format 1 to format 2, and so on.
MIGRATIONS: list[Migration] = []


def newest_format() -> int:
    return 1 + len(MIGRATIONS)
