"""The one table of commands: the window's own, the map's and the game's, in the order of the menus."""

from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from zidara_vtt.model.actions.scenes import RenameCampaign
from zidara_vtt.table import REAL_DICE
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.desk.odds import odds_in_sight
from zidara_vtt.ui.gm.command_search import CommandSearch
from zidara_vtt.ui.gm.command_table import Entry, Submenu
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.gm.exports import export_entries
from zidara_vtt.ui.gm.help import ABOUT, HelpPage, shortcut_html
from zidara_vtt.ui.gm.notes.finding import find
from zidara_vtt.ui.gm.popups import NamePopup
from zidara_vtt.ui.gm.scenes import go_commands, scene_commands, title_commands
from zidara_vtt.ui.gm.sharing import Sharing
from zidara_vtt.ui.gm.tools.draw.samples import sample_commands
from zidara_vtt.ui.gm.workspace import Workspace
from zidara_vtt.ui.session import Session
from zidara_vtt.views.odds import PLAYERS_SEE_ODDS

if TYPE_CHECKING:
    from zidara_vtt.ui.gm.window import MainWindow

OVERRULE = "Overrule"
OVERRULE_KEY = "Ctrl+Enter"
_BRANCHES = 12


def all_entries(window: "MainWindow") -> list[Entry]:
    workspace, sharing = window.workspace, window.sharing
    in_play = _in_play(window, workspace, sharing) if workspace and sharing else []
    return [*_opening(window), *window.displays.commands(), *in_play, *_always(window)]


def _opening(window: "MainWindow") -> list[Entry]:
    files, games = window.files, window.games

    def recent() -> list[Command]:
        return [
            Command(f"recent.{path}", "Campaign", path.stem, partial(window.open_campaign, path))
            for path in window.memory.recent()
        ]

    def examples() -> list[Command]:
        return [
            Command(f"example.{name}", "Campaign", title, partial(files.start_example, game, name))
            for game in games.values()
            for name, (title, _) in game.examples.items()
        ]

    new = [
        Command(
            f"campaign.new.{key}",
            "Campaign",
            f"New {game.title} campaign…",
            partial(files.ask_new, game),
            ("Ctrl+N",) if number == 0 else (),
        )
        for number, (key, game) in enumerate(games.items())
    ]
    return [
        *new,
        Command("campaign.open", "Campaign", "Open…", files.ask_open, ("Ctrl+O",)),
        Submenu("Campaign", "Recent", recent),
        Submenu("Campaign", "Start an example", examples),
        Command("campaign.import", "Campaign", "Import maps…", window.maps.ask_import, ("Ctrl+I",), "maps"),
        Command(
            "campaign.import_photo", "Campaign", "Import a photo of a map…", window.maps.ask_photo, (), "maps"
        ),
        *files.commands(),
    ]


def _always(window: "MainWindow") -> list[Entry]:
    def search() -> None:
        campaign = {"the campaign": partial(find, window.workspace)} if window.workspace else {}
        CommandSearch(window, window.commands, {"the manual": manual, **campaign}).pop_up()

    def shortcuts() -> None:
        HelpPage(window, "Shortcuts", shortcut_html(window.commands.commands), 620).show()

    def manual(query: str = "") -> None:
        from zidara_vtt.ui.gm.manual.window import open_manual

        open_manual(window, window.session.table.system.key if window.session else "", query)

    return [
        Command("campaign.quit", "Campaign", "Quit", window.close, ("Ctrl+Q",), "end"),
        Command("help.manual", "Help", "Manual", manual, ("F1",)),
        Command("help.search", "Help", "Search commands", search, ("Ctrl+K",)),
        Command("help.shortcuts", "Help", "Shortcuts", shortcuts, ("Ctrl+/",)),
        Command("help.about", "Help", "About", lambda: HelpPage(window, "About", ABOUT, 260).show()),
    ]


