"""Zi'Dara's commands, for the Play menu, the keys and the search."""

from collections.abc import Callable
from functools import partial

from zidara_vtt.rules.zidara.actions.crew import EditCharacter
from zidara_vtt.rules.zidara.actions.hurt import Consequence, Downtime, TakeHurt
from zidara_vtt.rules.zidara.actions.rounds import (
    EndScene,
    HandOver,
    Land,
    LeaveRounds,
    StartRound,
    StartScene,
)
from zidara_vtt.rules.zidara.actions.telegraphs import TurnUpTelegraphs
from zidara_vtt.rules.zidara.gm_views import GmTable
from zidara_vtt.rules.zidara.sites.actions import StirAlarm, StockPlace
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.desk.characters import commands_for
from zidara_vtt.ui.desk.wiring import PlayCommands, over
from zidara_vtt.ui.games.zidara.editors.common import table_of
from zidara_vtt.ui.games.zidara.editors.quick import quick_character, quick_clock, quick_stake, quick_threat
from zidara_vtt.ui.games.zidara.editors.sheets import Sheets
from zidara_vtt.ui.games.zidara.library.dock import LibraryDock
from zidara_vtt.ui.games.zidara.pacing import Pacing
from zidara_vtt.ui.games.zidara.site.dock import SiteDock
from zidara_vtt.ui.games.zidara.site.quick import quick_place
from zidara_vtt.ui.games.zidara.site.ways import STIRS
from zidara_vtt.ui.games.zidara.tray.tray import Tray
from zidara_vtt.ui.session import Session


def play_commands(
    session: Session,
    pacing: Pacing,
    tray: Tray,
    sheets: Sheets,
    site: SiteDock,
    library: LibraryDock,
    rehearse: Callable[[], None],
) -> list[Command]:
    play = PlayCommands[GmTable](session)
    add, over_tray = play.add, partial(over, tray)
    add_new, add_site, add_library = (partial(add, "more", under=name) for name in ("New", "Site", "Library"))
    add_draft = partial(add, "telegraphs", under="Drafts")

    def telegraph() -> None:
        selected = [
            token for token in session.gm.canvas.tokens if token.id in session.selection and token.aims
        ]
        tray.compose(selected[0].owner if selected else 0)

    def take_turn(index: int) -> None:
        tray.take_turn(table_of(session).crew[index].id)

    def stirrable(table: GmTable) -> bool:
        return any(clock.die and clock.kind in ("alarm", "scene") for clock in table.clocks)

    def quick(popup: Callable[..., object]) -> Callable[[], object]:
        return lambda: popup(session, tray, over_tray())

    def drafted(table: GmTable) -> bool:
        return any(view.telegraph.state == "draft" for view in table.telegraphs)

    add("telegraphs", "New telegraph", telegraph, "T")
    add("telegraphs", "Repeat last round's telegraphs", pacing.repeat, "Shift+T", lambda t: t.can_repeat)
    add_draft("Draft telegraphs in private", pacing.switch_private, checked=lambda: pacing.private)
    add_draft("Turn drafts face up", TurnUpTelegraphs(), "U", drafted)
    add("telegraphs", "Land all that is pending", Land(all=True), "Shift+P", lambda t: t.next_landing)
    add("round", "Start a round", StartRound(), when=lambda t: not t.round.in_rounds)
    add("round", "Hand the round to the players", HandOver(), when=lambda t: t.round.phase == "telegraph")
    add("round", "End the round", pacing.end_round, "E", lambda t: t.round.in_rounds)
    add(
        "round",
        "End the round and leave rounds",
        partial(pacing.end_round, last=True),
        "Shift+E",
        lambda t: t.round.in_rounds,
        under="Leave rounds",
    )
    add("round", "Leave rounds", LeaveRounds(), when=lambda t: t.round.in_rounds, under="Leave rounds")
    add("scene", "Start the scene", StartScene())
    add("scene", "End the scene", EndScene(), when=lambda t: t.round.started or t.round.number)
    add("scene", "Downtime", Downtime())
    add("scene", "Rehearse the scene…", rehearse, "Ctrl+Shift+E")
    add_new("New character…", quick(partial(quick_character, then=sheets.open)))
    add_new("New threat…", lambda: quick_threat(session, tray, over_tray(), *session.pointed_at()), "N")
    add_new("New stake…", quick(quick_stake))
    add_new("New clock…", quick(quick_clock))
    add_site("New site…", lambda: site.ask_site(over_tray()))
    add_site("Generate a site…", lambda: site.ask_site(over_tray(), generated=True))
    add_site("New place…", quick(partial(quick_place, None)), when=lambda t: t.site)
    add_site("Roll what is in the empty places", StockPlace(), when=lambda t: t.site)
    for cause, (words, key) in STIRS.items():
        add_site(words, StirAlarm(cause=cause), key, stirrable)
    add_library("Search the library", library.search, "Ctrl+L")
    add_library("Import a library…", library.ask_import)
    add_library("Export the library…", library.ask_export)
    for index in range(6):
        present = partial(lambda index, table: index < len(table.crew), index)
        title = f"Turn of character {index + 1}"
        add("more", title, partial(take_turn, index), str(index + 1), present, under="Turns")
    add("more", "Party Goal, ranges and conditions", sheets.open_table_rules)
    return play.commands


def crew_commands(session: Session, sheets: Sheets) -> list[Command]:
    commands = []
    for who in (view.sheet for view in table_of(session).crew):
        attend = EditCharacter(who=who.id, status="absent" if who.present else "present")
        harms = {
            " takes a Hurt": partial(session.submit, TakeHurt(who=who.id)),
            " faces a consequence…": partial(session.submit, Consequence(who=who.id)),
        }
        commands += commands_for(session, who, sheets.open, attend, here=who.present, more=harms)
    return commands
