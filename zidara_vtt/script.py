"""Lists of actions: one JSON action a line, with its own answers to whatever the rules ask."""

from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import Any

import msgspec

from zidara_vtt import limits
from zidara_vtt.errors import FileError, Refusal, UserError
from zidara_vtt.formats.picture import handout_from, portrait_from
from zidara_vtt.formats.reading import JsonError, encoding_of, parse_json, read_file, reading
from zidara_vtt.lending import Folder
from zidara_vtt.model.changes import Change
from zidara_vtt.model.runner import Script
from zidara_vtt.table import Table

_NOT_TEXT = "It is not UTF-8 or UTF-16 text. Save the list as UTF-8."
_PICTURES = {"portrait": portrait_from, "picture": handout_from}


def read_lines(stream: BufferedReader, name: str) -> Iterator[tuple[int, str]]:
    """Each line that isn't blank, after its number, as soon as it arrives."""
    # Bytes that aren't text are let through, for `play_line` to refuse in their turn.
    text = TextIOWrapper(stream, encoding_of(stream.peek(4)), errors="surrogateescape")
    try:
        for number, line in enumerate(iter(lambda: text.readline(limits.ACTION_LETTERS + 1), ""), 1):
            if len(line.removesuffix("\n")) > limits.ACTION_LETTERS:
                limit = f"the limit of {limits.ACTION_LETTERS:,} characters"
                raise FileError(f"{name}, line {number}: It is longer than {limit}.")
            # Lists joined end to end have a byte order mark at each join.
            if line := line.lstrip("\ufeff").strip():
                yield number, line
    except UnicodeError:
        raise FileError(f"{name}: {_NOT_TEXT}") from None
    finally:
        if not stream.closed:
            text.detach()


def play_file(table: Table, path: Path) -> Iterator[Change]:
    """Plays a line each time that it is asked for the next change."""
    with reading(path):
        stream = path.open("rb")
    with stream:
        yield from play_stream(table, stream, str(path), path.parent)


def play_stream(table: Table, stream: BufferedReader, name: str, folder: Path) -> Iterator[Change]:
    """Stops at the first line that is refused, and names it. The lines before it stay."""
    for number, line in read_lines(stream, name):
        try:
            yield play_line(table, line, folder)
        except UserError as error:
            error.args = (f"{name}, line {number}: {error}",)
            raise


def play_line(table: Table, text: str, folder: Path) -> Change:
    """Carry out one line and store it. `folder` is where the files that it names are."""
    fields = _fields(text)
    script = Script(_faces(fields.pop("faces", None)), _choices(fields.pop("choose", None)), table.random)
    for field, made_from in _PICTURES.items():
        if (file := fields.pop(f"{field}_file", None)) is not None:
            if not isinstance(file, str) or field in fields:
                raise Refusal(f'"{field}_file" is the path of a picture, and stands in place of "{field}".')
            fields[field] = table.stage_picture(made_from(read_file(folder / file), str(folder / file)))
    action = table.codec.action(fields)
    if with_files := getattr(action, "with_files", None):
        action = with_files(Folder(table, folder))
    return table.play(action, script)


def _fields(text: str) -> dict[str, Any]:
    try:
        fields = parse_json(text.lstrip("\ufeff").strip())
        msgspec.json.encode(fields)
    except JsonError as error:
        raise Refusal(f"That can't be read as an action: {error}.") from None
    except UnicodeEncodeError:
        raise Refusal(_NOT_TEXT) from None
    if not isinstance(fields, dict):
        raise Refusal('An action is a JSON object that names itself in "do", one to a line.')
    return fields


def _faces(given: object) -> list[int] | None:
    try:
        return msgspec.convert(given, list[int] | None)
    except msgspec.ValidationError:
        raise Refusal('"faces" is a list of whole numbers, like [5, 3].') from None


def _choices(given: object) -> dict[str, list[str]]:
    try:
        choices = msgspec.convert(given, dict[str, str | list[str]] | None) or {}
    except msgspec.ValidationError:
        raise Refusal('"choose" gives each topic an answer in quotes, or a list of them.') from None
    return {topic: [answers] if isinstance(answers, str) else answers for topic, answers in choices.items()}
