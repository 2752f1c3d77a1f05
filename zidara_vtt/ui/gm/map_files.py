"""Bringing maps into a campaign: from files, a drop or a photo."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from zidara_vtt import campaigns
from zidara_vtt.formats import Imported, read_map_bytes
from zidara_vtt.model.actions.maps import ReplaceMap
from zidara_vtt.storage.file import SUFFIX
from zidara_vtt.ui.gm.banner import Offer
from zidara_vtt.ui.gm.dialogs import ask_files
from zidara_vtt.ui.gm.jobs import Step
from zidara_vtt.ui.session import Session

if TYPE_CHECKING:
    from zidara_vtt.ui.gm.window import MainWindow

_BLACKED_OUT = "The shared screen is blacked out, in case you want fog first. B shows it."
_PICTURES = "*.png *.jpg *.jpeg *.webp *.tif *.tiff *.gif"
_OTHERS = "*.svg *.svgz *.pdf *.uvtt *.dd2vtt *.df2vtt *.tmx *.tmj *.json *.txt *.tsv"
_MAPS = f"Maps ({_PICTURES} {_OTHERS});;All files (*)"
_PHOTOS = f"Photos ({_PICTURES});;All files (*)"
T = TypeVar("T")
# Files, or the bytes of a picture.
Dropped = Sequence[Path] | bytes


class MapFiles:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window

    def take_drop(self, dropped: Dropped) -> None:
        if isinstance(dropped, bytes):
            self._read([("Reading the picture", partial(read_map_bytes, dropped, "Pasted map"))], self._add)
        elif campaign := next((path for path in dropped if path.suffix.lower() == SUFFIX), None):
            self._window.open_campaign(campaign)
        elif dropped:
            self._read_files(dropped, self._add, many=True)

    def ask_import(self) -> None:
        self._ask("Import maps", _MAPS, partial(self._read_files, then=self._add, many=True), many=True)

    def ask_replace(self, session: Session) -> None:
        scene = session.scene

        def lay(maps: list[Imported]) -> None:
            # A page may be chosen long after, when another campaign is open.
            if self._window.session is session:
                self._lay(session, scene, maps[0])

        self._ask(
            "Replace this scene's map", _MAPS, partial(self._read_files, then=lay, many=False), many=False
        )

    def ask_photo(self) -> None:
        from zidara_vtt.ui.gm.importing.photo import Photo, PhotoDialog, open_photo

        def mark_corners(photos: list[Photo]) -> None:
            PhotoDialog(self._window, photos[0], lambda step: self._read([step], self._add)).show()

        def read(paths: list[Path]) -> None:
            self._read([(f"Reading {paths[0].name}", partial(open_photo, paths[0]))], mark_corners)

        self._ask("Import a photo of a map", _PHOTOS, read, many=False)

    def _ask(self, title: str, kinds: str, then: Callable[[list[Path]], object], *, many: bool) -> None:
        memory = self._window.memory

        def chosen(paths: list[Path]) -> None:
            memory.set("maps_folder", str(paths[0].parent))
            then(paths)

        start = Path(memory.get("maps_folder", str, str(Path.home())))
        ask_files(self._window, title, start, kinds, chosen, many=many)

    def _read_files(
        self, paths: Sequence[Path], then: Callable[[list[Imported]], object], *, many: bool
    ) -> None:
        from zidara_vtt.ui.gm.importing.pages import Book, PagesDialog, map_or_book

        def sort(results: list[Imported | Book]) -> None:
            if maps := [each for each in results if isinstance(each, Imported)]:
                then(maps)
            for book in (each for each in results if isinstance(each, Book)):
                PagesDialog(self._window, book, lambda steps: self._read(steps, then), many=many).show()

        self._read([(f"Reading {path.name}", partial(map_or_book, path)) for path in paths], sort)

    def _read(self, steps: Sequence[Step[T]], then: Callable[[list[T]], object]) -> None:
        self._window.banner.clear()
        self._window.jobs.start(steps, then)

    def _add(self, maps: list[Imported]) -> None:
        session = self._window.session
        if session is None:
            files = self._window.files
            if files.start(
                maps[0].map.name, partial(campaigns.create_from_maps, system=files.game.system, imported=maps)
            ):
                self._tell(maps, f"{self._window.banner.message} {self._keep_from_players()}")
        elif len(maps) == 1 and _is_untouched(session):
            self._lay(session, session.scene, maps[0])
        elif session.submit(campaigns.add_maps(session.table, maps)):
            session.look_at(session.gm.scenes[-len(maps)].id)
            self._tell(maps)

    def _lay(self, session: Session, scene: int, imported: Imported) -> None:
        if imported.picture:
            session.table.stage_picture(imported.picture)
        if session.submit(ReplaceMap(map=imported.map, scene=scene)):
            session.look_at(scene)
            self._tell([imported], self._keep_from_players())

    def _keep_from_players(self) -> str:
        """A new map has no fog yet. Returns what to tell the GM."""
        session, sharing = self._window.session, self._window.sharing
        bare = session and session.on_show and session.gm.canvas.fog is None
        return _BLACKED_OUT if bare and sharing and sharing.black_out() else ""

    def _tell(self, maps: list[Imported], more: str = "") -> None:
        """The first of the maps is the one in sight."""
        board = self._window.board
        offer = (
            Offer("Fit the grid", board.grid_panel.drag_over_cells)
            if board and maps[0].grid_guessed
            else None
        )
        summaries = [f"{each.map.name}: {each.summary}" if len(maps) > 1 else each.summary for each in maps]
        self._window.banner.notice(" ".join([*summaries, more]).strip(), offer)


def _is_untouched(session: Session) -> bool:
    return not session.gm.canvas.map.picture and not session.table.state.everything_in(session.scene)
