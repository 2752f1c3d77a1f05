"""The map's commands."""

from functools import partial
from typing import TYPE_CHECKING

from zidara_vtt.model.actions.attached import CloseMap
from zidara_vtt.model.actions.boxes import TidyBoxes
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.tools.fog.commands import fog_commands
from zidara_vtt.ui.gm.tools.places import name_new_box

if TYPE_CHECKING:
    from zidara_vtt.ui.gm.board.board import Board

_ZOOM_STEP = 1.3


def board_commands(board: "Board") -> list[Command]:
    return [
        *_tools(board),
        *fog_commands(board.bench.session),
        *_places(board),
        *_edits(board),
        *_selecting(board),
        *_looking(board),
    ]


def _tools(board: "Board") -> list[Command]:
    tools = [
        Command(
            f"tool.{tool.title.lower()}",
            "Map",
            f"{tool.title} tool",
            partial(board.choose, tool),
            (tool.key,),
            "tools",
            tool.icon,
            checked=partial(board.is_using, tool),
        )
        for tool in board.tools
    ]
    on_map = partial(Command, menu="Map", group="ground")
    return [
        *tools,
        on_map("map.add_token", title="Add a plain token", run=board.editing.add_token, keys=("A",)),
        on_map(
            "map.place_crew",
            title="Put the players' characters on the map…",
            run=lambda: board.choose(board.entrance),
            enabled=lambda: bool(board.entrance.awaited()),
        ),
        on_map("map.pin_note", title="Pin a note to the map", run=board.editing.pin_note),
        on_map(
            "map.grid",
            title="Grid settings…",
            run=lambda: board.grid_panel.open(),
            keys=("Shift+G",),
            icon="grid-3x3",
        ),
    ]


def _places(board: "Board") -> list[Command]:
    bench, session = board.bench, board.bench.session
    on_map = partial(Command, menu="Map", group="places")

    def in_private() -> bool:
        return session.home != session.scene

    def tidy() -> None:
        if bench.session.submit(TidyBoxes()):
            board.canvas.move_camera(None)

    return [
        on_map(
            "map.add_place",
            title=f"Add a {bench.wording.box}",
            run=lambda: name_new_box(bench, before=bench.box),
            keys=("Shift+L",),
            enabled=lambda: not (bench.view.opened_from or in_private()),
            detail=lambda: f"joined to {bench.box.name}" if bench.box else "",
        ),
        on_map("map.tidy", title="Tidy the boxes", run=tidy, enabled=lambda: bool(bench.view.boxes)),
        on_map(
            "map.close",
            title=f"Back to the {bench.wording.box}s",
            run=lambda: session.look_at(session.home) if in_private() else session.submit(CloseMap()),
            keys=("Alt+Left",),
            icon="arrow-left",
            enabled=lambda: bool(bench.view.opened_from) or in_private(),
        ),
    ]


def _edits(board: "Board") -> list[Command]:
    editing = board.editing
    edit = partial(Command, menu="Edit", group="clipboard", enabled=editing.has_tokens)
    on_any = partial(edit, enabled=editing.has_any)
    return [
        edit("edit.copy", title="Copy tokens", run=editing.copy, keys=("Ctrl+C",)),
        Command("edit.paste", "Edit", "Paste tokens or a map", editing.paste, ("Ctrl+V",), "clipboard"),
        edit("edit.duplicate", title="Duplicate tokens", run=editing.duplicate, keys=("Ctrl+D",)),
        on_any("edit.delete", title="Take off the map", run=editing.delete, keys=("Del", "Backspace")),
        on_any("edit.hide", title="Hide or reveal", run=editing.toggle_hidden, keys=("H",)),
    ]


def _selecting(board: "Board") -> list[Command]:
    editing, bench = board.editing, board.bench

    def has_choice() -> bool:
        return bool(bench.view.tokens or bench.view.boxes or bench.view.pins)

    select = partial(Command, menu="Edit", group="selection", enabled=has_choice)
    on_one = partial(select, enabled=editing.has_one)
    select = partial(select, under="Select")
    return [
        select("select.all", title="Select all tokens", run=editing.select_all, keys=("Ctrl+A",)),
        select(
            "select.next", title="Select the next on the map", run=lambda: editing.select_next(1), keys=("]",)
        ),
        select(
            "select.back",
            title="Select the previous on the map",
            run=lambda: editing.select_next(-1),
            keys=("[",),
        ),
        on_one("token.pick", title="Pick it, as by a click", run=editing.pick, keys=("X",)),
        on_one("token.open", title="Open its sheet", run=editing.open, keys=("O",)),
        on_one("token.rename", title="Rename it", run=editing.rename, keys=("F2",)),
        Command("token.menu", "Edit", "Quick controls", board.open_menu, ("M",), "selection"),
    ]


def _looking(board: "Board") -> list[Command]:
    canvas = board.canvas
    view = partial(Command, menu="View", group="camera")
    return [
        view(
            "view.zoom_in",
            title="Zoom in",
            run=lambda: canvas.zoom(_ZOOM_STEP),
            keys=("+", "="),
            icon="zoom-in",
        ),
        view(
            "view.zoom_out",
            title="Zoom out",
            run=lambda: canvas.zoom(1 / _ZOOM_STEP),
            keys=("-",),
            icon="zoom-out",
        ),
        view(
            "view.fit",
            title="Fit the whole map",
            run=lambda: canvas.move_camera(None),
            keys=("0",),
            icon="scan",
        ),
        view(
            "view.range",
            title="Show range bands",
            run=board.toggle_range,
            keys=("Shift+R",),
            checked=lambda: board.shows_range,
        ),
    ]
