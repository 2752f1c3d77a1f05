"""A character's sheet."""

from dataclasses import replace
from functools import partial

from zidara_vtt.render import theme
from zidara_vtt.rules.dune.actions.assets import AddAsset
from zidara_vtt.rules.dune.actions.characters import EditCharacter, EditStanding, RemoveCharacter
from zidara_vtt.rules.dune.gm_views import AssetView, CharacterView, GmTable
from zidara_vtt.rules.dune.shorthand import asset_fields
from zidara_vtt.rules.dune.terms import DRIVES, SKILLS, Drive, Skill
from zidara_vtt.ui.desk.form import Form, Panel, labelled, panel, removal
from zidara_vtt.ui.games.dune.common import HIDDEN, SIDES
from zidara_vtt.ui.games.dune.docks.cards import Cards
from zidara_vtt.ui.games.dune.editors.quick import RANKS, ROLES
from zidara_vtt.ui.games.dune.shared.pieces import COLOURS, determination
from zidara_vtt.ui.widgets.cards.acts import Call
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Part, Row, Wide
from zidara_vtt.ui.widgets.cards.parts import Text
from zidara_vtt.ui.widgets.cards.tracks import captioned

SCORES = range(21)


def character_sheet(form: Form, cards: Cards, table: GmTable, view: CharacterView) -> list[Panel]:
    who, edit = view.sheet, partial(EditCharacter, who=view.id)

    def skill(name: Skill) -> Part:
        number = form.number(
            name, name.title(), getattr(who.skills, name), SCORES, lambda n: edit(skills={name: n})
        )
        return captioned(number, name.title())

    def drive(name: Drive) -> Part:
        number = form.number(
            name, name.title(), getattr(who.drives, name), SCORES, lambda n: edit(drives={name: n})
        )
        statement = form.prose(
            f"statement:{name}",
            getattr(who.statements, name),
            "A statement",
            lambda text: edit(statements={name: text}),
        )
        return Row([Wide(Text(name.title(), theme.MUTED, 12), 46), number, statement])

    def asset(each: AssetView) -> Part:
        chip = replace(cards.asset_chip(each), click=Call(partial(cards.picks.open_sheet.emit, each.id)))
        return Row([chip, Text(", ".join(each.remarks), theme.MUTED, 12, lines=0)])

    kind = Text(f"{ROLES[who.role]} character", theme.MUTED, 12)
    roles = None if form.paper else form.one_of("role", ROLES, who.role, lambda role: edit(role=role))
    points = determination(who.determination, lambda n: edit(determination=n))
    title = Column([form.name(who.name, lambda name: edit(name=name)), kind], gap=0, grow=True)
    portrait = form.portrait(who, COLOURS[who.side], lambda picture: edit(portrait=picture))
    ranks = (
        None if who.role == "player" else form.one_of("rank", RANKS, who.rank, lambda rank: edit(rank=rank))
    )
    sides = form.one_of("side", SIDES, who.side, lambda side: edit(side=side)) if who.role == "npc" else None
    kinds = [labelled("Role", roles), labelled("Rank", ranks), labelled("Side", sides)]
    new_asset = form.entry("Knife, Q1, in hand", lambda text: AddAsset(owner=who.id, **asset_fields(text)))
    owned = [asset(each) for each in table.assets if each.asset.owner == who.id]
    panels = [
        panel(
            "top",
            "",
            [Row([portrait, title, captioned(points, "Determination")], gap=8), *kinds],
        ),
        panel("skills", "Skills", [Flow([skill(name) for name in SKILLS], gap=9)]),
        panel("drives", "Drives", [drive(name) for name in DRIVES], gap=4),
        panel(
            "focuses",
            "Focuses",
            [Flow(form.names("focus", "focus", who.focuses, lambda new: edit(focuses=new)))],
        ),
        panel(
            "talents",
            "Talents",
            [Flow(form.names("talent", "talent", who.talents, lambda new: edit(talents=new)))],
        ),
        panel(
            "traits", "Traits", [Flow(form.names("trait", "trait", who.traits, lambda new: edit(traits=new)))]
        ),
        panel("assets", "Assets", [*owned, form.adder("add_asset", "Asset", new_asset)], gap=4),
        panel(
            "notes",
            "Notes",
            [form.prose("notes", who.notes, "For the GM alone", lambda text: edit(notes=text))],
        ),
    ]
    if form.paper:
        # The notes are the GM's, and a printed sheet goes to a player.
        return panels[:-1] if who.role != "npc" else panels
    return [
        *panels,
        _standing(form, cards, table, view),
        removal(form, "character", RemoveCharacter(who=who.id)),
    ]


def _standing(form: Form, cards: Cards, table: GmTable, view: CharacterView) -> Panel:
    who, now = view.sheet, view.standing
    edit, fare = partial(EditCharacter, who=view.id), partial(EditStanding, who=view.id)
    zones = {0: "None", **{zone.id: zone.name for zone in table.zones}}
    switches = [
        form.switch("present", "In play", who.present, edit(present=not who.present)),
        form.switch("hidden", HIDDEN, who.hidden, edit(hidden=not who.hidden)) if who.role == "npc" else None,
        form.switch("acted", "Has acted", now.acted, fare(acted=not now.acted)),
        form.switch("resisted", "Has Resisted Defeat", now.resisted, fare(resisted=not now.resisted)),
        form.switch("defeated", "Defeated", now.defeated, fare(defeated=not now.defeated)),
    ]
    defeat = [
        labelled(
            "By Quality", form.number("quality", "Quality", now.quality, SCORES, lambda n: fare(quality=n))
        ),
        labelled(
            "Lasting",
            form.prose("lasting", now.lasting, "No lasting effect", lambda text: fare(lasting=text)),
        ),
        form.switch("stabilised", "Stabilised", now.stabilised, fare(stabilised=not now.stabilised)),
    ]
    parts = [
        labelled("Zone", form.chooser("zone", zones, view.zone, lambda zone: edit(zone=zone or ""), "Zone")),
        Flow(switches),
        labelled(
            "Extra turns",
            form.number("extra", "Extra actions", now.extra, range(10), lambda n: fare(extra=n)),
        ),
        *(defeat if now.defeated else ()),
        Flow([cards.trait_chip(trait) for trait in table.traits if trait.trait.on == who.id]),
    ]
    return panel("standing", "In this scene", parts)
