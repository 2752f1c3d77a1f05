"""A roll with an area is a different contest for each set of foes that the area's die could catch."""

from collections import defaultdict
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from zidara_vtt.model.records import Named
from zidara_vtt.model.state import State
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.rules.zidara.odds.contest import Contest, Wins, mean_wins, wins
from zidara_vtt.rules.zidara.odds.faces import Hand, shares
from zidara_vtt.rules.zidara.play import areas
from zidara_vtt.rules.zidara.play.building import Build
from zidara_vtt.rules.zidara.play.preview import Preview, preview, scratch
from zidara_vtt.rules.zidara.play.table import pick_character

_NO_WINS = Wins((Fraction(1),), (Fraction(1),))


class Prospect(NamedTuple):
    """The contests that a roll may come to, with the chance of each. `reach` says what its area does."""

    contests: tuple[tuple[Fraction, Contest], ...]
    reach: str = ""

    def mean_wins(self) -> Fraction:
        return sum((share * mean_wins(contest) for share, contest in self.contests), Fraction())

    def wins(self) -> Wins:
        weights = [share for share, _ in self.contests]
        each = [wins(contest) if contest.tries else _NO_WINS for _, contest in self.contests]

        def mixed(spreads: list[tuple[Fraction, ...]]) -> tuple[Fraction, ...]:
            counts = zip_longest(*spreads, fillvalue=Fraction())
            return tuple(sum(map(Fraction.__mul__, weights, count), Fraction()) for count in counts)

        return Wins(mixed([one.rolled for one in each]), mixed([one.paid for one in each]))


class Catches:
    """For the splits of one roll, which all aim its area alike."""

    def __init__(self, state: State, system: RuleSystem, scene: int, build: Build) -> None:
        self._table = state, system, scene
        self._index = next((n for n, intent in enumerate(build.intents) if intent.to == "area"), None)
        self._by_size: dict[int, tuple[Named, ...]] = {}
        if self._index is not None:
            draft = scratch(state, system, scene)
            self._by_size = areas.foes_by_size(
                draft, pick_character(draft, build.who), build.intents[self._index]
            )

    def prospect(self, build: Build, worked: Preview) -> Prospect:
        if self._index is None or not self._by_size:
            # Without a map, nothing says whom a size would catch.
            reach = worked.area.odds(public=False) if worked.area else None
            contests = ((Fraction(1), worked.wager.contest),) if worked.wager else ()
            return Prospect(contests, str(reach.chances[0]) if reach else "")
        caught: dict[tuple[Named, ...], Fraction] = defaultdict(Fraction)
        for size, share in shares(Hand(worked.aims[self._index].dice)).items():
            caught[self._by_size[size]] += share
        wagers = [(share, preview(*self._table, build, foes).wager) for foes, share in caught.items()]
        average = float(sum(len(foes) * share for foes, share in caught.items()))
        return Prospect(
            tuple((share, wager.contest) for share, wager in wagers if wager), f"catches {average:.1f} foes"
        )
