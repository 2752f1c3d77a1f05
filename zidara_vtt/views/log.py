"""Builds each audience's log from events."""

from collections.abc import Iterable

from zidara_vtt.model.changes import Event
from zidara_vtt.views.screens import FaceView, LogLine

# An event's id, the id of its change, and the event.
Entry = tuple[int, int, Event]


def gm_log(entries: Iterable[Entry]) -> tuple[LogLine, ...]:
    return tuple(
        LogLine(line, beat, event.gm.text, event.tone, _faces(event, public=False), event.public is None)
        for line, beat, event in entries
    )


def player_log(entries: Iterable[Entry]) -> tuple[LogLine, ...]:
    """Numbered afresh, because gaps in the ids would count the secret lines."""
    lines: list[LogLine] = []
    beats: dict[int, int] = {}
    for _, change, event in entries:
        if event.public is not None:
            beat = beats.setdefault(change, len(beats))
            lines.append(LogLine(len(lines), beat, event.public.text, event.tone, _faces(event, public=True)))
    return tuple(lines)


def _faces(event: Event, *, public: bool) -> tuple[FaceView, ...]:
    telling = event.public if public else event.gm
    return tuple(FaceView(die.sides, die.face, die.side) for die in telling.dice) if telling else ()
