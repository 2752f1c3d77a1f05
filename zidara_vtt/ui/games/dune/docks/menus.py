"""Quick controls, the same on a card and on the map."""

from functools import partial

from zidara_vtt.model.boxes import listed_scenes
from zidara_vtt.model.order import in_order
from zidara_vtt.rules.dune.actions.assets import EditAsset, KeepAsset
from zidara_vtt.rules.dune.actions.attacks import RecoverAsset, ResistDefeat
from zidara_vtt.rules.dune.actions.characters import (
    CopyCharacter,
    EditCharacter,
    EditStanding,
    RemoveCharacter,
)
from zidara_vtt.rules.dune.actions.conflict import PassTurn
from zidara_vtt.rules.dune.actions.layouts import LayOut
from zidara_vtt.rules.dune.actions.spending import SpendDetermination
from zidara_vtt.rules.dune.actions.traits import EditTask, EditTrait
from zidara_vtt.rules.dune.gm_views import AssetView, CharacterView, GmTable, Keeping, TaskView, TraitView
from zidara_vtt.rules.dune.records import Character
from zidara_vtt.rules.dune.terms import KINDS, USUAL_COST, Kind, Pay, Side
from zidara_vtt.ui.desk.entries import Entries
from zidara_vtt.ui.desk.picks import CardPicks
from zidara_vtt.ui.games.dune.common import HIDDEN, able, by_id, controlled, table_of
from zidara_vtt.ui.games.dune.editors.quick import (
    quick_asset,
    quick_character,
    quick_declaration,
    quick_trait,
)


def ways_to_pay(side: Side) -> dict[Pay, str]:
    if side == "opposition":
        return {"momentum": "Spend Threat"}
    return {"momentum": "Spend Momentum", "threat": "Add Threat", "both": "Momentum first, then Threat"}


def ways_to_keep(table: GmTable, keeping: Keeping) -> dict[Pay, str]:
    """Only those that can be paid, and that differ."""
    if not keeping.cost:
        return {"momentum": "Keep it"}
    ways, has = ways_to_pay(keeping.side), table.pools.momentum + table.pools.spare
    if keeping.side == "opposition":
        return ways
    useful: dict[Pay, bool] = {
        "momentum": has >= keeping.cost,
        "both": 0 < has < keeping.cost,
        "threat": True,
    }
    return {pay: ways[pay] for pay in useful if useful[pay]}


def layout_for(table: GmTable, kind: Kind) -> LayOut:
    """With everyone in play; or, for a duel, the first of each side."""
    people = sorted(able(table), key=lambda view: view.sheet.hidden)
    if kind == "duel":
        firsts = {view.sheet.side: view for view in reversed(people)}
        people = [firsts["players"], firsts["opposition"]] if len(firsts) == 2 else people[:2]
    return LayOut(kind=kind, who=tuple(view.id for view in people), replace=True)


def fill_layouts(menu: Entries) -> None:
    table = table_of(menu.session)
    for kind in KINDS:
        menu.do(kind.title(), layout_for(table, kind))
    if len(people := able(table)) > 2:
        duels = menu.under("A duel between")
        for one in people:
            against = duels.under(one.sheet.name)
            for two in (two for two in people if two is not one):
                against.do(two.sheet.name, LayOut(kind="duel", who=(one.id, two.id), replace=True))


def fill_copies(menu: Entries) -> None:
    """The non-player characters of every scene."""
    state = menu.session.table.state
    for scene in in_order(state, listed_scenes(state)):
        if cast := state.all(Character, scene.id):
            below = menu.under(scene.name)
            for who in cast:
                below.do(who.name, CopyCharacter(who=who.id, source=scene.id))
    if menu.menu.isEmpty():
        menu.menu.addAction("No scene has anyone to copy yet").setEnabled(False)


def fill_record_menu(picks: CardPicks, key: int, menu: Entries) -> None:
    table = table_of(menu.session)
    menu.call("Open the sheet", partial(picks.open_sheet.emit, key))
    if who := by_id(table.characters, key):
        fill_untested(who, menu)
        menu.rule()
        _character(table, who, menu)
    elif asset := by_id(table.assets, key):
        _asset(table, asset, menu)
    elif trait := by_id(table.traits, key):
        _trait(trait, menu)
    elif task := by_id(table.tasks, key):
        _task(task, menu)


def fill_determination(who: int, menu: Entries) -> None:
    menu.do("For an extra action", SpendDetermination(who=who))
    menu.ask("To declare a trait…", partial(quick_declaration, who=who))


