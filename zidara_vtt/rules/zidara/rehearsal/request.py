"""A rehearsal as the command line asks for it, with things named by name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from zidara_vtt.errors import Refusal
from zidara_vtt.model.boxes import boxes
from zidara_vtt.model.naming import pick
from zidara_vtt.model.state import State
from zidara_vtt.rules.zidara.dice import FULL_DIE, SIZES
from zidara_vtt.rules.zidara.records.round import Pace
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Threat
from zidara_vtt.rules.zidara.rehearsal import report
from zidara_vtt.rules.zidara.rehearsal.result import Result
from zidara_vtt.rules.zidara.rehearsal.stage import Fit, Plan, Setup, Stage, changed, stage_in, stage_of
from zidara_vtt.rules.zidara.rehearsal.workers import rehearse, workers_for

_CHALLENGES = {str(challenge): challenge for challenge in range(1, FULL_DIE + 1)}
_DICE = {f"d{die}": die for die in SIZES}


@dataclass(frozen=True)
class Answer:
    """`before` is the scene as prepared, if anything was changed."""

    result: Result
    before: Result | None

    def as_json(self) -> dict[str, Any]:
        return report.as_json(self.result, self.before)

    def as_lines(self) -> list[str]:
        return report.as_lines(self.result, self.before)


@dataclass(frozen=True)
class Request:
    runs: int
    seed: int
    plan: Plan
    fit: Fit
    pace: Pace | None
    challenges: Sequence[tuple[str, str]]
    clocks: Sequence[tuple[str, str]]
    without: Sequence[str]
    workers: int | None
    place: str | None = None
    game = "zidara"

    def answer(self, state: State, scene: int) -> Answer:
        if self.place is None:
            stage = stage_of(state, scene)
        else:
            mapped = [box for box in boxes(state, scene) if box.map]
            stage = stage_in(state, pick(mapped, self.place, "place with a map"))
        stage.check()
        setup = self._setup(stage)
        changed(stage, setup).check()
        workers = workers_for(self.runs) if self.workers is None else self.workers

        def played(setup: Setup) -> Result:
            return rehearse(stage, setup, self.runs, self.seed, workers if workers > 1 else 0)

        return Answer(played(setup), None if setup == setup.unchanged else played(setup.unchanged))

    def _setup(self, stage: Stage) -> Setup:
        opposed: list[Threat | Stake] = [*stage.foes, *stage.open_stakes]
        timed: list[Clock | Stake] = [*stage.clocks, *stage.open_stakes]
        everyone = [*opposed, *stage.clocks, *stage.crew]
        challenges, clocks = {}, {}
        for name, value in self.challenges:
            target = pick(opposed, name, "standing foe or open stake")
            challenges[target.id] = _one_of(_CHALLENGES, value, f"The Challenge of {target.name}")
        for name, value in self.clocks:
            clock = pick(timed, name, "running clock or open stake")
            dice = _DICE | {"none": 0} if isinstance(clock, Stake) else _DICE
            clocks[clock.id] = _one_of(dice, value, f"The clock of {clock.name}")
        without = frozenset(
            pick(everyone, name, "character, foe, stake or clock").id for name in self.without
        )
        return Setup(
            plan=self.plan,
            fit=self.fit,
            pace=self.pace,
            challenges=challenges,
            clocks=clocks,
            without=without,
        )


def _one_of(values: dict[str, int], given: str, what: str) -> int:
    if (value := values.get(given.strip().lower())) is None:
        raise Refusal(f'{what} can\'t be "{given}". It is one of: {", ".join(values)}.')
    return value
