"""The commands and their options."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

from zidara_vtt import __version__
from zidara_vtt.errors import UserError

_COMMANDS = {
    "new": "make a campaign, empty or from an example",
    "import": "add a scene for each picture, PDF, Universal VTT file, Tiled map or generated dungeon",
    "export": "write a scene as a picture, a PDF or Universal VTT, or the notes and log as Markdown",
    "play": "carry out a list of actions",
    "undo": "take back the last actions",
    "redo": "bring back what was undone",
    "info": "describe a campaign",
    "check": "verify a campaign's file, records and pictures",
    "odds": "give the exact chances of a roll",
    "rehearse": "play a Zi'Dara scene many times, and tell how it goes",
}
_ODDS_EXAMPLES = """examples:
  zidara-vtt odds zidara dice=d8,d4 against=d10
  zidara-vtt odds dune target=12 focus=6 dice=3 difficulty=2
  zidara-vtt odds avatar modifier=1
  zidara-vtt odds limitless stat=14 difficulty=3"""


class Misuse(UserError):
    pass


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # A script that cut a flag short would break as soon as another began the same way.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise Misuse(f'{message[0].upper()}{message[1:]}. See "{self.prog} --help".')


def parse(arguments: list[str]) -> Namespace:
    first = arguments[0] if arguments else ""
    if first in _COMMANDS:
        return _command_parser(first).parse_intermixed_args(arguments[1:])
    if first.isalpha() and not Path(first).exists():
        hint = "".join(f' Did you mean "{near}"?' for near in get_close_matches(first, _COMMANDS, 1))
        raise Misuse(f'There is no command or campaign called "{first}".{hint}')
    return _windows_parser().parse_args(arguments)


def _windows_parser() -> ArgumentParser:
    listed = "\n".join(f"  {name:10}{about}" for name, about in _COMMANDS.items())
    parser = _Parser(
        prog="zidara-vtt",
        usage="%(prog)s [CAMPAIGN] [--screenshot DIR]\n       %(prog)s COMMAND CAMPAIGN ...",
        description="A virtual tabletop for playing in person. Without a command, it opens the windows.",
        epilog=f"commands (each has its own --help):\n{listed}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.set_defaults(command=None)
    add = parser.add_argument
    add("campaign", metavar="CAMPAIGN", type=Path, nargs="?", help="by default, the one last open")
    add("--screenshot", metavar="DIR", type=Path, help="write gm.png and player.png there, and exit")
    add("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def _command_parser(command: str) -> ArgumentParser:
    about = _COMMANDS[command]
    parser = _Parser(prog=f"zidara-vtt {command}", description=f"{about[0].upper()}{about[1:]}.")
    parser.set_defaults(command=command)
    add = parser.add_argument
    if command == "odds":
        parser.set_defaults(campaign=None)
        parser.epilog, parser.formatter_class = _ODDS_EXAMPLES, RawDescriptionHelpFormatter
        add("system", metavar="SYSTEM", help="zidara, dune, avatar or limitless")
        add("terms", metavar="KEY=VALUE", nargs="*", help="the roll, as in the examples")
    else:
        add("campaign", metavar="CAMPAIGN", type=Path, help="the campaign's .zidara file")
    if command in ("new", "import"):
        add(
            "--system",
            metavar="SYSTEM",
            help="of a new campaign: zidara (default), dune, avatar or limitless",
        )
    if command in ("export", "info"):
        usual = "the one on show" if command == "export" else "all, or for the players the one on show"
        add("--scene", metavar="NAME", help=f"this scene only (default: {usual})")
        add("--view", choices=("gm", "player"), default="gm", help="whose view (default: gm)")
    match command:
        case "new":
            add("--example", metavar="NAME", help="start from an example, such as vane-manor")
        case "import":
            add("files", metavar="FILE", type=Path, nargs="+", help="if one fails, none is added")
            add("--page", metavar="N", type=_positive, help="the page of a PDF (default: 1)")
            add(
                "--corners",
                metavar="X,Y,...",
                type=_corners,
                help='straighten a photo: its four corners in pixels, from the top left, or "auto"',
            )
            add("--cells", metavar="AxD", type=_cells, help="the cells across and down between the corners")
        case "export":
            add("out", metavar="OUT", type=Path, help="a .png, .jpg, .pdf, .uvtt, .dd2vtt or .md file")
            add("--cell", metavar="PX", type=_positive, help="pixels to a cell (default: the map's own)")
            add(
                "--paper",
                type=str.lower,
                choices=("a4", "letter"),
                default="a4",
                help="of a PDF (default: a4)",
            )
            add("--one-page", action="store_true", help="fit the map on a page, with a key to its pins")
            add("--plain", action="store_true", help="draw in the plain style, to save toner")
            add("--no-fog", action="store_true", help="draw the ground that is under fog too")
            add("--recap", action="store_true", help="tell the last sitting, in a .md file")
            add("--since", metavar="CHECKPOINT", help='begin the recap there instead, or at "start"')
        case "play":
            add(
                "actions", metavar="ACTIONS", help="a file of one JSON action a line, or - for standard input"
            )
        case "undo" | "redo":
            add("--steps", metavar="N", type=_positive, default=1, help="all of them or none (default: 1)")
        case "info" | "odds":
            add("--json", action="store_true", help="print JSON, for scripts")
        case "rehearse":
            _add_rehearsal_options(parser)
    return parser


def _add_rehearsal_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--scene", metavar="NAME", help="by default, the scene on show")
    add("--place", metavar="NAME", help="in a site, only the fight on this place's map")
    add("--runs", metavar="N", type=_at_most(1_000_000), default=1000, help="default: 1000")
    add("--seed", metavar="N", type=int, default=1, help="the same seed gives the same result (default: 1)")
    add("--plan", choices=("stakes", "fight", "safe"), default="stakes", help="the crew's (default: stakes)")
    add("--fit", choices=("best", "any", "half"), default="any", help="which set actions fit (default: any)")
    add("--workers", metavar="N", type=_at_most(61), help="processes to use (default: one for each core)")
    add("--plot", metavar="PNG", type=_png, help="also draw the plots in this file")
    add("--json", action="store_true", help="print JSON, for scripts")
    add = parser.add_argument_group("changes to try, beside the scene as prepared").add_argument
    many: dict[str, Any] = {"action": "append", "default": []}
    add("--challenge", metavar="NAME=N", dest="challenges", type=_pair, help="of a foe or a stake", **many)
    add("--clock", metavar="NAME=DIE", dest="clocks", type=_pair, help="of a clock or a stake", **many)
    add("--without", metavar="NAME", help="leave out a character, foe, stake or clock", **many)
    add("--pace", choices=("breather", "usual", "hard"), help="the GM's budget")


def _at_most(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if _positive(text) > most:
            raise ArgumentTypeError(f"{text} is more than {most}")
        return int(text)

    return number


def _pair(text: str) -> tuple[str, str]:
    name, _, value = text.rpartition("=")
    if not name:
        raise ArgumentTypeError(f'"{text}" is not a name and a value with = between them')
    return name, value


def _png(text: str) -> Path:
    if not text.lower().endswith(".png"):
        raise ArgumentTypeError(f'"{text}" does not end in .png')
    return Path(text)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f'"{text}" is not a whole number of at least 1')
    return int(text)


def _corners(text: str) -> list[tuple[float, float]]:
    """None at all stands for "auto"."""
    if text == "auto":
        return []
    try:
        x1, y1, x2, y2, x3, y3, x4, y4 = map(float, text.replace(",", " ").split())
    except ValueError:
        raise ArgumentTypeError(f'"{text}" is not "auto" or eight numbers, x and y for each corner') from None
    return [(x1, y1), (x2, y2), (x3, y3), (x4, y4)]


def _cells(text: str) -> tuple[int, int]:
    if (match := re.fullmatch(r"(\d{1,6})[x×,](\d{1,6})", text.lower())) is None:
        raise ArgumentTypeError(f'"{text}" is not two whole numbers, such as 22x30')
    return int(match[1]), int(match[2])
