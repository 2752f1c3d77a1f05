"""`export`, and the work behind it, which the window also runs."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from zidara_vtt.console.games import Games, opened, scene_called
from zidara_vtt.console.output import one_line, say
from zidara_vtt.console.recap import prepare_recap
from zidara_vtt.errors import FileError
from zidara_vtt.formats.writers import markdown, uvtt
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fog_sight import fog_over
from zidara_vtt.model.notes import notes_in
from zidara_vtt.model.order import in_order
from zidara_vtt.model.scene import Note, Scene
from zidara_vtt.model.state import Reader
from zidara_vtt.table import Table
from zidara_vtt.timeline.recap import moment_called
from zidara_vtt.ui.display import require_offscreen
from zidara_vtt.views.canvas import CanvasView
from zidara_vtt.views.log import gm_log, player_log
from zidara_vtt.views.pages import TitleCard
from zidara_vtt.views.projection import canvas_of
from zidara_vtt.writing import Progress, replacing, unwatched

KINDS = ".png, .jpg, .pdf, .uvtt, .dd2vtt and .md"
_WHOLE_LOG = -1


@dataclass(frozen=True)
class Request:
    """Without a `scene`: the one on show, but every scene for the GM's Markdown.

    A `recap` tells what followed `since`, a checkpoint's name or a change's id, or else the last sitting.
    """

    out: Path
    scene: str | int | None = None
    public: bool = False
    cell: int | None = None
    paper: str = "a4"
    recap: bool = False
    since: str | int | None = None
    one_page: bool = False
    plain: bool = False
    no_fog: bool = False

    @property
    def kind(self) -> str:
        return self.out.suffix.lower()


@dataclass(frozen=True)
class Export:
    """Any thread may run `write`."""

    subject: str
    write: Callable[[Progress], object]


def export(games: Games, campaign: Path, request: Request) -> None:
    out, public = request.out, request.public
    with opened(games, campaign) as table:
        _check(table, request)
        if request.kind != ".md":
            _start_qt()
        work = prepare(table, request)
        work.write(unwatched)
    say(one_line(f"Wrote {out}: {work.subject}, as {'the players see' if public else 'the GM sees'} it."))


def prepare(table: Table, request: Request) -> Export:
    _check(table, request)
    if request.recap:
        since = moment_called(table, request.since) if isinstance(request.since, str) else request.since
        return _text("the recap", prepare_recap(table, since, public=request.public), request.out)
    scene = scene_called(table, request.scene)
    if request.kind == ".md":
        return _notes_and_log(table, scene, request)
    from zidara_vtt.render.export import bare_picture, export_page, export_pdf, export_picture, in_plain_style

    out, public = request.out, request.public
    state = _without_fog(table, scene.id) if request.no_fog else table.shown
    canvas = canvas_of(state, table.system, scene.id, public=public)
    canvas = in_plain_style(canvas) if request.plain else canvas
    pictures = _pictures(table, canvas)
    if request.kind in (".uvtt", ".dd2vtt"):
        fields = uvtt.geometry(state, canvas.scene, public=public)
        cell = request.cell or round(canvas.map.cell_px)

        def write(progress: Progress) -> None:
            with replacing(out, progress) as scratch:
                picture = bare_picture(
                    canvas, pictures, scratch.parent, cell_px=cell, for_players=public, progress=progress
                )
                cells = canvas.map.lattice.extent(canvas.map.size)
                scratch.write_bytes(uvtt.encode(fields, cells, cell, picture))

        return Export(scene.name, write)
    title = title_of(table, scene, public=public) or "Map"
    draw = partial(export_picture, cell_px=request.cell)
    if request.one_page:
        draw = partial(export_page, title=title, paper=request.paper)
    elif request.kind == ".pdf":
        draw = partial(export_pdf, title=title, paper=request.paper, cell_px=request.cell)
    return Export(scene.name, lambda watch: draw(canvas, pictures, out, for_players=public, progress=watch))


def _without_fog(table: Table, scene: int) -> Reader:
    """Whoever the fog hid stays hidden."""
    draft = Draft(table.state, table.system)
    draft.enter(scene)
    if fog := fog_over(draft, draft.map):
        draft.update(fog, on=False)
    return draft


def title_of(table: Table, scene: Scene, *, public: bool) -> str:
    """A scene's name can be a secret, so the players get it only while their screen shows it."""
    return scene.name if not public or table.player_view().shown == TitleCard(scene.name) else ""


def _check(table: Table, request: Request) -> None:
    out = request.out
    if request.kind not in (".png", ".jpg", ".jpeg", ".pdf", ".uvtt", ".dd2vtt", ".md"):
        raise FileError(f"{out} is not a kind of file that this version exports. It writes {KINDS}.")
    if request.recap and request.kind != ".md":
        raise FileError(f"{out} can't hold a recap, which is Markdown. End its name with .md.")
    if request.recap and request.scene is not None:
        raise FileError(f"{out} was not written: a recap tells of every scene, so leave out --scene.")
    if request.since is not None and not request.recap:
        raise FileError(f"{out} was not written: --since goes with --recap.")
    if request.one_page and (request.kind != ".pdf" or request.cell):
        raise FileError(f"{out} was not written: --one-page goes with a .pdf, and without --cell.")
    if out.exists() and out.samefile(table.path):
        raise FileError(f"{out} is the campaign itself, and is never overwritten.")


def _pictures(table: Table, canvas: CanvasView) -> Callable[[str], bytes]:
    """Every picture that the view names, wherever it does, read now: only this thread may touch the file."""
    named = set(re.findall(r"\b(?:picture|portrait)='([0-9a-f]{64})'", repr(canvas)))
    return {name: table.picture(name) for name in named}.__getitem__


def _notes_and_log(table: Table, chosen: Scene, request: Request) -> Export:
    state, public = table.shown, request.public
    everything = request.scene is None and not public

    def chapter(scene: Scene) -> markdown.Chapter:
        notes = [note for note in notes_in(state, scene.id) if note.scene]
        if public:
            # Only the pins that their screen shows: the map of a place not yet reached may have others.
            canvas = table.player_view(scene.id).canvas
            pins = {pin.id for pin in canvas.pins}
            notes = [n for n in notes if n.id in pins or (n.shown and not n.at and n.scene == canvas.scene)]
        entries = table.history.log(scene.id, _WHOLE_LOG, public=public)
        name = title_of(table, scene, public=public) or "The scene"
        return markdown.Chapter(name, notes, (player_log if public else gm_log)(entries))

    text = markdown.write(
        "Notes and log" if public else state.campaign.name,
        [note for note in state.all(Note) if note.shown or not public],
        [chapter(scene) for scene in (in_order(state) if everything else [chosen])],
        public=public,
    )
    return _text(state.campaign.name if everything else chosen.name, lambda _: text, request.out)


def _text(subject: str, gather: Callable[[Progress], str], out: Path) -> Export:
    def write(progress: Progress) -> None:
        text = gather(progress)
        with replacing(out, progress) as scratch:
            scratch.write_text(text, "utf-8", newline="\n")

    return Export(subject, write)


def _start_qt() -> None:
    """Offscreen whatever the environment says, because only the windows need a display."""
    require_offscreen()
    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtGui import QGuiApplication

    if QGuiApplication.instance() is None:
        # A desktop's theme plug-in would look for the display all the same.
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)
        # Qt's remarks on locales and fonts would be taken for errors.
        qInstallMessageHandler(lambda *_: None)
        QGuiApplication(["zidara-vtt", "-platform", "offscreen"])
