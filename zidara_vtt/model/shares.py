"""Exact distributions: each outcome with its share."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

T = TypeVar("T")
Shares = Mapping[int, Fraction]
NEVER, ALWAYS = Fraction(0), Fraction(1)


def gathered(pairs: Iterable[tuple[T, Fraction]]) -> dict[T, Fraction]:
    shares: defaultdict[T, Fraction] = defaultdict(Fraction)
    for outcome, share in pairs:
        shares[outcome] += share
    return dict(shares)


def of_die(sides: int, worth: Callable[[int], int] = int) -> Shares:
    worths = [worth(face) for face in range(1, sides + 1)]
    return {each: Fraction(worths.count(each), sides) for each in sorted(set(worths))}


def summed(parts: Iterable[Shares], start: int = 0) -> Shares:
    total: Shares = {start: ALWAYS}
    for part in parts:
        total = gathered((a + b, p * q) for a, p in total.items() for b, q in part.items())
    return total


def at_least(shares: Shares, least: int) -> Fraction:
    return sum((share for outcome, share in shares.items() if outcome >= least), NEVER)
