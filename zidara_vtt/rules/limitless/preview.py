"""The odds of what the tray offers next, worked out by the real rules on a draft that is thrown away."""

from dataclasses import dataclass
from typing import cast

from zidara_vtt.model.foresight import prompts_ahead, wager_ahead
from zidara_vtt.model.prompts import Choice
from zidara_vtt.model.state import Reader, State
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.rules.limitless.actions.rounds import Resolve, RollChecks
from zidara_vtt.rules.limitless.gm_views import Hand
from zidara_vtt.rules.limitless.odds.blows import BlowWager, RungWager
from zidara_vtt.rules.limitless.odds.checks import ChecksWager
from zidara_vtt.rules.limitless.play.rounds import known_hands


@dataclass(frozen=True)
class _HandsAhead:
    """Closing in takes a search of the map, so the state remembers the answer while only the selection
    changes."""

    system: RuleSystem

    def __call__(self, state: Reader, scene: int) -> tuple[tuple[Hand, ...], tuple[Hand, ...]]:
        wager = wager_ahead(cast(State, state), self.system, scene, RollChecks())
        return wager.hands if isinstance(wager, ChecksWager) else (), known_hands(state, scene)


def checks_ahead(state: State, system: RuleSystem, scene: int, focus: str = "") -> ChecksWager:
    """The GM's odds count the foes who will break cover. The players' are of the table as it stands."""
    return ChecksWager(*state.derived(_HandsAhead(system), scene), focus)


def blows_ahead(state: State, system: RuleSystem, scene: int, action: Resolve) -> RungWager:
    blows, assumed = [], []
    for prompt in prompts_ahead(state, system, scene, action):
        if isinstance(prompt, Choice):
            assumed.append(f"{prompt.question} Taken as: {prompt.options[0].label}.")
        elif isinstance(prompt.wager, BlowWager) and prompt.wager.dice:
            blows.append(prompt.wager)
    return RungWager(tuple(blows), tuple(assumed))
