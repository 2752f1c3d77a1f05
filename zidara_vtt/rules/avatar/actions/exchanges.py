"""The seven steps of an exchange, and the end of a fight."""

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.naming import listing
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.play import exchange, picker, statuses, table
from zidara_vtt.rules.avatar.play.facts import helpless
from zidara_vtt.rules.avatar.play.table import actor, are_foes, current, pick_actor, say, set_fight, set_part
from zidara_vtt.rules.avatar.records import Character, Combatant, Fight, Npc
from zidara_vtt.rules.avatar.terms import APPROACHES, STEPS, Approach, Step


def _revealed(draft: Draft) -> Fight:
    fight = current(draft)
    if not fight.revealed:
        choosing = fight.step == "choosing"
        raise Refusal("The approaches have not been revealed." if choosing else "No exchange is under way.")
    return fight


def _all_have_rolled(draft: Draft, before: Step) -> None:
    """The GM's own characters may simply pass."""
    waiting = picker.waiting_before(draft, current(draft), before)
    names = [who.name for who in waiting if isinstance(who, Character)]
    draft.require(not names, f"The stance move is still to be rolled by {listing(names)}.")


class StartExchange(Action, frozen=True, kw_only=True, tag="start_exchange"):
    """Begin an exchange between the `combatants`, or else everyone who is standing and not hidden. `rivals`
    are characters who oppose the others for the rest of the fight, which makes every approach secret."""

    combatants: tuple[Ref, ...] | None = None
    rivals: tuple[Ref, ...] | None = None

    def apply(self, draft: Draft) -> None:
        fight = current(draft)
        if fight.step != "none":
            raise Refusal(f"Exchange {fight.exchange} is still under way.")
        if self.rivals is not None:
            fight = set_fight(
                draft, rivals=tuple({table.pick_character(draft, r).id: 0 for r in self.rivals})
            )
        if self.combatants is None:
            taking_part = [who for who in table.standing(draft, fight) if not who.hidden]
        else:
            taking_part = list({(who := pick_actor(draft, ref)).id: who for ref in self.combatants}.values())
        for who in taking_part:
            draft.require(
                not table.is_down(who), agreed(who, f"{who.name} is out of the fight until they recover.")
            )
        opposed = any(are_foes(fight, a, b) for a in taking_part for b in taking_part)
        draft.require(opposed, "An exchange needs two sides who can fight.")
        keys = [who.id for who in taking_part]
        set_fight(
            draft,
            exchange=fight.exchange + 1,
            step="choosing",
            combatants=tuple(Combatant(who=key) for key in keys),
            gone=tuple(key for key in fight.gone if key not in keys),
        )
        draft.tell(f"Exchange {fight.exchange + 1} begins.", "turn")


class ChooseApproach(Action, frozen=True, kw_only=True, tag="choose_approach"):
    """Steps 1 and 2: choose someone's approach, or change it before the reveal. One who wasn't in the
    exchange joins it. The GM's choices stay secret, and so do the players' when they are rivals."""

    who: Ref
    approach: Approach

    def apply(self, draft: Draft) -> None:
        who, fight, title = pick_actor(draft, self.who), current(draft), APPROACHES[self.approach]
        if fight.step == "none":
            raise Refusal("No exchange is under way.")
        draft.require(not fight.revealed, "The approaches have been revealed.")
        draft.require(
            not table.is_down(who), agreed(who, f"{who.name} is out of the fight until they recover.")
        )
        for bar in fight.ruling(who.id, "barred"):
            draft.require(self.approach not in bar.about, f"{who.name} can't {title}, because of {bar.name}.")
        for part in fight.combatants:
            for shown in fight.ruling(part.who, "exposed"):
                first = f"Because of {shown.name}, {actor(draft, part.who).name} chooses before {who.name}."
                draft.require(
                    shown.owner != who.id or part.approach or fight.ruling(who.id, "exposed"), first
                )
        set_part(draft, who, approach=self.approach)
        set_fight(draft, gone=tuple(key for key in fight.gone if key != who.id))
        if fight.revealed or not exchange.is_secret(current(draft), who):
            say(draft, who, f"chooses to {title}.")
        else:
            draft.note(f"{who.name} secretly chooses to {title}.")


