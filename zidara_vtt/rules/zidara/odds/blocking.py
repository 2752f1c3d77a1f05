"""The odds of a defence. A blow gets through only if it is higher than the roll that meets it."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby
from math import comb, prod
from typing import NamedTuple

from zidara_vtt.rules.zidara.odds.faces import Hand, TooManyWaysError, above, remembered, shares, ways

_WIDEST = 1_500
_NEVER = Fraction()
# The rolls of each kind and the blows of each rank that are still to fall, and the blows blocked by rank.
_State = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]


class Stand(NamedTuple):
    """One roll meets every blow. Or, with Defend, there is a roll for each, every blow is one die, and the
    player blocks as many as they can, the earlier ones first."""

    rolls: tuple[Hand, ...]
    blows: tuple[Hand, ...]


@remembered
def counts(stand: Stand) -> tuple[Fraction, ...]:
    """The chance of each number of blows getting through."""
    found = [Fraction()] * (len(stand.blows) + 1)
    if len(stand.rolls) > 1:
        for (blocked,), share in _blocked(stand.rolls, (stand.blows,)).items():
            found[len(stand.blows) - blocked] = share
        return tuple(found)
    for number, share in shares(stand.rolls[0]).items():
        some = [share]
        for hits in (above(blow, number) for blow in stand.blows):
            some = [a * (1 - hits) + b * hits for a, b in zip([*some, _NEVER], [_NEVER, *some], strict=True)]
        found = [a + b for a, b in zip(found, some, strict=True)]
    return tuple(found)


@remembered
def through(stand: Stand, which: tuple[int, ...]) -> Fraction:
    """The chance that any of the blows at these places gets through."""
    if len(stand.rolls) == 1:
        return 1 - counts(Stand(stand.rolls, tuple(stand.blows[n] for n in which)))[0]
    # A later blow never takes a roll from an earlier one.
    if len(which) == 1:
        before, with_it = (_mean_blocked(stand.rolls, stand.blows[:n]) for n in (which[0], which[0] + 1))
        return 1 - (with_it - before)
    runs = [(ours, list(run)) for ours, run in groupby(range(max(which) + 1), key=which.__contains__)]
    ranks = tuple(tuple(stand.blows[n] for n in run) for _, run in runs)
    stopped = (
        share
        for blocked, share in _blocked(stand.rolls, ranks).items()
        if all(count == len(run) for count, (ours, run) in zip(blocked, runs, strict=True) if ours)
    )
    return 1 - sum(stopped, Fraction())


@remembered
def _mean_blocked(rolls: tuple[Hand, ...], blows: tuple[Hand, ...]) -> Fraction:
    return sum((count * share for (count,), share in _blocked(rolls, (blows,)).items()), Fraction())


def _blocked(
    rolls: tuple[Hand, ...], ranks: tuple[tuple[Hand, ...], ...]
) -> Mapping[tuple[int, ...], Fraction]:
    """The chance of each number blocked in each rank. It goes down through the numbers, settling how many
    rolls and blows show each: whatever has rolled by then is high enough to block whatever falls next."""
    if len(rolls) * prod(comb(sum(bool(blow.dice) for blow in rank) + 2, 2) for rank in ranks) > _WIDEST:
        raise TooManyWaysError
    kinds, nothing = Counter(rolls), (0,) * len(ranks)
    states: Counter[_State] = Counter({(tuple(kinds.values()), nothing, nothing): 1})
    highest = max(max(ways(hand)) for hand in (*kinds, *(blow for rank in ranks for blow in rank)))
    for number in range(highest, 0, -1):
        for at, kind in enumerate(kinds):
            if each := ways(kind).get(number):
                before, states = states, Counter()
                for (left, waiting, blocked), count in before.items():
                    for some in _how_many(left[at], last=number == min(ways(kind))):
                        weight = count * comb(left[at], some) * each**some
                        states[_plus(left, at, -some), waiting, blocked] += weight
        for at, rank in enumerate(ranks):
            joining, shown = rank.count(Hand((number,))), rank.count(Hand(shows=number))
            before, states = states, Counter()
            for (left, waiting, blocked), count in before.items():
                falling, room = waiting[at] + joining, len(rolls) - sum(left)
                for some in _how_many(falling, last=number == 1):
                    now = _within(_plus(blocked, at, some + shown), room)
                    states[left, _plus(waiting, at, joining - some), now] += count * comb(falling, some)
    throws = states.total()
    return {blocked: Fraction(count, throws) for (_, _, blocked), count in states.items()}


def _how_many(left: int, *, last: bool) -> range:
    return range(left if last else 0, left + 1)


def _plus(numbers: tuple[int, ...], at: int, more: int) -> tuple[int, ...]:
    return (*numbers[:at], numbers[at] + more, *numbers[at + 1 :]) if more else numbers


def _within(blocked: tuple[int, ...], room: int) -> tuple[int, ...]:
    """With too few rolls to go round, the last ranks go without."""
    if sum(blocked) <= room:
        return blocked
    return tuple(max(min(count, room - sum(blocked[:at])), 0) for at, count in enumerate(blocked))
