"""The exact chances of a pool of d20s, alone or against a defender's."""

from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb

from msgspec import Struct
from msgspec.structs import replace

from zidara_vtt.model.shares import ALWAYS, NEVER, Shares, at_least, gathered, of_die, summed
from zidara_vtt.rules.dune.terms import D20, successes

# A target number, and the highest face that is two successes.
Rated = tuple[int, int]


class Pool(Struct, frozen=True):
    """The leader's `dice` and the `helpers`' are still to be thrown. `scored`, `helped` and `complicated`
    are from dice that already lie. `spread` is the complication range."""

    rated: Rated
    dice: int
    helpers: tuple[Rated, ...] = ()
    spread: int = 1
    scored: int = 0
    helped: int = 0
    complicated: bool = False
    rerolls_misses: bool = False

    def with_one_set(self) -> "Pool":
        """Determination turns one of the dice to 1."""
        return replace(self, dice=self.dice - 1, scored=self.scored + 2, complicated=self.spread >= D20)

    @property
    def complication(self) -> Fraction:
        """The chance of at least one."""
        clean = Fraction(D20 - self.spread, D20) ** (self.dice + len(self.helpers))
        return ALWAYS if self.complicated else 1 - clean


class Test(Struct, frozen=True):
    """A `defender`'s successes are added to the `difficulty`. `over` is 1 where meeting it isn't enough."""

    pool: Pool
    difficulty: int
    defender: Pool | None = None
    over: int = 0

    @property
    def difficulties(self) -> Shares:
        rolled = totals(self.defender) if self.defender else {0: ALWAYS}
        return gathered((max(self.difficulty + count, 0), share) for count, share in rolled.items())

    @property
    def passing(self) -> Fraction:
        scores = totals(self.pool)
        return sum((p * at_least(scores, each + self.over) for each, p in self.difficulties.items()), NEVER)

    @property
    def passing_with_reroll(self) -> Fraction:
        return sum((p * _best_reroll(self.pool, n + self.over) for n, p in self.difficulties.items()), NEVER)

    @property
    def margins(self) -> Shares:
        """Successes less the Difficulty."""
        return summed([totals(self.pool), {-each: share for each, share in self.difficulties.items()}])


@lru_cache(256)
def totals(pool: Pool) -> Shares:
    """Help counts only if the leader scores."""
    die = _rerolled(pool) if pool.rerolls_misses else _die(pool.rated)
    own, helps = summed([die] * pool.dice, pool.scored), _help(pool)
    return gathered((a and a + b, p * q) for a, p in own.items() for b, q in helps.items())


@lru_cache(256)
def _die(rated: Rated) -> Shares:
    return of_die(D20, lambda face: successes(face, *rated))


def _help(pool: Pool) -> Shares:
    return summed(map(_die, pool.helpers), pool.helped)


def _rerolled(pool: Pool) -> Shares:
    """A die that is thrown again if it misses or is a complication."""
    first = of_die(D20, lambda face: successes(face, *pool.rated) * (face <= D20 - pool.spread))
    again = ((worth, share * first.get(0, NEVER)) for worth, share in _die(pool.rated).items())
    return gathered([*((worth, share) for worth, share in first.items() if worth), *again])


@lru_cache(1024)
def _reaching(rated: Rated, dice: int, least: int) -> Fraction:
    return at_least(totals(Pool(rated, dice)), least)


@lru_cache(256)
def _best_reroll(pool: Pool, needs: int) -> Fraction:
    """The misses are always worth throwing again, and single successes are when only doubles will do."""
    if needs <= 0:
        return ALWAYS
    miss, single, double = (_die(pool.rated).get(worth, NEVER) for worth in range(3))
    chance, helps = NEVER, _help(pool)
    for twos, ones in product(range(pool.dice + 1), repeat=2):
        if (misses := pool.dice - twos - ones) < 0:
            continue
        ways = comb(pool.dice, twos) * comb(pool.dice - twos, ones)
        share = ways * double**twos * single**ones * miss**misses
        for helped, with_help in helps.items():
            short = max(needs - helped, 1) - pool.scored - 2 * twos - ones
            best = max(_reaching(pool.rated, misses + more, short + more) for more in range(ones + 1))
            chance += share * with_help * best
    return chance
