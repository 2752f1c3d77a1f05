"""The roll being built, and what each click does to it. No widgets here."""

from typing import Any, TypeVar, get_args

from msgspec.structs import replace

from zidara_vtt.model.naming import fold
from zidara_vtt.model.records import Named
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.zidara.actions.rolling import Roll
from zidara_vtt.rules.zidara.play.building import Share
from zidara_vtt.rules.zidara.play.intents import AIMED_AT, NEEDS_NO_TARGET, Intent, Purpose, fills_area
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Threat

T = TypeVar("T")
_NATURAL: dict[type[Named], Purpose] = {
    Telegraph: "answer",
    Threat: "strip",
    Stake: "strip",
    Clock: "slow",
    Zone: "study",
    Character: "ward",
}


def toggled(things: tuple[T, ...], thing: T) -> tuple[T, ...]:
    return tuple(other for other in things if other != thing) if thing in things else (*things, thing)


def suits(purpose: Purpose, target: Named) -> bool:
    friendly = not isinstance(target, Threat) or target.allegiance != "foe"
    return isinstance(target, AIMED_AT[purpose]) and (purpose != "ward" or friendly)


class RollBuilder:
    """`roll.who` is 0 until a character is chosen. `active` is the intent that the next click aims."""

    def __init__(self) -> None:
        self.roll = Roll(who=0, intents=(Intent(to="strip"),))
        self.active = 0
        self._said_how = False
        self._just_split: Roll | None = None
        self._habits: dict[int, str | None] = {}

    @property
    def intent(self) -> Intent:
        return self.roll.intents[self.active]

    def clear(self) -> None:
        self.roll, self.active = Roll(who=0, intents=(Intent(to="strip"),)), 0
        self._said_how = False

    def start(self, who: Character) -> None:
        """A target that was clicked before anyone was chosen is kept."""
        if self.roll.who:
            self.clear()
        best = max(who.set_actions, key=lambda action: len(action.lines)).name
        habit = self._habits.get(who.id, best)
        known = habit is None or any(action.name == habit for action in who.set_actions)
        self.change(who=who.id)
        self._set_action(habit if known else best)
        self._suggest_study()

    def resume(self, roll: Roll) -> None:
        self.roll, self.active, self._said_how = roll, len(roll.intents) - 1, True

    def _suggest_study(self) -> None:
        if self.roll.who and not self._said_how and [i.to for i in self.roll.intents] == ["study"]:
            self._set_action("Study")

    def change(self, **fields: Any) -> None:
        self.roll = replace(self.roll, **fields)

    def edit(self, index: int, **fields: Any) -> None:
        intents = list(self.roll.intents)
        intents[index] = replace(intents[index], **fields)
        self.active = index
        self.change(intents=tuple(intents))

    def use(self, state: Reader, set_action: str | None) -> None:
        """A set action named like a purpose, as Study and Ward are, suggests that purpose."""
        self._habits[int(self.roll.who)], self._said_how = set_action, True
        self._set_action(set_action)
        target = self.target(state, self.active)
        for purpose in (purpose for purpose in get_args(Purpose) if purpose == fold(set_action or "")):
            if target is None or (suits(purpose, target) and not self.intent.tag):
                self.set_purpose(state, self.active, purpose)

    def _set_action(self, set_action: str | None) -> None:
        # Just dice: each intent needs a size of its own.
        dice = () if set_action else ("d6",)
        changed = (set_action is None) != (self.roll.set_action is None) or set_action is None
        intents = tuple(replace(i, dice=(dice if set_action else i.dice or dice)) for i in self.roll.intents)
        again = Share(who=self.roll.who, set_action=self.roll.set_action)
        combo = (replace(s, set_action=set_action) if s == again else s for s in self.roll.combo)
        self.change(combo=tuple(combo))
        self.change(set_action=set_action, leave_out=(), intents=intents if changed else self.roll.intents)

    def target(self, state: Reader, index: int) -> Named | None:
        ref = self.roll.intents[index].target
        return state.find(Named, ref) if isinstance(ref, int) else None

    def set_purpose(self, state: Reader, index: int, purpose: Purpose) -> None:
        if purpose == "area":
            self.aim_area()
            return
        target = self.target(state, index)
        self._replace(
            index, Intent(to=purpose, target=target.id if target and suits(purpose, target) else None)
        )

    @property
    def area(self) -> int | None:
        return next((n for n, intent in enumerate(self.roll.intents) if intent.to == "area"), None)

    def aim_area(self, **fields: Any) -> None:
        """The area takes a die of its own, and the die that was being aimed goes at everyone in it."""
        if self.area is None:
            spread = Intent(to=self.intent.to, what=self.intent.what, piercing=self.intent.piercing)
            self._replace(self.active, spread if fills_area(spread) else Intent(to="strip"))
            dice = () if self.roll.set_action else self.intent.dice
            self._resize([Intent(to="area", dice=dice), *self.roll.intents])
        self.edit(self.area or 0, **fields)

    def sweep(self, threats: list[int]) -> None:
        old = self.intent
        kept = old if old.to in ("strip", "condition", "push") else Intent(to="strip")
        first, *rest = threats
        self._replace(self.active, replace(kept, target=first, tag="", sweep=bool(rest), also=tuple(rest)))

    def lacking(self) -> str:
        """The key of the first chip that still has to be chosen from."""
        for index, intent in enumerate(self.roll.intents):
            spread = self.area is not None and fills_area(intent)
            if intent.target is None and intent.to not in NEEDS_NO_TARGET and not spread:
                return f"target:{index}"
            if intent.to in ("condition", "break") and not intent.what:
                return f"what:{index}"
        return ""

    def wants_friend(self) -> bool:
        """Whether a click on a character aims at them. Otherwise it starts their turn."""
        purpose = self.intent.to
        waiting = self.intent.target is None or self.roll is self._just_split
        return waiting and Character in AIMED_AT[purpose] and purpose not in NEEDS_NO_TARGET

    def aim(self, target: Named, part: str = "") -> None:
        """`part` is "", "tag:NAME" or "condition:NAME"."""
        kind, _, name = part.partition(":")
        old = self.intent
        if kind == "tag" and isinstance(target, Zone):
            self.change(bring=toggled(self.roll.bring, name))
        elif kind == "tag":
            self._replace(self.active, Intent(to="strip", target=target.id, tag=name, piercing=old.piercing))
        elif kind == "condition":
            self._replace(self.active, Intent(to="break", target=target.id, what=name))
        elif old.to == "area" and suits("area", target):
            self.edit(self.active, also=toggled(old.also, target.id))
        elif old.to == "break" and isinstance(target, Character | Threat) and target.conditions:
            only = target.conditions[0].name if len(target.conditions) == 1 else ""
            self.edit(self.active, target=target.id, what=only)
        elif suits(old.to, target) and (old.to != "break" or old.target is None):
            self.edit(self.active, target=target.id, tag="", only=None)
        elif type(target) in _NATURAL:
            self._replace(self.active, Intent(to=_NATURAL[type(target)], target=target.id))
            self._suggest_study()

    def _replace(self, index: int, intent: Intent) -> None:
        intents = list(self.roll.intents)
        intents[index] = replace(intent, dice=intents[index].dice)
        self.active = index
        self.change(intents=tuple(intents))

    def split(self) -> None:
        """One more die, for the same thing until the next click; a ward or an order waits for its friend."""
        twin = replace(self.intent, target=None) if self.intent.to in ("ward", "lead") else self.intent
        twin = Intent(to="strip", dice=twin.dice) if twin.to == "area" else twin
        self._resize([*self.roll.intents, twin])
        self.active, self._just_split = len(self.roll.intents) - 1, self.roll

    def take_split(self, intents: tuple[Intent, ...]) -> None:
        """A lone intent goes back to taking all the steps, so that a line added later still counts."""
        self.change(intents=intents if len(intents) > 1 else (replace(intents[0], dice=()),))
        self.active = min(self.active, len(intents) - 1)

    def drop(self, index: int) -> None:
        self._resize([intent for n, intent in enumerate(self.roll.intents) if n != index])
        self.active = min(self.active, len(self.roll.intents) - 1)

    def _resize(self, intents: list[Intent]) -> None:
        shared = self.roll.set_action is not None
        self.change(intents=tuple(replace(intent, dice=()) if shared else intent for intent in intents))

    def join(self, who: int, set_action: str | None) -> None:
        self.change(combo=(*self.roll.combo, Share(who=who, set_action=set_action)))

    def edit_share(self, index: int, share: Share | None) -> None:
        shares = (share if n == index else old for n, old in enumerate(self.roll.combo))
        self.change(combo=tuple(filter(None, shares)))

    def marks(self) -> frozenset[tuple[int, str]]:
        marks = {(int(who), "") for who in (self.roll.who, *(share.who for share in self.roll.combo)) if who}
        for intent in self.roll.intents:
            part = (
                f"tag:{intent.tag}"
                if intent.tag
                else f"condition:{intent.what}"
                if intent.to == "break"
                else ""
            )
            marks |= {(int(ref), part) for ref in (intent.target, *intent.also) if ref is not None}
        return frozenset(marks)
