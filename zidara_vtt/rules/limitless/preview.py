"""What comes next, worked out by the real rules on a draft that is thrown away."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import cast

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.foresight import prompts_ahead
from zidara_vtt.model.prompts import Choice
from zidara_vtt.model.state import Reader, State
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.rules.limitless.actions.rounds import Resolve
from zidara_vtt.rules.limitless.gm_views import Hand
from zidara_vtt.rules.limitless.odds.blows import BlowWager, RungWager
from zidara_vtt.rules.limitless.odds.checks import ChecksWager
from zidara_vtt.rules.limitless.play.rounds import call_time
from zidara_vtt.rules.limitless.play.table import fight_of, unseen
from zidara_vtt.rules.limitless.play.throws import hands_of, hands_once_recovered, take_places
from zidara_vtt.rules.limitless.records import Foe


@dataclass(frozen=True)
class _ClosingIn:
    """It takes a search of the map, so the state remembers the answer while only the selection changes."""

    system: RuleSystem
    public: bool

    def __call__(self, state: Reader, scene: int) -> Reader:
        return _in_place(cast(State, state), self.system, scene, public=self.public)


def _in_place(state: State, system: RuleSystem, scene: int, *, public: bool) -> Draft:
    draft = Draft(state, system, overrule=True)
    draft.enter(scene)
    call_time(draft)
    take_places(draft, public=public)
    return draft


def hands_if(state: State, system: RuleSystem, scene: int, recovered: Collection[str]) -> tuple[Hand, ...]:
    """Whoever recovers closes in once the dice are thrown, which can change their Difficulty."""
    return hands_once_recovered(_in_place(state, system, scene, public=False), recovered)


def at_the_roll(state: Reader, system: RuleSystem, scene: int, *, public: bool) -> Reader:
    """While the table declares: everyone where they will stand when the Checks are rolled. The GM's has the
    foes who will break cover."""
    fight = fight_of(state, scene)
    if fight.phase not in ("declare", "roll") or fight.closed:
        return state
    lurking = any(unseen(state, foe) and fight.plan(foe.id) for foe in state.all(Foe, scene))
    return state.derived(_ClosingIn(system, public or not lurking), scene)


def checks_ahead(state: State, system: RuleSystem, scene: int, focus: str = "") -> ChecksWager:
    hands, known = (
        hands_of(at_the_roll(state, system, scene, public=public), scene, public=public)
        for public in (False, True)
    )
    return ChecksWager(hands, known, focus)


def blows_ahead(state: State, system: RuleSystem, scene: int, action: Resolve) -> RungWager:
    blows, assumed = [], []
    for prompt in prompts_ahead(state, system, scene, action):
        if isinstance(prompt, Choice):
            assumed.append(f"{prompt.question} Taken as: {prompt.options[0].label}.")
        elif isinstance(prompt.wager, BlowWager) and prompt.wager.dice:
            blows.append(prompt.wager)
    return RungWager(tuple(blows), tuple(assumed))
