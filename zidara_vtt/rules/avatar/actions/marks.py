"""Marking and clearing fatigue, conditions, statuses and bonuses, with the rules that follow."""

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Name, Ref
from zidara_vtt.model.naming import by_name, counted, same
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.play import balance, exchange, harm, rolling, statuses
from zidara_vtt.rules.avatar.play.table import current, pick_actor, pick_character, say
from zidara_vtt.rules.avatar.records import Actor, Bonus, Character, Score, Status
from zidara_vtt.rules.avatar.terms import CONDITIONS, StatusName
from zidara_vtt.rules.avatar.vocabulary import Amount

_TO_ESCAPE = 3


def _having(draft: Draft, ref: Ref, status: StatusName) -> Actor:
    who = pick_actor(draft, ref)
    if status not in statuses.statuses(draft, who):
        raise Refusal(agreed(who, f"{who.name} is not {status}."))
    return who


class Inflict(Action, frozen=True, kw_only=True, tag="inflict"):
    """Force `fatigue` and a number of `conditions` on someone without an exchange: on a target who doesn't
    resist, as the cost of a move, or for a few seconds of being Doomed."""

    who: Ref
    fatigue: Amount = 0
    conditions: Amount = 0

    def apply(self, draft: Draft) -> Steps[None]:
        who = pick_actor(draft, self.who)
        if not self.fatigue and not self.conditions:
            raise Refusal('Give some "fatigue" or "conditions" to inflict.')
        yield from harm.mark_fatigue(draft, who, self.fatigue)
        yield from harm.mark_conditions(draft, who, self.conditions)


class MarkCondition(Action, frozen=True, kw_only=True, tag="mark_condition"):
    """Mark a `condition` by name, which Prepared doesn't avoid. One too many takes them out."""

    who: Ref
    condition: Name

    def apply(self, draft: Draft) -> Steps[None]:
        who, name = pick_actor(draft, self.who), self.condition
        name = by_name(CONDITIONS, name, "condition", str) if isinstance(who, Character) else name
        if any(same(name, marked) for marked in who.conditions):
            raise Refusal(agreed(who, f"{who.name} is already {name}."))
        if len(who.conditions) < who.most_conditions:
            harm.mark_condition(draft, who, name)
        else:
            yield from harm.mark_conditions(draft, who, avoidable=False)


class Clear(Action, frozen=True, kw_only=True, tag="clear"):
    """Clear `fatigue`, and the `conditions` named, after a rest or whatever else has earned it."""

    who: Ref
    fatigue: Amount = 0
    conditions: tuple[Name, ...] = ()

    def apply(self, draft: Draft) -> None:
        who = pick_actor(draft, self.who)
        if not min(self.fatigue, harm.clearable(who)) and not self.conditions:
            raise Refusal(f"That clears nothing of {who.name}'s.")
        harm.clear_fatigue(draft, who, self.fatigue)
        for name in self.conditions:
            who = harm.clear_condition(
                draft, who, by_name(who.conditions, name, f"condition on {who.name}", str)
            )


class AddStatus(Action, frozen=True, kw_only=True, tag="add_status"):
    """Give someone a status, until it is cleared or for a number of `exchanges`."""

    who: Ref
    status: StatusName
    exchanges: Amount = 0

    def apply(self, draft: Draft) -> None:
        statuses.give(draft, pick_actor(draft, self.who), Status(name=self.status, exchanges=self.exchanges))


class ClearStatus(Action, frozen=True, kw_only=True, tag="clear_status"):
    """Clear a status, and end whatever was keeping it there."""

    who: Ref
    status: StatusName

    def apply(self, draft: Draft) -> None:
        who = _having(draft, self.who, self.status)
        draft.require(not (why := statuses.locked(who, self.status)), why)
        statuses.remove(draft, who, self.status)


class BreakFree(Action, frozen=True, kw_only=True, tag="break_free"):
    """Escape being Trapped, by marking 3 in any mix of fatigue and conditions."""

    who: Ref

    def apply(self, draft: Draft) -> Steps[None]:
        who = _having(draft, self.who, "Trapped")
        options = [
            (str(n), f"{n} fatigue" + f" and {counted(_TO_ESCAPE - n, 'condition')}" * (n < _TO_ESCAPE))
            for n in range(min(who.room, _TO_ESCAPE), -1, -1)
        ]
        fatigue = int((yield from draft.choose("amount", f"What does {who.name} mark to get free?", options)))
        say(draft, who, "fights free.")
        yield from harm.mark_fatigue(draft, who, fatigue)
        yield from harm.mark_conditions(draft, who, _TO_ESCAPE - fatigue)
        statuses.remove(draft, who, "Trapped")


class Steady(Action, frozen=True, kw_only=True, tag="steady"):
    """Stop being Stunned. In an exchange, that takes the turn."""

    who: Ref

    def apply(self, draft: Draft) -> None:
        who = _having(draft, self.who, "Stunned")
        part = current(draft).part(who.id)
        draft.require(
            not (part and part.resolved),
            agreed(who, f"{who.name} has had this turn, and steadies in the next."),
        )
        draft.require(not part or current(draft).revealed, "The approaches have not been revealed.")
        exchange.steady(draft, who)


class UseInspired(Action, frozen=True, kw_only=True, tag="use_inspired"):
    """Clear Inspired to shift balance toward either principle."""

    who: Ref

    def apply(self, draft: Draft) -> Steps[None]:
        who = _having(draft, self.who, "Inspired")
        statuses.remove(draft, who, "Inspired")
        yield from balance.shift_either(draft, who)


class AddBonus(Action, frozen=True, kw_only=True, tag="add_bonus"):
    """Give a character an `amount` forward, or `ongoing`; on any roll, or only `against` someone."""

    who: Ref
    name: Name
    amount: Score = 1
    ongoing: bool = False
    against: Ref | None = None

    def apply(self, draft: Draft) -> None:
        against = 0 if self.against is None else pick_actor(draft, self.against).id
        bonus = Bonus(name=self.name, amount=self.amount, ongoing=self.ongoing, against=against)
        rolling.add_bonus(draft, pick_character(draft, self.who), bonus)


class EndBonus(Action, frozen=True, kw_only=True, tag="end_bonus"):
    """End a character's forward or ongoing bonuses of that `name`."""

    who: Ref
    name: Name

    def apply(self, draft: Draft) -> None:
        who = pick_character(draft, self.who)
        name = by_name({bonus.name for bonus in who.bonuses}, self.name, f"bonus of {who.name}'s", str)
        draft.update(who, bonuses=tuple(bonus for bonus in who.bonuses if bonus.name != name))
        say(draft, who, f"no longer has the bonus {name}.")


ACTIONS = (
    Inflict,
    MarkCondition,
    Clear,
    AddStatus,
    ClearStatus,
    BreakFree,
    Steady,
    UseInspired,
    AddBonus,
    EndBonus,
)
