"""Which of Dune's records have a sheet, and the shorter sheets themselves."""

from functools import partial
from typing import Any

from zidara_vtt.model.actions.zones import EditZone, RemoveZone
from zidara_vtt.model.records import Named
from zidara_vtt.model.scene import Zone
from zidara_vtt.rules.dune.actions.assets import EditAsset, KeepAsset
from zidara_vtt.rules.dune.actions.conflict import SetHouseRules
from zidara_vtt.rules.dune.actions.traits import EditTask, EditTrait
from zidara_vtt.rules.dune.gm_views import AssetView, GmTable, TaskView, TraitView
from zidara_vtt.rules.dune.records import Reach, Settings
from zidara_vtt.rules.dune.terms import USUAL_COST
from zidara_vtt.ui.desk.form import Form, Panel, labelled, note, panel, removal
from zidara_vtt.ui.desk.picks import CardPicks
from zidara_vtt.ui.desk.rules_page import RulesPage
from zidara_vtt.ui.desk.sheets import SheetDock
from zidara_vtt.ui.games.dune.common import HIDDEN, SIDES, by_id, table_of
from zidara_vtt.ui.games.dune.docks.cards import Cards
from zidara_vtt.ui.games.dune.docks.menus import fill_zone_menu
from zidara_vtt.ui.games.dune.editors.character import SCORES, character_sheet
from zidara_vtt.ui.games.dune.editors.quick import TRAIT_KINDS
from zidara_vtt.ui.games.dune.shared.pieces import track_boxes
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Part

_PROPERTIES = {
    "tangible": ("Tangible", "Set aside when it is targeted. An intangible asset is destroyed."),
    "defensive": ("Defensive", "+1 Difficulty to attack its zone, and its Quality adds to the requirement."),
    "movable": ("Movable", "It can be moved from zone to zone."),
    "temporary": ("Temporary", "It is gone at the end of the scene."),
    "in_hand": ("In hand", "Targeting it is a contest."),
    "parries": ("Parries", "It defends against an asset in its own zone."),
    "ranged": ("Ranged", "It reaches any zone."),
    "vehicle": ("Vehicle", "It takes its owner along."),
    "military": ("Military", "In warfare it is attacked like a character."),
    "hidden": (HIDDEN, ""),
}
_SETTINGS = {
    "momentum_fades": ("Momentum fades", "The pool loses 1 when a scene ends."),
    "meeting_wins": ("Meeting the Difficulty wins", "Otherwise a contest must be won outright."),
    "same_character_again": ("Acting again", "Who Keeps the Initiative may go again at +1 Difficulty."),
    "failed_move_goes": ("A failed move still goes", "A subtle or bold move goes its one zone regardless."),
    "resisting_clears_track": ("Resisting clears the track", "Otherwise it is left one short."),
}
_REACHES: dict[Reach, str] = {"same": "Its own zone", "linked": "A linked zone", "any": "Any zone"}


def _rules(form: Form, now: Settings) -> list[Panel]:
    def setting(key: str, words: str, meaning: str) -> Part:
        flipped: dict[str, Any] = {key: not getattr(now, key)}
        return Column(
            [form.switch(key, words, getattr(now, key), SetHouseRules(**flipped)), note(meaning)], gap=2
        )

    reach = form.one_of("reach", _REACHES, now.reach, lambda reach: SetHouseRules(reach=reach))
    readings = [setting(key, *words) for key, words in _SETTINGS.items()]
    return [
        panel("readings", "Where the rules are unsure", readings),
        panel("reach", "An attack reaches", [reach]),
    ]


class Sheets(SheetDock):
    def __init__(self, session: Session, picks: CardPicks) -> None:
        self._cards = Cards(session, picks)
        super().__init__(session, RulesPage(session, lambda: table_of(session).settings, _rules))

    def subjects(self) -> dict[int, Named]:
        table = table_of(self._session)
        records: list[Named] = [
            *(view.sheet for view in table.characters),
            *(view.asset for view in table.assets),
            *(view.task for view in table.tasks),
            *(view.trait for view in table.traits),
            *table.zones,
        ]
        return {record.id: record for record in records}

    def context(self, record: Named | None) -> object:
        return record and table_of(self._session)

    def noun(self, record: Named) -> str:
        view = by_id(table_of(self._session).assets, record.id)
        return f"{view.owner}'s asset" if view and view.owner else record.noun

    def panels(self, form: Form, record: Named) -> list[Panel]:
        table = table_of(self._session)
        if who := by_id(table.characters, record.id):
            return character_sheet(form, self._cards, table, who)
        if asset := by_id(table.assets, record.id):
            return _asset(form, table, asset)
        if task := by_id(table.tasks, record.id):
            return _task(form, task)
        if trait := by_id(table.traits, record.id):
            return _trait(form, trait)
        return _zone(form, self._cards, table, record) if isinstance(record, Zone) else []


