"""What an action would ask, found by the real rules on a draft that is thrown away."""

from collections.abc import Iterator
from contextlib import suppress

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Prompt, Roll
from zidara_vtt.model.state import State
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.views.odds import Wager


def prompts_ahead(state: State, system: RuleSystem, scene: int, action: Action) -> Iterator[Prompt]:
    """Objections are overruled, each choice takes its likeliest answer, and every die shows 1."""
    draft = Draft(state, system, overrule=True)
    draft.enter(scene)
    with suppress(Refusal, StopIteration):
        if (steps := action.apply(draft)) is None:
            return
        prompt = next(steps)
        while isinstance(prompt, Roll) or prompt.options:
            yield prompt
            likeliest = (1,) * len(prompt.sides) if isinstance(prompt, Roll) else prompt.options[0].value
            prompt = steps.send(likeliest)


def wager_ahead(state: State, system: RuleSystem, scene: int, action: Action) -> Wager | None:
    """What would ride on the action's first roll."""
    prompts = prompts_ahead(state, system, scene, action)
    return next((prompt.wager for prompt in prompts if isinstance(prompt, Roll)), None)
