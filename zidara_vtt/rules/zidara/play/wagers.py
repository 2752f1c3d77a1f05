"""The dice on the table, copied into a wager before they are thrown."""

from collections.abc import Sequence

from zidara_vtt.model.draft import Draft
from zidara_vtt.rules.zidara.odds.contest import Contest, Try
from zidara_vtt.rules.zidara.odds.wagers import RollWager
from zidara_vtt.rules.zidara.play import conditions
from zidara_vtt.rules.zidara.play.attempts import Attempt
from zidara_vtt.rules.zidara.play.chances import Rolled, hand_of
from zidara_vtt.rules.zidara.play.table import is_hidden, turn_of
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Stake, Threat


def roll_wager(
    draft: Draft, who: Character, attempts: Sequence[Attempt], dice: list[Rolled], rolling: Sequence[Rolled]
) -> RollWager:
    """Of the roller's `dice`, those that are not `rolling` keep what they show."""
    who, marks = draft.fresh(who), turn_of(draft, who).marks
    opposed = [(attempt, attempt.against) for attempt in attempts if attempt.against]
    foes = list(dict.fromkeys(against for _, against in opposed))
    contest = Contest(
        tuple(hand_of([die], rolling) for die in dice),
        tuple(against.unrolled() for against in foes),
        tuple(Try(tuple(map(dice.index, a.dice)), foes.index(against), a.tie_won) for a, against in opposed),
        who.aura,
        marks.count("free_tie") + len(conditions.with_levers(draft, who, "free_tie")),
        "hexed" in marks and not any(die.face for die in dice),
    )
    return RollWager(
        who.name,
        contest,
        tuple(attempt.words() for attempt, _ in opposed),
        tuple(None if _is_secret(attempt) else against.as_known() for attempt, against in opposed),
        tuple(hand_of([die], rolling) for a in attempts if a.intent.to == "move" for die in a.dice),
    )


def _is_secret(attempt: Attempt) -> bool:
    target = attempt.target
    tag = attempt.tag(target) if attempt.intent.tag and isinstance(target, Threat | Stake) else None
    return bool((target and is_hidden(target)) or (tag and tag.hidden and attempt.intent.to == "strip"))
