"""The dice of a run, and how the table answers when the rules ask."""

from collections.abc import Sequence
from random import Random

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.prompts import Dice
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.zidara.actions.rolling import Roll
from zidara_vtt.rules.zidara.records.threats import Stake, Threat
from zidara_vtt.rules.zidara.rehearsal.stage import Plan


class Calls:
    """What isn't decided here takes the rules' likeliest answer, as it does in a script."""

    def __init__(self, plan: Plan, random: Random) -> None:
        self._plan, self._random = plan, random
        self._action: Action | None = None
        self._top = self._against = 0

    def begin(self, action: Action) -> None:
        self._action, self._top, self._against = action, 0, 0

    def throw(self, state: Reader, hands: Sequence[Dice]) -> list[tuple[int, ...]]:
        share = self._random.random
        faces = [tuple([int(share() * sides) + 1 for sides in hand.sides]) for hand in hands]
        self._top = max((max(hand.sides) for hand in hands if hand.side == "crew"), default=0)
        theirs = [max(shown) for hand, shown in zip(hands, faces, strict=True) if hand.side == "foe"]
        self._against = max(theirs) if theirs else self._against or self._standing(state)
        return faces

    def _standing(self, state: Reader) -> int:
        key = self._action.intents[0].target if isinstance(self._action, Roll) else None
        target = state.lookup(key) if isinstance(key, int) else None
        return target.stands if isinstance(target, Threat | Stake) else 0

    def choose(self, topic: str, values: list[str]) -> str:
        match topic:
            case "after":
                return self._after_failing(values)
            case "cost" if values[0] == "armour":
                return self._random.choice(("armour", "hurt"))
            case "instead" | "floor":
                return values[-1]
            case "trap":
                return self._random.choice(values[:-1])
        return values[0]

    def _after_failing(self, values: list[str]) -> str:
        for cheap in ("tie", "boost"):
            if cheap in values:
                return cheap
        if "reroll" not in values:
            return values[0]
        if isinstance(self._action, Roll):
            guarding = self._action.intents[0].to == "answer"
            worth_it = self._top > self._against and (guarding or self._plan != "safe")
        else:
            worth_it = self._top >= self._against and self._plan == "safe"
        return "reroll" if worth_it else values[0]
