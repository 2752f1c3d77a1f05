"""The round: the stage, the declarations, the dice and the ladder."""

from typing import Literal

from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Count, Ref, Text
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.limitless.play import orders, plans, rounds, throws
from zidara_vtt.rules.limitless.play.resolving import resolve_next
from zidara_vtt.rules.limitless.play.table import (
    best_weapon,
    current,
    pick_character,
    pick_fighter,
    pick_foe,
    pick_stat,
    pick_weapon,
    set_fight,
    set_turn,
)
from zidara_vtt.rules.limitless.records import (
    Fight,
    Fighter,
    Intensity,
    Paces,
    Plan,
    Shift,
    Small,
    Stance,
    Successes,
)
from zidara_vtt.rules.limitless.views import PARTS, BodyPart, Kind, Purpose
from zidara_vtt.rules.limitless.wording import edited


def _in_a_round(draft: Draft) -> Fight:
    fight = current(draft)
    if fight.phase == "idle":
        raise Refusal("No round is under way. Start one first.")
    return fight


def _before_the_dice(draft: Draft) -> Fight:
    fight = _in_a_round(draft)
    if fight.phase in ("resolve", "done"):
        raise Refusal("This round's Checks are already rolled. Finish it and start the next, or undo.")
    return fight


class StartRound(Action, frozen=True, kw_only=True, tag="start_round"):
    """Start the fight, or its next round, with the GM setting the stage. With `repeat`, foes keep the attacks
    that they had planned."""

    repeat: bool = False

    def apply(self, draft: Draft) -> Steps[None]:
        fight = current(draft)
        draft.require(fight.phase in ("idle", "done"), f"Round {fight.number} is not resolved yet.")
        yield from rounds.start(draft, repeat=self.repeat)


class _Planning(Action, frozen=True, kw_only=True):
    who: Ref
    target: Ref | None = None
    weapon: Text = ""
    cover: tuple[BodyPart, ...] = ()
    text: Text = ""

    def plan(self, draft: Draft, who: Fighter, kind: Kind | None) -> Plan:
        target = 0 if self.target is None else pick_fighter(draft, self.target).id
        weapon = pick_weapon(who, self.weapon) if self.weapon else None
        kind = kind or ("other" if not target else "ranged" if weapon and weapon.ranged else "melee")
        if kind in plans.ATTACKS:
            weapon = weapon or best_weapon(who, ranged=kind == "ranged")
        return Plan(
            kind=kind,
            target=target,
            weapon=weapon.name if weapon and kind in plans.ATTACKS else "",
            cover=tuple(part for part in PARTS if part in self.cover),
            text=self.text,
        )

    def settle(self, draft: Draft, who: Fighter, plan: Plan) -> None:
        set_turn(draft, who, plan=replace(plan, waived=plans.vet(draft, who, plan)))
        plans.announce(draft, [who])


class PlanFoe(_Planning, frozen=True, kw_only=True, tag="plan"):
    """Say what a foe does this round: an attack on a `target`, a Far move, or anything in `text`. The players
    hear it when the countdown starts. `cover` lists the body parts behind its shield or weapon."""

    kind: Literal["melee", "ranged", "move", "other"] | None = None

    def apply(self, draft: Draft) -> None:
        _before_the_dice(draft)
        foe = pick_foe(draft, self.who)
        self.settle(draft, foe, self.plan(draft, foe, self.kind))


class PlanGroup(Action, frozen=True, kw_only=True, tag="plan_group"):
    """Give several `foes` one order. In an "attack" each goes for the `target`, or else for the nearest
    character that it can, with the weapon that suits the distance. Those who can't are left as they were,
    and the log says why. A "move" goes Far, and "other" is anything in `text`."""

    foes: tuple[Ref, ...]
    kind: Literal["attack", "move", "other"] = "attack"
    target: Ref | None = None
    text: Text = ""

    def apply(self, draft: Draft) -> None:
        _before_the_dice(draft)
        foes = list(dict.fromkeys(pick_foe(draft, ref) for ref in self.foes))
        if not foes:
            raise Refusal('An order needs at least one foe in "foes".')
        if self.kind == "attack":
            target = None if self.target is None else pick_fighter(draft, self.target)
            orders.give(draft, foes, lambda foe: orders.attacks(draft, foe, target, self.text))
        else:
            plan = Plan(kind=self.kind, text=self.text)
            orders.give(draft, foes, lambda _: [plan])


class StartCountdown(Action, frozen=True, kw_only=True, tag="start_countdown"):
    """Tell the players what the foes are doing, and let them declare. The seconds run only in the window."""

    def apply(self, draft: Draft) -> None:
        fight = _before_the_dice(draft)
        draft.require(fight.phase == "stage", "The countdown has already been started this round.")
        rounds.open_declarations(draft)


