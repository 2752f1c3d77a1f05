"""A planned roll as attempts: some dice, one target, and the number to beat."""

from dataclasses import dataclass
from itertools import groupby

from msgspec.structs import replace

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import fold, listing, same
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.records import Named
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.zidara.dice import challenge_die, sides
from zidara_vtt.rules.zidara.play import conditions, defence
from zidara_vtt.rules.zidara.play.building import Build, Plan
from zidara_vtt.rules.zidara.play.chances import Rolled, best
from zidara_vtt.rules.zidara.play.intents import UNROLLED, Intent, condition_named
from zidara_vtt.rules.zidara.play.opposition import Opposition, challenge_of
from zidara_vtt.rules.zidara.play.table import called, current, is_foe, is_hidden, tag_called, turn_of
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Against, Clock, Stake, Tag, Threat, standing
from zidara_vtt.rules.zidara.starters import MARKED, OF_THE_MIND, kind_of

_AT_ANOTHER_PLAYER = ("strike", "pressure", "condition", "push", "other")


@dataclass(eq=False)
class Attempt:
    """`against` is None where nothing is rolled against: a ward, an order, a move."""

    intent: Intent
    target: Named | None
    dice: list[Rolled]
    against: Opposition | None = None
    tie_won: bool = False
    hexed: bool = False

    @property
    def tied(self) -> bool:
        return (
            self.against is not None
            and not self.tie_won
            and (self.hexed or best(self.dice) == self.against.number)
        )

    @property
    def won(self) -> bool:
        return (
            self.against is None or self.tie_won or (not self.hexed and best(self.dice) > self.against.number)
        )

    @property
    def winning_die(self) -> int:
        """The largest die that won, which a condition then carries."""
        number = self.against.number if self.against else 0
        winners = [die for die in self.dice if die.total > number or (self.tie_won and die.total == number)]
        return max(die.sides for die in winners or self.dice)

    @property
    def defence(self) -> Against | None:
        """What another player defends with, if this is aimed at one."""
        if not isinstance(self.target, Character) or self.intent.to not in _AT_ANOTHER_PLAYER:
            return None
        on_the_mind = self.intent.to == "condition" and fold(self.intent.what) in OF_THE_MIND
        return "confidence" if on_the_mind or self.intent.to == "pressure" else "armour"

    @property
    def unseen(self) -> bool:
        """Whether an area has caught something that the crew doesn't know is there."""
        return self.intent.target is None and self.target is not None and is_hidden(self.target)

    @property
    def target_name(self) -> str:
        return called(self.target) if self.target else "the place"

    def tag(self, target: Threat | Stake) -> Tag | None:
        return next((tag for tag in standing(target.tags) if same(tag.name, self.intent.tag)), None)

    @property
    def manner(self) -> str:
        """What makes its win worth more than usual."""
        stripping = self.intent.to == "strip"
        opening, piercing = stripping and self.intent.opening, stripping and self.intent.piercing
        return " through an opening" if opening else " with Piercing" * piercing

    def words(self, name: str = "") -> str:
        """`name` stands in for the target's."""
        intent, target, name = self.intent, self.target, name or self.target_name
        if intent.to == "strip" and isinstance(target, Threat | Stake) and (tag := self.tag(target)):
            return f"goes for {tag_called(target, tag)} ({name})"
        return {
            "strip": f"goes at {name}",
            "condition": f"tries to make {name} {intent.what}",
            "push": f"tries to move {name}",
            "study": f"studies {name}",
            "truth": f"recalls a truth of {name}",
            "mark": f"marks {name}",
            "answer": f"answers {name}",
            "break": f"tries to break {name}'s {intent.what}",
            "slow": f"tries to slow {name}",
            "drive": f"drives {name} on",
            "heal": f"tends {name}",
            "move": "moves",
            "strike": f"strikes at {name}",
            "pressure": f"presses {name}",
        }.get(intent.to) or f"tries {intent.what or 'something'}{f' ({name})' if target else ''}"


def attempts_of(draft: Draft, build: Build, plan: Plan) -> list[Attempt]:
    attempts: dict[object, Attempt] = {}
    marked: set[int] = set()
    for index, (intent, sizes, targets) in enumerate(
        zip(build.intents, plan.dice, plan.targets, strict=True)
    ):
        dice = [Rolled(size) for size in sizes]
        for target in targets if intent.to != "area" else ():
            meant = _as_meant(draft, intent, target)
            attempt = Attempt(meant, _guarded(draft, meant, target), list(dice))
            if isinstance(target, Threat) and meant.to not in UNROLLED and target.id not in marked:
                marked.add(target.id)
                attempt.dice += [Rolled(mark.die) for mark in [conditions.carried(target, MARKED)] if mark]
            for part in _die_by_die(attempt):
                twin = attempts.setdefault(_identity(part, index), part)
                twin.dice += part.dice if twin is not part else []
    return list(attempts.values())


def _as_meant(draft: Draft, intent: Intent, target: Named | None) -> Intent:
    """Nothing pushes back against a good condition put on a friend, so it goes as a ward does."""
    if intent.to == "condition" and not is_foe(target) and kind_of(draft, intent.what).good:
        return replace(intent, to="ward")
    if intent.to == "strip" and isinstance(target, Character):
        # A friend who is caught in an area defends as against any blow.
        return replace(intent, to="strike")
    if intent.to == "strip" and isinstance(target, Threat) and target.asleep:
        return replace(intent, opening=True)
    return intent


