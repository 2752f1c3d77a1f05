"""What any game's editing of a sheet needs."""

from collections.abc import Iterable

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.naming import fold, listing

_LONGEST = 60


def no_twins(names: Iterable[str], what: str) -> None:
    seen: set[str] = set()
    for name in names:
        if fold(name) in seen:
            raise Refusal(f"There are two {what} called {name}.")
        seen.add(fold(name))


def changes(action: Action, *leave_out: str) -> str:
    """An edit in words, like "quality to 3 and traits"."""
    names = [name for name in action.__struct_fields__ if name not in (*leave_out, *Action.__struct_fields__)]
    words = [
        name.replace("_", " ") + ("" if name == "portrait" else _to(value))
        for name, value in action.given(*names).items()
    ]
    return listing(words) or "details"


def _to(value: object) -> str:
    if isinstance(value, bool):
        return " to yes" if value else " to no"
    plain = isinstance(value, str | int) and value != ""
    return f" to {' '.join(str(value).split())[:_LONGEST]}" if plain else ""
