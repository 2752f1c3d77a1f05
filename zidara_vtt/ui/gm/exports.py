"""The commands that export, without holding up either window."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from zidara_vtt.console.export import Request, prepare
from zidara_vtt.errors import UserError
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.command_table import Entry, Submenu
from zidara_vtt.ui.gm.dialogs import ask_new_file
from zidara_vtt.ui.gm.files import unused_path
from zidara_vtt.ui.gm.scenes import scene_name
from zidara_vtt.ui.session import Session

if TYPE_CHECKING:
    from zidara_vtt.ui.gm.window import MainWindow


@dataclass(frozen=True)
class _Kind:
    title: str
    suffix: str
    files: str
    paper: str = "a4"


_KINDS = [
    _Kind("Picture", ".png", "Pictures (*.png *.jpg *.jpeg)"),
    _Kind("PDF at an inch a cell, on A4", ".pdf", "PDF (*.pdf)"),
    _Kind("PDF at an inch a cell, on Letter", ".pdf", "PDF (*.pdf)", "letter"),
    _Kind("Universal VTT", ".uvtt", "Universal VTT (*.uvtt *.dd2vtt)"),
    _Kind("Notes and log", ".md", "Markdown (*.md)"),
]


def export_entries(window: "MainWindow", session: Session) -> list[Entry]:
    def commands(public: bool) -> list[Command]:
        return [
            Command(
                f"campaign.export.{'players' if public else 'gm'}.{number}",
                "Campaign",
                f"{kind.title}…",
                partial(_ask, window, session, kind, public),
            )
            for number, kind in enumerate(_KINDS)
        ]

    return [
        Submenu("Campaign", "Export the GM's view", partial(commands, False), "maps"),
        Submenu("Campaign", "Export the players' view", partial(commands, True), "maps"),
    ]


def _ask(window: "MainWindow", session: Session, kind: _Kind, public: bool) -> None:
    everything = kind.suffix == ".md" and not public
    scene = None if everything else session.scene

    def export(path: Path) -> None:
        _Exporting(window, session, Request(path, scene, public, paper=kind.paper)).start()

    name = f"{session.gm.campaign if everything else scene_name(session)} ({'players' if public else 'GM'})"
    start = unused_path(session.table.path.parent, name, kind.suffix)
    ask_new_file(window, f"Export: {kind.title}", start, kind.files, export, replaces=True)


class _Exporting(QObject):
    """Carries the share that is done from the working thread to the banner, and Cancel the other way."""

    advanced = Signal(int)

    def __init__(self, window: "MainWindow", session: Session, request: Request) -> None:
        super().__init__()
        self._window = window
        self._session = session
        self._request = request
        self._doing = f"Writing {request.out.name}"
        self._over = Event()
        self.advanced.connect(self._show)

    def start(self) -> None:
        # As before any action, so that a note still being typed is in the export.
        self._session.acting.emit()
        try:
            write = prepare(self._session.table, self._request).write
        except UserError as error:
            self._window.banner.warn(str(error))
        else:
            self._window.jobs.start([(self._doing, partial(write, self._progress))], self._done, self._over)

    def _progress(self, done: float) -> None:
        if self._over.is_set():
            raise UserError("The export was cancelled.")
        self.advanced.emit(round(done * 100))

    def _show(self, percent: int) -> None:
        if not self._over.is_set() and self._window.jobs.busy:
            self._window.banner.show_work(f"{self._doing}: {percent}%")

    def _done(self, _: object) -> None:
        self._over.set()
        self._session.noticed.emit(f"Wrote {self._request.out}.")
