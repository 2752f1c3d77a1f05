"""A test that is still being built, worked out by the real rules on a draft that is thrown away."""

from typing import NamedTuple

from zidara_vtt.errors import Refusal
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.state import State
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.model.veil import for_gm
from zidara_vtt.rules.dune.actions.deed import Deed
from zidara_vtt.rules.dune.play.hands import Hand
from zidara_vtt.rules.dune.play.pools import pools_of, threat_of
from zidara_vtt.rules.dune.play.wagers import Stakes
from zidara_vtt.views.odds import Wager


class Preview(NamedTuple):
    """`hand` is None if nothing is rolled. In a contest, `difficulty` is what will be added to the successes
    of the `defender`. `shifts` are its parts, and `guards` the defensive assets among them, by id. `momentum`
    and `threat` are how buying dice changes the pools.

    `missing` is what stops it from being rolled at all; `objections` are what the GM could overrule.
    """

    title: str = ""
    hand: Hand | None = None
    defender: Hand | None = None
    difficulty: int = 0
    shifts: tuple[tuple[str, int], ...] = ()
    guards: tuple[int, ...] = ()
    momentum: int = 0
    threat: int = 0
    secret: bool = False
    missing: str = ""
    objections: tuple[str, ...] = ()
    wager: Wager | None = None


def preview(state: State, system: RuleSystem, scene: int, deed: Deed) -> Preview:
    draft = Draft(state, system, overrule=True)
    draft.enter(scene)
    try:
        attempt, _ = deed.prepare(draft)
    except Refusal as refusal:
        return Preview(missing=str(refusal))
    objections = tuple(dict.fromkeys(draft.overruled))
    if not deed.tested:
        return Preview(objections=objections)
    shifts = [
        *((guard.name, 1) for guard in attempt.guards),
        *((for_gm(why), by) for why, by in attempt.shifts),
    ]
    difficulty = attempt.base + sum(by for _, by in shifts)
    return Preview(
        for_gm(attempt.title),
        attempt.hand,
        attempt.defender,
        difficulty if attempt.defender else max(difficulty, 0),
        tuple(shifts),
        tuple(guard.id for guard in attempt.guards),
        pools_of(draft).momentum - pools_of(state).momentum,
        threat_of(draft) - threat_of(state),
        attempt.secret,
        objections=objections,
        wager=Stakes(draft, attempt).wager(),
    )
