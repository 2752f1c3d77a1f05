"""Popups of one typed line: a character, some foes, damage, or an action in the player's own words."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.grid import Cell
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.typed import HOW_TO_HIDE, counted_name, hiding
from zidara_vtt.render import theme
from zidara_vtt.rules.limitless import shorthand
from zidara_vtt.rules.limitless.actions.rounds import PlanGroup
from zidara_vtt.rules.limitless.actions.singles import Damage
from zidara_vtt.rules.limitless.records import STATS, Character, Fighter
from zidara_vtt.rules.limitless.views import PARTS, BodyPart
from zidara_vtt.ui.desk.form import labelled
from zidara_vtt.ui.desk.line import QuickLine, Reading
from zidara_vtt.ui.desk.newcomers import who_sees
from zidara_vtt.ui.games.limitless.common import replan, table_of
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.layout import Flow, Parts
from zidara_vtt.ui.widgets.cards.parts import Chip, Text

_HINT = (
    "After a colon: Stats (agi 12, Presence 14), weapons with their Attack Power (staff 2 def 1, bow 2 d8), "
    "armour all over or on a part (armour 1, head 2), and a shield."
)
_FALLS = {1: "1 Wound", 2: "2", 3: "3", 5: "5", 0: "My call"}


def _preview(fields: dict[str, Any], title: str) -> Parts:
    stats = [Chip(f"{stat} {fields.get(stat.lower(), 10)}") for stat in STATS]
    stats += [Chip(f"{stat['name']} {stat['score']}") for stat in fields["other_stats"]]
    stats += [Chip(f"Burden {fields['load']}")] if fields.get("load") else []
    gear = [
        Chip(
            f"{w['name']} {w['power']} {w['usage'] or ''}".strip()
            + f" def {w['defense']}" * (w["defense"] > 0),
            icon="bow-arrow" if w["ranged"] else "sword",
        )
        for w in fields["weapons"]
    ]
    worn = {**fields["armour"], "shield": fields.get("shield", 0)}
    gear += [Chip(f"{part} {rating}", icon="shield") for part, rating in worn.items() if rating]
    return [Text(title, size=15, bold=True), Flow(stats), Flow(gear)]


def _action(session: Session, key: str, fields: dict[str, Any]) -> Action:
    return session.table.codec.action({"do": key, **fields})


def quick_character(
    session: Session,
    owner: QWidget,
    at: QPoint,
    then: Callable[[int], object] | None = None,
    cell: Cell | None = None,
) -> None:
    def read(_: QuickLine, text: str) -> Reading:
        if hiding(text)[1]:
            raise Refusal("Only a foe can be hidden.")
        fields = shorthand.sheet(text)
        if not fields["name"]:
            return Reading(None)
        return Reading(
            _action(session, "add_character", fields | {"at": cell}), _preview(fields, fields["name"])
        )

    example = "Maren: agi 14, end 12, longsword 3, body 2, shield 2"
    line = QuickLine(session, owner, "New character", example, _HINT, read).ask(at)
    if then:
        line.then = lambda: then(table_of(session).characters[-1].id)


def quick_foe(session: Session, owner: QWidget, at: QPoint, cell: Cell | None = None) -> None:
    def read(line: QuickLine, text: str) -> Reading:
        text, said_hidden = hiding(text, figure=True)
        fields = shorthand.sheet(text)
        if "load" in fields:
            raise Refusal("Foes roll no Checks, so they have no Burden.")
        count, name = counted_name(fields["name"])
        falls_at, falls = line.choose("falls", _FALLS, 2)
        hidden, shown = line.choose("hidden", {False: "In sight", True: "Hidden"}, False)
        if said_hidden:
            hidden, shown = True, Text("Hidden", theme.SECRET, 13)
        choices = [labelled("Down at", falls), labelled("Starts", shown)]
        if not name:
            return Reading(None, choices)
        more = {"name": name, "count": count, "falls_at": falls_at, "hidden": hidden, "at": cell}
        title = name if count == 1 else f"{name} × {count}"
        action = _action(session, "add_foe", fields | more)
        return Reading(action, [*_preview(fields, title), *choices, who_sees(session, action)])

    example = "3 Bandits: end 9, cudgel 2, bow 2 d8, armour 1"
    QuickLine(session, owner, "New foe", example, f"{_HINT} {HOW_TO_HIDE}", read).ask(at)


def quick_other(who: Fighter, session: Session, owner: QWidget, at: QPoint) -> None:
    plan = table_of(session).fight.plan(who.id)
    said = plan if plan and plan.kind == "other" else None

    def read(line: QuickLine, text: str) -> Reading:
        stat, choices = "", None
        if isinstance(who, Character):
            stats = {"": "No Check"} | {stat.name: stat.name for stat in who.stats}
            stat, choices = line.choose("stat", stats, said.stat if said else "")
        action = replan(session, who, kind="other", target=0, weapon="", stat=stat, text=text)
        return Reading(action if text else None, [choices])

    hint = f"It finishes a sentence that begins “{who.name}…”"
    line = QuickLine(session, owner, "Something else", "cuts the horses loose", hint, read)
    line.ask(at, said.text if said else "")


def quick_order(foes: tuple[int, ...], session: Session, owner: QWidget, at: QPoint) -> None:
    def read(_: QuickLine, text: str) -> Reading:
        return Reading(PlanGroup(foes=foes, kind="other", text=text) if text else None)

    hint = "It is said of each of them, after its name."
    QuickLine(session, owner, "Something else", "runs for the trees", hint, read).ask(at)


def quick_damage(who: Fighter, session: Session, owner: QWidget, at: QPoint) -> None:
    def read(line: QuickLine, text: str) -> Reading:
        named: dict[BodyPart, str] = {part: part.title() for part in PARTS}
        part, parts = line.choose("part", named, "body")
        melee, kinds = line.choose("melee", {False: "As it is", True: "Melee: +1 for each more enemy"}, False)
        if text and not (text.isdecimal() and len(text) < 5):
            raise Refusal("Damage is a whole number.")
        action = Damage(who=who.id, amount=int(text), part=part, melee=melee) if text else None
        return Reading(action, [parts, kinds])

    hint = "What has got past any Defense. It Staggers, and each full Endurance Rank is a Wound."
    QuickLine(session, owner, f"Damage to {who.name}", "5", hint, read).ask(at)
