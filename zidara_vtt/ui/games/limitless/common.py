"""What all of the GM's LIMITLESS widgets need."""

from typing import Any, cast

from msgspec.structs import replace

from zidara_vtt.model.actions.base import Action
from zidara_vtt.rules.limitless.actions.rounds import Declare, PlanFoe
from zidara_vtt.rules.limitless.actions.sheets import EditCharacter, EditFoe, RemoveCharacter, RemoveFoe
from zidara_vtt.rules.limitless.gm_views import GmTable
from zidara_vtt.rules.limitless.play.plans import likeliest
from zidara_vtt.rules.limitless.records import Character, Fighter, Plan
from zidara_vtt.ui.session import Session

PLANNING = ("stage", "declare", "roll")


def table_of(session: Session) -> GmTable:
    return cast(GmTable, session.gm.game)


def edit(who: Fighter, **fields: Any) -> Action:
    return (EditCharacter if isinstance(who, Character) else EditFoe)(who=who.id, **fields)


def remove(who: Fighter) -> Action:
    return (RemoveCharacter if isinstance(who, Character) else RemoveFoe)(who=who.id)


def replan(session: Session, who: Fighter, **changes: Any) -> Action:
    """The action that declares what they already had, with these changes."""
    plan = replace(table_of(session).fight.plan(who.id) or Plan(kind="other"), **changes)
    weapon = plan.weapon if who.weapon(plan.weapon) else ""
    fields: dict[str, Any] = {"kind": plan.kind, "target": plan.target or None, "weapon": weapon}
    fields |= {"who": who.id, "cover": plan.cover, "text": plan.text}
    if not isinstance(who, Character):
        return PlanFoe(**fields)
    stat = plan.stat if who.stat(plan.stat) else ""
    return Declare(**fields, stance=plan.stance, stat=stat, difficulty=plan.difficulty, enemies=plan.enemies)


def attack(session: Session, who: Fighter, target: Fighter, weapon: str = "") -> Action:
    """With that weapon, or else in the likeliest way."""
    kind = likeliest(session.table.state, session.scene, who, target)
    if (chosen := who.weapon(weapon)) and kind != "chase":
        kind = "ranged" if chosen.ranged else "melee"
    return replan(session, who, kind=kind, target=target.id, weapon=weapon, stat="", text="")


def speaking(table: GmTable) -> list[Fighter]:
    """The side that says what it does now."""
    side: tuple[Fighter, ...] = table.foes if table.fight.phase == "stage" else table.characters
    return [who for who in side if who.standing]


def enemies_of(table: GmTable, who: Fighter) -> list[Fighter]:
    others: tuple[Fighter, ...] = table.foes if isinstance(who, Character) else table.characters
    return [other for other in others if other.standing]
