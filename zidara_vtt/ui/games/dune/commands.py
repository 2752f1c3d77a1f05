"""Dune's commands, for the Play menu, the keys and the search."""

from collections.abc import Callable
from functools import partial

from zidara_vtt.rules.dune.actions.characters import EditCharacter
from zidara_vtt.rules.dune.actions.conflict import EndConflict, EndScene, NextRound, StartConflict
from zidara_vtt.rules.dune.actions.spending import StartAdventure
from zidara_vtt.rules.dune.gm_views import GmTable
from zidara_vtt.rules.dune.terms import KINDS, Kind
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.desk.characters import commands_for
from zidara_vtt.ui.desk.wiring import PlayCommands, over
from zidara_vtt.ui.games.dune.common import crew, ready, table_of
from zidara_vtt.ui.games.dune.docks.menus import layout_for
from zidara_vtt.ui.games.dune.editors import quick
from zidara_vtt.ui.games.dune.editors.sheets import Sheets
from zidara_vtt.ui.games.dune.header import Header
from zidara_vtt.ui.games.dune.tray.plan import VERBS, Verb
from zidara_vtt.ui.games.dune.tray.tray import Tray
from zidara_vtt.ui.session import Session

_DEEDS: dict[Verb, str] = {verb: f"{words}…" for verb, words in VERBS.items()} | {"test": "Make a test…"}
_KEYS: dict[Verb, str] = {"move": "Shift+M", "attack": "Shift+A"}


def play_commands(session: Session, header: Header, tray: Tray, sheets: Sheets) -> list[Command]:
    play = PlayCommands[GmTable](session)

    def line(popup: Callable[..., object], **given: object) -> Callable[[], object]:
        return lambda: popup(session, tray, over(tray), **given)

    def new_npc() -> None:
        quick.quick_character(session, tray, over(tray), "npc", cell=session.pointed_at().cell)

    def lay_out(kind: Kind) -> None:
        session.submit(layout_for(table_of(session), kind))

    def take_turn(index: int) -> None:
        tray.take_turn(crew(table_of(session))[index].id)

    def under_way(table: GmTable) -> bool:
        return bool(table.turn.round)

    def may_act(table: GmTable) -> bool:
        return session.prompt is None and bool(tray.deed.who or ready(table))

    play.add("turn", "Next to act", tray.take_next, "Q", may_act)
    for verb, title in _DEEDS.items():
        under = "" if verb == "test" or verb in _KEYS else "Other actions"
        play.add("deeds", title, partial(tray.begin, verb), _KEYS.get(verb, ""), may_act, under=under)
    play.add(
        "deeds", "Buy a die", tray.deed.buy_die, "Shift+D", lambda table: may_act(table) and tray.deed.who
    )
    play.add("turn", "Keep the Initiative", header.keep_initiative, "K", lambda table: table.keeping)
    play.add("turn", "Pass", header.pass_turn, "Shift+P", under_way)
    play.add("turn", "Spend Momentum or Threat…", line(quick.quick_spend))
    play.add("round", "Start a conflict", StartConflict(), when=lambda table: not under_way(table))
    play.add("round", "Next round", NextRound(), "E", under_way)
    play.add("round", "End the conflict", EndConflict(), "Shift+E", under_way)
    play.add("round", "End the scene", EndScene())
    new = partial(play.add, "more", under="New")
    new("New player character…", line(quick.quick_character))
    new("New non-player character…", new_npc, "N")
    new("New asset…", line(quick.quick_asset), "Shift+N")
    new("New trait or obstacle…", line(quick.quick_trait), "T")
    new("New extended task…", line(quick.quick_task), "Shift+T")
    new("Start a new adventure", StartAdventure())
    for kind in KINDS:
        play.add("more", f"Lay out zones: {kind}", partial(lay_out, kind), under="Zones")
    for index in range(6):
        there = partial(lambda index, table: index < len(crew(table)), index)
        title = f"Turn of character {index + 1}"
        play.add("more", title, partial(take_turn, index), str(index + 1), there, under="Turns")
    play.add("more", "The table's rules", sheets.open_table_rules)
    return play.commands


def crew_commands(session: Session, sheets: Sheets) -> list[Command]:
    commands = []
    for who in (view.sheet for view in crew(table_of(session))):
        attend = EditCharacter(who=who.id, present=not who.present)
        commands += commands_for(session, who, sheets.open, attend, here=who.present)
    return commands
