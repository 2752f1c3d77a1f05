"""`rehearse`: how a scene goes, over many runs."""

import json
from pathlib import Path
from typing import Any, Protocol, TypeVar

from zidara_vtt.console.games import Games, opened, scene_called
from zidara_vtt.console.output import one_line, say
from zidara_vtt.errors import Refusal
from zidara_vtt.model.state import State


class Answer(Protocol):
    def as_json(self) -> dict[str, Any]: ...

    def as_lines(self) -> list[str]: ...


A = TypeVar("A", bound=Answer, covariant=True)


class Request(Protocol[A]):
    @property
    def game(self) -> str:
        """The key of the game whose scenes it can rehearse."""

    def answer(self, state: State, scene: int) -> A: ...


def rehearse(games: Games, campaign: Path, scene: str | None, request: Request[A]) -> A:
    with opened(games, campaign) as table:
        if table.system.key != request.game:
            raise Refusal(
                f"Only {games[request.game].title} scenes can be rehearsed, and this is {table.system.title}."
            )
        return request.answer(table.state, scene_called(table, scene).id)


def tell(answer: Answer, as_json: bool) -> None:
    say(json.dumps(answer.as_json()) if as_json else "\n".join(map(one_line, answer.as_lines())))
