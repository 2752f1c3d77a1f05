"""Characters, assets, traits, tasks and spends, each from one typed line."""

import re

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.grid import Cell
from zidara_vtt.model.typed import HOW_TO_HIDE, hiding
from zidara_vtt.render import theme
from zidara_vtt.rules.dune.actions.assets import AddAsset
from zidara_vtt.rules.dune.actions.characters import AddCharacter
from zidara_vtt.rules.dune.actions.layouts import starting_zone
from zidara_vtt.rules.dune.actions.spending import Spend, SpendDetermination
from zidara_vtt.rules.dune.actions.traits import AddTask, AddTrait
from zidara_vtt.rules.dune.records import Drives, Skills
from zidara_vtt.rules.dune.shorthand import ASSET_WORDS, asset_fields, character_fields
from zidara_vtt.rules.dune.terms import DRIVES, SKILLS, Rank, Role, Side, TraitKind
from zidara_vtt.ui.desk.line import QuickLine, Reading
from zidara_vtt.ui.desk.newcomers import who_sees
from zidara_vtt.ui.games.dune.common import SIDES, table_of
from zidara_vtt.ui.games.dune.shared.pieces import asset_chip, trait_chip
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.layout import Flow, Part
from zidara_vtt.ui.widgets.cards.parts import Text

ROLES: dict[Role, str] = {"player": "Player", "supporting": "Supporting", "npc": "Non-player"}
RANKS: dict[Rank, str] = {"minor": "Minor", "notable": "Notable", "major": "Major"}
TRAIT_KINDS: dict[TraitKind, str] = {"trait": "Trait", "complication": "Complication", "obstacle": "Obstacle"}
_SEEN = {False: "Seen", True: "Hidden"}


def _numbered(text: str, usual: int) -> tuple[str, int]:
    """A name, and the number that ends the line."""
    found = re.fullmatch(r"(.*?)[, ]+([0-9]{1,3})", text)
    return (found[1], int(found[2])) if found else (text, usual)


def _hiding(line: QuickLine, text: str) -> tuple[str, bool, Part]:
    """What is typed takes the place of the chips."""
    text, hidden = hiding(text)
    if hidden:
        return text, True, Text(_SEEN[True], theme.SECRET, 13)
    return text, *line.choose("hidden", _SEEN, False)


def _zones(session: Session, none: str) -> dict[int, str]:
    return {0: none, **{zone.id: shorten(zone.name, 24) for zone in table_of(session).zones}}


def quick_character(
    session: Session,
    parent: QWidget,
    at: QPoint,
    role: Role = "player",
    zone: int = 0,
    cell: Cell | None = None,
) -> QuickLine:
    table = table_of(session)
    zones = _zones(session, "No zone")

    def read(line: QuickLine, text: str) -> Reading:
        fields = character_fields(text) if text else {}
        kind, kinds = line.choose("role", ROLES, "npc" if "hidden" in fields else role)
        if "role" in fields:
            kind = fields.pop("role")
            kinds = Text(ROLES[kind], theme.GOLD, 13)
        side: Side = "opposition" if kind == "npc" else "players"
        rank, ranks = line.choose("rank", RANKS, "minor") if kind != "player" else (None, None)
        hidden, seen = line.choose("hidden", _SEEN, False) if kind == "npc" else (False, None)
        # What is typed takes the place of its chips.
        ranks = Text(RANKS[fields["rank"]], theme.GOLD, 13) if "rank" in fields else ranks
        seen = Text(_SEEN[True], theme.SECRET, 13) if "hidden" in fields else seen
        where, wheres = zone, None
        if table.zones and not (zone or cell):
            where, wheres = line.choose("zone", zones, starting_zone(table.turn.kind, side, table.zones))
        choices = [kinds, Flow([ranks, seen], gap=14), wheres]
        if not text:
            return Reading(None, choices)
        fields = {"rank": rank, "hidden": hidden} | fields
        new = AddCharacter(role=kind, zone=where or None, at=cell, **fields)
        scores = [
            Text(
                "  ".join(f"{name.title()} {getattr(rated, name)}" for name in names),
                theme.MUTED,
                12,
                lines=0,
            )
            for rated, names in ((Skills(**fields["skills"]), SKILLS), (Drives(**fields["drives"]), DRIVES))
        ]
        chips = [
            *(asset_chip(each.name, each.quality or 0, side, (), aside=False) for each in fields["assets"]),
            *(trait_chip(f"Focus: {name}") for name in fields["focuses"]),
            *map(trait_chip, (*fields["talents"], *fields["traits"])),
        ]
        scores += [
            Text(f"{drive.title()}: {words}", theme.MUTED, 12, italic=True, lines=0)
            for drive, words in (new.statements or {}).items()
        ]
        name = Text(new.name + f" × {new.count}" * (new.count > 1), size=15, bold=True)
        return Reading(new, [name, *scores, Flow(chips), *choices, who_sees(session, new)])

    example = "Kara, battle 6, duty 7, focus Stealth, with Knife (Q1), Spy"
    hint = (
        'A name, then any scores, "focus …", "talent …", "with …" and traits. The other scores are 4. '
        f"A drive's statement follows it in brackets. {HOW_TO_HIDE}"
    )
    return QuickLine(session, parent, "New character", example, hint, read).ask(at)


