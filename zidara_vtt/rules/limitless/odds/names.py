"""A chance for each of several people."""

from collections.abc import Mapping
from fractions import Fraction

from zidara_vtt.views.odds import Chance


def _short(name: str) -> str:
    first, *rest = name.split() or [name]
    return " ".join([first, *filter(str.isdecimal, rest[-1:])])


def by_name(shares: Mapping[str, Fraction]) -> tuple[Chance, ...]:
    """Where room is short a name is its first word and its number, unless another's is the same."""
    shorts = list(map(_short, shares))
    return tuple(
        Chance(name, share, short if shorts.count(short) == 1 else "")
        for (name, share), short in zip(shares.items(), shorts, strict=True)
    )