def fill_untested(who: CharacterView, menu: Entries) -> None:
    """What a character can do without dice."""
    table = table_of(menu.session)
    if table.turn.round:
        menu.do("Pass", PassTurn(who=who.id))
    for view in (view for view in controlled(table, who) if view.set_aside):
        menu.do(f"Recover {view.asset.name}", RecoverAsset(who=who.id, asset=view.id))
    if who.sheet.role == "player" or who.sheet.determination:
        fill_determination(who.id, menu.under(f"Spend Determination ({who.sheet.determination})"))
    if who.standing.defeated:
        resists = menu.under("Resist Defeat" + (f", for {who.resist_for}" if who.resist_for else ""))
        for pay, words in ways_to_pay(who.sheet.side).items():
            resists.do(words, ResistDefeat(who=who.id, pay=pay))


def _character(table: GmTable, who: CharacterView, menu: Entries) -> None:
    sheet, standing = who.sheet, who.standing
    edit, fare = partial(EditCharacter, who=who.id), partial(EditStanding, who=who.id)
    menu.ask("New asset…", partial(quick_asset, owner=who.id))
    menu.ask("New trait or complication…", partial(quick_trait, on=who.id))
    if table.zones:
        zones = menu.under("Put in")
        for zone in table.zones:
            zones.do(zone.name, edit(zone=zone.id), on=zone.id == who.zone)
        zones.do("No zone", edit(zone=""), on=not who.zone)
    menu.rule()
    menu.do("Has acted", fare(acted=not standing.acted), on=standing.acted)
    menu.do("Defeated", fare(defeated=not standing.defeated), on=standing.defeated)
    menu.do("In play", edit(present=not sheet.present), on=sheet.present)
    if sheet.role == "npc":
        menu.do(HIDDEN, edit(hidden=not sheet.hidden), on=sheet.hidden)
        menu.do("Make a copy", CopyCharacter(who=who.id))
    menu.rule()
    menu.do("Remove the character", RemoveCharacter(who=who.id))


def _asset(table: GmTable, view: AssetView, menu: Entries) -> None:
    asset, edit = view.asset, partial(EditAsset, asset=view.id)
    if view.set_aside and asset.owner:
        menu.do(f"{view.owner} recovers it", RecoverAsset(who=asset.owner, asset=view.id))
    if asset.temporary and asset.owner:
        menu.do(f"Keep it, for {USUAL_COST}", KeepAsset(asset=view.id))
    zones = menu.under("Put in")
    for zone in table.zones:
        zones.do(zone.name, edit(zone=zone.id), on=zone.id == view.zone and not view.carried)
    zones.do("Carried" if asset.owner else "No zone", edit(zone=""), on=view.carried or not view.zone)
    menu.do("In hand", edit(in_hand=not asset.in_hand), on=asset.in_hand)
    menu.do("Defensive", edit(defensive=not asset.defensive), on=asset.defensive)
    menu.do("Parries", edit(parries=not asset.parries), on=asset.parries)
    menu.do("Movable", edit(movable=not asset.movable), on=asset.movable)
    menu.rule()
    menu.do("Set aside", edit(set_aside=not view.set_aside), on=view.set_aside)
    menu.do(HIDDEN, edit(hidden=not asset.hidden), on=asset.hidden)
    menu.rule()
    menu.do("Remove the asset", edit(remove=True))


def _trait(view: TraitView, menu: Entries) -> None:
    menu.do(HIDDEN, EditTrait(trait=view.id, hidden=not view.trait.hidden), on=view.trait.hidden)
    menu.do(f"Remove the {view.trait.kind}", EditTrait(trait=view.id, remove=True))


def _task(view: TaskView, menu: Entries) -> None:
    menu.do(HIDDEN, EditTask(task=view.id, hidden=not view.task.hidden), on=view.task.hidden)
    menu.do("Remove the task", EditTask(task=view.id, remove=True))


def fill_zone_menu(zone: int, menu: Entries) -> None:
    table = table_of(menu.session)
    menu.ask("New character here…", partial(quick_character, role="npc", zone=zone))
    menu.ask("New asset here…", partial(quick_asset, zone=zone))
    menu.ask("New trait or obstacle here…", partial(quick_trait, on=zone))
    if table.characters or table.assets:
        put = menu.under("Put here, with no move")
        for who in (who for who in table.characters if who.zone != zone):
            put.do(who.sheet.name, EditCharacter(who=who.id, zone=zone))
        put.rule()
        for view in (view for view in table.assets if view.zone != zone or view.carried):
            put.do(f"{view.asset.name}\t{view.owner}", EditAsset(asset=view.id, zone=zone))
