"""Armour and Confidence against what is coming: one roll for all of it, or with Defend one for each die."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import listing
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.zidara.odds.blocking import Stand
from zidara_vtt.rules.zidara.odds.faces import Hand
from zidara_vtt.rules.zidara.odds.wagers import DefenceWager, Later
from zidara_vtt.rules.zidara.play import chances
from zidara_vtt.rules.zidara.play.chances import BOOST, Rolled, best, hand_of, thrown, words
from zidara_vtt.rules.zidara.play.conditions import defence_dice
from zidara_vtt.rules.zidara.play.consequences import Harm
from zidara_vtt.rules.zidara.play.table import current, set_turn, turn_of
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Against

_MOST_OFFERED = 8
_MOST_TRIED = 5_000
_Wagering = Callable[[Sequence[Rolled]], DefenceWager]


class Incoming(NamedTuple):
    harm: Harm
    die: Rolled


def standing_defence(draft: Draft, who: Character, against: Against) -> int:
    turn = turn_of(draft, who)
    return turn.armour_roll if against == "armour" else turn.confidence_roll


def keep_defence(draft: Draft, who: Character, against: Against, number: int) -> None:
    if current(draft).in_rounds:
        set_turn(draft, who, **{f"{against}_roll": number})


def let_it_ride(
    draft: Draft, who: Character, against: Against, coming: list[Incoming]
) -> Steps[list[Incoming]]:
    """Returns what gets through. Ties go to the character."""
    stands = standing_defence(draft, who, against)
    dice = [] if stands else [Rolled(sides) for sides in (yield from defence_dice(draft, who, against))]
    wager = partial(_wager, who, [dice], stands, coming)
    yield from _throw(draft, who, against, "lets it ride", [dice], coming, wager)
    rewarded = False
    while True:
        number = stands or best(dice)
        through = [one for one in coming if one.die.total > number]
        mine = f"stands at {stands}" if stands else words(dice)
        _tell(draft, f"{who.name}'s {against.title()} {mine}", dice, coming, through)
        if not rewarded:
            rewarded = True
            yield from chances.reward(draft, who, dice)
        # A reroll that could stop none of them isn't worth a question.
        hope = any(die.sides >= one.die.total for die in dice for one in through)
        if not hope or (yield from _second_chance(draft, who, through, dice, [], wager)) == chances.STAND:
            keep_defence(draft, who, against, number)
            return through


def defend(draft: Draft, who: Character, against: Against, coming: list[Incoming]) -> Steps[list[Incoming]]:
    """Returns what gets through, once the player has chosen which roll blocks which."""
    sides = yield from defence_dice(draft, who, against)
    rolls = [[Rolled(size) for size in sides] for _ in coming]
    dice = [die for roll in rolls for die in roll]
    wager = partial(_wager, who, rolls, 0, coming)
    yield from _throw(draft, who, against, "Defends", rolls, coming, wager)
    rewarded = False
    while True:
        numbers = [best(roll) for roll in rolls]
        ways = _ways_through(numbers, coming)
        _tell(draft, f"{who.name} Defends with {against.title()}: {words(dice)}", dice, coming, ways[0])
        if not rewarded:
            rewarded = True
            yield from chances.reward(draft, who, dice)
        boostable = _worth_boosting(rolls, coming) if "Guardian" in who.archetypes else []
        if (
            not ways[0]
            or (yield from _second_chance(draft, who, ways[0], dice, boostable, wager)) == chances.STAND
        ):
            break
    by_name = {_names(way): way for way in reversed(ways)}
    options = [(name, f"Let through: {name}") for name in dict.fromkeys(map(_names, ways))]
    chosen = (
        (yield from draft.choose("through", f"Which roll blocks which for {who.name}?", options))
        if ways[0]
        else ""
    )
    if by_name[chosen] is not ways[0]:
        draft.tell(f"{who.name} lets {chosen} through instead.")
    return by_name[chosen]


def _wager(
    who: Character, rolls: list[list[Rolled]], stands: int, coming: list[Incoming], rolling: Sequence[Rolled]
) -> DefenceWager:
    coming = _largest_first(coming)
    mine = (Hand(shows=stands),) if stands else tuple([hand_of(roll, rolling) for roll in rolls])
    blows = tuple([hand_of([one.die], rolling) for one in coming])
    return DefenceWager(who.name, Stand(mine, blows), tuple([one.harm.name for one in coming]))


def _largest_first(coming: list[Incoming]) -> list[Incoming]:
    return sorted(coming, key=lambda one: -one.die.sides)


def _throw(
    draft: Draft,
    who: Character,
    against: Against,
    how: str,
    rolls: list[list[Rolled]],
    coming: list[Incoming],
    wager: _Wagering,
) -> Steps[None]:
    mine = [die for roll in rolls for die in roll]
    stands = 0 if mine else standing_defence(draft, who, against)
    yield from chances.throw(
        draft,
        f"{who.name} {how} against {_tallied(coming)}"
        if how == "Defends"
        else f"{_tallied(coming)} at {who.name}" + f" · {stands} to beat" * bool(stands),
        [
            (f"{who.name}'s {against.title()}", "crew", mine),
            *((one.harm.name, "foe", [one.die]) for one in coming),
        ],
        Later(lambda: wager([*mine, *(one.die for one in coming)])),
    )


def _second_chance(
    draft: Draft,
    who: Character,
    through: list[Incoming],
    dice: list[Rolled],
    boostable: list[Rolled],
    wager: _Wagering,
) -> Steps[str]:
    question = f"{_tallied(through)} will get through."
    needs = f" · {listing([str(face) for face in sorted({one.die.total for one in through})])} to match"
    return (yield from chances.second_chance(draft, who, question, dice, boostable, wager, needs))


def _names(coming: Sequence[Incoming]) -> str:
    return listing([one.harm.name for one in coming])


def _tallied(coming: Sequence[Incoming]) -> str:
    counts = Counter(one.harm.name for one in coming)
    return listing([name if count == 1 else f"{name} ×{count}" for name, count in counts.items()])


def _tell(
    draft: Draft, mine: str, dice: list[Rolled], coming: list[Incoming], through: list[Incoming]
) -> None:
    theirs = listing([f"{one.harm.name} (d{one.die.sides}'s {one.die.face})" for one in coming])
    if not through:
        verdict = "Stopped."
    elif len(through) == len(coming):
        verdict = "It gets through." if len(through) == 1 else "All get through."
    else:
        verdict = f"Through: {listing([f'{one.harm.name} ({one.die.face})' for one in through])}."
    shown = thrown(dice, "crew") + thrown([one.die for one in coming], "foe")
    draft.tell(f"{mine} against {theirs}. {verdict}", "bad" if through else "good", dice=shown)


def _can_block(numbers: Sequence[int], some: Sequence[Incoming]) -> bool:
    pairs = zip(
        sorted(numbers, reverse=True), sorted((one.die.total for one in some), reverse=True), strict=False
    )
    return all(mine >= theirs for mine, theirs in pairs)


def _most_blocked(numbers: Sequence[int], coming: list[Incoming]) -> list[Incoming]:
    """Taking whatever still fits blocks the most, in any order; so the largest dice go first."""
    blocked: list[Incoming] = []
    for one in _largest_first(coming):
        if _can_block(numbers, [*blocked, one]):
            blocked.append(one)
    return blocked


def _ways_through(numbers: Sequence[int], coming: list[Incoming]) -> list[list[Incoming]]:
    """What is left over by each assignment that blocks most."""
    first = _most_blocked(numbers, coming)
    others = (
        some for some in islice(combinations(coming, len(first)), _MOST_TRIED) if _can_block(numbers, some)
    )
    return [
        [one for one in coming if one not in blocked] for blocked in (first, *islice(others, _MOST_OFFERED))
    ]


def _worth_boosting(rolls: list[list[Rolled]], coming: list[Incoming]) -> list[Rolled]:
    """The dice on which a +2 would stop something that can't be stopped now, the most useful first."""
    numbers = [best(roll) for roll in rolls]
    before = len(_most_blocked(numbers, coming))
    gains = {}
    for index, roll in enumerate(rolls):
        boosted = [number + BOOST * (n == index) for n, number in enumerate(numbers)]
        gain = len(_most_blocked(boosted, coming)) - before
        if gain or any(max(numbers) < one.die.total <= boosted[index] for one in coming):
            gains[max(roll, key=lambda die: die.total)] = gain
    return sorted(gains, key=lambda die: -gains[die])
