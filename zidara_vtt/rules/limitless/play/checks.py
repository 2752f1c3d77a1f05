"""Checks: two d20, each a Success if it is below the Stat and above the Difficulty."""

from collections.abc import Sequence

from zidara_vtt.model.changes import Thrown, Tone
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.limitless.dice import BASE_DIFFICULTY, succeeding
from zidara_vtt.rules.limitless.gm_views import Hand
from zidara_vtt.rules.limitless.odds.checks import ChecksWager
from zidara_vtt.rules.limitless.play.distance import engaged
from zidara_vtt.rules.limitless.play.table import current, fight_of, is_open, pick_stat, rules_of, set_turn
from zidara_vtt.rules.limitless.records import Character, Entry, Fighter, Plan
from zidara_vtt.rules.limitless.views import CheckView, Purpose, successes

_TONES: tuple[Tone, ...] = ("bad", "plain", "good")
_STAT_OF = {"melee": "Agility", "ranged": "Dexterity", "chase": "Agility"}


def enemies(state: Reader, scene: int, who: Fighter) -> int:
    plan = fight_of(state, scene).plan(who.id)
    return plan.enemies if plan and plan.enemies is not None else len(engaged(state, scene, who))


def check_of(state: Reader, who: Character, stat: str, *, against: int = 0, more: int = 0) -> CheckView:
    """`against` is the number of engaged enemies, and `more` what the GM adds."""
    found, crowd = pick_stat(who, stat), max(against - 1, 0)
    difficulty = max(BASE_DIFFICULTY + who.burden + crowd + more, 0)
    terms = ((who.burden, "Burden"), (crowd, f"for {against} enemies"), (more, "from the GM"))
    added = "".join(f" {'+' if count > 0 else '−'} {abs(count)} {why}" for count, why in terms if count)
    faces = succeeding(found.score, difficulty, equal_fails=rules_of(state).equal_fails)
    reasons = f"{BASE_DIFFICULTY}{added}" if added else ""
    return CheckView(found.name, found.score, difficulty, reasons, faces.start, faces.stop - 1)


def check_for(state: Reader, scene: int, who: Character, plan: Plan) -> CheckView | None:
    """The Check that a declaration calls for, if any."""
    if plan.kind == "recover":
        return check_of(state, who, "Vigor", more=plan.difficulty) if who.staggered else None
    stat = plan.stat if who.stat(plan.stat) else _STAT_OF.get(plan.kind)
    if stat is None:
        return None
    return check_of(state, who, stat, against=enemies(state, scene, who), more=plan.difficulty)


def hand(who: Character, check: CheckView, doing: str = "") -> Hand:
    return Hand(who.name, f"{check.stat} {doing}".strip(), (20, 20), check, leads=not doing)


def throw(draft: Draft, who: Fighter, title: str, hand: Hand) -> Steps[tuple[int, ...]]:
    """One hand on its own."""
    wager = ChecksWager((hand,), (hand,) if is_open(who) else ())
    (faces,) = yield from draft.roll(title, [hand.dice], wager)
    return faces


def judge(draft: Draft, who: Character, purpose: Purpose, check: CheckView, faces: Sequence[int]) -> Entry:
    count = sum(check.lowest <= face <= check.highest for face in faces)
    why = f" ({check.reasons})" if check.reasons else ""
    draft.tell(
        f"{who.name} rolls {faces[0]} and {faces[1]}{' to avoid the attack' * (purpose == 'avoid')}, with "
        f"{check.stat} {check.score} against Difficulty {check.difficulty}{why}: "
        f"{successes(count)}, Intensity {max(faces)}.",
        _TONES[count],
        dice=[Thrown(20, face, "crew") for face in faces],
    )
    return Entry(
        who=who.id,
        purpose=purpose,
        faces=tuple(faces),
        stat=check.stat,
        score=check.score,
        difficulty=check.difficulty,
        successes=count,
        intensity=max(faces),
    )


def recover(draft: Draft, who: Fighter, count: int) -> str:
    """What a Vigor Check does for someone who is Staggered."""
    outcome = ("stays Staggered", "recovers, but can't move or attack", "recovers, and acts")[count]
    draft.update(who, staggered=count == 0)
    if count == 1 and current(draft).phase != "idle":
        set_turn(draft, who, reeling=True)
    return outcome