class Declare(_Planning, frozen=True, kw_only=True, tag="declare"):
    """Say what a character does, in place of anything said before. With a `target` and no `kind` it is an
    attack, ranged if the `weapon` is. A "move" goes Far; a "chase" catches or finds someone Distant; "other"
    takes a Check if it names a `stat`. `difficulty` is what the GM adds, and `enemies` overrides the count of
    those engaged. `cover` lists the body parts behind a shield or weapon."""

    kind: Kind | None = None
    stance: Stance = "even"
    stat: Text = ""
    difficulty: Shift = 0
    enemies: Small | None = None

    def apply(self, draft: Draft) -> None:
        if _before_the_dice(draft).phase == "stage":
            rounds.open_declarations(draft)
        who = pick_character(draft, self.who)
        draft.require(
            current(draft).phase != "roll", f"Time is up, so it is too late for {who.name} to declare."
        )
        set_turn(draft, who, hesitated=False)
        plan = self.plan(draft, who, self.kind)
        stat = pick_stat(who, self.stat).name if self.stat and plan.kind not in ("move", "recover") else ""
        self.settle(draft, who, replace(plan, stat=stat, **self.given("stance", "difficulty", "enemies")))


class Withdraw(Action, frozen=True, kw_only=True, tag="withdraw"):
    """Take back a character's declaration or a foe's plan."""

    who: Ref

    def apply(self, draft: Draft) -> None:
        who = pick_fighter(draft, self.who)
        if not _before_the_dice(draft).plan(who.id):
            raise Refusal(f"{who.name} has declared nothing.")
        set_turn(draft, who, plan=None)
        draft.note(f"{who.name} thinks again.")


class CallTime(Action, frozen=True, kw_only=True, tag="call_time"):
    """The countdown has run out: whoever has declared nothing hesitates."""

    def apply(self, draft: Draft) -> None:
        if _before_the_dice(draft).phase == "roll":
            raise Refusal("Time has already been called this round.")
        if current(draft).phase == "stage":
            rounds.open_declarations(draft)
        draft.tell("Time is up.")
        rounds.call_time(draft)


class RollChecks(Action, frozen=True, kw_only=True, tag="roll_checks"):
    """Call time, and roll everyone's Checks together. Faces go character by character, in the order in which
    they joined: two d20 for Vigor if Staggered, two for the declared Check, the Usage die of a shot, and two
    to avoid attacks that they aren't meeting in melee. Whoever hesitates rolls nothing."""

    def apply(self, draft: Draft) -> Steps[None]:
        _before_the_dice(draft)
        yield from throws.roll_together(draft)


class Resolve(Action, frozen=True, kw_only=True, tag="resolve"):
    """Resolve the highest Intensity that is left, or with `all` the whole ladder. Those listed in `defend`
    may use a shield or weapon whatever the outcome. Faces go blow by blow: the Usage die of a foe that
    shoots; the damage d10s, the location d20, a d10 for each 10; the Defense d6s, and a d6 for each 6."""

    all: bool = False
    defend: tuple[Ref, ...] = ()

    def apply(self, draft: Draft) -> Steps[None]:
        fight = _in_a_round(draft)
        if fight.phase != "resolve":
            done = fight.phase == "done"
            raise Refusal(
                "Everything is resolved. Start the next round." if done else "Roll the Checks first."
            )
        allowed = [pick_fighter(draft, ref).id for ref in self.defend]
        yield from resolve_next(draft, allowed)
        while self.all and current(draft).phase == "resolve":
            yield from resolve_next(draft, allowed)


class EditCheck(Action, frozen=True, kw_only=True, tag="edit_check"):
    """Set the `successes` or `intensity` of something on the ladder that is not yet resolved. `purpose` tells
    a character's two Checks apart."""

    who: Ref
    purpose: Purpose | None = None
    successes: Successes | None = None
    intensity: Intensity | None = None

    def apply(self, draft: Draft) -> None:
        who, ladder = pick_fighter(draft, self.who), list(current(draft).ladder)
        for index, entry in enumerate(ladder):
            if entry.who == who.id and not entry.done and self.purpose in (None, entry.purpose):
                ladder[index] = replace(entry, **self.given("successes", "intensity"))
                set_fight(draft, ladder=tuple(ladder))
                draft.note(edited(f"{who.name}'s Check", self.given("successes", "intensity")))
                return
        raise Refusal(f"{who.name} has no such Check waiting on the ladder.")


class EditTurn(Action, frozen=True, kw_only=True, tag="edit_turn"):
    """Set the paces that someone has `moved` this round, or whether they are `reeling`: recovered, but unable
    to move or attack."""

    who: Ref
    moved: Paces | None = None
    reeling: bool | None = None

    def apply(self, draft: Draft) -> None:
        _in_a_round(draft)
        who = pick_fighter(draft, self.who)
        set_turn(draft, who, **self.given("moved", "reeling"))
        draft.note(edited(who.name, self.given("moved", "reeling")))


class EditRound(Action, frozen=True, kw_only=True, tag="edit_round"):
    """Set the round's `number`."""

    number: Count

    def apply(self, draft: Draft) -> None:
        _in_a_round(draft)
        set_fight(draft, number=self.number)
        draft.note(f"This is now round {self.number}.")


class EndFight(Action, frozen=True, kw_only=True, tag="end_fight"):
    """End the rounds. Wounds, Staggers and ammunition stay as they are."""

    def apply(self, draft: Draft) -> None:
        fight = _in_a_round(draft)
        draft.require(fight.phase != "resolve", f"Round {fight.number} is not resolved yet.")
        set_fight(draft, number=0, phase="idle", turns=(), ladder=(), closed=False)
        draft.tell("The fight is over.", "turn")


ACTIONS = (
    *(StartRound, PlanFoe, PlanGroup, StartCountdown, Declare, Withdraw, CallTime, RollChecks, Resolve),
    *(EditCheck, EditTurn, EditRound, EndFight),
)
