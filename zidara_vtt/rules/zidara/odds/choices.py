"""What one character can do about what is coming at them: let it ride, Defend, or answer."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from zidara_vtt.model.naming import listing
from zidara_vtt.model.state import Reader, State
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.rules.zidara.actions.turns import Defend
from zidara_vtt.rules.zidara.dice import dice_name
from zidara_vtt.rules.zidara.odds import blocking
from zidara_vtt.rules.zidara.odds.contest import Contest, verdict
from zidara_vtt.rules.zidara.odds.faces import Hand, above, mean, shares
from zidara_vtt.rules.zidara.odds.forecast import Peril, perils
from zidara_vtt.rules.zidara.odds.wagers import rolled_and_paid, series
from zidara_vtt.rules.zidara.play.blows import Blow, blows
from zidara_vtt.rules.zidara.play.building import Build
from zidara_vtt.rules.zidara.play.intents import Intent
from zidara_vtt.rules.zidara.play.preview import likeliest, preview, scratch
from zidara_vtt.rules.zidara.play.table import round_of
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.views.odds import Chance, Odds
from zidara_vtt.views.plots import Plot

RIDE, DEFEND, ANSWER = "ride", "Defend", "answer"


class Course(NamedTuple):
    """`safe` is the chance that nothing gets through to them, and `paid` the same if they pay for a tie.
    `blows` is how many get through on average."""

    kind: str
    name: str
    safe: Fraction
    paid: Fraction
    blows: Fraction


def courses(
    state: State, system: RuleSystem, scene: int, build: Build, defend: Defend, *, public: bool = False
) -> list[Course]:
    """None at all, if nothing would come at them. They answer with the whole of the roll in `build`."""
    who, coming = state.get(Character, int(build.who)), blows(state, scene, public=public)
    mine = _at(who, state, scene, coming)
    if round_of(state, scene).turn(who.id).defence:
        found = [_course(DEFEND, "Go on Defending", mine)] * bool(mine)
    else:
        draft = scratch(state, system, scene)
        likeliest(defend.apply(draft))
        drawn = blows(draft, scene, public=public)
        pulled = list(
            dict.fromkeys(b.telegraph.name for b in drawn if (b.victim, b.how) == (who.id, "pulled"))
        )
        name = f"Defend, pulling {listing(pulled)}" if pulled else "Defend"
        guarded = _at(who, draft, scene, drawn)
        found = [_course(RIDE, "Let it ride", mine), _course(DEFEND, name, guarded)] * bool(guarded)
    for key in dict.fromkeys(key for peril in mine for key in peril.telegraphs):
        telegraph = state.get(Telegraph, key)
        answer = replace(build, intents=(_answer(build, telegraph),))
        if wager := preview(state, system, scene, answer).wager:
            rest = _at(who, state, scene, [blow for blow in coming if blow.telegraph.id != key])
            times = sum(b.telegraph.id == key and b.victim == who.id and b.how != "pulled" for b in coming)
            caught = not any(b.telegraph.id == key and b.victim == who.id for b in coming)
            found.append(_answering(telegraph, wager.contest, times + caught, rest))
    return found


def _at(who: Character, state: Reader, scene: int, coming: Sequence[Blow]) -> list[Peril]:
    return [peril for peril in perils(state, scene, coming) if peril.victim == who.id]


def _answer(build: Build, telegraph: Telegraph) -> Intent:
    dice = () if build.set_action else build.intents[0].dice
    return Intent(to="answer", target=telegraph.id, dice=dice)


def _course(kind: str, name: str, coming: Sequence[Peril]) -> Course:
    each = [blocking.counts(peril.stand) for peril in coming]
    safe = prod((found[0] for found in each), start=Fraction(1))
    return Course(kind, name, safe, safe, sum(map(mean, each), Fraction()))


def _answering(telegraph: Telegraph, contest: Contest, times: int, rest: list[Peril]) -> Course:
    win, _, paid = verdict(contest, 0)
    # A lost answer lands each die that it didn't beat, or the largest if it was only a hex that lost it.
    landed = Fraction()
    for number, share in shares(contest.mine(0)).items():
        unbeaten = [above(Hand((die,)), number - 1) for die in telegraph.dice]
        landed += share * (sum(unbeaten) + contest.hexed * prod(1 - each for each in unbeaten))
    if not times:
        # What they only pull lands on its own target.
        win = paid = Fraction(1)
    others = _course(ANSWER, "", rest)
    name = f"Answer {telegraph.name} with {dice_name(contest.mine(0).dice) or 'a void die'}"
    return Course(ANSWER, name, win * others.safe, paid * others.safe, landed * times + others.blows)


def compared(who: str, found: Sequence[Course]) -> Odds:
    best = {course.kind: course for course in sorted(found, key=lambda course: course.safe)}
    words = {RIDE: "safe if it rides", DEFEND: "Defend" if RIDE in best else "safe", ANSWER: "answer"}
    names = tuple(course.name for course in found)
    safe = rolled_and_paid([course.safe for course in found], [course.paid for course in found])
    landed = series("", [course.blows for course in found], "foe")
    return Odds(
        f"What is coming at {who}",
        tuple(Chance(words[kind], best[kind].safe) for kind in words if kind in best),
        (
            Plot(f"The chance that nothing gets through to {who}", "rows", names, safe, shares=True),
            Plot("Blows that get through, on average", "rows", names, (landed,)),
        ),
        (
            "Letting it ride leaves the action free. An answer stops one telegraph for all its targets, "
            "and the rest ride. If it loses, that telegraph lands with no defence.",
            "Only what comes at them is counted here. Whatever a Defender pulls, their friends are spared.",
        ),
    )
