"""Reads and rewrites any game's records from the types of their fields alone.

A field typed as a bare `int` holds an id: a quantity has bounds, like `Count`, or is a `Literal`. A field
typed as `Name`, `Text` or `Prose` holds somebody's words.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import repeat
from typing import Any, TypeVar, cast

from msgspec import Struct, inspect
from msgspec.structs import replace

S = TypeVar("S", bound=Struct)
_ID = inspect.IntType()


def renumbered(record: S, ids: Mapping[int, int]) -> S:
    """With each of these ids replaced, however deep it lies. Other ids stay."""

    def new(value: Any, kind: inspect.Type) -> Any:
        return ids.get(value, value) if kind == _ID else value

    return cast(S, _rewritten(record, _ID, new))


def words_in(record: Struct) -> list[str]:
    found: list[str] = []

    def keep(value: Any, kind: inspect.Type) -> Any:
        if value and isinstance(kind, inspect.StrType) and kind.pattern:
            found.append(value)
        return value

    _rewritten(record, _ID, keep)
    return found


def _rewritten(value: Any, kind: inspect.Type, leaf: Callable[[Any, inspect.Type], Any]) -> Any:
    if isinstance(value, Struct):
        fields = _fields(type(value))
        return replace(value, **{f.name: _rewritten(getattr(value, f.name), f.type, leaf) for f in fields})
    for option in _options(kind):
        match value, option:
            case tuple(), inspect.TupleType(item_types=kinds):
                return tuple(map(_rewritten, value, kinds, repeat(leaf)))
            case tuple(), inspect.VarTupleType(item_type=each):
                return tuple(_rewritten(item, each, leaf) for item in value)
            case (int(), inspect.IntType()) | (str(), inspect.StrType()):
                return leaf(value, option)
    return value


@cache
def _fields(struct: type[Struct]) -> list[inspect.Field]:
    """Only those that can hold an id or words, so that a map's thousands of points are passed over."""
    fields = cast(inspect.StructType, inspect.type_info(struct)).fields
    return [field for field in fields if _matters(field.type)]


def _matters(kind: inspect.Type) -> bool:
    def holds(option: inspect.Type) -> bool:
        if isinstance(option, inspect.TupleType):
            return any(map(_matters, option.item_types))
        if isinstance(option, inspect.VarTupleType):
            return _matters(option.item_type)
        return option == _ID or isinstance(option, inspect.StrType | inspect.StructType)

    return any(map(holds, _options(kind)))


def _options(kind: inspect.Type) -> Iterator[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        yield from _options(kind.type)
    elif isinstance(kind, inspect.UnionType):
        for option in kind.types:
            yield from _options(option)
    else:
        yield kind
