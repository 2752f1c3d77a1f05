"""The exact distribution of a dice expression, if it can be had between two keystrokes."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import sub

from zidara_vtt.model.dice_expression import Expression, Pool
from zidara_vtt.views.plots import Plot, Series

# In steps of about a microsecond.
_BUDGET = 100_000
_MOST_BARS = 60
_RARE = 10_000

# How many ways there are to reach each total.
Ways = dict[int, int]


def spread(expression: Expression) -> Ways | None:
    """None if it would take too long."""
    if _work(expression) > _BUDGET:
        return None
    ways = {expression.sum.constant: 1}
    for weight, pool in expression.sum.terms:
        joined: Counter[int] = Counter()
        for value, times in _of_pool(pool).items():
            for total, before in ways.items():
                joined[total + weight * value] += before * times
        ways = joined
    return dict(sorted(ways.items()))


def mean(ways: Ways) -> Fraction:
    return Fraction(sum(total * times for total, times in ways.items()), sum(ways.values()))


def spread_plot(ways: Ways, rolled: int | None = None) -> Plot:
    """With too many totals for a bar each, the rarest at the ends are left out, and the rest are grouped."""
    totals, every = list(ways), sum(ways.values())
    if len(totals) > _MOST_BARS:
        peak = max(ways.values())
        seen = [place for place, total in enumerate(totals) if ways[total] * _RARE > peak or total == rolled]
        totals = totals[seen[0] : seen[-1] + 1]
    sizes = (base * 10**power for power in range(7) for base in (1, 2, 5))
    size = next(size for size in sizes if size * _MOST_BARS >= len(totals))
    groups = [totals[first : first + size] for first in range(0, len(totals), size)]
    shares = tuple(sum(ways[total] for total in group) / every for group in groups)
    return Plot(
        "",
        "bars",
        tuple(str(group[0]).replace("-", "−") for group in groups),
        (Series("Chance", shares, inks=tuple("gold" if rolled in group else "crew" for group in groups)),),
        shares=True,
        axis="Total" if size == 1 else f"Total, {size} to a bar",
    )


def _work(expression: Expression) -> int:
    work, totals, width = 0, 1, 0
    for weight, pool in expression.sum.terms:
        values = pool.keep * (pool.sides - 1) + 1
        plain = pool.keep == pool.count
        work += pool.count * values // 12 if plain else pool.sides**2 * pool.count * pool.keep
        work += totals * values // 3 + values
        width += abs(weight) * (values - 1)
        totals = min(totals * values, width + 1)
    return work + totals


@lru_cache(maxsize=32)
def _of_pool(pool: Pool) -> Ways:
    if pool.keep < pool.count:
        import icepool

        thrown = icepool.d(pool.sides).pool(pool.count)
        kept = thrown.lowest(pool.keep) if pool.lowest else thrown.highest(pool.keep)
        return dict(kept.sum().items())
    # A plain sum is a running window over the last, which is hundreds of times quicker than icepool.
    ways, gap = [1], [0] * pool.sides
    for _ in range(pool.count):
        running = list(accumulate(ways + gap[1:]))
        ways = list(map(sub, running, gap + running))
    return dict(enumerate(ways, pool.count))
