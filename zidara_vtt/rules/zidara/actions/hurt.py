"""Costs that the GM names outright, and healing without a roll."""

from typing import Literal

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.naming import by_name
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.zidara.actions.turns import cash_in, patient_of
from zidara_vtt.rules.zidara.dice import dice_name, dice_of
from zidara_vtt.rules.zidara.play import consequences, economy, hurt, rounds
from zidara_vtt.rules.zidara.play.table import crew, current, pick_character
from zidara_vtt.rules.zidara.records.crew import BAR, Character
from zidara_vtt.rules.zidara.records.threats import Against


def _in_the_scene(draft: Draft, ref: Ref) -> Character:
    who = pick_character(draft, ref)
    if not who.present:
        raise Refusal(f"{who.name} is not in the scene.")
    return who


class Consequence(Action, frozen=True, kw_only=True, tag="consequence"):
    """Have something cost a character, outside any telegraph. `against` Confidence, it is their choice of
    shake, bury or hold."""

    who: Ref
    against: Against = "armour"

    def apply(self, draft: Draft) -> Steps[None]:
        who = _in_the_scene(draft, self.who)
        if self.against == "confidence":
            yield from consequences.suffer(draft, who, consequences.Harm("Fear", "confidence"))
        else:
            yield from consequences.suffer_for_miss(draft, who, f"What does it cost {who.name}?")


class TakeHurt(Action, frozen=True, kw_only=True, tag="take_hurt"):
    """Fill a Hurt box, with all that follows: a Catch, a drop in Confidence, a Blaze."""

    who: Ref

    def apply(self, draft: Draft) -> Steps[None]:
        yield from hurt.take_hurt(draft, _in_the_scene(draft, self.who))


class QuickHeal(Action, frozen=True, kw_only=True, tag="quick_heal"):
    """Clear one box of `target` with no roll, for the action and 1 Aura. A medical kit saves the Aura. `by`
    "confidence" cashes in d12 Confidence for one's own box, with no action; `by` "blood" is a Bloodsworn's
    way, 1 Aura for each of their own `boxes`."""

    who: Ref
    target: Ref | None = None
    by: Literal["aura", "kit", "confidence", "blood"] | None = None
    boxes: int = 1

    def apply(self, draft: Draft) -> Steps[None]:
        who = pick_character(draft, self.who)
        own = self.by in ("confidence", "blood")
        patient = yield from patient_of(draft, who.id if own and self.target is None else self.target)
        if own and patient.id != who.id:
            raise Refusal(f"That clears only {who.name}'s own boxes.")
        if not 1 <= self.boxes <= (patient.hurt if self.by == "blood" else 1):
            raise Refusal(f"That can't clear {self.boxes} boxes.")
        if self.by == "confidence":
            cash_in(draft, who)
        else:
            economy.use_plain_action(draft, who)
            self._pay(draft, who, patient)
        for _ in range(self.boxes):
            hurt.clear_box(draft, patient)

    def _pay(self, draft: Draft, who: Character, patient: Character) -> None:
        kits = who.working(tuple(item.name for item in who.items if item.kit))
        if self.by == "blood":
            draft.require("Bloodsworn" in who.archetypes, f"{who.name} is not a Bloodsworn.")
        if self.by == "kit" or (self.by is None and kits):
            draft.require(kits, f"{who.name} has no medical kit at hand.")
            draft.tell(f"{who.name} patches {patient.name} up with a kit.")
        else:
            economy.pay_aura(draft, who, self.boxes, f"to heal {patient.name}")


class CatchBites(Action, frozen=True, kw_only=True, tag="catch_bites"):
    """Let a Catch bring real trouble, for 1 Aura, or for 1 Resolve if the trouble is `big`."""

    who: Ref
    catch: str = ""
    big: bool = False

    def apply(self, draft: Draft) -> Steps[None]:
        who = pick_character(draft, self.who)
        named = self.catch.strip() or (who.catches[0] if len(who.catches) == 1 else "")
        draft.require(named or who.catches, f"{who.name} has no Catch on their Hurt track.")
        reason = f"{who.name}'s Catch bites{f' ({named})' if named.isprintable() and named else ''}"
        if not self.big:
            yield from economy.gain_aura(draft, who, reason)
            return
        draft.require(who.resolve < who.most_resolve, f"{who.name}'s Resolve is full.")
        draft.update(who, resolve=who.resolve + 1)
        draft.tell(f"{reason}: 1 Resolve.", "good")


class Downtime(Action, frozen=True, kw_only=True, tag="downtime"):
    """Between scenes. Without `who`, all the crew's Resolve returns. With `who`, they spend a `slot` as well:
    to heal a `catch`, to restore their Armour, or with a trait that allows it to heal a Catch on everyone."""

    who: Ref | None = None
    slot: Literal["catch", "armour", "crew"] | None = None
    catch: str | None = None

    def apply(self, draft: Draft) -> Steps[None]:
        draft.require(not current(draft).started, "Downtime comes between scenes. End this one first.")
        rounds.check_crew_is_here(draft)
        if (self.who is None) != (self.slot is None):
            raise Refusal('A downtime slot needs both "who" and "slot".')
        weary = [member for member in crew(draft) if member.resolve < member.most_resolve]
        if weary or self.who is None:
            draft.tell("Downtime: all Resolve returns.", "turn")
        for member in weary:
            draft.update(member, resolve=member.most_resolve)
        if self.who is None:
            return
        who = pick_character(draft, self.who)
        draft.tell(f"{who.name} spends a downtime slot.")
        if self.slot == "armour":
            draft.require(who.armour < who.full_armour, f"{who.name}'s Armour is whole.")
            draft.update(who, armour=who.full_armour)
            draft.tell(f"{who.name}'s Armour is back to {dice_name(dice_of(who.full_armour))}.", "good")
        elif self.slot == "crew":
            draft.require(
                who.has("crew_heal"), f"{who.name} has no trait that heals the whole crew in one slot."
            )
            for patient in (member for member in crew(draft) if member.catches):
                yield from _heal_catch(draft, patient, None)
        elif who.catches:
            yield from _heal_catch(draft, who, self.catch)
        else:
            raise Refusal(f"{who.name} has no Catch to heal.")


def _heal_catch(draft: Draft, who: Character, name: str | None) -> Steps[None]:
    names = list(dict.fromkeys(who.catches))
    if name is None:
        name = yield from draft.choose(
            "catch", f"Which of {who.name}'s Catches heals?", [(n, n) for n in names]
        )
    catches = list(who.catches)
    catches.remove(healed := by_name(names, name, f"Catch of {who.name}'s", str))
    draft.update(who, catches=tuple(catches), hurt=min(who.hurt, BAR * len(catches)))
    draft.tell(f"{who.name}'s Catch heals: {healed}.", "good")


ACTIONS = (Consequence, TakeHurt, QuickHeal, CatchBites, Downtime)
