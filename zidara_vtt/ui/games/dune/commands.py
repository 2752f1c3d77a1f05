"""Dune's commands, for the Play menu, the keys and the search."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint

from zidara_vtt.model.actions.base import Action
from zidara_vtt.rules.dune.actions.conflict import EndConflict, EndScene, NextRound, StartConflict
from zidara_vtt.rules.dune.actions.spending import StartAdventure
from zidara_vtt.rules.dune.gm_views import GmTable
from zidara_vtt.rules.dune.terms import KINDS, Kind
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.games.dune.common import table_of
from zidara_vtt.ui.games.dune.docks.menus import layout_for
from zidara_vtt.ui.games.dune.editors import quick
from zidara_vtt.ui.games.dune.editors.sheets import Sheets
from zidara_vtt.ui.games.dune.header import Header
from zidara_vtt.ui.games.dune.tray.tray import Tray
from zidara_vtt.ui.session import Session


def play_commands(session: Session, header: Header, tray: Tray, sheets: Sheets) -> list[Command]:
    def command(
        group: str,
        title: str,
        run: Callable[[], object] | Action,
        key: str = "",
        when: Callable[[GmTable], object] = lambda _: True,
    ) -> Command:
        name = title.lower().rstrip("…").replace(" ", "_")
        step = partial(session.submit, run) if isinstance(run, Action) else run
        keys = (key,) if key else ()
        return Command(
            f"dune.{name}", "Play", title, step, keys, group, enabled=lambda: bool(when(table_of(session)))
        )

    def line(popup: Callable[..., object], **given: object) -> Callable[[], object]:
        return lambda: popup(session, tray, tray.mapToGlobal(QPoint(tray.width() // 3, -220)), **given)

    def lay_out(kind: Kind) -> None:
        session.submit(layout_for(table_of(session), kind))

    def crew(table: GmTable) -> list[int]:
        return [view.id for view in table.characters if view.sheet.role != "npc"]

    def turn_of(index: int) -> Command:
        def start() -> None:
            tray.take_turn(crew(table_of(session))[index])

        return command(
            "crew", f"Turn of character {index + 1}", start, str(index + 1), lambda t: index < len(crew(t))
        )

    def under_way(table: GmTable) -> bool:
        return bool(table.turn.round)

    return [
        command("turn", "Keep the Initiative", header.keep_initiative, "K", lambda table: table.keeping),
        command("turn", "Pass", header.pass_turn, "Shift+P", under_way),
        command("turn", "Spend Momentum or Threat…", line(quick.quick_spend)),
        command("round", "Start a conflict", StartConflict(), when=lambda table: not under_way(table)),
        command("round", "Next round", NextRound(), "E", under_way),
        command("round", "End the conflict", EndConflict(), "Shift+E", under_way),
        command("round", "End the scene", EndScene()),
        command("round", "Start a new adventure", StartAdventure()),
        command("new", "New player character…", line(quick.quick_character)),
        command("new", "New non-player character…", line(quick.quick_character, role="npc"), "N"),
        command("new", "New asset…", line(quick.quick_asset), "Shift+N"),
        command("new", "New trait or obstacle…", line(quick.quick_trait), "T"),
        command("new", "New extended task…", line(quick.quick_task), "Shift+T"),
        command("new", "The table's rules", sheets.open_table_rules),
        *(command("layouts", f"Lay out zones: {kind}", partial(lay_out, kind)) for kind in KINDS),
        *map(turn_of, range(6)),
    ]
