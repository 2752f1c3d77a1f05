"""Runs an action's rule against whoever answers: a script, a person, or the random source."""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Protocol

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.arrivals import follow_the_crew
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.boxes import pick_scene
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fog_edits import settle_fog
from zidara_vtt.model.naming import counted, listing
from zidara_vtt.model.prompts import Answer, Choice, Prompt
from zidara_vtt.model.state import State
from zidara_vtt.model.system import RuleSystem


class Answerer(Protocol):
    def answer(self, prompt: Prompt) -> Answer | None:
        """None leaves the action waiting."""


@dataclass(frozen=True)
class Outcome:
    """The draft as far as the rule got, and the prompt that it stopped at, if any.

    `answered` holds the keys of the prompts before that one.
    """

    draft: Draft
    waiting: Prompt | None
    answered: tuple[str, ...] = ()


class _Silent:
    def answer(self, prompt: Prompt) -> None:
        return None


def run(action: Action, state: State, system: RuleSystem, answerer: Answerer) -> Outcome:
    try:
        return _run(action, Draft(state, system, overrule=action.overrule), answerer)
    except Refusal as refusal:
        if not refusal.overrulable:
            raise
        # Overruling waives every objection, so the GM hears all that can be known before any dice.
        probe = Draft(state, system, overrule=True)
        with suppress(Refusal):
            _run(action, probe, _Silent())
        raise Refusal(" ".join(dict.fromkeys([str(refusal), *probe.overruled])), overrulable=True) from None


def _run(action: Action, draft: Draft, answerer: Answerer) -> Outcome:
    if action.scene is not None:
        draft.enter(pick_scene(draft, action.scene).id)
    steps = action.apply(draft)
    if steps is None:
        return Outcome(draft, _settle(draft))
    answered = []
    try:
        prompt = next(steps)
        while (answer := answerer.answer(prompt)) is not None:
            answered.append(prompt.key)
            prompt = steps.send(prompt.check(answer))
    except StopIteration:
        return Outcome(draft, _settle(draft))
    return Outcome(draft, _settle(draft, prompt), tuple(answered))


def _settle(draft: Draft, prompt: Prompt | None = None) -> Prompt | None:
    follow_the_crew(draft)
    return settle_fog(draft, prompt)


class Script:
    """Answers given up front. Without faces it rolls; a choice left out takes its likeliest answer."""

    def __init__(
        self,
        faces: Sequence[int] | None = None,
        choices: Mapping[str, Sequence[str]] | None = None,
        random: Random | None = None,
    ) -> None:
        self._faces = None if faces is None else deque(faces)
        self._choices = {topic: deque(values) for topic, values in (choices or {}).items()}
        self._random = random or Random()
        self._asked: list[str] = []

    def answer(self, prompt: Prompt) -> Answer:
        if isinstance(prompt, Choice):
            self._asked.append(f'"{prompt.topic}"')
            given = self._choices.get(prompt.topic)
            return given.popleft() if given else prompt.options[0].value
        if self._faces is None:
            return prompt.throw(self._random)
        if len(self._faces) < len(prompt.sides):
            dice = ", ".join(f"d{sides}" for sides in prompt.sides)
            raise Refusal(f'Too few faces: "{prompt.title}" needs one for each of {dice}.')
        return tuple(self._faces.popleft() for _ in prompt.sides)

    def finish(self) -> None:
        """Answers that nothing asked for mean the script's author expected something else."""
        if self._faces:
            raise Refusal(f"Too many faces: {counted(len(self._faces), 'face')} left over.")
        for topic, values in self._choices.items():
            if values:
                asked = f" The rule asked about {listing(self._asked)}." if self._asked else ""
                raise Refusal(f'Nothing asked for the "{topic}" answer "{values[0]}".{asked}')