class Reveal(Action, frozen=True, kw_only=True, tag="reveal_approaches"):
    """Step 3: turn every approach over. With `overrule`, whoever has none sits this exchange out."""

    def apply(self, draft: Draft) -> Steps[None]:
        fight = current(draft)
        if fight.step != "choosing":
            raise Refusal("There are no approaches to reveal.")
        late = [actor(draft, part.who).name for part in fight.combatants if part.approach is None]
        draft.require(not late, f"An approach is still to be chosen for {listing(late)}.")
        set_fight(draft, combatants=tuple(part for part in fight.combatants if part.approach))
        yield from exchange.reveal(draft)


class NextStep(Action, frozen=True, kw_only=True, tag="next_step"):
    """Go on from defend and maneuver to advance and attack, then to evade and observe, then to the results,
    passing any step that nobody chose. Acting for someone does this too, once everyone before them has
    resolved. `to` names a later step."""

    to: Step | None = None

    def apply(self, draft: Draft) -> None:
        fight = _revealed(draft)
        if fight.step == "results":
            raise Refusal("This is the last step. End the exchange.")
        step = self.to or exchange.step_after(fight)
        if STEPS.index(step) <= STEPS.index(fight.step):
            raise Refusal("The exchange has already reached that step.")
        _all_have_rolled(draft, step)
        next_up = [f"Now those who {title}." for key, title in APPROACHES.items() if key == step]
        exchange.advance(draft, step)
        before, now = (exchange.step_in_sight(draft, each) for each in (fight, current(draft)))
        draft.tell(next_up[0] if next_up else "Now the results.", "turn", secret=now != step or now == before)


class EndTurn(Action, frozen=True, kw_only=True, tag="end_turn"):
    """Let someone pass, with techniques left unused. One who is Stunned steadies themself."""

    who: Ref

    def apply(self, draft: Draft) -> None:
        who, fight = pick_actor(draft, self.who), _revealed(draft)
        part = fight.part(who.id)
        if part is None or part.finished:
            raise Refusal(agreed(who, f"{who.name} has no turn left in this exchange."))
        if not part.resolved and "Stunned" in statuses.statuses(draft, who):
            exchange.steady(draft, who)
            return
        if not helpless(draft, fight, who):
            exchange.take_turn(draft, who)
            if not part.resolved:
                draft.require(isinstance(who, Npc), f"The stance move is still to be rolled by {who.name}.")
                exchange.begin_turn(draft, who)
        set_part(draft, who, resolved=True, finished=True)
        draft.note(agreed(who, f"{who.name} does no more in this exchange."))


class EndExchange(Action, frozen=True, kw_only=True, tag="end_exchange"):
    """Step 7: what waited for the end happens, upkeep is paid, Doomed and Empowered tell, timed statuses
    run out, and then lost balances and those taken out are resolved."""

    def apply(self, draft: Draft) -> Steps[None]:
        _revealed(draft)
        _all_have_rolled(draft, "results")
        yield from exchange.end_exchange(draft)


class EndFight(Action, frozen=True, kw_only=True, tag="end_fight"):
    """End every engagement, status and lasting effect in the scene. Fatigue and conditions stay."""

    def apply(self, draft: Draft) -> Steps[None]:
        draft.require(not current(draft).revealed, "The exchange has not ended.")
        draft.tell("The fight is over.", "turn")
        yield from exchange.settle(draft)
        draft.delete(current(draft))
        for who in table.actors(draft, draft.scene):
            if isinstance(who, Npc) or who.present:
                draft.update(
                    who, statuses=tuple(status for status in who.statuses if status.lock == "center")
                )


ACTIONS = (StartExchange, ChooseApproach, Reveal, NextStep, EndTurn, EndExchange, EndFight)