def quick_asset(session: Session, parent: QWidget, at: QPoint, owner: int = 0, zone: int = 0) -> QuickLine:
    owners = {view.id: view.sheet.name for view in table_of(session).characters if view.sheet.present}

    def read(line: QuickLine, text: str) -> Reading:
        whose, people = (owner, None) if owner else line.choose("owner", {0: "Nobody's", **owners}, 0)
        side, sides = (None, None) if whose else line.choose("side", SIDES, "opposition")
        if not text:
            return Reading(None, [people, sides])
        fields = asset_fields(text)
        new = AddAsset(owner=whose or None, side=side, zone=zone or None, **fields)
        said = (word for word, (field, value) in ASSET_WORDS.items() if fields.get(field) is value)
        remarks = Text(", ".join((f"Quality {new.quality or 0}", *said)), theme.MUTED, 12, lines=0)
        return Reading(new, [Text(new.name, size=15, bold=True), remarks, people, sides])

    hint = f"A name, then its Quality and any of: {', '.join(ASSET_WORDS)}."
    return QuickLine(session, parent, "New asset", "Knife, Q1, in hand, parries", hint, read).ask(at)


def quick_trait(session: Session, parent: QWidget, at: QPoint, on: int = 0) -> QuickLine:
    zones = _zones(session, "The whole scene")

    def read(line: QuickLine, text: str) -> Reading:
        text, hidden, seen = _hiding(line, text)
        usual: TraitKind = "obstacle" if re.search(", ?[0-9]+$", text) else "trait"
        kind, kinds = line.choose("kind", TRAIT_KINDS, usual)
        where, wheres = (on, None) if on or len(zones) == 1 else line.choose("zone", zones, 0)
        temporary, lasts = line.choose(
            "temporary", {True: "For this scene", False: "Stays"}, kind != "obstacle"
        )
        name, difficulty = _numbered(text, 1) if kind == "obstacle" else (text, 1)
        new = AddTrait(
            name=name, kind=kind, on=where or None, difficulty=difficulty, temporary=temporary, hidden=hidden
        )
        chip = trait_chip(name, kind, difficulty if kind == "obstacle" else None) if name else None
        return Reading(new if name else None, [chip, kinds, Flow([lasts, seen], gap=14), wheres])

    hint = '"Locked gate, 2" is an obstacle of Difficulty 2.'
    return QuickLine(session, parent, "New trait", "Sandstorm", hint, read).ask(at)


def quick_task(session: Session, parent: QWidget, at: QPoint) -> QuickLine:
    def read(line: QuickLine, text: str) -> Reading:
        text, hidden, seen = _hiding(line, text)
        name, needed = _numbered(text, 6)
        if not 1 <= needed <= 99:
            raise Refusal("A requirement is a whole number from 1 to 99.")
        if not name:
            return Reading(None, [seen])
        words = Text(f"{name}: 0 of {needed}", size=15, bold=True)
        return Reading(AddTask(name=name, requirement=needed, hidden=hidden), [words, seen])

    hint = "A name, then its requirement."
    return QuickLine(session, parent, "New extended task", "Break the cipher, 8", hint, read).ask(at)


def quick_spend(session: Session, parent: QWidget, at: QPoint, *, threat: bool = False) -> QuickLine:
    def read(line: QuickLine, text: str) -> Reading:
        of_threat, pools = line.choose("pool", {False: "Momentum", True: "Threat"}, threat)
        trait, buys = line.choose("trait", {False: "On anything", True: "For a trait of that name"}, False)
        name, points = (None, int(text)) if re.fullmatch("[0-9]{1,3}", text) else _numbered(text, 1 + trait)
        new = Spend(
            pool="threat" if of_threat else "momentum",
            points=points,
            on=None if trait else name,
            trait=name if trait else None,
        )
        words = Text(f"Spend {points} {new.pool.title()}", size=15, bold=True)
        return Reading(new if text and points else None, [words, pools, buys])

    return QuickLine(session, parent, "Spend", "a question, 1", "What it buys, then the points.", read).ask(
        at
    )


def quick_declaration(session: Session, parent: QWidget, at: QPoint, who: int) -> QuickLine:
    def read(line: QuickLine, text: str) -> Reading:
        own, where = line.choose("own", {False: "Of the scene", True: "Of the character"}, False)
        return Reading(
            SpendDetermination(who=who, trait=text, on=who if own else None) if text else None, [where]
        )

    hint = "It costs 1 Determination, and lasts for the scene."
    return QuickLine(session, parent, "Declare a trait", "An old friend is on the gate", hint, read).ask(at)
