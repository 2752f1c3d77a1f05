"""A skill test or a contest, from its Difficulty to its Momentum."""

from msgspec.structs import replace

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.veil import for_gm, for_players
from zidara_vtt.rules.dune.play.attempt import Attempt
from zidara_vtt.rules.dune.play.pools import gain
from zidara_vtt.rules.dune.play.secrets import called, unseen
from zidara_vtt.rules.dune.play.table import set_conflict, settings_of
from zidara_vtt.rules.dune.play.throwing import complications, throw, total
from zidara_vtt.rules.dune.play.wagers import Stakes
from zidara_vtt.rules.dune.records import Die, Result


def resolve(draft: Draft, attempt: Attempt) -> Steps[bool]:
    """Whether it passed."""
    yield from _show_guards(draft, attempt)
    defender, secret, base = attempt.defender, attempt.secret, attempt.base
    against: list[Die] = []
    if defender:
        title = f"{called(draft, draft.scene, defender.who)} defends"
        against = yield from throw(draft, defender, title, 1, 1, Stakes(draft, attempt))
        base = total(against)
    shifts = [*((called(draft, draft.scene, guard), 1) for guard in attempt.guards), *attempt.shifts]
    difficulty = max(base + sum(by for _, by in shifts), 0)
    needs = difficulty + (defender is not None and not settings_of(draft).meeting_wins)
    title = f"{attempt.title}, {'to beat' if needs > difficulty else 'at'} Difficulty {difficulty}"
    dice = yield from throw(
        draft, attempt.hand, title, needs, attempt.spread, Stakes(draft, attempt, difficulty)
    )
    scored = total(dice)
    passed = scored >= needs
    working = "".join(f" {'+' if by > 0 else '−'} {abs(by)} for {why}" for why, by in shifts)
    words = f"{scored} against Difficulty {difficulty}{f' ({base}{working})' if shifts else ''}: "
    words += (
        ("the contest is won" if passed else "the contest is lost")
        if defender
        else ("passed" if passed else "failed")
    )
    if scored > difficulty:
        words += f", for {gain(draft, attempt.who.side, scored - difficulty)}"
    elif defender and scored < difficulty:
        shortfall = gain(draft, defender.who.side, difficulty - scored)
        words += f", and {called(draft, draft.scene, defender.who)} gains {shortfall}"
    elif defender and not passed:
        words += ", as a tie goes to the defender"
    attempt.tell(draft, f"{words}.", helps=passed)
    result = Result(
        title=for_gm(attempt.title),
        side=attempt.who.side,
        dice=tuple(dice),
        against=tuple(against),
        successes=scored,
        difficulty=difficulty,
        passed=passed,
        secret=secret,
    )
    _keep(draft, result, for_players(attempt.title))
    if defender:
        yield from complications(draft, defender.who, against, secret=secret)
    yield from complications(draft, attempt.who, dice, secret=secret)
    return passed


def _keep(draft: Draft, result: Result, heard: str) -> None:
    if result.secret:
        set_conflict(draft, gm_result=result)
    elif heard == result.title:
        set_conflict(draft, result=result, gm_result=None)
    else:
        set_conflict(draft, result=replace(result, title=heard[:1].upper() + heard[1:]), gm_result=result)


def _show_guards(draft: Draft, attempt: Attempt) -> Steps[None]:
    """A hidden defence that changed the Difficulty in silence would be given away by the sum."""
    for guard in [g for g in attempt.guards if unseen(draft, draft.scene, g) and not attempt.secret]:
        attempt.guards.remove(guard)
        stays = unseen(draft, draft.scene, replace(guard, hidden=False))
        offer = 'Does it defend, as "something unseen"?' if stays else "Reveal it, so that it defends?"
        if (yield from draft.confirm("reveal", f"{guard.name} is hidden. {offer}")):
            attempt.guards.append(guard := draft.update(guard, hidden=False))
            if not stays:
                draft.tell(f"{guard.name} is revealed.")
