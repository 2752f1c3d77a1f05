"""The crew's side of a run: what each of them does with an action, under each plan."""

from collections.abc import Iterator
from random import Random

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.boxes import box_of, boxes
from zidara_vtt.rules.zidara.actions.hurt import QuickHeal
from zidara_vtt.rules.zidara.actions.rolling import Roll
from zidara_vtt.rules.zidara.actions.turns import Defend, ExtraAction, TakeBreath, UseTrait
from zidara_vtt.rules.zidara.dice import LARGEST, SMALLEST, challenge_die, dice_of
from zidara_vtt.rules.zidara.play.blows import Blow, blows
from zidara_vtt.rules.zidara.play.building import Share
from zidara_vtt.rules.zidara.play.intents import Intent
from zidara_vtt.rules.zidara.play.table import crew, current, open_telegraphs
from zidara_vtt.rules.zidara.records.crew import BAR, Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Tag, Threat, holding_up
from zidara_vtt.rules.zidara.rehearsal.floor import Floor
from zidara_vtt.rules.zidara.rehearsal.places import ANYWHERE, next_tags, places_of, travel
from zidara_vtt.rules.zidara.rehearsal.stage import Setup, Stage

Target = Stake | Threat
# A set action's name, and its steps.
Skill = tuple[str | None, int]


def _skills(who: Character) -> list[Skill]:
    """Those with a line that works, the best first."""
    found = [(action.name, 1 + len(who.working(action.lines))) for action in who.set_actions]
    ranked: list[Skill] = [*sorted(found, key=lambda skill: -skill[1])]
    return [skill for skill in ranked if skill[1] > 1] or ranked[:1] or [(None, 1)]


def _weak_point(target: Target) -> Tag | None:
    return next((tag for tag in target.tags if tag.weak and tag.weak_known and not tag.stripped), None)


def _wins_needed(target: Target) -> int:
    """As far as the crew can see."""
    return 1 if _weak_point(target) else max(sum(not tag.hidden for tag in holding_up(target)), 1)