def _in_play(window: "MainWindow", workspace: Workspace, sharing: Sharing) -> list[Entry]:
    session, banner = workspace.session, window.banner
    replace_map = partial(window.maps.ask_replace, session)
    return [
        *_campaign(window, session),
        *_history(session),
        *_notes(workspace),
        Submenu("Scene", "Go to scene", partial(go_commands, session), "go"),
        *scene_commands(window, session, banner),
        *sample_commands(session),
        *workspace.board.commands,
        Command("map.replace", "Map", "Replace this scene's map…", replace_map, group="file"),
        *workspace.desk.commands,
        Command(
            "play.dice",
            "Play",
            "Roll any dice",
            partial(_roll, window, session),
            ("Ctrl+R",),
            "table",
            icon="dices",
        ),
        Command(
            "play.real_dice",
            "Play",
            "Real dice",
            lambda: session.set_setting(REAL_DICE, not session.real_dice),
            ("Ctrl+Shift+D",),
            "table",
            checked=lambda: session.real_dice,
        ),
        *_odds(workspace),
        Command(
            "play.overrule",
            "Play",
            "Overrule the refusal",
            banner.take_offer,
            (OVERRULE_KEY, "Ctrl+Return"),
            "table",
            enabled=lambda: banner.offer is not None and banner.offer.title == OVERRULE,
        ),
        Command(
            "screen.setup",
            "Screen",
            "Set up the TV",
            lambda: window.tv_setup.toggle(),
            group="window",
            checked=lambda: window.tv_setup.isVisible(),
        ),
        *sharing.commands(lambda then: window.tv_setup.start_for(then)),
        *title_commands(window, session),
        *workspace.showing.commands(),
        Command(
            "screen.flip",
            "Screen",
            "View as players",
            partial(window.flip.toggle, sharing),
            ("Ctrl+Shift+P",),
            "hide",
            checked=lambda: window.flip.screen is not None,
        ),
        *workspace.commands(),
    ]


def _roll(window: "MainWindow", session: Session) -> None:
    from zidara_vtt.ui.gm.roller import Roller

    Roller(window, session, window.memory).pop_up()


def _campaign(window: "MainWindow", session: Session) -> list[Entry]:
    def rename_to(name: str) -> None:
        session.submit(RenameCampaign(name=name))

    def rename() -> None:
        NamePopup(window, "Name of the campaign", session.gm.campaign, rename_to).pop_up()

    copy = partial(window.files.ask_copy, session)
    return [
        *export_entries(window, session),
        Command("campaign.rename", "Campaign", "Rename the campaign", rename, group="file"),
        Command("campaign.copy", "Campaign", "Save a copy…", copy, group="keeping"),
        Command("campaign.close", "Campaign", "Close", window.close_campaign, ("Ctrl+W",), "end"),
    ]


def _odds(workspace: Workspace) -> list[Entry]:
    session = workspace.session

    def show() -> None:
        if button := odds_in_sight(workspace):
            button.open_sheet()
        else:
            session.noticed.emit("The odds come with a roll: build one in the tray first.")

    command = partial(Command, menu="Play", group="table")
    return [
        command(id="play.odds", title="The odds of this roll", run=show, keys=("Ctrl+U",)),
        command(
            id="play.share_odds",
            title="The players see odds",
            run=lambda: session.set_setting(PLAYERS_SEE_ODDS, not session.players_see_odds),
            checked=lambda: session.players_see_odds,
        ),
    ]


def _notes(workspace: Workspace) -> list[Entry]:
    notes = workspace.notes
    command = partial(Command, menu="Edit", group="notes")
    return [
        command(id="edit.find", title="Search the campaign", run=partial(find, workspace), keys=("Ctrl+F",)),
        command(id="notes.add", title="New note", run=notes.add, keys=("Ctrl+Shift+J",)),
        command(id="notes.handout", title="New picture handout…", run=notes.add_handout),
    ]


def _history(session: Session) -> list[Entry]:
    def last() -> str:
        return session.steps.last if session.prompt is None else "the last answer"

    def undone() -> str:
        return session.steps.next

    def jump(change: int) -> None:
        if session.restore(change):
            session.noticed.emit("The campaign is as that branch left it. Undo brings you back.")

    def branches() -> list[Command]:
        return [
            Command(
                f"branch.{step.id}",
                "Edit",
                f"{datetime.fromtimestamp(step.made):%d %b %H:%M} · {shorten(step.label, 60)}",
                partial(jump, step.id),
                found_by="abandon",
            )
            for step in session.table.history.abandoned(_BRANCHES)
        ]

    command = partial(Command, menu="Edit", group="history")
    redo_keys = ("Ctrl+Shift+Z", "Ctrl+Y")
    return [
        command(
            id="edit.undo",
            title="Undo",
            run=session.undo,
            keys=("Ctrl+Z",),
            enabled=lambda: bool(last()),
            detail=last,
        ),
        command(
            id="edit.redo",
            title="Redo",
            run=session.redo,
            keys=redo_keys,
            enabled=lambda: bool(undone()),
            detail=undone,
        ),
        Submenu("Edit", "Abandoned branches", branches, "history"),
    ]
