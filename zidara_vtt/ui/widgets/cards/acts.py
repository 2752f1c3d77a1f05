"""What using a part does. An edit ends as a value for the model's `setData`; None means no edit."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from zidara_vtt.errors import Refusal
from zidara_vtt.render import theme

FillMenu = Callable[[QMenu], object]


@dataclass(frozen=True)
class Call:
    """Changes nothing by itself, so a double click may go on to open the card."""

    run: Callable[[], object]


@dataclass(frozen=True)
class Open:
    """Shows something at the screen point under the part."""

    show: Callable[[QPoint], object]


@dataclass(frozen=True)
class Send:
    value: object


@dataclass(frozen=True)
class Disclose:
    """Sends what may show the players a secret. A click waits to be sure that it isn't half of a double
    click. `instead` is tried first, at once, and is true if it has used the click."""

    value: object
    instead: Callable[[], bool] | None = None


@dataclass(frozen=True)
class Offer:
    fill: FillMenu


@dataclass(frozen=True)
class PickDie:
    sizes: Sequence[int]
    current: int
    make: Callable[[int], object]
    colour: str = theme.TEXT


@dataclass(frozen=True)
class Type:
    """`make` may raise a `Refusal`. With `again`, the field stays open for the next entry of a list."""

    text: str
    make: Callable[[str], object]
    hint: str = ""
    completions: Sequence[str] = ()
    again: bool = False
    width: int = 240


Act = Call | Open | Send | Disclose | Offer | PickDie | Type


def type_name(name: str, make: Callable[[str], object], hint: str = "Name") -> Type:
    """A name left blank stays as it was."""
    return Type(name, lambda text: make(text) if text else None, hint)


def type_number(what: str, value: int, least: int, most: int, make: Callable[[int], object]) -> Type:
    def read(text: str) -> object:
        digits = text.replace("−", "-") or "0"
        if not (re.fullmatch(r"[-+]?\d{1,9}", digits) and least <= int(digits) <= most):
            raise Refusal(f"{what} is a whole number from {least} to {most}.")
        return make(int(digits))

    return Type(str(value), read, what, width=64)
