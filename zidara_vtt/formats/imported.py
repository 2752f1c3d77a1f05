"""What every importer returns, and the parts that they make it from."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import PurePath

import msgspec

from zidara_vtt.errors import FileError
from zidara_vtt.formats.picture import Picture
from zidara_vtt.model.codec import plainly
from zidara_vtt.model.map_limits import excess
from zidara_vtt.model.map_source import Map
from zidara_vtt.model.naming import counted, listing
from zidara_vtt.model.scene import Grid
from zidara_vtt.storage.store import picture_hash


@dataclass(frozen=True)
class Imported:
    """`picture` is empty for a map without one. `summary` says what came in and what was skipped."""

    map: Map
    picture: bytes = field(repr=False)
    summary: str
    grid_guessed: bool = False


class Unreadable(Exception):
    """The message is a clause, which `read_as` puts after the name of the file."""


@contextmanager
def read_as(kind: str, name: str) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise FileError(f"{name} can't be read as {kind}: {plainly(error)}.") from None
    except UnicodeEncodeError:
        raise FileError(
            f"{name} can't be read as {kind}: it holds something that is not a character."
        ) from None
    except Unreadable as error:
        raise FileError(f"{name} can't be read as {kind}: {error}.") from None


def checked(source: Map) -> Map:
    """Building a struct checks no limits, and a refusal later on couldn't name the file."""
    source = msgspec.convert(msgspec.to_builtins(source), Map)
    if cause := excess(source):
        raise Unreadable(cause)
    return source


def pictured(name: str, picture: Picture, grid: Grid, size: tuple[int, int]) -> Map:
    return Map(name=name, size=size, grid=grid, picture=picture_hash(picture.data), image_px=picture.size)


def as_name(text: str, fallback: str) -> str:
    """A name can't hold all that a title or a file's name can."""
    return (
        "".join(letter if letter.isprintable() else " " for letter in text.strip()[:999]).strip()[:190]
        or fallback
    )


def name_from(file: str | PurePath, fallback: str) -> str:
    return as_name(PurePath(file).stem, fallback)


def cells_of(source: Map) -> str:
    cells = "hexes" if source.grid.kind == "hex" else "squares"
    return f"{source.size[0]} × {source.size[1]} {cells} of {source.grid.cell_px:.5g} px"


def tally(counts: Mapping[str, int]) -> str:
    """As in "2 doors and 1 light". A noun may be followed by a bar and its plural."""
    return listing([counted(count, *noun.split("|")) for noun, count in counts.items() if count])
