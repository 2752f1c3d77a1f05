"""Exporting the scene as a picture, without holding up either window."""

from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from PySide6.QtWidgets import QWidget

from zidara_vtt.errors import FileError
from zidara_vtt.render.export import export_picture
from zidara_vtt.ui.gm.dialogs import ask_new_file
from zidara_vtt.ui.gm.files import unused_path
from zidara_vtt.ui.gm.jobs import Jobs
from zidara_vtt.ui.gm.scenes import scene_name
from zidara_vtt.ui.session import Session


def ask_export(window: QWidget, jobs: Jobs, session: Session, *, for_players: bool) -> None:
    def export(path: Path) -> None:
        _export(jobs, session, path, for_players=for_players)

    name = f"{scene_name(session)} ({'players' if for_players else 'GM'})"
    start = unused_path(session.table.path.parent, name, ".png")
    ask_new_file(window, "Export a picture", start, "Pictures (*.png *.jpg *.jpeg)", export, replaces=True)


def _export(jobs: Jobs, session: Session, path: Path, *, for_players: bool) -> None:
    table = session.table
    canvas = table.player_view(session.scene).canvas if for_players else session.gm.canvas
    # Read here, because only this thread may touch the campaign.
    names = {canvas.map.picture, *(token.portrait for token in canvas.tokens)}
    pictures = {name: table.picture(name) for name in names if name}
    cancelled = Event()

    def write() -> None:
        # Beside its place until it is whole, so that Cancel leaves an older picture as it was.
        try:
            with TemporaryDirectory(dir=path.parent, prefix=".export-") as folder:
                scratch = Path(folder, path.name)
                try:
                    export_picture(
                        canvas, pictures.__getitem__, scratch, cell_px=None, for_players=for_players
                    )
                except FileError as error:
                    raise FileError(str(error).replace(str(scratch), str(path))) from None
                if not cancelled.is_set():
                    scratch.replace(path)
        except OSError as error:
            raise FileError(f"{path} can't be written: {error.strerror}.") from None

    jobs.start([(f"Writing {path.name}", write)], lambda _: session.noticed.emit(f"Wrote {path}."), cancelled)
