"""What the runs of a rehearsal add up to."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import get_args

from zidara_vtt.model.naming import unused
from zidara_vtt.model.records import Named
from zidara_vtt.rules.zidara.rehearsal.run import Ending, Run
from zidara_vtt.rules.zidara.rehearsal.stage import Setup, Stage, changed, changes_in


def names_of(records: Sequence[Named]) -> list[str]:
    """With twins numbered."""
    names: list[str] = []
    for record in records:
        names.append(unused(record.name, names))
    return names


@dataclass(frozen=True)
class Result:
    """Shares are of all the runs, and are keyed by name."""

    prepared: Stage
    setup: Setup
    seed: int
    tally: Counter[Run]

    @cached_property
    def stage(self) -> Stage:
        """As it was played."""
        return changed(self.prepared, self.setup)

    @property
    def changes(self) -> list[str]:
        return changes_in(self.prepared, self.setup)

    @property
    def runs(self) -> int:
        return self.tally.total()

    @property
    def margin(self) -> float:
        """How far a share may be from the true chance, 19 times in 20, at worst."""
        return min(0.98 / sqrt(self.runs), 1)

    def mean(self, of: Callable[[Run], int]) -> float:
        return sum(of(run) * count for run, count in self.tally.items()) / self.runs

    def _counts(self, of: Callable[[Run], int]) -> dict[int, int]:
        counts: Counter[int] = Counter()
        for run, count in self.tally.items():
            counts[of(run)] += count
        return dict(sorted(counts.items()))

    def _columns(
        self, records: Sequence[Named], of: Callable[[Run], Sequence[int]]
    ) -> dict[str, dict[int, int]]:
        """For each record, how many runs ended with each value."""

        def column(place: int) -> dict[int, int]:
            return self._counts(lambda run: of(run)[place])

        return {name: column(place) for place, name in enumerate(names_of(records))}

    def _means(self, records: Sequence[Named], of: Callable[[Run], Sequence[int]]) -> dict[str, float]:
        return {
            name: sum(value * count for value, count in counts.items()) / self.runs
            for name, counts in self._columns(records, of).items()
        }

    @property
    def rounds(self) -> dict[int, int]:
        return self._counts(lambda run: run.rounds)

    @property
    def endings(self) -> dict[Ending, float]:
        counts = self._counts(lambda run: get_args(Ending).index(run.ending))
        return {ending: counts.get(place, 0) / self.runs for place, ending in enumerate(get_args(Ending))}

    @property
    def stakes(self) -> dict[str, float]:
        return self._means(self.stage.stakes, lambda run: run.won)

    @property
    def foes(self) -> dict[str, float]:
        return self._means(self.stage.foes, lambda run: run.fell)

    @property
    def unmet(self) -> list[str]:
        """The foes of a site whose places no run came to."""
        return [
            name for name, share in self._means(self.stage.foes, lambda run: run.met).items() if not share
        ]

    @property
    def clocks(self) -> dict[str, float]:
        return self._means(self.stage.timed, lambda run: [*map(bool, run.ran_out)])

    @property
    def clock_rounds(self) -> dict[str, dict[int, int]]:
        """How many runs each clock ran out in, by round."""
        columns = self._columns(self.stage.timed, lambda run: run.ran_out)
        return {name: {n: count for n, count in counts.items() if n} for name, counts in columns.items()}

    @property
    def hurt(self) -> dict[str, float]:
        """The boxes filled at the end, on average."""
        return self._means(self.stage.crew, lambda run: run.hurt)

    @property
    def hurt_boxes(self) -> dict[str, dict[int, int]]:
        return self._columns(self.stage.crew, lambda run: run.hurt)

    @property
    def blaze(self) -> dict[str, float]:
        return self._means(self.stage.crew, lambda run: run.blazed)

    @property
    def budget_spent(self) -> float:
        advised = self.mean(lambda run: run.advised)
        return self.mean(lambda run: run.spent) / advised if advised else 0.0
