"""What a rule can ask for. A rule is a generator: it yields a prompt and is sent the answer."""

from collections.abc import Generator
from random import Random
from typing import Any, TypeVar

from msgspec import Struct

from zidara_vtt.errors import Refusal
from zidara_vtt.model.changes import Side
from zidara_vtt.views.odds import Wager


class Dice(Struct, frozen=True):
    """Dice that one hand throws for one purpose."""

    label: str
    sides: tuple[int, ...]
    side: Side


class Roll(Struct, frozen=True):
    """Answered by a face for each die, in order. `public` is what the players may know of it."""

    key: str
    title: str
    hands: tuple[Dice, ...]
    public: str = ""
    wager: Wager | None = None

    @property
    def sides(self) -> tuple[int, ...]:
        return tuple(sides for hand in self.hands for sides in hand.sides)

    def throw(self, random: Random) -> tuple[int, ...]:
        return tuple(random.randint(1, sides) for sides in self.sides)

    def check(self, faces: "Answer") -> tuple[int, ...]:
        if isinstance(faces, str) or len(faces) != len(self.sides):
            dice = ", ".join(f"d{sides}" for sides in self.sides)
            raise Refusal(f"{self.title}: give one face for each of {dice}.")
        for sides, face in zip(self.sides, faces, strict=True):
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} can't show {face}.")
        return faces


class Option(Struct, frozen=True):
    value: str
    label: str


class Choice(Struct, frozen=True):
    """Answered by an option's value; the first is the likeliest. Scripts answer it by its `topic`."""

    key: str
    topic: str
    question: str
    options: tuple[Option, ...]
    free_text: bool = False
    wager: Wager | None = None
    """On a roll that one of the options would lead to."""

    def check(self, value: "Answer") -> str:
        if isinstance(value, str):
            for option in self.options:
                if option.value.casefold() == value.casefold():
                    return option.value
            if self.free_text and value.strip() and value.isprintable():
                return value.strip()
        values = ", ".join(option.value for option in self.options)
        raise Refusal(f'{self.question} "{value}" is not one of: {values}.')


Prompt = Roll | Choice
Answer = tuple[int, ...] | str
T = TypeVar("T")
Steps = Generator[Prompt, Any, T]
