"""A character's sheet: who they are and how they stand."""

from functools import partial
from typing import Literal, get_args

from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.crew import EditCharacter, RemoveCharacter
from zidara_vtt.rules.zidara.actions.hurt import Downtime
from zidara_vtt.rules.zidara.library.actions import KeepInLibrary
from zidara_vtt.rules.zidara.records.crew import BAR, Archetype, Character
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.desk.form import Form, Panel, labelled, note, panel, swapped
from zidara_vtt.ui.games.zidara.editors import abilities, vitals
from zidara_vtt.ui.games.zidara.editors.common import sized_die, table_of, with_typed
from zidara_vtt.ui.games.zidara.editors.downtime import SLOTS, slots_of
from zidara_vtt.ui.widgets.cards.layout import SPRING, Column, Flow, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Die
from zidara_vtt.ui.widgets.cards.tracks import captioned

_STATUSES: dict[Literal["present", "absent", "blazed", "dead"], str] = {
    "present": "In the scene",
    "absent": "Absent",
    "blazed": "Blazed",
    "dead": "Dead",
}


def character_sheet(form: Form, who: Character) -> list[Panel]:
    panels = [
        _head(form, who),
        _standing(form, who),
        abilities.lines(form, who),
        abilities.items(form, who),
        abilities.set_actions(form, who),
        abilities.traits(form, who),
        _animal(form, who) if "Shifter" in who.archetypes or who.animal_tags else None,
        _hurt(form, who),
        _aspiration(form, who),
        form.control(_downtime(form, who)),
        form.control(
            panel(
                "remove",
                "",
                [
                    Flow(
                        [
                            form.button("keep", "Keep in the library", KeepInLibrary(who=who.id)),
                            form.button("remove", "Remove from the campaign", RemoveCharacter(who=who.id)),
                        ]
                    )
                ],
            )
        ),
    ]
    return [each for each in panels if each]


def _head(form: Form, who: Character) -> Panel:
    edit = partial(EditCharacter, who=who.id)

    def fill(menu: Entries) -> None:
        kind: Archetype
        for kind in get_args(Archetype):
            others = tuple(other for other in who.archetypes if other != kind)
            has = kind in who.archetypes
            menu.do(kind, edit(archetypes=others if has else (*others, kind)), on=has)

    kinds = [
        Chip(kind, edge=theme.GOLD, key=f"archetype:{kind}", click=form.offer(fill))
        for kind in who.archetypes
    ]
    status = form.chooser("status", _STATUSES, who.status, lambda status: edit(status=status), "Status")
    words = [
        Row([form.name(who.name, lambda name: edit(name=name)), form.control(status)]),
        Flow([*kinds, form.adder("add_archetype", "Archetype", form.offer(fill))]),
    ]
    portrait = form.portrait(who, theme.CREW, lambda picture: edit(portrait=picture))
    titles = [
        form.named("title", title, partial(abilities.relined, who, "titles", place), theme.CREW)
        for place, title in enumerate(who.titles)
    ]
    add = form.entry("A Title, then Enter", lambda text: edit(titles=with_typed(who.titles, text)))
    top = Row([portrait, Column(words, grow=True)], gap=10)
    return panel(
        "head", "", [top, labelled("Titles", Flow([*titles, form.adder("add_title", "Title", add)]))]
    )


def _standing(form: Form, who: Character) -> Panel:
    edit = partial(EditCharacter, who=who.id)
    start = sized_die(
        "starting_confidence",
        "Confidence at the start of a scene",
        who.starting_confidence,
        theme.MIND,
        lambda die: edit(starting_confidence=die),
        36,
    )
    dice = [
        captioned(vitals.armour(who, 36, extra=not form.paper), "Armour", 11),
        captioned(vitals.armour(who, 36, full=True, extra=not form.paper), "when whole", 11),
        captioned(vitals.confidence(who, 36), "Confidence", 11),
        captioned(start, "starts at", 11),
    ]
    stride = form.number("stride", "Stride", who.stride, range(61), lambda squares: edit(stride=squares))
    rows = [
        Flow(dice, gap=16, leading=4),
        labelled("Aura", vitals.aura(who, 19)),
        labelled("Resolve", vitals.resolve(who, 19)),
        labelled("Stride", Row([stride, note("squares")])),
    ]
    return panel("standing", "", rows, gap=5)


def _animal(form: Form, who: Character) -> Panel:
    chips = form.names(
        "animal", "tag", who.animal_tags, lambda tags: EditCharacter(who=who.id, animal_tags=tags)
    )
    return panel("animal", "Animal tags", [Flow(chips)])


def _hurt(form: Form, who: Character) -> Panel:
    edit = partial(EditCharacter, who=who.id)

    def catch(place: int) -> Part | None:
        name = who.catches[place] if place < len(who.catches) else ""
        if place > len(who.catches):
            return None
        return form.prose(
            f"catch:{place + 1}",
            name,
            "Write a Catch",
            lambda text: edit(catches=swapped(who.catches, place, text or None)),
        )

    bars = [Row([boxes, catch(place)], gap=10) for place, boxes in enumerate(vitals.hurt_bars(who, 21))]
    counts = [
        note("Bars"),
        form.number("bars", "The number of bars", who.bars, range(1, 13), lambda count: edit(bars=count)),
        note(" Scars"),
        form.number(
            "scars", "The number of Scars", who.scars, range(who.bars * BAR + 1), lambda n: edit(scars=n)
        ),
        SPRING,
        note("Wound die"),
        Die(who.wound_die, theme.FOE, size=28, tip="What a Healer rolls against"),
    ]
    return panel("hurt", "Hurt", [*bars, Row(counts)], gap=4)


def _aspiration(form: Form, who: Character) -> Panel:
    edit = partial(EditCharacter, who=who.id)
    die = sized_die(
        "die", "Aspiration", who.aspiration_die, theme.GOLD, lambda die: edit(aspiration_die=die), 32
    )
    words = form.prose("text", who.aspiration, "What they dream of", lambda text: edit(aspiration=text))
    return panel("aspiration", "Aspiration", [Row([die, words], gap=8)])


def _downtime(form: Form, who: Character) -> Panel:
    crew = [view.sheet for view in table_of(form.session).crew]
    rest = form.button("rest", "The crew rests", Downtime(), "All their Resolve returns")
    slots = [form.button(*slot) for slot in slots_of(who, crew)]
    return panel("downtime", "Downtime", [note(f"Between scenes. {SLOTS}"), Flow([rest, *slots])])
