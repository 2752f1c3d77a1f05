"""The odds of a character's roll. Its tries hang together: they share dice, and a target rolls once."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from math import prod
from typing import NamedTuple

from zidara_vtt.rules.zidara.odds.faces import (
    Hand,
    TooManyWaysError,
    joined,
    remembered,
    ways,
    ways_with_tops,
)
from zidara_vtt.rules.zidara.records.crew import FULL_AURA

_MOST_STEPS = 80_000
_Pair = tuple[int, int]
# What a try adds to two running totals when it wins, and when it ties.
_Score = tuple[_Pair, _Pair]
# Some dice, and the tries that they are all rolled for or against.
_Lot = tuple[bool, tuple[int, ...]]


class Try(NamedTuple):
    """Places among the contest's dice and foes. `paid` means that its tie has been paid for already."""

    dice: tuple[int, ...]
    foe: int
    paid: bool = False


class Contest(NamedTuple):
    """Ties can be paid for with `free_ties`, with `aura`, and with the Aura that top faces return."""

    dice: tuple[Hand, ...]
    foes: tuple[Hand, ...]
    tries: tuple[Try, ...]
    aura: int = 0
    free_ties: int = 0
    hexed: bool = False

    def mine(self, index: int) -> Hand:
        return joined([self.dice[die] for die in self.tries[index].dice])


class Verdict(NamedTuple):
    """`paid` is the chance of a win for a player who pays for this tie whenever they can."""

    win: Fraction
    tie: Fraction
    paid: Fraction


class Wins(NamedTuple):
    """The chance of each number of wins: as rolled, and with as many ties paid for as can be."""

    rolled: tuple[Fraction, ...]
    paid: tuple[Fraction, ...]


@remembered
def verdict(contest: Contest, index: int) -> Verdict:
    # A hex turns the first win into a tie, so the tries before this one matter.
    scores: dict[int, _Score] = dict.fromkeys(range(index * contest.hexed), ((1, 0), (0, 0)))
    scores[index] = (0, 2), (0, 1)
    in_hand = contest.aura + contest.free_ties
    win = tie = paid = Fraction()
    for (earlier, result, tops), share in _totals(contest, scores, int(not in_hand)).items():
        if result == 2 and (earlier or not contest.hexed):
            win += share
        elif result:
            tie += share
            paid += share * bool(in_hand or tops)
    return Verdict(win, tie, win + paid)


def mean_wins(contest: Contest) -> Fraction:
    return sum((verdict(contest, n).win for n in range(len(contest.tries))), Fraction())


@remembered
def wins(contest: Contest) -> Wins:
    count, in_hand = len(contest.tries), contest.aura + contest.free_ties
    useful_tops = max(min(FULL_AURA - contest.aura, count - in_hand), 0)
    scores: dict[int, _Score] = dict.fromkeys(range(count), ((1, 0), (0, 1)))
    rolled, paid = [Fraction()] * (count + 1), [Fraction()] * (count + 1)
    for (won, tied, tops), share in _totals(contest, scores, useful_tops).items():
        hexed = contest.hexed and won > 0
        rolled[won - hexed] += share
        paid[won - hexed + min(tied + hexed, in_hand + tops)] += share
    return Wins(tuple(rolled), tuple(paid))


def _lots(contest: Contest, tries: list[int]) -> dict[_Lot, Hand]:
    found: dict[_Lot, list[Hand]] = defaultdict(list)
    for place, die in enumerate(contest.dice):
        found[True, tuple(n for n in tries if place in contest.tries[n].dice)].append(die)
    for place, foe in enumerate(contest.foes):
        if against := tuple(n for n in tries if contest.tries[n].foe == place):
            found[False, against].append(foe)
    return {lot: joined(hands) for lot, hands in found.items()}


def _width(lots: Mapping[_Lot, Hand], order: list[int]) -> int:
    """The most sets of numbers that must be kept in mind at once, taking the tries in this order."""
    spans = [([order.index(n) for n in tries], len(ways(hand))) for (_, tries), hand in lots.items() if tries]
    return max(prod(size for at, size in spans if min(at) <= now <= max(at)) for now in range(len(order)))


def _totals(
    contest: Contest, scores: Mapping[int, _Score], most_tops: int
) -> dict[tuple[int, int, int], Fraction]:
    """The chance of each pair of totals and count of top faces. Each lot of dice is rolled when the first
    try needs it, and forgotten after the last."""
    lots = _lots(contest, list(scores))
    by_foe = sorted(scores, key=lambda n: contest.tries[n].foe)
    order, steps = min(list(scores), by_foe, key=partial(_width, lots)), 0
    # Ties beyond those that could be paid for are all alike.
    most_b = FULL_AURA + contest.free_ties
    spare = ways_with_tops(lots.get((True, ()), Hand()), most_tops)
    states: Counter[tuple[tuple[int, ...], int, int, int]] = Counter()
    for (_, tops), count in spare.items():
        states[(), 0, 0, tops] += count
    live: list[_Lot] = []
    for step, index in enumerate(order):
        for lot in [lot for lot in lots if index in lot[1] and lot not in live]:
            live.append(lot)
            falls = ways_with_tops(lots[lot], most_tops * lot[0]).items()
            if (steps := steps + len(states) * len(falls)) > _MOST_STEPS:
                raise TooManyWaysError
            before, states = states, Counter()
            for (numbers, a, b, tops), count in before.items():
                for (number, more), times in falls:
                    states[(*numbers, number), a, b, min(tops + more, most_tops)] += count * times
        mine = [at for at, (ours, tries) in enumerate(live) if ours and index in tries]
        foe = next(at for at, (ours, tries) in enumerate(live) if not ours and index in tries)
        kept = [at for at, (_, tries) in enumerate(live) if set(tries) & set(order[step + 1 :])]
        won, tied = scores[index]
        tied = won if contest.tries[index].paid else tied
        before, states = states, Counter()
        for (numbers, a, b, tops), count in before.items():
            lead = max(numbers[at] for at in mine) - numbers[foe]
            add = won if lead > 0 else tied if lead == 0 else (0, 0)
            states[tuple(numbers[at] for at in kept), a + add[0], min(b + add[1], most_b), tops] += count
        live = [live[at] for at in kept]
    throws = states.total()
    return {(a, b, tops): Fraction(count, throws) for (_, a, b, tops), count in states.items()}
