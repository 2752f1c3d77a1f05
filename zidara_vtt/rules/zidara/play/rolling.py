"""Throwing a built roll, and settling it."""

from collections import Counter
from functools import partial

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import listing
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.zidara.dice import LARGEST
from zidara_vtt.rules.zidara.odds.wagers import Later
from zidara_vtt.rules.zidara.play import areas, chances, conditions, defence, economy, outcomes
from zidara_vtt.rules.zidara.play.attempts import (
    Attempt,
    attempts_of,
    oppose,
    rollers,
    title_of,
    to_beat,
    told_together,
)
from zidara_vtt.rules.zidara.play.building import Build, Plan, plan
from zidara_vtt.rules.zidara.play.chances import BOOST, Rolled, numbered, thrown, words
from zidara_vtt.rules.zidara.play.consequences import suffer_for_miss
from zidara_vtt.rules.zidara.play.intents import MECHANICS, UNROLLED
from zidara_vtt.rules.zidara.play.table import current, set_round
from zidara_vtt.rules.zidara.play.wagers import roll_wager
from zidara_vtt.rules.zidara.records.conditions import Lever
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Threat
from zidara_vtt.rules.zidara.sites.going import wake_sleepers

_FIGHTING = ("strip", "condition", "push")
_PLURALS = {"win": "wins", "tie": "ties", "miss": "misses"}


def roll(draft: Draft, build: Build) -> Steps[None]:
    planned = plan(draft, build)
    who = planned.roller
    if not current(draft).in_rounds and current(draft).areas:
        set_round(draft, areas=())
    yield from areas.spread(draft, build, planned)
    attempts, rolled, dice = yield from line_up(draft, build, planned)
    oppositions = list(dict.fromkeys(attempt.against for attempt in rolled if attempt.against))
    theirs = [against.hand() for against in oppositions]
    wager = Later(partial(roll_wager, draft, who, rolled, dice, dice))
    yield from chances.throw(draft, title_of(planned, rolled), [(who.name, "crew", dice), *theirs], wager)
    for against in oppositions:
        against.keep(draft)
    hexed = next((attempt for attempt in rolled if attempt.against and attempt.won), None)
    if hexed and economy.take_mark(draft, who, "hexed"):
        hexed.hexed = True
    _tell(draft, planned, rolled)
    yield from chances.reward(draft, who, dice)
    yield from _note_defences(draft, rolled)
    matters = yield from _second_chances(draft, build, planned, rolled, dice)
    # A lost answer comes last: if another die takes the source down, nothing lands.
    for attempt in sorted(attempts, key=lambda a: (a.intent.to == "answer") * (-1 if a.won else 1)):
        if isinstance(attempt.target, Stake | Clock) and attempt.target.scene and current(draft).in_rounds:
            draft.update(attempt.target, worked=True)
        yield from outcomes.settle(draft, planned, attempt)
    if any(isinstance(a.target, Threat) and a.intent.to in _FIGHTING for a in attempts):
        wake_sleepers(draft, who)
    if matters:
        yield from suffer_for_miss(draft, who, f"What does the miss cost {who.name}?")


def line_up(
    draft: Draft, build: Build, planned: Plan
) -> Steps[tuple[list[Attempt], list[Attempt], list[Rolled]]]:
    """Every attempt, those of them that are rolled, and the roller's dice, ready to throw."""
    who = planned.roller
    attempts = attempts_of(draft, build, planned)
    yield from oppose(draft, planned, attempts)
    rolled = [attempt for attempt in attempts if attempt.intent.to not in UNROLLED]
    dice = list(dict.fromkeys(die for attempt in rolled for die in attempt.dice))
    if surging := (
        yield from _marked_die(draft, who, "surge", "Which die becomes a d12?", dice, smallest=True)
    ):
        surging.sides = LARGEST
    if void := (yield from _marked_die(draft, who, "void_die", "Which die is void?", dice, smallest=False)):
        void.void = True
    return attempts, rolled, dice


def _marked_die(
    draft: Draft, who: Character, mark: Lever, question: str, dice: list[Rolled], *, smallest: bool
) -> Steps[Rolled | None]:
    if not dice or not economy.take_mark(draft, who, mark):
        return None
    order = sorted(range(len(dice)), key=lambda index: dice[index].sides * (1 if smallest else -1))
    chosen = yield from draft.choose("die", question, [(str(n + 1), f"The d{dice[n].sides}") for n in order])
    return dice[int(chosen) - 1]


