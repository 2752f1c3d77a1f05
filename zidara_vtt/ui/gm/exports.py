"""The commands that export, without holding up either window."""

from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from zidara_vtt.console.games import scene_called
from zidara_vtt.errors import UserError
from zidara_vtt.formats.progress import report
from zidara_vtt.timeline.checkpoints import checkpoints
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.command_table import Entry, Submenu
from zidara_vtt.ui.gm.dialogs import ask_new_file
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.gm.files import unused_path
from zidara_vtt.ui.session import Session

if TYPE_CHECKING:
    from zidara_vtt.ui.gm.window import MainWindow


@dataclass(frozen=True)
class _Kind:
    title: str
    suffix: str
    files: str


_PDF = _Kind("PDF to print", ".pdf", "PDF (*.pdf)")
_KINDS = [
    _Kind("Picture", ".png", "Pictures (*.png *.jpg *.jpeg)"),
    _PDF,
    _Kind("Universal VTT", ".uvtt", "Universal VTT (*.uvtt *.dd2vtt)"),
    _Kind("Notes and log", ".md", "Markdown (*.md)"),
]


def export_entries(window: "MainWindow", session: Session) -> list[Entry]:
    def ask_how(public: bool | None = None) -> None:
        from zidara_vtt.ui.gm.printing import Printing, PrintPopup, usual_printing

        def print_as(how: Printing) -> None:
            _ask(window, session, _PDF, **asdict(how))

        canvas = session.gm.canvas
        PrintPopup(window, canvas, usual_printing(canvas, public), print_as)

    def commands(public: bool) -> list[Command]:
        return [
            Command(
                f"campaign.export.{'players' if public else 'gm'}.{number}",
                "Campaign",
                f"{kind.title}…",
                partial(ask_how if kind is _PDF else partial(_ask, window, session, kind), public),
            )
            for number, kind in enumerate(_KINDS)
        ]

    return [
        Command("campaign.print", "Campaign", "Print the map…", ask_how, ("Ctrl+P",), "maps", "printer"),
        Submenu("Campaign", "Export the GM's view", partial(commands, False), "maps"),
        Submenu("Campaign", "Export the players' view", partial(commands, True), "maps"),
        Submenu(
            "Campaign", "Export a recap for the players", partial(_recaps, window, session, True), "recap"
        ),
        Submenu("Campaign", "Export a recap for the GM", partial(_recaps, window, session, False), "recap"),
    ]


def _recaps(window: "MainWindow", session: Session, public: bool) -> list[Command]:
    audience = "players" if public else "GM"

    def ask(since: int | None) -> None:
        export = partial(_export, window, session, public=public, recap=True, since=since)
        start = unused_path(session.table.path.parent, f"Recap ({audience})", ".md")
        ask_new_file(
            window, f"Export a recap for the {audience}", start, "Markdown (*.md)", export, replaces=True
        )

    spans: list[tuple[str, int | None]] = [("The last sitting", None)]
    if window.workspace and (change := window.workspace.timeline.change) != session.table.history.head:
        spans.append(("Since the timeline's moment", change))
    spans += [(f'Since "{shorten(c.name, 50)}"', c.change) for c in reversed(checkpoints(session.table))]
    return [
        Command(f"campaign.recap.{audience}.{number}", "Campaign", f"{title}…", partial(ask, since))
        for number, (title, since) in enumerate([*spans, ("The whole campaign", 0)])
    ]


def _ask(window: "MainWindow", session: Session, kind: _Kind, public: bool, **options: Any) -> None:
    from zidara_vtt.console.export import title_of

    everything = kind.suffix == ".md" and not public
    scene = None if everything else session.scene
    export = partial(_export, window, session, scene=scene, public=public, **options)
    title = title_of(session.table, scene_called(session.table, session.scene), public=public)
    subject = session.gm.campaign if everything else title or ("Notes" if kind.suffix == ".md" else "Map")
    name = f"{subject} ({'players' if public else 'GM'})"
    start = unused_path(session.table.path.parent, name, kind.suffix)
    ask_new_file(window, f"Export: {kind.title}", start, kind.files, export, replaces=True)


def _export(window: "MainWindow", session: Session, path: Path, **options: Any) -> None:
    from zidara_vtt.console.export import Request, prepare

    request = Request(path, **options)
    # As before any action, so that a note still being typed is in the export.
    session.acting.emit()
    try:
        work = partial(prepare(session.table, request).write, partial(report, ""))
    except UserError as error:
        window.banner.warn(str(error))
    else:
        step = f"Writing {request.out.name}", work
        window.jobs.start([step], lambda _: session.noticed.emit(f"Wrote {request.out}."))
