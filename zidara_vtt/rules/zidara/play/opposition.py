"""The number that a die has to beat."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from zidara_vtt.model.changes import Side, Thrown
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import listing
from zidara_vtt.model.state import Reader
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.zidara.dice import challenge_die
from zidara_vtt.rules.zidara.odds.faces import Hand
from zidara_vtt.rules.zidara.play.chances import Rolled, best, thrown
from zidara_vtt.rules.zidara.play.table import current
from zidara_vtt.rules.zidara.records.threats import Stake, Threat, holding_up


@dataclass(eq=False)
class Opposition:
    """Dice still to roll, or a number that already `stands`. With neither, nothing pushes back. `secret` is
    how many of the dice the players don't know of until they are rolled."""

    label: str
    dice: list[Rolled] = field(default_factory=list)
    stands: int = 0
    keeper: Threat | Stake | None = None
    secret: int = 0

    @property
    def number(self) -> int:
        return best(self.dice) if self.dice else self.stands

    def hand(self) -> tuple[str, Side, Sequence[Rolled]]:
        return self.label, "foe", self.dice

    def unrolled(self) -> Hand:
        return Hand(shows=self.number) if self.number else Hand(tuple([die.sides for die in self.dice]))

    def as_known(self) -> Hand | None:
        hand = self.unrolled()
        if not (hand.dice and self.secret):
            return hand
        return Hand(hand.dice[self.secret :]) if self.secret < len(hand.dice) else None

    def keep(self, draft: Draft) -> None:
        """A threat or stake rolls once a round, and that number stands for everyone."""
        if self.keeper is not None and current(draft).in_rounds:
            draft.update(self.keeper, stands=self.number)

    def words(self) -> str:
        if not self.dice:
            return f"a standing {self.stands}" if self.stands else "no defence"
        sides, faces = [die.sides for die in self.dice], ", ".join(die.shows for die in self.dice)
        one = f"d{sides[0]}'s {self.number}"
        if len(sides) == 1:
            return one
        if self.keeper is not None:
            # How many dice a Layered threat rolls would count its hidden tags.
            return veil(f"{self.number}, the best of {len(sides)} Layered d{sides[0]}s ({faces})", one)
        pool = f"{len(sides)}d{sides[0]}" if len(set(sides)) == 1 else listing([f"d{n}" for n in sides])
        return f"{self.number}, the best of {pool} ({faces})"

    def shown(self, *, public: bool) -> list[Thrown]:
        dice = (
            [max(self.dice, key=lambda die: die.total)] if public and self.keeper and self.dice else self.dice
        )
        return thrown(dice, "foe")


def challenge_of(state: Reader, target: Threat | Stake) -> Opposition:
    target = state.get(type(target), target.id)
    if target.stands:
        return Opposition(target.name, stands=target.stands)
    layers = holding_up(target) if isinstance(target, Threat) and target.layered else []
    count, known = max(len(layers), 1), max(sum(not tag.hidden for tag in layers), 1)
    dice = [Rolled(challenge_die(target.challenge)) for _ in range(count)]
    return Opposition(target.name, dice, keeper=target, secret=count - known)