def _guarded(draft: Draft, intent: Intent, target: Named | None) -> Named | None:
    if isinstance(target, Threat) and intent.to in ("strip", "condition", "push"):
        guard = draft.find(Threat, target.guard)
        return guard if guard and not guard.fallen else target
    return target


def _counts_each_die(attempt: Attempt) -> bool:
    target = attempt.target
    tag = attempt.tag(target) if attempt.intent.to == "strip" and isinstance(target, Threat | Stake) else None
    return attempt.intent.to == "heal" or bool(tag and tag.tough and not attempt.intent.opening)


def told_together(attempts: list[Attempt]) -> list[list[Attempt]]:
    """Dice that each count, for one thing and against one roll, take one telling."""

    def alike(attempt: Attempt) -> object:
        each = _counts_each_die(attempt)
        return (attempt.words(), attempt.manner, attempt.against) if each else attempt

    return [list(group) for _, group in groupby(attempts, alike)]


def _die_by_die(attempt: Attempt) -> list[Attempt]:
    if not _counts_each_die(attempt):
        return [attempt]
    return [Attempt(attempt.intent, attempt.target, [die]) for die in attempt.dice]


def _identity(attempt: Attempt, index: int) -> object:
    """Attempts with the same identity are one intent, on which the best die counts."""
    intent, target = attempt.intent, attempt.target.id if attempt.target else 0
    if _counts_each_die(attempt):
        return attempt
    if intent.to in ("study", "lead", "strike", "pressure", "other") or (
        intent.to == "strip" and not intent.tag
    ):
        return index, target
    return intent.to, target, fold(intent.tag), fold(condition_named(intent)), intent.only


def oppose(draft: Draft, plan: Plan, attempts: list[Attempt]) -> Steps[None]:
    """Say what each attempt is up against. One target rolls once, whatever is tried on it."""
    shared: dict[object, Opposition] = {}
    guards = {t.guard: t for aim in plan.targets for t in aim if isinstance(t, Threat) and t.guard}
    for attempt in (a for a in attempts if a.intent.to not in (*UNROLLED, "move")):
        target, intent = attempt.target, attempt.intent
        if isinstance(target, Threat) and (shielded := guards.pop(target.id, None)):
            draft.update(shielded, guard=0)
            draft.tell(f"{called(target)} takes the hit for {called(shielded)}.")
            attempt.against = Opposition(target.name)
            continue
        key: object = target.id if target else 0, intent.against, attempt.defence, intent.to == "heal"
        if intent.to == "break" or (attempt.defence and target and turn_of(draft, target).defence):
            key = attempt
        if key not in shared:
            shared[key] = yield from _opposition(draft, attempt)
        attempt.against = shared[key]


def _opposition(draft: Draft, attempt: Attempt) -> Steps[Opposition]:
    target, intent = attempt.target, attempt.intent
    label = target.name if target else "The place"
    dice: tuple[int, ...]
    if intent.against:
        dice = (sides(intent.against),)
    elif intent.to == "break" and isinstance(target, Character | Threat):
        condition = conditions.pick_condition(target, intent.what)
        label, dice = condition.name, (condition.die,)
    elif isinstance(target, Threat | Stake):
        return challenge_of(draft, target)
    elif isinstance(target, Telegraph):
        dice = target.dice
    elif isinstance(target, Clock):
        dice = (target.die,)
    elif isinstance(target, Character) and (against := attempt.defence):
        label = f"{target.name}'s {against.title()}"
        if not turn_of(draft, target).defence and (
            stands := defence.standing_defence(draft, target, against)
        ):
            return Opposition(label, stands=stands)
        dice = yield from conditions.defence_dice(draft, target, against)
    elif isinstance(target, Character):
        label, dice = f"{target.name}'s wound", (target.wound_die,)
    else:
        # The shared screen never shows the Challenge of the place itself.
        return Opposition(label, [Rolled(challenge_die(current(draft).challenge))], secret=1)
    return Opposition(label, [Rolled(size) for size in dice])


def title_of(plan: Plan, attempts: list[Attempt]) -> str:
    seen = [attempt for attempt in attempts if not attempt.unseen]
    return veil(_deeds(plan, attempts), _deeds(plan, seen) if seen else "") + to_beat(attempts)


def to_beat(attempts: list[Attempt]) -> str:
    """The end of a roll's title: the numbers that are known before its dice are thrown."""

    def said(some: list[Attempt]) -> str:
        known = {each.against: each.against.number for each in some if each.against and each.against.number}
        if len({each.against for each in some if each.against}) > 1:
            numbers = [f"{against.label}'s {number}" for against, number in known.items()]
        else:
            numbers = list(map(str, known.values()))
        return f" · {listing(numbers)} to beat" if numbers else ""

    return veil(
        said(attempts), said([each for each in attempts if each.target and not is_hidden(each.target)])
    )


def _deeds(plan: Plan, attempts: list[Attempt]) -> str:
    """One deed at several targets is said once."""
    alike: dict[str, list[Attempt]] = {}
    for attempt in attempts:
        alike.setdefault(attempt.words("it"), []).append(attempt)
    deeds = [
        some[0].words(listing(list(dict.fromkeys(attempt.target_name for attempt in some))))
        for some in alike.values()
    ]
    return f"{rollers(plan)} {listing(deeds)}"


def rollers(plan: Plan) -> str:
    friends = [who.name for who in plan.members[1:]]
    return f"{plan.roller.name}, with {listing(friends)}," if friends else plan.roller.name
