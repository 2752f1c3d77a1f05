"""What combatants do: the stance move, techniques, and what those leave in play."""

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Count, Name, Ref
from zidara_vtt.model.naming import listing, same
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.avatar.actions.moves import Rolling
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.play import effects, exchange, picker, reactions, rolling, table
from zidara_vtt.rules.avatar.play.table import called, current, pick_actor, say
from zidara_vtt.rules.avatar.play.using import Blow, ask_whom, candidates
from zidara_vtt.rules.avatar.records import Actor, Lasting
from zidara_vtt.rules.avatar.techniques import pick_technique
from zidara_vtt.rules.avatar.terms import APPROACHES, STANCE_STATS, Stat, band_of


class Stance(Rolling, frozen=True, kw_only=True, tag="stance"):
    """Roll a character's stance move. Evading clears 1 fatigue first, and takes the better of Creativity
    and Harmony unless `stat` says. `principle`, `modifier` and `leave_out` are as for `move`. The faces are
    the two dice."""

    stat: Stat | None = None

    def apply(self, draft: Draft) -> Steps[None]:
        who = table.pick_character(draft, self.who)
        part = current(draft).part(who.id)
        if part is None or part.approach is None or not current(draft).revealed:
            raise Refusal(agreed(who, f"{who.name} has no revealed approach to resolve."))
        exchange.take_turn(draft, who)
        draft.require(part.band is None, agreed(who, f"{who.name} has already rolled in this exchange."))
        title, stats = APPROACHES[part.approach], STANCE_STATS[part.approach]
        stat = self.stat or max(stats, key=lambda each: getattr(who, each))
        draft.require(stat in stats, f"To {title}, roll with {' or '.join(map(str.capitalize, stats))}.")
        helpers = self.helping(draft, who)
        exchange.begin_turn(draft, who)
        modifiers = [(yield from rolling.basis(draft, who, stat, self.principle))]
        modifiers += yield from rolling.impairment(draft, who, None)
        against = current(draft).engaged_with(who.id)
        unseen = rolling.against_unseen(draft, who, against, self.leave_out)
        modifiers += self.extras(draft, who, against)
        total = yield from rolling.roll(draft, who, title, modifiers, helpers, unseen)
        table.set_part(draft, who, band=band_of(total), total=total, finished=False)


class UseTechnique(Action, frozen=True, kw_only=True, tag="use_technique"):
    """Use a technique on its `targets`, who are asked for if left out. An empty list is nobody, where the
    technique allows that. A non-player character rolls nothing first. After a miss, the one basic technique
    shifts the user's balance away from center."""

    who: Ref
    technique: Name
    targets: tuple[Ref, ...] | None = None

    def apply(self, draft: Draft) -> Steps[None]:
        who, technique = pick_actor(draft, self.who), pick_technique(draft, self.technique)
        aimed = {(target := pick_actor(draft, ref)).id: target for ref in self.targets or ()}
        ask = not aimed and (self.targets is None or technique.least > 0)
        yield from exchange.use_technique(draft, who, technique, list(aimed.values()), ask=ask)


class Engage(Action, frozen=True, kw_only=True, tag="engage"):
    """Engage someone with each of the `targets`."""

    who: Ref
    targets: tuple[Ref, ...]

    def apply(self, draft: Draft) -> Steps[None]:
        who, before = pick_actor(draft, self.who), current(draft).engaged
        for target in [pick_actor(draft, ref) for ref in self.targets]:
            down = [each.name for each in (who, target) if table.is_down(each)]
            draft.require(not down, f"Out of the fight until they recover: {listing(down)}.")
            draft.require(not (why := picker.pinned_from(current(draft), who, target)), why)
            yield from reactions.engage(effects.occasion(draft, who), who, target)
        if current(draft).engaged == before:
            raise Refusal(f"That engages {who.name} with nobody new.")


class Disengage(Action, frozen=True, kw_only=True, tag="disengage"):
    """End someone's engagement with the `targets`, or with everyone."""

    who: Ref
    targets: tuple[Ref, ...] = ()

    def apply(self, draft: Draft) -> None:
        who = pick_actor(draft, self.who)
        targets = [pick_actor(draft, ref) for ref in self.targets or current(draft).engaged_with(who.id)]
        if not sum(table.set_engaged(draft, who, target, engaged=False) for target in targets):
            raise Refusal(agreed(who, f"{who.name} has no such engagement."))


class _OnEffect(Action, frozen=True, kw_only=True):
    who: Ref
    effect: Ref

    def found(self, draft: Draft) -> tuple[Actor, list[Lasting]]:
        """By name there may be several, one for each foe that it fell on."""
        who, ref = pick_actor(draft, self.who), self.effect
        theirs = [each for each in current(draft).lasting if each.owner == who.id]
        found = [
            each for each in theirs if (same(each.name, ref) if isinstance(ref, str) else each.number == ref)
        ]
        if not found:
            raise Refusal(agreed(who, f'{who.name} has no "{ref}" in play.'))
        return who, found


class Invoke(_OnEffect, frozen=True, kw_only=True, tag="invoke"):
    """Set off an `effect` of someone's that waits for the story: spend a hold, or spring a trap on a
    `target`."""

    target: Ref | None = None

    def apply(self, draft: Draft) -> Steps[None]:
        who, (lasting, *_) = self.found(draft)
        if not any(reaction.at == "invoked" for reaction in lasting.form.reactions):
            raise Refusal(f"{lasting.name} works by itself, and has nothing to invoke.")
        if not current(draft).is_live(lasting):
            raise Refusal(f"{lasting.name} waits for the next exchange.")
        use = effects.occasion(draft, who, lasting.name)
        aimed = [] if self.target is None else [pick_actor(draft, self.target)]
        if not aimed and reactions.wants_target(lasting):
            foes = candidates(draft, current(draft), who, "a foe")
            aimed = yield from ask_whom(use, foes, 1, 1, "Who sets it off?")
            if not aimed:
                raise Refusal(f"{lasting.name} needs a foe.")
        say(draft, who, f"invokes {lasting.name}{''.join(f' on {called(a)}' for a in aimed)}.")
        told = len(draft.events)
        yield from reactions.react(use, lasting, "invoked", aimed[0].id if aimed else 0, Blow())
        if len(draft.events) == told:
            raise Refusal(f"That doesn't fit {lasting.name}: {lasting.form.text}")


class EditEffect(_OnEffect, frozen=True, kw_only=True, tag="edit_effect"):
    """Set the `hold` of an `effect` that someone has in play, such as their Gears. At 0 it ends, which is
    also how one without a hold is dropped."""

    hold: Count = 0

    def apply(self, draft: Draft) -> None:
        who, found = self.found(draft)
        for lasting in found:
            if self.hold:
                table.set_lasting(draft, lasting, hold=self.hold)
                draft.note(f"Set {who.name}'s {lasting.name} to {self.hold}.")
            else:
                table.end_lasting(draft, lasting)


ACTIONS = (Stance, UseTechnique, Engage, Disengage, Invoke, EditEffect)
