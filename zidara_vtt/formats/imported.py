"""What every importer returns."""

from dataclasses import dataclass, field
from pathlib import PurePath

from zidara_vtt.model.actions.maps import Map


@dataclass(frozen=True)
class Imported:
    """`picture` is empty for a map without one. `summary` says what came in and what was skipped."""

    map: Map
    picture: bytes = field(repr=False)
    summary: str


def name_from(file: str | PurePath, fallback: str) -> str:
    """A file's name as the name of a scene or campaign, which can't hold all that a file's can."""
    stem = "".join(letter if letter.isprintable() else " " for letter in PurePath(file).stem)
    return stem.strip()[:190] or fallback
