"""The command line: the games that it runs, what each command calls, and how errors are reported."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from zidara_vtt.console import output
from zidara_vtt.console.arguments import Misuse, parse
from zidara_vtt.errors import UserError
from zidara_vtt.loading import OnFirstUse, load_qt, loading

if TYPE_CHECKING:
    from zidara_vtt.console.games import Games
    from zidara_vtt.console.odds import Reckoner
    from zidara_vtt.model.system import RuleSystem

_FAILED, _MISUSED, _INTERRUPTED = 1, 2, 130


def games() -> "Games":
    """The first is the default. Only the rules that are asked for are loaded."""

    def zidara() -> "RuleSystem":
        from zidara_vtt.rules.zidara.system import Zidara

        return Zidara()

    def dune() -> "RuleSystem":
        from zidara_vtt.rules.dune.system import Dune

        return Dune()

    def avatar() -> "RuleSystem":
        from zidara_vtt.rules.avatar.system import Avatar

        return Avatar()

    def limitless() -> "RuleSystem":
        from zidara_vtt.rules.limitless.system import Limitless

        return Limitless()

    return OnFirstUse({"zidara": zidara, "dune": dune, "avatar": avatar, "limitless": limitless})


def main(arguments: Sequence[str] | None = None) -> int:
    output.prepare()
    args = Namespace(campaign=None)
    try:
        args = parse(list(sys.argv[1:] if arguments is None else arguments))
        return _run(args)
    except Misuse as error:
        output.complain(str(error))
        return _MISUSED
    except KeyboardInterrupt:
        output.complain("Interrupted. What was already stored stays.")
        return _INTERRUPTED
    except UserError as error:
        output.complain(str(error))
    except Exception as error:
        output.report_unexpected(error, args.campaign)
    return _FAILED


def _run(args: Namespace) -> int:
    if args.command is None:
        return _open_windows(args.campaign, args.screenshot)
    # Imported here, so that --help is quick and a broken installation is reported like any other error.
    from zidara_vtt.console import check, create, export, info, odds, play
    from zidara_vtt.console.games import game_called

    match args.command:
        case "new":
            create.new(games(), args.campaign, args.system, args.example)
        case "import":
            read = create.reader(args.page, args.corners, args.cells)
            create.import_maps(games(), args.campaign, args.files, args.system, read)
        case "export":
            options = args.cell, args.paper, args.recap, args.since, args.one_page, args.plain, args.no_fog
            request = export.Request(args.out, args.scene, args.view == "player", *options)
            export.export(games(), args.campaign, request)
        case "play":
            play.play(games(), args.campaign, args.actions)
        case "undo":
            play.undo(games(), args.campaign, args.steps)
        case "redo":
            play.redo(games(), args.campaign, args.steps)
        case "info":
            info.info(games(), args.campaign, args.scene, args.view == "player", args.json)
        case "check":
            check.check(games(), args.campaign)
        case "odds":
            odds.odds(_reckoners()[game_called(games(), args.system).key], args.terms, args.json)
        case "rehearse":
            _rehearse(args)
    return 0


def _rehearse(args: Namespace) -> None:
    from dataclasses import fields

    from zidara_vtt.console import rehearse
    from zidara_vtt.rules.zidara.rehearsal.request import Request

    request = Request(**{field.name: getattr(args, field.name) for field in fields(Request)})
    answer = rehearse.rehearse(games(), args.campaign, args.scene, request)
    if args.plot:
        from zidara_vtt.ui.display import require_offscreen

        require_offscreen()
        from zidara_vtt.ui.games.zidara.rehearsal.picture import write_picture

        write_picture(answer.result, answer.before, args.plot)
    rehearse.tell(answer, args.json)


def _reckoners() -> "dict[str, Reckoner]":
    """Imported by name, so that a frozen build finds them."""
    from zidara_vtt.rules.avatar.odds import reckon as avatar
    from zidara_vtt.rules.dune.odds import reckon as dune
    from zidara_vtt.rules.limitless.odds import reckon as limitless
    from zidara_vtt.rules.zidara.odds import reckon as zidara

    return {"zidara": zidara, "dune": dune, "avatar": avatar, "limitless": limitless}


def _open_windows(campaign: Path | None, screenshot: Path | None) -> int:
    with loading():
        from zidara_vtt.console.games import try_opening
        from zidara_vtt.ui.display import require_display

        if campaign is not None:
            try_opening(games(), campaign, can_restore=screenshot is None)
        require_display()
        load_qt()
        from zidara_vtt.app import run
    return run(campaign, screenshot)
