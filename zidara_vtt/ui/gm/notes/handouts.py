"""Reads a picture for a note, without holding up either window."""

from functools import partial
from pathlib import Path

from zidara_vtt.formats.imported import name_from
from zidara_vtt.formats.picture import handout_from
from zidara_vtt.formats.reading import read_file
from zidara_vtt.model.actions.notes import EditNote
from zidara_vtt.ui.gm.dialogs import ask_files
from zidara_vtt.ui.gm.jobs import Jobs
from zidara_vtt.ui.gm.workspace import Workspace

_PICTURES = "Pictures (*.png *.jpg *.jpeg *.webp *.tif *.tiff *.gif);;All files (*)"


def ask_picture(workspace: Workspace, jobs: Jobs, note: int, dropped: list[Path]) -> None:
    """For this note, or for a new one if it is 0. It asks for a file unless one was `dropped`."""
    session = workspace.session

    def keep(path: Path, read: list[bytes]) -> None:
        picture = session.table.stage_picture(read[0])
        if note:
            session.edit(EditNote(note=note, picture=picture))
        else:
            # The file's name would be the players' heading, so it is offered for retyping.
            words = " ".join(name_from(path, "").replace("_", " ").split()) or "Handout"
            workspace.notes.add(words[0].upper() + words[1:], picture)
            workspace.notes.writing.name.setFocus()
            workspace.notes.writing.name.selectAll()

    def start(paths: list[Path]) -> None:
        jobs.start([(f"Reading {paths[0].name}", partial(_read, paths[0]))], partial(keep, paths[0]))

    if dropped:
        start(dropped)
    else:
        folder = session.table.path.parent
        ask_files(workspace.window(), "A picture to hand out", folder, _PICTURES, start, many=False)


def _read(path: Path) -> bytes:
    return handout_from(read_file(path), str(path))
