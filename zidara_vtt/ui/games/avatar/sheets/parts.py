"""The panels that every character's sheet has, the players' and the GM's alike."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import get_args

from zidara_vtt.model.actions.base import Action
from zidara_vtt.render import theme
from zidara_vtt.rules.avatar.actions.marks import Clear, MarkCondition
from zidara_vtt.rules.avatar.actions.moves import Recover
from zidara_vtt.rules.avatar.actions.sheets import LearnTechnique
from zidara_vtt.rules.avatar.gm_views import SheetView
from zidara_vtt.rules.avatar.records import Actor, Character
from zidara_vtt.rules.avatar.techniques import gm_part
from zidara_vtt.rules.avatar.terms import Level, Training
from zidara_vtt.rules.avatar.vocabulary import Technique
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.desk.form import Form, Panel, labelled, note, panel, swapped
from zidara_vtt.ui.games.avatar import menus, vitals
from zidara_vtt.ui.games.avatar.common import edit, table_of
from zidara_vtt.ui.games.avatar.shared import pieces
from zidara_vtt.ui.widgets.cards.acts import type_number
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Part, Parts, Row, Wide
from zidara_vtt.ui.widgets.cards.parts import Chip, Icon, Text

_LEVELS: dict[Level, str] = {level: level.capitalize() for level in get_args(Level)}


def signed_number(key: str, what: str, value: int, make: Callable[[int], object], size: int = 13) -> Part:
    click = type_number(what, value, -20, 20, make)
    return Chip(
        pieces.score(value), size=size, bold=True, square=True, padding=9, key=key, tip=what, click=click
    )


def described(technique: Technique, beside: Parts) -> Part:
    approach = technique.approach
    icon = Icon(
        pieces.APPROACH_ICONS[approach], pieces.COLOURS[approach], size=18, tip=pieces.TITLES[approach]
    )
    name = Text(technique.name + " ★" * technique.rare, bold=True, grow=True)
    left = " ".join(gm_part(technique))
    part = Text(f"The GM's part: {left}", theme.GOLD, 12, lines=0) if left else None
    return Column([Row([icon, name, *beside], gap=4), note(technique.summary), part], gap=1)


def head(form: Form, who: Actor, colour: str, under_name: Part | None) -> Part:
    names = Column([form.name(who.name, lambda name: edit(who, name=name)), under_name], grow=True)
    return Row([form.portrait(who, colour, lambda picture: edit(who, portrait=picture)), names], gap=10)


def harm(form: Form, view: SheetView) -> Panel:
    who = view.sheet
    rows: list[Part | None] = []
    for each in view.conditions:
        clear = Clear(who=who.id, conditions=(each.name,))
        action = clear if each.marked else MarkCondition(who=who.id, condition=each.name)
        tick = replace(form, paper=False).switch(f"condition:{each.name}", each.name, each.marked, action)
        words = f"−2 to {each.hinders}." + f" To clear it: {each.cleared_by}" * each.marked
        rows.append(Row([Wide(tick, 84), note(words)]) if tick and isinstance(who, Character) else tick)
    another = form.entry("A condition, then Enter", lambda name: MarkCondition(who=who.id, condition=name))
    statuses = form.adder("add_status", "Status", form.offer(partial(menus.fill_statuses, view)))
    parts = [
        labelled("Fatigue", vitals.fatigue(who, 20)),
        Column(rows)
        if isinstance(who, Character)
        else Flow([*rows, form.adder("add_condition", "Other", another)]),
        Flow([*vitals.chips(form.session, view, conditions=False), statuses]),
    ]
    recover = form.button("recover", f"Recover: {pieces.STANDINGS[view.standing]}", Recover(who=who.id))
    return panel(
        "harm", "Fatigue and conditions", parts, beside=None if who.out == who.lost == "no" else recover
    )


def training(form: Form, who: Actor) -> Panel:
    def switched(name: Training) -> Action:
        return edit(
            who, trainings=tuple(t for t in get_args(Training) if (t in who.trainings) != (t == name))
        )

    kinds = [
        form.switch(f"training:{t}", t.capitalize(), t in who.trainings, switched(t))
        for t in get_args(Training)
    ]
    special = form.names(
        "speciality", "speciality", who.specialities, lambda names: edit(who, specialities=names)
    )
    return panel("training", "Training", [Flow(kinds), Flow(special)])


def techniques(form: Form, view: SheetView) -> Panel:
    who, levelled = view.sheet, isinstance(view.sheet, Character)

    def learn(name: str, level: Level = "learned" if levelled else "mastered") -> Action:
        return LearnTechnique(who=who.id, technique=name, level=level)

    def fill(menu: Entries) -> None:
        library = [each for each in table_of(form.session).library if each not in view.techniques]
        for family in ("universal", *who.trainings):
            some = menu.under(family.capitalize())
            for each in (each for each in library if each.family == family):
                some.do(f"{each.name}{' ★' * each.rare}\t{each.approach}", learn(each.name), tip=each.summary)

    rows: list[Part | None] = []
    for level in reversed(_LEVELS):
        for place, (known, technique) in enumerate(zip(who.techniques, view.techniques, strict=True)):
            if known.level == level:
                chooser = form.chooser(
                    f"level:{known.name}", _LEVELS, level, partial(learn, known.name), "Level"
                )
                forget = edit(who, techniques=swapped(who.techniques, place, None))
                remover = form.remover(f"forget:{known.name}", known.name, forget)
                rows.append(described(technique, [chooser if levelled else None, remover]))
    adder = form.adder("add_technique", "Technique", form.offer(fill))
    return panel("techniques", "Techniques", rows or [note("Only the nine basic techniques.")], beside=adder)


def lengths(form: Form, who: Actor) -> Part | None:
    def number(name: str) -> Part:
        field, span = f"most_{name}", range(21 if name == "balance" else 100)
        box = form.number(
            field, name.capitalize(), getattr(who, field), span, lambda n: edit(who, **{field: n})
        )
        return Row([Text(name.capitalize(), theme.MUTED, 12), box], gap=4)

    return Flow([number(name) for name in ("fatigue", "conditions", "balance")], gap=10, leading=4)


def notes(form: Form, who: Actor) -> Panel:
    return panel(
        "notes", "Notes", [form.prose("notes", who.notes, "Add a note", lambda text: edit(who, notes=text))]
    )
