"""The turn of a round, and what a scene's start and end reset."""

from msgspec.structs import replace

from zidara_vtt.model.actions.zones import remove_zone
from zidara_vtt.model.boxes import zones_in
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.scene import Scene
from zidara_vtt.rules.zidara.play import conditions, timing
from zidara_vtt.rules.zidara.play.spending import WAITING_MARKS, spend
from zidara_vtt.rules.zidara.play.table import actors, crew, current, open_telegraphs, round_of, set_round
from zidara_vtt.rules.zidara.play.wins import raise_confidence
from zidara_vtt.rules.zidara.records.crew import BAR, FULL_AURA, USUAL_CONFIDENCE, Character
from zidara_vtt.rules.zidara.records.round import Telegraph, Turn
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Threat
from zidara_vtt.rules.zidara.sites import going
from zidara_vtt.rules.zidara.sites.site import is_site
from zidara_vtt.rules.zidara.starters import kind_of


def reward_nerve(draft: Draft) -> None:
    """Confidence rises for stopping all the pressure that came."""
    for who in crew(draft):
        if current(draft).turn(who.id).pressure == "stopped":
            raise_confidence(draft, who, ", with all the pressure stopped")


def fresh_turns(draft: Draft) -> None:
    turns = [
        Turn(
            who=turn.who,
            actions=max(1 + turn.held - turn.marks.count("lose_action"), 0),
            marks=tuple(mark for mark in turn.marks if mark in WAITING_MARKS),
            taunter=turn.taunter if "taunted" in turn.marks else 0,
        )
        for turn in current(draft).turns
    ]
    set_round(draft, turns=tuple(turn for turn in turns if turn != Turn(who=turn.who)), placed=(), areas=())


def clear_areas(draft: Draft) -> None:
    """The zone of a telegraph's area goes when nothing more can land there."""
    waiting = [t for t in draft.all(Telegraph, draft.scene) if t.state in ("draft", "open")]
    for zone in zones_in(draft, draft.scene):
        if zone.fleeting and not any(zone.id in telegraph.targets for telegraph in waiting):
            remove_zone(draft, zone)


def settle_free_play(draft: Draft) -> None:
    """Outside rounds, the last pending telegraph closes a beat as the end of a round would."""
    if not current(draft).in_rounds and not open_telegraphs(draft, draft.scene):
        reward_nerve(draft)
        fresh_turns(draft)
        clear_areas(draft)


def close_round(draft: Draft) -> Steps[None]:
    """All that follows the landing. What the GM spends now bears on the round to come."""
    check_crew_is_here(draft)
    reward_nerve(draft)
    fresh_turns(draft)
    clear_areas(draft)
    set_round(draft, phase="telegraph")
    for who in actors(draft, draft.scene):
        for condition in (held for held in who.conditions if held.announced):
            spendable = kind_of(draft, condition.name).lever not in ("nothing", "absorb", "cover")
            who = draft.fresh(who)
            if spendable and condition in who.conditions and (isinstance(who, Threat) or who.present):
                yield from spend(draft, who, condition)
    timing.step_clocks(draft)
    for who in actors(draft, draft.scene):
        if isinstance(who, Threat) or who.present:
            conditions.fade(draft, who)


def begin_round(draft: Draft) -> None:
    number, running = current(draft).number + 1, current(draft).in_rounds
    clear_rolls(draft)
    for telegraph in draft.all(Telegraph, draft.scene):
        if telegraph.state in ("draft", "open"):
            draft.update(telegraph, round=number)
        elif telegraph.round < number - 1 or not running:
            draft.delete(telegraph)
    set_round(draft, number=number, phase="telegraph", placed=())
    draft.tell(f"Round {number}.", "turn")


def clear_rolls(draft: Draft) -> None:
    for threat in draft.all(Threat, draft.scene):
        draft.update(threat, stands=0, guard=0)
    for stake in draft.all(Stake, draft.scene):
        draft.update(stake, stands=0, worked=False)
    for clock in draft.all(Clock, draft.scene):
        draft.update(clock, worked=False)


def check_crew_is_here(draft: Draft) -> None:
    """The crew is the same in every scene, so a scene being prepared must not reset them."""
    showing = draft.get(Scene, draft.campaign.showing)
    there = round_of(draft, showing.id)
    draft.require(
        showing.id == draft.scene or not (there.started or there.in_rounds),
        f"The crew is in the middle of {showing.name}, which is on show, and this would change their sheets.",
    )


def start_scene(draft: Draft) -> None:
    check_crew_is_here(draft)
    for who in draft.all(Character):
        draft.update(
            who,
            aura=FULL_AURA,
            confidence=who.starting_confidence,
            traits=tuple(replace(trait, used=False) for trait in who.traits),
            status="present" if who.status == "blazed" else who.status,
        )
    set_round(draft, started=True)
    if is_site(draft, draft.scene):
        going.enter_site(draft)


def end_scene(draft: Draft) -> None:
    check_crew_is_here(draft)
    if is_site(draft, draft.scene):
        going.leave_site(draft)
    for who in (who for who in draft.all(Character) if who.status in ("present", "blazed")):
        resolve = max(who.resolve, min(who.resolve + 1, who.most_resolve))
        draft.update(
            who,
            hurt=min(BAR * len(who.catches), who.boxes),
            confidence=USUAL_CONFIDENCE,
            resolve=resolve,
            conditions=(),
            status="present",
        )
        if resolve > who.resolve:
            draft.tell(f"{who.name} gets 1 Resolve back.")
    for telegraph in draft.all(Telegraph, draft.scene):
        if telegraph.state != "draft":
            draft.delete(telegraph)
    for threat in draft.all(Threat, draft.scene):
        draft.update(threat, conditions=())
    clear_rolls(draft)
    clear_areas(draft)
    set_round(draft, started=False, number=0, phase="free", turns=(), placed=(), areas=())
