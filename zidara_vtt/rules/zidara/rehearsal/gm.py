"""The GM's side of a run: spending the budget, and the conditions that she has placed."""

from random import Random

from zidara_vtt.model.boxes import box_of
from zidara_vtt.model.naming import same
from zidara_vtt.rules.zidara.actions.conditions import EditCondition
from zidara_vtt.rules.zidara.actions.telegraphs import AddTelegraph, RemoveTelegraph, TurnUpTelegraphs
from zidara_vtt.rules.zidara.dice import challenge_die, dice_of, die_name, steps_of
from zidara_vtt.rules.zidara.play import conditions, timing
from zidara_vtt.rules.zidara.play.position import apart
from zidara_vtt.rules.zidara.play.table import crew, open_telegraphs
from zidara_vtt.rules.zidara.play.telegraphing import budget
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Stock, Threat, standing
from zidara_vtt.rules.zidara.rehearsal.floor import Floor
from zidara_vtt.rules.zidara.rehearsal.stage import Stage
from zidara_vtt.rules.zidara.sites.site import alarm_of
from zidara_vtt.rules.zidara.starters import kind_of

_COSTLY = ("hurt", "armour_down", "confidence_down", "lose_action", "tick_clock")
_PLAIN_BLOW = "A plain blow"


class Gm:
    def __init__(self, floor: Floor, stage: Stage, random: Random) -> None:
        self._floor, self._random = floor, random
        # As prepared: a threat keeps each telegraph that it makes, even one cut down to fit the budget.
        self._foes = stage.foes
        self._stakes = stage.open_stakes
        self._made: set[tuple[int, str, int]] = set()
        self._aimed_at: list[int] = []

    def telegraph(self) -> tuple[int, int]:
        """The foes take turns until the budget is gone, or they have nothing new. Returns the steps on the
        table, and those advised."""
        floor = self._floor
        for drafted in (t for t in floor.all(Telegraph, floor.scene) if t.state == "draft"):
            if not floor.play(TurnUpTelegraphs(telegraph=drafted.id)):
                floor.play(RemoveTelegraph(telegraph=drafted.id))
        waiting = open_telegraphs(floor, floor.scene)
        self._made = {(made.source, made.name, target) for made in waiting for target in made.targets}
        self._aimed_at = [target for made in waiting for target in made.targets]
        spent, advised = budget(floor, floor.scene)
        present = crew(floor)
        turns = [(foe, near) for foe in self._foes if (near := self._facing(foe, present))]
        self._random.shuffle(turns)
        while turns and spent < advised:
            foe, near = turns.pop(0)
            if steps := self._one(foe, near, advised - spent):
                spent += steps
                turns.append((foe, near))
        return spent, advised

    def _facing(self, foe: Threat, present: list[Character]) -> list[Character]:
        floor = self._floor
        if (foe := floor.fresh(foe)).fallen or foe.asleep:
            return []
        place = box_of(floor, floor.scene, foe.id)
        return [who for who in present if not (place and apart(floor, floor.scene, who.id, place))]

    def _one(self, foe: Threat, near: list[Character], left: int) -> int:
        """The steps that it took."""
        lost = [tag.name for tag in self._floor.fresh(foe).tags if tag.stripped]
        stocks = [kept for kept in foe.stock if not any(same(kept.from_tag, name) for name in lost)]
        self._random.shuffle(stocks)
        has_a_use = False
        for stock in stocks:
            targets = self._targets(foe, stock, near)
            has_a_use |= bool(targets)
            if steps := self._make(foe, stock, targets, left):
                return steps
        if has_a_use:
            return 0
        plain = Stock(intent=_PLAIN_BLOW, dice=(challenge_die(foe.challenge),))
        return self._make(foe, plain, [who.id for who in near], left)

    def _targets(self, foe: Threat, stock: Stock, near: list[Character]) -> list[int]:
        floor, effect = self._floor, stock.effect
        if effect and effect.kind == "clock":
            running = [timed.id for timed in timing.running(floor) if timed.scene]
            alarm = alarm_of(floor, floor.scene)
            return [alarm.id] if alarm and alarm.die else running[:1]
        if effect and effect.kind == "tag":
            return [
                stake.id
                for stake in map(floor.fresh, self._stakes)
                if stake.state == "open" and not any(same(t.name, effect.name) for t in standing(stake.tags))
            ]
        if effect and effect.kind == "break":
            carriers: list[Character | Threat] = [floor.fresh(foe), *near]
            return [who.id for who in carriers if conditions.carried(who, effect.name)]
        if effect and effect.kind == "condition":
            return [who.id for who in near if not conditions.carried(who, effect.name)]
        return [who.id for who in near]

    def _make(self, foe: Threat, stock: Stock, targets: list[int], left: int) -> int:
        """At whoever has least coming. What works on a stake or a clock is made once a round."""
        fresh = [key for key in targets if (foe.id, stock.intent, key) not in self._made]
        once = stock.effect and stock.effect.kind in ("tag", "clock")
        if not fresh or (once and any(made[:2] == (foe.id, stock.intent) for made in self._made)):
            return 0
        self._random.shuffle(fresh)
        target = min(fresh, key=self._aimed_at.count)
        dice = stock.dice if steps_of(stock.dice) <= left else _glancing(stock.dice, left)
        self._made.add((foe.id, stock.intent, target))
        made = AddTelegraph(
            intent=stock.intent, source=foe.id, targets=(target,), dice=tuple(map(die_name, dice))
        )
        if not self._floor.play(made):
            return 0
        self._aimed_at.append(target)
        return steps_of(dice)

    def announce(self) -> None:
        """A condition that costs something is spent when the round after it lands is over."""
        for who in crew(self._floor):
            for held in who.conditions:
                if not (held.good or held.announced) and kind_of(self._floor, held.name).lever in _COSTLY:
                    self._floor.play(EditCondition(who=who.id, name=held.name, announced=True))


def _glancing(dice: tuple[int, ...], steps: int) -> tuple[int, ...]:
    kept: list[int] = []
    for die in dice:
        if (left := steps - steps_of(kept)) > 0:
            kept.append(min(die, dice_of(left)[0]))
    return tuple(kept)
