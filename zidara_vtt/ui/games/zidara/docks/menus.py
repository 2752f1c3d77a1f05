"""The quick controls of a character or threat, shared by their cards and their tokens."""

from functools import partial

from PySide6.QtWidgets import QMenu

from zidara_vtt.model.actions.boxes import PutInBox
from zidara_vtt.rules.zidara.actions.conditions import EditCondition, SpendCondition
from zidara_vtt.rules.zidara.actions.crew import EditCharacter, EditTurn, RemoveCharacter
from zidara_vtt.rules.zidara.actions.hurt import CatchBites, Consequence, TakeHurt
from zidara_vtt.rules.zidara.actions.threats import EditThreat, RemoveThreat
from zidara_vtt.rules.zidara.actions.turns import TakeHit, UseTrait
from zidara_vtt.rules.zidara.library.actions import KeepInLibrary
from zidara_vtt.rules.zidara.records.conditions import Condition
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Stake, Threat
from zidara_vtt.rules.zidara.starters import kind_of
from zidara_vtt.ui.desk.entries import Entries, toggle_shown
from zidara_vtt.ui.games.zidara.docks.picks import Picks
from zidara_vtt.ui.games.zidara.editors.common import actors_of, size_entries, table_of
from zidara_vtt.ui.games.zidara.editors.quick import quick_condition, quick_tags, quick_value
from zidara_vtt.ui.games.zidara.editors.tags import fill_tag_menu, type_stands
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import type_number

_USUAL_ACTIONS = range(5)


def fill_actor_menu(
    menu: QMenu, session: Session, picks: Picks, figure_id: int, *, of_token: bool = False
) -> None:
    """Adds nothing unless the id is a character's or a threat's. A token has its own entry for hiding."""
    if (who := actors_of(session).get(figure_id)) is None:
        return
    entries = Entries(menu, session)
    entries.call("Open the sheet", lambda: picks.open_sheet.emit(figure_id))
    if isinstance(who, Threat):
        entries.call("New telegraph", lambda: picks.compose.emit(figure_id))
    entries.rule()
    entries.ask("Add a condition…", partial(quick_condition, figure_id))
    for condition in who.conditions:
        fill_condition_menu(who, condition, entries.under(f"{condition.name} d{condition.die}"))
    entries.rule()
    if isinstance(who, Threat):
        _threat(who, entries, of_token=of_token)
    else:
        _character(who, entries)


def fill_condition_menu(who: Character | Threat, condition: Condition, menu: Entries) -> None:
    edit = partial(EditCondition, who=who.id, name=condition.name)
    spend, announce = SpendCondition(who=who.id, name=condition.name), edit(announced=not condition.announced)
    state = menu.session.table.state
    if kind_of(state, condition.name).lever != "nothing":
        # The GM's spend on a character is announced first, so that way leads.
        waits = isinstance(who, Character) and not condition.good and not state.find(Character, condition.by)
        if not waits:
            menu.do("Spend it", spend)
        menu.do("Spend it when the round ends", announce, on=condition.announced)
        if waits:
            menu.do("Spend it now", spend)
    size_entries(menu, "Die", condition.die, lambda die: edit(die=die))
    menu.do("Remove", edit(remove=True))


def fill_catch_menu(who: Character, catch: str, menu: Entries) -> None:
    menu.do("Real trouble, for 1 Aura", CatchBites(who=who.id, catch=catch))
    menu.do("Big trouble, for 1 Resolve", CatchBites(who=who.id, catch=catch, big=True))


def fill_tags_menu(target: Threat | Stake, menu: Entries) -> None:
    menu.ask("Add tags…", partial(quick_tags, target.id))
    if target.tags:
        tags = menu.under("Tags")
        for tag in target.tags:
            fill_tag_menu(target, tag, tags.under(tag.name))
    menu.ask("Set its roll for the round…", partial(quick_value, "Stands at", type_stands(target)))


def fill_turn_menu(who: int, menu: Entries) -> None:
    turn = table_of(menu.session).round.turn(who)
    for count in _USUAL_ACTIONS:
        words = f"{count or 'No'} action{'s' * (count != 1)} left"
        menu.do(words, EditTurn(who=who, actions=count), on=count == turn.actions)
    menu.rule()
    _walked(who, menu)


def _walked(who: int, menu: Entries) -> None:
    walked = table_of(menu.session).round.turn(who).walked
    typing = type_number("The squares walked", walked, 0, 999, lambda count: EditTurn(who=who, walked=count))
    menu.ask(f"Squares walked: {walked}…", partial(quick_value, "Walked this round", typing))


def _threat(threat: Threat, menu: Entries, *, of_token: bool) -> None:
    fill_tags_menu(threat, menu)
    others = [view.threat for view in table_of(menu.session).threats if view.id != threat.id]
    if standing := [other for other in others if not other.fallen and not threat.fallen]:
        guarded = menu.under("Take the hit for")
        for other in standing:
            guarded.do(other.name, TakeHit(who=threat.id, target=other.id), on=other.guard == threat.id)
    _walked(threat.id, menu)
    menu.rule()
    menu.do("Fallen", EditThreat(threat=threat.id, fallen=not threat.fallen), on=threat.fallen)
    menu.do("Asleep", EditThreat(threat=threat.id, asleep=not threat.asleep), on=threat.asleep)
    if not of_token:
        menu.do(
            "Hidden from the crew",
            EditThreat(threat=threat.id, hidden=not threat.withheld),
            on=threat.withheld,
        )
    if site := table_of(menu.session).site:
        places = menu.under("It is in")
        for place in site.places:
            places.do(place.box.name, PutInBox(who=threat.id, box=place.id), on=threat.id in place.box.holds)
        places.do("No place", PutInBox(who=threat.id))
    menu.do("Keep in the library", KeepInLibrary(who=threat.id))
    menu.do("Remove this threat", RemoveThreat(threat=threat.id))


def _character(who: Character, menu: Entries) -> None:
    menu.do("A consequence…", Consequence(who=who.id))
    menu.do("Fear gets through…", Consequence(who=who.id, against="confidence"))
    menu.do("Take a Hurt", TakeHurt(who=who.id))
    if len(who.catches) < 2:
        fill_catch_menu(who, "", menu.under("A Catch bites"))
    else:
        for catch in dict.fromkeys(who.catches):
            fill_catch_menu(who, catch, menu.under(f"A Catch bites: {catch}"))
    if usable := [trait for trait in who.traits if trait.usable]:
        traits = menu.under("Use a trait")
        for trait in usable:
            traits.do(trait.name, UseTrait(who=who.id, trait=trait.name), on=trait.used, tip=trait.text)
    fill_turn_menu(who.id, menu.under("This round"))
    menu.rule()
    if who.status in ("present", "absent"):
        away = EditCharacter(who=who.id, status="absent" if who.present else "present")
        menu.do("Absent", away, on=not who.present)
    else:
        menu.do("Back in the scene", EditCharacter(who=who.id, status="present"))
    shown = menu.session.showing.record == who.id
    menu.call("Show on the shared screen", partial(toggle_shown, menu.session, who.id), on=shown)
    menu.do("Keep in the library", KeepInLibrary(who=who.id))
    menu.do("Remove from the campaign", RemoveCharacter(who=who.id))
