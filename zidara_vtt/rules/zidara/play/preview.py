"""A roll that is still being built, worked out by the real rules on a draft that is thrown away."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple, TypeVar, cast

from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.records import Named
from zidara_vtt.model.runner import Script
from zidara_vtt.model.state import State
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.rules.zidara.odds.contest import verdict
from zidara_vtt.rules.zidara.odds.faces import TooManyWaysError
from zidara_vtt.rules.zidara.odds.wagers import Reach, RollWager
from zidara_vtt.rules.zidara.play import areas
from zidara_vtt.rules.zidara.play.attempts import Attempt
from zidara_vtt.rules.zidara.play.building import Build, Fit, Plan, plan
from zidara_vtt.rules.zidara.play.intents import Intent, aimed_at
from zidara_vtt.rules.zidara.play.position import BEYOND, bands, range_between
from zidara_vtt.rules.zidara.play.rolling import line_up
from zidara_vtt.rules.zidara.play.table import pick_character
from zidara_vtt.rules.zidara.play.wagers import roll_wager
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.views.odds import Odds

T = TypeVar("T")


class Aim(NamedTuple):
    """One intent: its dice, the dice or standing number against it, and the range if the map gives one.
    `tries` are its places in the roll's wager."""

    dice: tuple[int, ...]
    against: tuple[int, ...]
    stands: int
    range: str
    tries: tuple[int, ...] = ()


class Preview(NamedTuple):
    """`missing` is what stops it from being rolled at all; `objections` are what the GM could overrule.
    With an `area`, the `wager` is on whoever might be caught in it."""

    steps: int | None = None
    most_dice: int = 1
    fits: tuple[Fit, ...] = ()
    aims: tuple[Aim, ...] = ()
    aura: int = 0
    resolve: int = 0
    missing: str = ""
    objections: tuple[str, ...] = ()
    wager: RollWager | None = None
    area: Reach | None = None

    def chance_of(self, aim: Aim) -> Fraction | None:
        """That an intent wins, if it is a single try."""
        with suppress(TooManyWaysError):
            if self.wager and len(aim.tries) == 1:
                return verdict(self.wager.contest, aim.tries[0]).win
        return None

    def odds(self, *, public: bool) -> Odds | None:
        roll = self.wager.odds(public=public) if self.wager else None
        size = self.area.odds(public=public) if self.area else None
        if size is None or roll is None:
            return size or roll
        first = replace(roll.chances[0], label=f"{roll.chances[0].label}, if caught")
        notes = ("If nobody is ticked, this supposes that it catches every foe that the crew knows of.",)
        return Odds(size.subject, (*size.chances, first), size.plots + roll.plots, notes + roll.notes)


def scratch(state: State, system: RuleSystem, scene: int) -> Draft:
    draft = Draft(state, system, overrule=True)
    draft.enter(scene)
    return draft


def likeliest(steps: Steps[T]) -> T:
    """Run a rule that rolls nothing, with the likeliest answer to each question."""
    script = Script()
    try:
        prompt = next(steps)
        while True:
            prompt = steps.send(script.answer(prompt))
    except StopIteration as end:
        return cast(T, end.value)


def preview(
    state: State, system: RuleSystem, scene: int, build: Build, caught: Sequence[Named] | None = None
) -> Preview:
    """`caught` are those whom its area is supposed to catch, besides any who are ticked."""
    try:
        return _preview(scratch(state, system, scene), state, build, caught)
    except Refusal as refusal:
        return Preview(missing=str(refusal))


def _preview(draft: Draft, state: State, build: Build, caught: Sequence[Named] | None) -> Preview:
    who = pick_character(draft, build.who)
    gaps = [_gap(draft, who, intent, build) for intent in build.intents]
    # An unfinished intent still takes its share of the steps.
    intents = [
        Intent(to="other", dice=i.dice) if gap else i for i, gap in zip(build.intents, gaps, strict=True)
    ]
    build = replace(build, intents=tuple(intents))
    planned = plan(draft, build)
    aimed = [targets[0] for targets in planned.targets]
    area = _suppose_area(draft, build, planned, caught)
    attempts, rolled, thrown = likeliest(line_up(draft, build, planned))
    opposed, aims = [attempt for attempt in rolled if attempt.against], []
    for intent, gap, dice, target in zip(intents, gaps, planned.dice, aimed, strict=True):
        like = [] if gap or (area and target is None) else _made_of(intent, target, attempts)
        against = like[0].against if like else None
        theirs = tuple(die.sides for die in against.dice) if against else ()
        reach = _range(draft, who, target.id) if target else ""
        tries = tuple(opposed.index(attempt) for attempt in like if attempt in opposed)
        aims.append(Aim(dice, theirs, against.stands if against else 0, reach, tries))
    members = [(state.get(Character, member.id), draft.fresh(member)) for member in planned.members]
    return Preview(
        planned.steps,
        planned.most_dice,
        tuple(planned.fits),
        tuple(aims),
        sum(before.aura - after.aura for before, after in members),
        sum(before.resolve - after.resolve for before, after in members),
        next(filter(None, gaps), ""),
        tuple(dict.fromkeys(draft.overruled)),
        None if any(gaps) else roll_wager(draft, who, rolled, thrown, thrown),
        None if any(gaps) else area,
    )


def _suppose_area(draft: Draft, build: Build, planned: Plan, caught: Sequence[Named] | None) -> Reach | None:
    """Who is caught is known only once the area's die is rolled."""
    for intent, dice, named in zip(build.intents, planned.dice, planned.targets, strict=True):
        if intent.to == "area":
            ticked = [target for target in named if target]
            if caught is None:
                caught = () if ticked else areas.foes_about(draft, planned.roller)
            areas.catch(draft, build, planned, [*ticked, *caught])
            return areas.size_wager(planned.roller, dice)
    return None


def _made_of(intent: Intent, target: Named | None, attempts: list[Attempt]) -> list[Attempt]:
    """An intent's own attempts, or else the one that it was merged into."""
    own = [attempt for attempt in attempts if attempt.intent is intent]
    at_target = [attempt for attempt in attempts if attempt.target == target]
    alike = [
        a
        for a in at_target
        if (a.intent.to, a.intent.tag, a.intent.what) == (intent.to, intent.tag, intent.what)
    ]
    return own or (alike or at_target)[:1]


def _gap(draft: Draft, who: Character, intent: Intent, build: Build) -> str:
    try:
        aimed_at(draft, who, intent, in_area=any(other.to == "area" for other in build.intents))
    except Refusal as refusal:
        return str(refusal)
    return ""


def _range(draft: Draft, who: Character, target: int) -> str:
    found = range_between(draft, draft.scene, who.id, target) if target != who.id else None
    if found is None:
        return ""
    band = next((band.name for band in bands(draft) if found[0] <= band.limit), BEYOND)
    return band if found[1] else f"{band}, no line of fire"
