"""Dice on the table, and what a character can still do about them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from zidara_vtt.model.changes import Side, Thrown
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import listing
from zidara_vtt.model.prompts import Dice, Steps
from zidara_vtt.rules.zidara.odds.faces import Hand
from zidara_vtt.rules.zidara.odds.wagers import Later, Rerolls
from zidara_vtt.rules.zidara.play import conditions
from zidara_vtt.rules.zidara.play.economy import pay_aura, pay_resolve, reward_top_faces
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.views.odds import Wager

STAND, CHANGED = "stand", "changed"
BOOST = 2


@dataclass(eq=False)
class Rolled:
    sides: int
    face: int = 0
    bonus: int = 0
    void: bool = False

    @property
    def total(self) -> int:
        return 0 if self.void else self.face + self.bonus

    @property
    def shows(self) -> str:
        return f"{self.face}{f'+{self.bonus}' if self.bonus else ''}{' (void)' if self.void else ''}"


def best(dice: Sequence[Rolled]) -> int:
    return max(die.total for die in dice)


def words(dice: Sequence[Rolled]) -> str:
    if len(dice) > 1 and len({die.sides for die in dice}) == 1:
        return f"{len(dice)}d{dice[0].sides} roll {listing([die.shows for die in dice])}"
    return listing([f"d{die.sides} rolls {die.shows}" for die in dice])


def thrown(dice: Sequence[Rolled], side: Side) -> list[Thrown]:
    return [Thrown(die.sides, die.total, side) for die in dice]


def hand_of(dice: Sequence[Rolled], rolling: Sequence[Rolled]) -> Hand:
    """These dice as the odds see them, when those in `rolling` are about to be thrown."""
    return Hand(
        tuple([die.sides for die in dice if die in rolling and not die.void]),
        max([die.total for die in dice if die not in rolling], default=0),
    )


def throw(
    draft: Draft, title: str, hands: Sequence[tuple[str, Side, Sequence[Rolled]]], wager: Wager
) -> Steps[None]:
    """Give each of these dice a face."""
    hands = [hand for hand in hands if hand[2]]
    if not hands:
        return
    faces = yield from draft.roll(
        title, [Dice(label, tuple(d.sides for d in dice), side) for label, side, dice in hands], wager
    )
    for (_, _, dice), shown in zip(hands, faces, strict=True):
        for die, face in zip(dice, shown, strict=True):
            die.face, die.bonus = face, 0


def reward(draft: Draft, who: Character, dice: Sequence[Rolled]) -> Steps[None]:
    """Only a natural top face returns Aura, never one that a +2 reached."""
    yield from reward_top_faces(draft, who, [(die.sides, die.face) for die in dice if not die.void])


def numbered(value: str, index: int) -> str:
    return value if index == 0 else f"{value} {index + 1}"


def second_chance(
    draft: Draft,
    who: Character,
    question: str,
    dice: Sequence[Rolled],
    boostable: Sequence[Rolled],
    wager: Callable[[Sequence[Rolled]], Wager],
    needs: str,
    *,
    before: Sequence[tuple[str, str]] = (),
    after: Sequence[tuple[str, str]] = (),
) -> Steps[str]:
    """After a failure: offer a +2 and rerolls, among the caller's own options. `wager` is for the dice
    that would be rerolled, and `needs` ends their title.

    Returns STAND, CHANGED if the dice are now different, or the caller's option.
    """
    who = draft.fresh(who)
    boosts = {
        numbered("boost", n): die for n, die in enumerate(d for d in boostable if who.aura and not d.bonus)
    }
    blessed = conditions.can_pull(draft, who, "reroll")
    price = "Blessed" if blessed else "1 Resolve"
    rerolls: dict[str, tuple[str, Sequence[Rolled]]] = {}
    if dice and (blessed or who.resolve):
        rerolls["reroll"] = f"Reroll{' all' if len(dice) > 1 else ''} · {price}", dice
        for n, die in enumerate(dice if len(dice) > 1 else (), 1):
            rerolls[f"reroll {n}"] = f"Reroll the d{die.sides}'s {die.face} · {price}", [die]
    options = [
        (STAND, "Let it stand"),
        *before,
        *((value, f"+2 on the {die.face} · 1 Aura") for value, die in boosts.items()),
        *((value, label) for value, (label, _) in rerolls.items()),
        *after,
    ]
    worth = Later(
        lambda: Rerolls(tuple((how.partition(" · ")[0], wager(some)) for how, some in rerolls.values()))
    )
    value = yield from draft.choose("after", question, options, wager=worth if rerolls else None)
    if value in boosts:
        pay_aura(draft, who, 1, f"to add 2 to the {boosts[value].face}")
        boosts[value].bonus = BOOST
    elif value in rerolls:
        if blessed:
            conditions.pull(draft, who, "reroll")
        else:
            pay_resolve(draft, who, "to reroll")
        again = rerolls[value][1]
        yield from throw(
            draft, f"{who.name} rerolls{needs}", [(who.name, "crew", again)], Later(partial(wager, again))
        )
        yield from reward(draft, who, again)
    else:
        return value
    return CHANGED
