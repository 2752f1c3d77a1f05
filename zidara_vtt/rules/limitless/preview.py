"""The odds of what the tray offers next, worked out by the real rules on a draft that is thrown away."""

from zidara_vtt.model.foresight import prompts_ahead, wager_ahead
from zidara_vtt.model.prompts import Choice
from zidara_vtt.model.state import State
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.rules.limitless.actions.rounds import Resolve, RollChecks
from zidara_vtt.rules.limitless.odds.blows import BlowWager, RungWager
from zidara_vtt.rules.limitless.odds.checks import ChecksWager
from zidara_vtt.rules.limitless.play.rounds import known_hands


def checks_ahead(state: State, system: RuleSystem, scene: int, focus: str = "") -> ChecksWager:
    """The GM's odds count the foes who will break cover. The players' are of the table as it stands."""
    wager = wager_ahead(state, system, scene, RollChecks())
    hands = wager.hands if isinstance(wager, ChecksWager) else ()
    return ChecksWager(hands, known_hands(state, scene), focus)


def blows_ahead(state: State, system: RuleSystem, scene: int, action: Resolve) -> RungWager:
    blows, assumed = [], []
    for prompt in prompts_ahead(state, system, scene, action):
        if isinstance(prompt, Choice):
            assumed.append(f"{prompt.question} Taken as: {prompt.options[0].label}.")
        elif isinstance(prompt.wager, BlowWager) and prompt.wager.dice:
            blows.append(prompt.wager)
    return RungWager(tuple(blows), tuple(assumed))
