"""The ways to split a roll's steps among its intents, the best first."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from zidara_vtt.model.state import State
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.rules.zidara.dice import FULL_DIE, dice_name, dice_of, die_name, steps_of
from zidara_vtt.rules.zidara.odds.catches import Catches
from zidara_vtt.rules.zidara.odds.contest import Wins
from zidara_vtt.rules.zidara.odds.faces import TooManyWaysError, mean
from zidara_vtt.rules.zidara.odds.wagers import A_WIN, every_one, rolled_and_paid, series
from zidara_vtt.rules.zidara.play.building import Build
from zidara_vtt.rules.zidara.play.intents import Intent, fills_area
from zidara_vtt.rules.zidara.play.preview import Preview, preview
from zidara_vtt.views.odds import Chance, Odds
from zidara_vtt.views.plots import Plot

_MOST_TRIED = 300
_MOST_RANKED = 8


class Split(NamedTuple):
    """`name` gives the dice in the order of the intents. `reach` says what its area does, if it has one."""

    name: str
    intents: tuple[Intent, ...]
    wins: Wins
    chosen: bool
    reach: str = ""

    @property
    def summary(self) -> str:
        rolled, paid = self.wins
        parts = [
            f"{float(mean(rolled)):.2f} wins"
            + f" ({float(mean(paid)):.2f} paying for ties)" * (paid != rolled)
        ]
        parts += [str(Chance(A_WIN, 1 - rolled[0]))]
        if self.reach:
            parts.append(self.reach)
        elif len(rolled) > 2:
            parts.append(str(Chance(every_one(len(rolled) - 1), rolled[-1])))
        return " · ".join(parts)


def can_split(worked: Preview) -> bool:
    return bool(worked.steps and worked.steps > 1 and worked.wager and worked.wager.labels)


def ranked(state: State, system: RuleSystem, scene: int, build: Build) -> list[Split]:
    """By wins on average, as rolled and then with ties paid for. Unopposed dice keep their size, except
    an area's."""
    now = preview(state, system, scene, build)
    if not can_split(now):
        return []
    tried: dict[tuple[Intent, ...], Preview] = {}
    for intents in _ways(build, now):
        worked = preview(state, system, scene, replace(build, intents=intents))
        if set(worked.objections) <= set(now.objections):
            tried[intents] = worked
    # Two ways are one if they come to the same roll, as d12+d2 and "d12, d2" do at one tag.
    distinct = {worked.wager.contest: intents for intents, worked in reversed(tried.items()) if worked.wager}
    catches, held = Catches(state, system, scene, build), _shape(build.intents, now)
    prospects = {
        intents: catches.prospect(replace(build, intents=intents), tried[intents])
        for intents in reversed(distinct.values())
    }
    try:
        best = sorted(prospects, key=lambda intents: -prospects[intents].mean_wins())[: _MOST_RANKED * 2]
        found = [
            Split(
                ", ".join(dice_name(aim.dice) for aim in tried[intents].aims),
                intents,
                prospects[intents].wins(),
                _shape(intents, tried[intents]) == held,
                prospects[intents].reach,
            )
            for intents in best
        ]
    except TooManyWaysError:
        return []
    return sorted(
        found, key=lambda split: (-mean(split.wins.rolled), -mean(split.wins.paid), split.wins.rolled[0])
    )[:_MOST_RANKED]


def _shape(intents: tuple[Intent, ...], worked: Preview) -> Counter[tuple[Intent, tuple[int, ...]]]:
    return Counter((replace(i, dice=()), aim.dice) for i, aim in zip(intents, worked.aims, strict=True))


def _ways(build: Build, now: Preview) -> Iterator[tuple[Intent, ...]]:
    pairs = list(zip(build.intents, now.aims, strict=True))
    fixed = {n: aim.dice for n, (intent, aim) in enumerate(pairs) if not (aim.tries or _of_area(intent, now))}
    free = [replace(intent, dice=()) for n, intent in enumerate(build.intents) if n not in fixed]
    steps = (now.steps or 0) - sum(map(steps_of, fixed.values()))
    if len(set(free)) == 1:
        # Dice that are all for the same thing may be as many as the roll allows, or just one.
        kept = tuple(_sized(build.intents[n], dice) for n, dice in fixed.items())
        yield (*kept, _sized(free[0], dice_of(steps)))
        many = (parts for count in range(2, now.most_dice + 1) for parts in _falling(steps, count, FULL_DIE))
        for parts in islice(many, _MOST_TRIED):
            yield (*kept, *(_sized(free[0], dice_of(part)) for part in parts))
        return
    for parts in _evenest(steps, len(free)):
        shares = iter(parts)
        yield tuple(_sized(i, fixed.get(n) or dice_of(next(shares))) for n, i in enumerate(build.intents))


def _of_area(intent: Intent, now: Preview) -> bool:
    return now.area is not None and (intent.to == "area" or (fills_area(intent) and intent.to != "ward"))


def _sized(intent: Intent, dice: tuple[int, ...]) -> Intent:
    return replace(intent, dice=tuple(map(die_name, dice)))


def _falling(steps: int, count: int, most: int) -> Iterator[tuple[int, ...]]:
    """Each way to share the steps out, whatever the order."""
    if not count:
        yield ()
        return
    for first in range(min(most, steps - count + 1), -(-steps // count) - 1, -1):
        yield from ((first, *rest) for rest in _falling(steps - first, count - 1, first))


def _between(steps: int, count: int, least: int, most: int) -> Iterator[tuple[int, ...]]:
    if not count:
        yield ()
        return
    for first in range(max(least, steps - most * (count - 1)), min(most, steps - least * (count - 1)) + 1):
        yield from ((first, *rest) for rest in _between(steps - first, count - 1, least, most))


def _evenest(steps: int, count: int) -> list[tuple[int, ...]]:
    """Every way to share the steps out in order; or, when those are too many, the most even ones."""
    found: list[tuple[int, ...]] = []
    for spread in range(steps):
        shares = _between(steps, count, max(steps // count - spread, 1), steps // count + 1 + spread)
        wider = list(islice(shares, _MOST_TRIED + 1))
        if found and len(wider) > _MOST_TRIED:
            break
        found = wider
    return found


def plotted(splits: list[Split]) -> Odds:
    names = tuple(split.name for split in splits)
    average = rolled_and_paid([mean(s.wins.rolled) for s in splits], [mean(s.wins.paid) for s in splits])
    some = series("At least one win", [1 - split.wins.rolled[0] for split in splits], "crew")
    every = series("Every one wins", [split.wins.rolled[-1] for split in splits], "good")
    return Odds(
        "The ways to split the steps",
        (Chance(f"for a win with {names[0]}", 1 - splits[0].wins.rolled[0]),),
        (
            Plot("Wins on average", "rows", names, average),
            Plot(
                "The chances",
                "rows",
                names,
                (some,) if some.values == every.values or splits[0].reach else (some, every),
                shares=True,
            ),
        ),
        ("The dice are in the order of the intents. They are ranked by wins on average, as rolled.",),
    )
