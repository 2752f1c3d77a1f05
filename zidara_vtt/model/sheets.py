"""What any game's editing of a sheet needs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.naming import fold, listing

_LONGEST = 80


class Listed(NamedTuple):
    """A list of named things, such as traits."""

    noun: str
    plural: str = ""


class FreeText(NamedTuple):
    """Free text, such as an aspiration."""

    noun: str


# What is said of a thing whose field is set: a template for the value, or words for each value. Among the
# latter, `...` stands for any other.
Phrasing = str | Listed | FreeText | Mapping[object, str]
_COMMON: dict[str, Phrasing] = {
    "name": "is now called {}",
    "hidden": {True: "is hidden from the players", False: "is no longer hidden"},
    "portrait": {"": "has no portrait", ...: "has a new portrait"},
    "notes": {"": "has no notes", ...: "has new notes"},
}


def no_twins(names: Iterable[str], what: str) -> None:
    seen: set[str] = set()
    for name in names:
        if fold(name) in seen:
            raise Refusal(f"There are two {what} called {name}.")
        seen.add(fold(name))


def edit_told(
    subject: str,
    action: Action,
    wordings: Mapping[str, Phrasing],
    before: object = None,
    after: object = None,
) -> str:
    """Like "Bram has 3 Aura and gains the trait Quick." Lists are compared between `before` and `after`.
    A field that has no wording, such as the one that names the subject, is left out."""
    wordings = {**_COMMON, **wordings}
    given = action.given(*(name for name in action.__struct_fields__ if name in wordings))
    said: list[str] = []
    for name, value in given.items():
        if isinstance(wording := wordings[name], Listed):
            said += _compared(wording, getattr(before, name), getattr(after, name))
        elif words := _said(wording, value):
            said.append(words)
    return f"{subject} {listing(said) or 'is unchanged'}."


def _said(wording: str | FreeText | Mapping[object, str], value: Any) -> str:
    if isinstance(wording, FreeText):
        return f"has the {wording.noun} {quoted(value)}" if value.strip() else f"has no {wording.noun}"
    template = wording if isinstance(wording, str) else wording.get(value, wording.get(..., ""))
    words = isinstance(value, tuple) and all(isinstance(each, str) for each in value)
    return template.format(listing(value) if words else value)


def _compared(listed: Listed, was: Sequence[Any], now: Sequence[Any]) -> Iterator[str]:
    def by_name(things: Sequence[Any]) -> dict[str, Any]:
        return {getattr(each, "name", each): each for each in things}

    old, new = by_name(was), by_name(now)
    found = {
        "loses the {}": [name for name in old if name not in new],
        "gains the {}": [name for name in new if name not in old],
        "has the {} changed": [name for name in new if old.get(name, new[name]) != new[name]],
    }
    for template, names in found.items():
        if names:
            noun = listed.noun if len(names) == 1 else listed.plural or f"{listed.noun}s"
            yield template.format(f"{noun} {listing(names)}")


def quoted(text: str) -> str:
    line = " ".join(text.split())
    return f'"{line[:_LONGEST]}{"…" * (len(line) > _LONGEST)}"'