def _note_defences(draft: Draft, attempts: list[Attempt]) -> Steps[None]:
    """Another player's one defence roll stands for the round, and returns Aura like any roll of theirs."""
    for against, attempt in {attempt.against: attempt for attempt in attempts}.items():
        if (
            against
            and attempt.defence
            and not attempt.intent.against
            and isinstance(attempt.target, Character)
        ):
            defence.keep_defence(draft, attempt.target, attempt.defence, against.number)
            yield from chances.reward(draft, attempt.target, against.dice)


def _tell(draft: Draft, planned: Plan, attempts: list[Attempt]) -> None:
    for group in told_together(attempts):
        attempt, dice = group[0], [die for each in group for die in each.dice]
        text = f"{rollers(planned)} {attempt.words()}{attempt.manner}: {words(dice)}"
        mine = thrown(dice, "crew")
        if attempt.against is None:
            draft.tell(f"{text}.", secret=attempt.unseen, dice=mine)
            continue
        verdict = _verdict(attempt)
        if len(group) > 1:
            tally = Counter("win" if each.won else "tie" if each.tied else "miss" for each in group)
            said = [f"{n} {word if n == 1 else _PLURALS[word]}" for word, n in tally.items()]
            verdict = f"Each die counts: {listing(said)}"
        draft.tell(
            f"{text} against {attempt.against.words()}. {verdict}.",
            "good" if any(each.won for each in group) else "bad",
            secret=attempt.unseen,
            dice=mine + attempt.against.shown(public=False),
            public_dice=mine + attempt.against.shown(public=True),
        )


def _verdict(attempt: Attempt) -> str:
    win = "Stopped" if attempt.intent.to == "answer" else "A win"
    tie = "Hexed to a tie" if attempt.hexed else "A tie"
    return win if attempt.won else tie if attempt.tied else "A miss"


def _second_chances(
    draft: Draft, build: Build, planned: Plan, attempts: list[Attempt], dice: list[Rolled]
) -> Steps[bool]:
    """Until the player lets the failures stand. Returns whether the GM says that a miss matters."""
    who = planned.roller
    while failed := [attempt for attempt in attempts if not attempt.won]:
        lucky = conditions.can_pull(draft, who, "free_tie")
        tied = [attempt for attempt in failed if attempt.tied and (lucky or draft.fresh(who).aura)]
        ties = {numbered("tie", n): attempt for n, attempt in enumerate(tied)}
        price = "Fortunate" if lucky else "1 Aura"
        which = "" if len(ties) == 1 else " ({})"
        offers = [(value, f"Win the tie{which.format(tie.words())} · {price}") for value, tie in ties.items()]
        costly = [("cost", "The miss matters")] if any(a.intent.to != "answer" for a in failed) else []
        boostable = [
            die for attempt in failed if _has_mechanic(build, who, attempt) for die in _near_misses(attempt)
        ]
        question = f"{who.name} {'ties' if all(attempt.tied for attempt in failed) else 'misses'}."
        if len(failed) < len(attempts):
            question = f"{who.name} wins {len(attempts) - len(failed)} of {len(attempts)}."
        wager = partial(roll_wager, draft, who, attempts, dice)
        choice = yield from chances.second_chance(
            draft, who, question, dice, boostable, wager, to_beat(failed), before=offers, after=costly
        )
        if choice in ties:
            ties[choice].tie_won = True
            if lucky:
                conditions.pull(draft, who, "free_tie")
                draft.tell(f"{who.name} wins the tie.", "good")
            else:
                economy.pay_aura(draft, who, 1, "to win the tie")
        elif choice == chances.CHANGED:
            for attempt in attempts:
                attempt.hexed = False
                attempt.tie_won &= (
                    attempt.against is not None and chances.best(attempt.dice) >= attempt.against.number
                )
            _tell(draft, planned, attempts)
        else:
            return choice == "cost"
    return False


def _has_mechanic(build: Build, who: Character, attempt: Attempt) -> bool:
    return build.mechanic or MECHANICS.get(attempt.intent.to) in who.archetypes


def _near_misses(attempt: Attempt) -> list[Rolled]:
    number = attempt.against.number if attempt.against else 0
    return [die for die in attempt.dice if not die.void and die.total + BOOST >= number]
