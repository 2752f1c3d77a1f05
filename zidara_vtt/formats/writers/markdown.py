"""Writes notes and the log as Markdown, in which nobody's text can become HTML or fetch anything."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from zidara_vtt.model.scene import Note
from zidara_vtt.views.pages import escaped
from zidara_vtt.views.screens import LogLine

# Only at the margin: an indented fence may be inside a list, and end with it.
_FENCE = re.compile(r"(`{3,})[^`]*$|(~{3,}).*")
_INNER_FENCE = re.compile(r"^([\s>*+\-\d.)]*)(?=```|~~~)")
_HEADING = re.compile(r"^ {0,3}(#{1,6})(?=\s|$)")
_ACTIVE = re.compile(r"(\\.)|(<(?=\S)|!(?=\[))")


@dataclass(frozen=True)
class Chapter:
    """Already cut down to what its reader may know."""

    name: str
    notes: Sequence[Note]
    log: Sequence[LogLine]


def write(title: str, notes: Sequence[Note], scenes: Sequence[Chapter], *, public: bool) -> str:
    blocks = [f"# {escaped(title)}"]
    if notes:
        blocks += ["## Notes", *_notes(notes, public)]
    for scene in scenes:
        blocks += [f"## {escaped(scene.name)}", *_notes(scene.notes, public), "### Log"]
        blocks.append("\n".join(map(log_item, scene.log)) or "Nothing has happened yet.")
    return "\n\n".join(blocks) + "\n"


def _notes(notes: Sequence[Note], public: bool) -> Iterator[str]:
    for note in notes:
        yield f"### {escaped(note.name)}"
        facts = [] if public else ["Known to the players." if note.shown else "Secret."]
        if note.at:
            facts.append(f"Pinned at {note.at[0]:g}, {note.at[1]:g}.")
        if facts:
            yield f"*{' '.join(facts)}*"
        if note.text.strip():
            yield "\n".join(_contained(note.text.strip("\n")))


def _contained(text: str) -> Iterator[str]:
    """A note keeps its own Markdown, with its headings under its name and any open block of code closed."""
    fence = ""
    for line in text.split("\n"):
        if fence:
            yield line
            if re.fullmatch(rf" {{0,3}}{fence}+[ \t]*", line):
                fence = ""
        elif opened := _FENCE.match(line):
            fence = opened[1] or opened[2]
            yield line
        else:
            line = _HEADING.sub(lambda marks: "#" * min(len(marks[1]) + 3, 6), line)
            line = _INNER_FENCE.sub(r"\1\\", line)
            yield _ACTIVE.sub(lambda found: found[1] or ("&lt;" if found[2] == "<" else "\\!"), line)
    if fence:
        yield fence


def log_item(line: LogLine) -> str:
    text = f"**{escaped(line.text)}**" if line.tone == "turn" or line.knell else escaped(line.text)
    return f"- {text}{' *(GM only)*' if line.secret else ''}"
