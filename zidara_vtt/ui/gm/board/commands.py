"""The map's commands."""

from functools import partial
from typing import TYPE_CHECKING

from zidara_vtt.ui.command import Command

if TYPE_CHECKING:
    from zidara_vtt.ui.gm.board.board import Board

_ZOOM_STEP = 1.3


def board_commands(board: "Board") -> list[Command]:
    return [*_tools(board), *_edits(board), *_selecting(board), *_looking(board)]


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
            "map.grid", title="Grid settings…", run=board.grid_panel.open, keys=("Shift+G",), icon="grid-3x3"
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
    select = partial(Command, menu="Edit", group="selection", enabled=lambda: bool(bench.view.tokens))
    on_one = partial(select, enabled=lambda: len(bench.selected) == 1)
    return [
        select("select.all", title="Select all tokens", run=editing.select_all, keys=("Ctrl+A",)),
        select("select.next", title="Select the next token", run=lambda: editing.select_next(1), keys=("]",)),
        select(
            "select.back", title="Select the previous token", run=lambda: editing.select_next(-1), keys=("[",)
        ),
        on_one(
            "token.pick",
            title="Pick the token, as by a click",
            run=lambda: editing.with_one(bench.pick),
            keys=("X",),
        ),
        on_one(
            "token.open",
            title="Open the token's sheet",
            run=lambda: editing.with_one(bench.open),
            keys=("O",),
        ),
        on_one(
            "token.rename", title="Rename the token", run=lambda: editing.with_one(bench.rename), keys=("F2",)
        ),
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
