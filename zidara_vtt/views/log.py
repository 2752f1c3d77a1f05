"""Builds each audience's log from events."""

from collections.abc import Iterable

from zidara_vtt.model.changes import Event, Telling
from zidara_vtt.views.screens import FaceView, LogLine

# An event's id, the id of its change, and the event.
Entry = tuple[int, int, Event]


def gm_log(entries: Iterable[Entry]) -> tuple[LogLine, ...]:
    return tuple(_line(line, beat, event, event.gm) for line, beat, event in entries)


def player_log(entries: Iterable[Entry]) -> tuple[LogLine, ...]:
    """Numbered afresh, because gaps in the ids would count the secret lines."""
    lines: list[LogLine] = []
    beats: dict[int, int] = {}
    for _, change, event in entries:
        if event.public is not None:
            lines.append(_line(len(lines), beats.setdefault(change, len(beats)), event, event.public))
    return tuple(lines)


def _line(line: int, beat: int, event: Event, telling: Telling) -> LogLine:
    dice = tuple(FaceView(die.sides, die.face, die.side) for die in telling.dice)
    kind, secret = event.tone, event.public is None
    tone = "bad" if kind == "knell" else "plain" if kind == "summary" else kind
    return LogLine(line, beat, telling.text, tone, dice, secret, kind == "knell", kind == "summary")