class Crew:
    def __init__(self, floor: Floor, stage: Stage, setup: Setup, random: Random) -> None:
        self._floor, self._setup, self._random = floor, setup, random
        self._stakes, self._foes = stage.open_stakes, stage.foes
        self._deadlines = [clock for clock in stage.clocks if clock.kind == "scene"]
        self._skills = {who.id: _skills(who) for who in stage.crew}
        self._in_site = bool(boxes(floor, floor.scene))
        self._studied: set[str] = set()
        self._guards = 0

    @property
    def stakes(self) -> list[Stake]:
        return [stake for stake in map(self._floor.fresh, self._stakes) if stake.state == "open"]

    @property
    def foes(self) -> list[Threat]:
        return [foe for foe in map(self._floor.fresh, self._foes) if not foe.fallen]

    @property
    def finished(self) -> bool:
        """A scene ends when its stakes are settled; one with none, when its foes are down."""
        return not (self.stakes if self._stakes else self.foes)

    @property
    def late(self) -> bool:
        """Whether a scene clock has run out."""
        return any(not self._floor.fresh(clock).die for clock in self._deadlines)

    def travel(self) -> None:
        if self._in_site:
            fighting = self._setup.plan == "fight"
            travel(self._floor, (self.foes or self.stakes) if fighting else (self.stakes or self.foes))

    def act(self) -> None:
        floor = self._floor
        self._take_extra_actions()
        # Playing safe, half of them look after the others. An odd one does every other round.
        self._guards = (len(crew(floor)) + current(floor).number % 2) // 2
        idle: set[int] = set()
        while not (self.finished or self.late):
            now = current(floor)
            ready = [who for who in crew(floor) if now.turn(who.id).actions and who.id not in idle]
            if not ready:
                return
            ready.sort(key=lambda who: -self._skills[who.id][0][1])
            if self._setup.plan == "safe" and self._guards and any(map(floor.play, self._guarding(ready))):
                self._guards -= 1
            elif not any(map(floor.play, self._moves(ready[0], ready[1:]))):
                idle.add(ready[0].id)

    def _take_extra_actions(self) -> None:
        """Those that cost no Resolve."""
        for who in crew(self._floor):
            if who.confidence == LARGEST and self._setup.plan != "safe":
                self._floor.play(ExtraAction(who=who.id, by="confidence"))
            for trait in who.traits:
                if trait.gives == "extra_action" and trait.once and not trait.used:
                    self._floor.play(UseTrait(who=who.id, trait=trait.name))

    def _moves(self, who: Character, friends: list[Character]) -> Iterator[Action]:
        """What they would do, the most wanted first. They do the first that the rules allow."""
        floor = self._floor
        turn, skill = current(floor).turn(who.id), self._skill(who)
        if "retreat" in turn.marks:
            yield _roll(who, skill, Intent(to="move"))
        if "taunted" in turn.marks and floor.find(Threat, turn.taunter):
            yield _roll(who, skill, Intent(to="strip", target=turn.taunter))
        for telegraph in filter(self._hurries, open_telegraphs(floor, floor.scene)):
            source = floor.find(Threat, telegraph.source)
            if (
                source
                and _wins_needed(source) == 1
                and challenge_die(source.challenge) <= max(telegraph.dice)
            ):
                yield from self._going_at(source, who, skill, [])
            yield _roll(who, skill, Intent(to="answer", target=telegraph.id))
        for target in self._targets():
            if isinstance(target, Threat) and self._is_worth_studying(target):
                yield _roll(who, skill, Intent(to="study", target=target.id))
            yield from self._going_at(target, who, skill, friends)
        if any(blow.victim == who.id for blow in blows(floor, floor.scene)):
            yield Defend(who=who.id)
        yield TakeBreath(who=who.id)

    def _skill(self, who: Character) -> Skill:
        skills = self._skills[who.id]
        if self._setup.fit == "half" and self._random.random() < 0.5:
            return skills[0][0], 1
        return skills[0] if self._setup.fit == "best" else self._random.choice(skills)

    def _hurries(self, telegraph: Telegraph) -> bool:
        """Whether it steps a clock down."""
        if telegraph.effect:
            return telegraph.effect.kind == "clock"
        return any(self._floor.find(Clock, key) for key in telegraph.targets)

    def _targets(self) -> Iterator[Target]:
        """A stake whose clock is about to step down comes first, and then whatever is easiest."""

        def odds(target: Target) -> float:
            return target.stands or target.challenge + 0.5

        stakes = sorted(self.stakes, key=lambda s: (s.clock if s.clock and not s.worked else 99, odds(s)))
        if self._setup.plan != "fight":
            yield from stakes
        # Only a crew that came to fight wakes a sleeper.
        spoiling = self._setup.plan == "fight" or not stakes
        foes = [foe for foe in self.foes if spoiling or not foe.asleep]
        yield from sorted(foes, key=lambda foe: (_wins_needed(foe), odds(foe)))
        if self._setup.plan == "fight":
            yield from stakes

    def _is_worth_studying(self, foe: Threat) -> bool:
        """Each kind of boss gets one look."""
        kind = foe.kin or foe.name
        if foe.rank != "boss" or foe.stands or kind in self._studied or _weak_point(foe):
            return False
        self._studied.add(kind)
        return True

    def _going_at(
        self, target: Target, who: Character, skill: Skill, friends: list[Character]
    ) -> Iterator[Action]:
        """Alone; or, against a standing roll that is out of their reach, with as few friends as it takes."""
        tag = _weak_point(target)
        if self._in_site and (here := box_of(self._floor, self._floor.scene, who.id)):
            if places_of(self._floor, target).isdisjoint((here.id, ANYWHERE)):
                return
            if isinstance(target, Stake):
                next_up = [tag] if tag and tag.place in (here.id, ANYWHERE) else next_tags(target)
                tag = next((t for t in next_up if t.place in (here.id, ANYWHERE) and not t.hidden), None)
        steps, combo, waiting = skill[1], [], iter(friends)
        while dice_of(steps)[0] + bool(who.aura) <= target.stands:
            if (friend := next(waiting, None)) is None or skill[0] is None:
                return
            name, more = theirs = self._skill(friend)
            combo.append(Share(who=friend.id, set_action=name, leave_out=_left_out(friend, theirs)))
            steps += more
        yield _roll(who, skill, Intent(to="strip", target=target.id, tag=tag.name if tag else ""), *combo)

    def _guarding(self, ready: list[Character]) -> Iterator[Action]:
        floor = self._floor
        for patient in crew(floor):
            if patient.hurt and patient.boxes - patient.hurt < BAR:
                yield QuickHeal(who=ready[-1].id, target=patient.id)
        coming = [blow for blow in blows(floor, floor.scene) if floor.find(Character, blow.victim)]
        for who in ready:
            if "Guardian" in who.archetypes and who.boxes - who.hurt > BAR and self._shields(who, coming):
                yield Defend(who=who.id)
        for blow in sorted(coming, key=self._danger, reverse=True):
            who = next((who for who in ready if who.id == blow.victim), ready[0])
            skill = self._skill(who)
            # A lost answer lands with no defence, so it has to be the better bet.
            if skill[1] > _defence(floor.get(Character, blow.victim), blow):
                yield _roll(who, skill, Intent(to="answer", target=blow.telegraph.id))
        for who in ready:
            if sum(len(blow.telegraph.dice) for blow in coming if blow.victim == who.id) > 1:
                yield Defend(who=who.id)
            if who.confidence == SMALLEST:
                yield TakeBreath(who=who.id)

    def _shields(self, who: Character, coming: list[Blow]) -> bool:
        """Whether they would stop some blow better than the friend that it is aimed at."""
        return any(_defence(who, b) > _defence(self._floor.get(Character, b.victim), b) for b in coming)

    def _danger(self, blow: Blow) -> tuple[int, int]:
        who = self._floor.get(Character, blow.victim)
        harmless = blow.telegraph.effect is not None and blow.telegraph.effect.kind == "condition"
        return (not harmless) * sum(blow.telegraph.dice) - 2 * _defence(who, blow), who.hurt


def _defence(who: Character, blow: Blow) -> int:
    return who.armour if blow.telegraph.against == "armour" else who.confidence // 2


def _left_out(who: Character, skill: Skill) -> tuple[str, ...]:
    """Every line, of a set action that is rolled bare."""
    name, steps = skill
    return () if steps > 1 else next((action.lines for action in who.set_actions if action.name == name), ())


def _roll(who: Character, skill: Skill, intent: Intent, *combo: Share) -> Roll:
    if skill[0] is None:
        intent = Intent(to=intent.to, target=intent.target, tag=intent.tag, dice=("d2",))
    return Roll(
        who=who.id, set_action=skill[0], leave_out=_left_out(who, skill), intents=(intent,), combo=combo
    )
