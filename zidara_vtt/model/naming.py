"""Finding things by the names that people call them."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar
from unicodedata import normalize

from zidara_vtt.errors import Refusal
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.records import Named

T = TypeVar("T")
N = TypeVar("N", bound=Named)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Case, spacing and the kind of apostrophe don't make a different name."""
    return " ".join(normalize("NFC", name).replace("’", "'").casefold().split())


def same(a: str, b: str) -> bool:
    return fold(a) == fold(b)


def by_name(things: Iterable[T], name: str, what: str, name_of: Callable[[T], str]) -> T:
    """The one thing of that name. `what` finishes the sentence "There is no …"."""
    things = list(things)
    matches = [thing for thing in things if name_of(thing) == name]
    matches = matches or [thing for thing in things if same(name_of(thing), name)]
    if not matches:
        raise Refusal(f'There is no {what} called "{name}".')
    if len(matches) > 1:
        raise Refusal(f'"{name}" is ambiguous: {len(matches)} things have that name. Rename one of them.')
    return matches[0]


def pick(records: Iterable[N], ref: Ref, what: str) -> N:
    if isinstance(ref, str):
        return by_name(records, ref, what, lambda record: record.name)
    for record in records:
        if record.id == ref:
            return record
    raise Refusal(f"That {what} is no longer there.")


def unused(name: str, taken: Iterable[str]) -> str:
    """The name itself, or the first of "name 2", "name 3"… that is free."""
    folded = {fold(other) for other in taken}
    stem, _, number = name.rpartition(" ")
    stem = stem if stem and number.isdigit() else name
    count = 1
    while fold(name) in folded:
        count += 1
        name = f"{stem[:190]} {count}"
    return name


def listing(names: Sequence[str]) -> str:
    return " and ".join([", ".join(names[:-1]), names[-1]]) if len(names) > 1 else "".join(names)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"
