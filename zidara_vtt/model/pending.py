"""A half-answered action, kept so that it survives a crash and can be taken back an answer at a time."""

from random import Random

from msgspec import Raw, Struct

from zidara_vtt.errors import Refusal
from zidara_vtt.model.prompts import Answer, Choice, Prompt


class Given(Struct, frozen=True):
    key: str
    answer: Answer
    by_hand: bool


class Pending(Struct, frozen=True):
    action: Raw
    answers: tuple[Given, ...] = ()


class Resumer:
    """Repeats the answers that still fit their prompts, and stops at the first thing a person must say."""

    def __init__(self, answers: tuple[Given, ...], random: Random | None) -> None:
        self.answers = {given.key: given for given in answers}
        self._random = random

    def answer(self, prompt: Prompt) -> Answer | None:
        if given := self.answers.get(prompt.key):
            try:
                return prompt.check(given.answer)
            except Refusal:
                del self.answers[prompt.key]
        if isinstance(prompt, Choice):
            forced = len(prompt.options) == 1 and not prompt.free_text
            return prompt.options[0].value if forced else None
        if self._random is None:
            return None
        faces = prompt.throw(self._random)
        self.answers[prompt.key] = Given(prompt.key, faces, by_hand=False)
        return faces
