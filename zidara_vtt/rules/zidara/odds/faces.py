"""The ways in which a handful of dice can fall."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

remembered = lru_cache(maxsize=2048)


class TooManyWaysError(Exception):
    """Counting these would hold up the table."""


class Hand(NamedTuple):
    """Its number is the best of the `dice` still to be rolled and of what it already `shows`."""

    dice: tuple[int, ...] = ()
    shows: int = 0

    @property
    def throws(self) -> int:
        return prod(self.dice)


def joined(hands: list[Hand]) -> Hand:
    dice = sorted(die for hand in hands for die in hand.dice)
    return Hand(tuple(dice), max((hand.shows for hand in hands), default=0))


@remembered
def ways_with_tops(hand: Hand, most_tops: int) -> Mapping[tuple[int, int], int]:
    """How many throws give each number, with each count of top faces up to `most_tops`."""
    found = Counter({(hand.shows, 0): 1})
    for sides in hand.dice:
        before, found = found, Counter()
        for (number, tops), count in before.items():
            for face in range(1, sides + 1):
                found[max(number, face), min(tops + (face == sides), most_tops)] += count
    return found


@remembered
def ways(hand: Hand) -> Mapping[int, int]:
    return {number: count for (number, _), count in ways_with_tops(hand, 0).items()}


def shares(hand: Hand) -> dict[int, Fraction]:
    return {number: Fraction(count, hand.throws) for number, count in ways(hand).items()}


def above(hand: Hand, number: int) -> Fraction:
    return Fraction(sum(count for shown, count in ways(hand).items() if shown > number), hand.throws)


def sums(hands: tuple[Hand, ...]) -> dict[int, Fraction]:
    found = Counter({0: 1})
    for hand in hands:
        before, found = found, Counter()
        for total, count in before.items():
            for number, more in ways(hand).items():
                found[total + number] += count * more
    return {total: Fraction(count, found.total()) for total, count in found.items()}


def mean(by_count: tuple[Fraction, ...]) -> Fraction:
    return sum((count * share for count, share in enumerate(by_count)), Fraction())
