"""The odds of a test as the screens show them."""

from msgspec import Struct
from msgspec.structs import replace

from zidara_vtt.model.shares import ALWAYS, NEVER, at_least, gathered
from zidara_vtt.rules.dune.odds.pool import Pool, Test, totals
from zidara_vtt.rules.dune.terms import FREE_DICE, MOST_DICE, cost_of
from zidara_vtt.views.odds import Chance, Odds, percent, spread_plot
from zidara_vtt.views.plots import Plot, Series


class Known(Struct, frozen=True):
    """A roll as the players know it. Without a `test`, what it must beat is still the GM's secret."""

    subject: str
    pool: Pool
    test: Test | None = None
    can_reroll: bool = False


class TestWager(Struct, frozen=True):
    """`dice` is how many the leader has in all, while more can still be bought with `coin`. While the
    defender is `defending`, the complication is theirs."""

    subject: str
    test: Test
    known: Known | None
    actor: str
    coin: str
    verb: str
    defending: bool = False
    can_reroll: bool = False
    dice: int = 0
    notes: tuple[str, ...] = ()

    def odds(self, *, public: bool) -> Odds | None:
        if not public:
            chances = self._chances(self.test, self.can_reroll)
            return Odds(self.subject, chances, self._plots(), (*self._notes(), *self.notes))
        if (known := self.known) is None:
            return None
        if known.test:
            return Odds(known.subject, self._chances(known.test, known.can_reroll))
        scores = totals(known.pool)
        counts = [count for count in range(1, max(scores) + 1) if at_least(scores, count) < 1][:3]
        chances = tuple(Chance(f"for {count}+", at_least(scores, count)) for count in counts)
        return Odds(known.subject, chances, caption="Successes") if chances else None

    def _chances(self, test: Test, can_reroll: bool) -> tuple[Chance, ...]:
        if self.defending and test.defender:
            held = Chance("holds", 1 - test.passing)
            return held, Chance("complication", test.defender.complication)
        chances = [Chance(self.verb, test.passing)]
        if can_reroll and test.passing_with_reroll > test.passing:
            chances.append(Chance("if rerolled", test.passing_with_reroll))
        return (*chances, Chance("complication", test.pool.complication))

    def _plots(self) -> tuple[Plot, ...]:
        test = self.test
        if test.defender:
            title, axis = f"{self.actor}'s successes, less the Difficulty", "Short of it, or over it"
            first = spread_plot(title, test.margins, test.over, axis)
        else:
            needs = min(test.difficulties) + test.over
            first = spread_plot(f"{self.actor}'s successes", totals(test.pool), needs, f"It takes {needs}")
        return (first, self._by_dice()) if self.dice else (first,)

    def _by_dice(self) -> Plot:
        counts = sorted({*range(FREE_DICE, MOST_DICE + 1), self.dice})
        pools = (replace(self.test.pool, dice=self.test.pool.dice + n - self.dice) for n in counts)
        tests = [replace(self.test, pool=pool) for pool in pools]
        passing = Series(self.verb.title(), tuple(float(test.passing) for test in tests), "good")
        risk = Series("Complication", tuple(float(test.pool.complication) for test in tests), "foe")
        labels = (
            f"{n}d20" + (" (now)" if n == self.dice else f", for {cost_of(n)}" * (n > FREE_DICE))
            for n in counts
        )
        return Plot("What buying dice does", "bars", tuple(labels), (passing, risk), shares=True)

    def _notes(self) -> list[str]:
        test = self.test
        gains = gathered((max(margin, 0), share) for margin, share in test.margins.items())
        mean = sum((gain * share for gain, share in gains.items()), NEVER)
        some = ALWAYS - gains.get(0, NEVER)
        notes = [f"{percent(some)} to gain {self.coin}, and {float(mean):.1f} on average."]
        if self.can_reroll and not self.defending:
            notes.append(
                "“If rerolled” spends Determination on the dice that give the best chance. "
                "Every other figure is for dice left as they fall."
            )
        if test.defender:
            rerolls = test.defender.rerolls_misses
            notes.append(
                f"The defender {'rerolls their misses' if rerolls else 'lets their dice stand'}, "
                f"and has a complication in {percent(test.defender.complication)} of first throws."
            )
        return notes
