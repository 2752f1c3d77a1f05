"""What a game calls the things that every game has."""

from typing import NamedTuple, Protocol, runtime_checkable


class Wording(NamedTuple):
    """`box` is a zone drawn as a box, and `area` an outlined one. Either may bear a `tag`. A new box is
    hidden if `explored`."""

    box: str = "place"
    area: str = "zone"
    explored: bool = True
    tag: str = "ground tag"


@runtime_checkable
class Worded(Protocol):
    wording: Wording


def wording_of(system: object) -> Wording:
    """A game with no words of its own has the usual ones."""
    return system.wording if isinstance(system, Worded) else Wording()
