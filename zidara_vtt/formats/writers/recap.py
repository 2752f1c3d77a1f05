"""Writes the recap of a night as Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from zidara_vtt.formats.writers.markdown import log_item
from zidara_vtt.model.gauges import Reading, round_begun
from zidara_vtt.views.pages import escaped
from zidara_vtt.views.screens import LogLine


@dataclass(frozen=True)
class Part:
    """Play in one scene, already cut down to what its reader may know. A string names a checkpoint."""

    name: str
    lines: Sequence[LogLine | str]


def write(
    title: str, days: Sequence[date], parts: Sequence[Part], unit: str, standing: Sequence[Reading] = ()
) -> str:
    """`unit` is the game's word for a round. Each line that begins one becomes a heading."""
    blocks = [f"# {escaped(title)}"]
    if days:
        spelt = (f"{day.day} {day:%B %Y}" for day in sorted({min(days), max(days)}))
        blocks.append(f"*{' to '.join(spelt)}*")
    for part in parts:
        blocks += [f"## {escaped(part.name)}", *_story(part.lines, unit)]
    if not parts:
        blocks.append("Nothing has happened yet.")
    if standing:
        blocks += ["## How things stand", "\n".join(_standing(standing))]
    return "\n\n".join(blocks) + "\n"


def _story(lines: Sequence[LogLine | str], unit: str) -> Iterator[str]:
    items: list[str] = []
    for line in lines:
        if isinstance(line, str):
            items.append(f"- *Checkpoint: {escaped(line)}*")
        elif line.tone == "turn" and (begun := round_begun(unit, line.text)):
            yield from ["\n".join(items)] if items else ()
            items = [log_item(line)] if line.text[len(begun)] == ":" else []
            yield f"### {begun}"
        else:
            items.append(log_item(line))
    yield from ["\n".join(items)] if items else ()


def _standing(readings: Sequence[Reading]) -> Iterator[str]:
    for gauge in dict.fromkeys(reading.gauge for reading in readings):
        figures = (f"{escaped(each.name)} {each.value}" for each in readings if each.gauge == gauge)
        yield f"- **{escaped(gauge)}:** {', '.join(figures)}"
