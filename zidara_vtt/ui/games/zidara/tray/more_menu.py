"""Everything else that a character can do on their turn."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from zidara_vtt.model.actions.base import Action
from zidara_vtt.rules.zidara.actions.conditions import SpendCondition
from zidara_vtt.rules.zidara.actions.hurt import CatchBites, QuickHeal
from zidara_vtt.rules.zidara.actions.turns import ExtraAction, OpenBag, TakeBreath, TakeHit, UseTrait
from zidara_vtt.rules.zidara.dice import LARGEST
from zidara_vtt.rules.zidara.gm_views import GmTable
from zidara_vtt.rules.zidara.play.table import is_foe
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.ui.games.zidara.editors.looks import GIFTS
from zidara_vtt.ui.widgets.menus import entry, submenu


def extra_actions(table: GmTable, who: Character) -> list[tuple[str, Action]]:
    """Those that the sheet shows they can have now, the cheapest first."""
    spent_for_one = {kind.name for kind in table.conditions if kind.lever == "extra_action"}
    ways: list[tuple[str, Action]] = [
        (f"Use {trait.name}\t{GIFTS[trait.gives]}", UseTrait(who=who.id, trait=trait.name))
        for trait in who.traits
        if trait.gives in ("extra_action", "free_move") and not trait.used
    ]
    ways += [
        (f"Spend {held.name}", SpendCondition(who=who.id, name=held.name))
        for held in who.conditions
        if held.name in spent_for_one
    ]
    if who.confidence == LARGEST:
        ways.append(("Cash in d12 Confidence", ExtraAction(who=who.id, by="confidence")))
    if who.resolve:
        ways.append(("Spend 1 Resolve", ExtraAction(who=who.id)))
    return ways


def fill_more(menu: QMenu, table: GmTable, who: Character, submit: Callable[[Action], object]) -> None:
    def do(action: Action) -> Callable[[], object]:
        return partial(submit, action)

    sheets = {view.id: view.sheet for view in table.crew}
    hurting = [sheet for sheet in sheets.values() if sheet.hurt and sheet.present]
    price = "a kit" if who.working(tuple(item.name for item in who.items if item.kit)) else "1 Aura"
    for patient in hurting:
        entry(menu, f"Quick heal {patient.name}\t{price}", do(QuickHeal(who=who.id, target=patient.id)))
    if not hurting:
        menu.addAction("Quick heal: nobody is Hurt").setEnabled(False)
    if "Bloodsworn" in who.archetypes:
        boxes = range(1, min(who.hurt, max(who.aura, 1)) + 1)
        heals = ((f"{n} for {n} Aura", do(QuickHeal(who=who.id, by="blood", boxes=n))) for n in boxes)
        submenu(menu, "Clear their own boxes", heals)
    entry(menu, "Take a breath", do(TakeBreath(who=who.id)), tip="Confidence up a size, as far as d6")
    submenu(
        menu, "From the bag", ((i.name, do(OpenBag(who=who.id, item=i.name))) for i in who.items if i.in_bag)
    )
    menu.addSeparator()
    hits = (
        (
            f"{view.telegraph.name}, for {sheets[key].name}",
            do(TakeHit(who=who.id, telegraph=view.id, target=key)),
        )
        for view in table.telegraphs
        for key in view.at_crew
        if key != who.id
    )
    submenu(menu, "Take the hit", hits)
    for trait in (trait for trait in who.traits if trait.usable):
        gives = "used" if trait.used else GIFTS[trait.gives] * (trait.gives != "story")
        use = do(UseTrait(who=who.id, trait=trait.name))
        entry(menu, f"Use {trait.name}\t{gives}".strip(), use, tip=trait.text)
    for condition in (condition for condition in who.conditions if condition.good):
        entry(menu, f"Spend {condition.name}", do(SpendCondition(who=who.id, name=condition.name)))
    spends = {kind.name: kind for kind in table.conditions}
    on_foes = (
        (f"{foe.name}'s {held.name}", do(SpendCondition(who=foe.id, name=held.name, by=who.id)))
        for foe in (view.threat for view in table.threats if is_foe(view.threat) and not view.threat.hidden)
        for held in foe.conditions
        if not held.good and (held.name not in spends or spends[held.name].lever != "nothing")
    )
    submenu(menu, "Spend a threat's condition", on_foes)
    bites = (
        (f"{catch}\t{reward}", do(CatchBites(who=who.id, catch=catch, big=big)))
        for catch in who.catches or ("A Catch",)
        for reward, big in (("1 Aura", False), ("big: 1 Resolve", True))
    )
    submenu(menu, "Let a Catch bite", bites)
    menu.addSeparator()
    entry(menu, "Extra action\t1 Resolve", do(ExtraAction(who=who.id)))
    entry(menu, "Extra action, out of hiding", do(ExtraAction(who=who.id, by="hiding")))
    entry(menu, "Cash in d12 Confidence for an action", do(ExtraAction(who=who.id, by="confidence")))
    entry(menu, "Cash in d12 Confidence for a Hurt box", do(QuickHeal(who=who.id, by="confidence")))