def _asset(form: Form, table: GmTable, view: AssetView) -> list[Panel]:
    asset, edit = view.asset, partial(EditAsset, asset=view.id)
    owners = {0: "Nobody", **{who.id: who.sheet.name for who in table.characters}}
    zones = {0: "Carried" if asset.owner else "None", **{zone.id: zone.name for zone in table.zones}}

    def flag(key: str, words: str, tip: str) -> Part | None:
        flipped: dict[str, Any] = {key: not getattr(asset, key)}
        return form.switch(key, words, getattr(asset, key), edit(**flipped), tip)

    here, sides = (
        0 if view.carried else view.zone,
        form.one_of("side", SIDES, view.side, lambda side: edit(side=side)),
    )
    top = [
        form.name(asset.name, lambda name: edit(name=name)),
        labelled(
            "Quality", form.number("quality", "Quality", asset.quality, SCORES, lambda n: edit(quality=n))
        ),
        labelled(
            "Owner", form.chooser("owner", owners, asset.owner, lambda key: edit(owner=key or ""), "Owner")
        ),
        None if asset.owner else labelled("Side", sides),
        labelled("Zone", form.chooser("zone", zones, here, lambda key: edit(zone=key or ""), "Zone")),
    ]
    flags = [flag(key, *words) for key, words in _PROPERTIES.items()]
    aside = form.switch("set_aside", "Set aside", view.set_aside, edit(set_aside=not view.set_aside))
    keep = form.button("keep", f"Keep it, for {USUAL_COST}", KeepAsset(asset=view.id))
    return [
        panel("top", "", top),
        panel(
            "properties",
            "Properties",
            [Flow([*flags, aside]), keep if asset.temporary and asset.owner else None],
        ),
        removal(form, "asset", edit(remove=True)),
    ]


def _task(form: Form, view: TaskView) -> list[Panel]:
    track, edit = view.track, partial(EditTask, task=view.id)
    needs = form.number(
        "requirement", "Requirement", track.requirement, range(1, 100), lambda n: edit(requirement=n)
    )
    parts = [
        form.name(track.name, lambda name: edit(name=name)),
        labelled(
            "Progress",
            form.number("progress", "Progress", track.progress, range(100), lambda n: edit(progress=n)),
        ),
        labelled("Needs", needs),
        track_boxes(track, lambda n: edit(progress=n)),
        form.switch("hidden", HIDDEN, view.task.hidden, edit(hidden=not view.task.hidden)),
    ]
    return [panel("top", "", parts), removal(form, "task", edit(remove=True))]


def _trait(form: Form, view: TraitView) -> list[Panel]:
    trait, edit = view.trait, partial(EditTrait, trait=view.id)
    difficulty = form.number(
        "difficulty", "Difficulty", trait.difficulty, SCORES, lambda n: edit(difficulty=n)
    )
    switches = [
        form.switch("temporary", "Ends with the scene", trait.temporary, edit(temporary=not trait.temporary)),
        form.switch("hidden", HIDDEN, trait.hidden, edit(hidden=not trait.hidden)),
    ]
    parts = [
        form.name(trait.name, lambda name: edit(name=name)),
        note(f"On {view.where or 'the whole scene'}"),
        form.one_of("kind", TRAIT_KINDS, trait.kind, lambda kind: edit(kind=kind)),
        labelled("Difficulty", difficulty) if trait.kind == "obstacle" else None,
        Flow(switches),
    ]
    return [panel("top", "", parts), removal(form, trait.kind, edit(remove=True))]


def _zone(form: Form, cards: Cards, table: GmTable, zone: Zone) -> list[Panel]:
    edit = partial(EditZone, zone=zone.id)
    top = [
        form.name(zone.name, lambda name: edit(name=name)),
        form.prose("sentence", zone.sentence, "The zone in one sentence", lambda text: edit(sentence=text)),
        form.switch("hidden", HIDDEN, zone.hidden, edit(hidden=not zone.hidden)),
    ]
    people = ", ".join(who.sheet.name for who in table.characters if who.zone == zone.id)
    chips = [
        *(cards.asset_chip(view) for view in table.assets if view.zone == zone.id and not view.carried),
        *(cards.trait_chip(view) for view in table.traits if view.trait.on == zone.id),
        form.adder("add", "Add", form.offer(partial(fill_zone_menu, zone.id))),
    ]
    return [
        panel("top", "", top),
        panel("contents", "In it", [note(people) if people else None, Flow(chips)]),
        removal(form, "zone", RemoveZone(zone=zone.id)),
    ]
