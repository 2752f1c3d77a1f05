"""Making, opening and copying campaigns, and bringing maps into them."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from zidara_vtt import campaigns, folders
from zidara_vtt.errors import UserError
from zidara_vtt.formats import Imported, read_map, read_map_bytes
from zidara_vtt.model.actions.maps import ReplaceMap
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.storage.file import SUFFIX
from zidara_vtt.ui.gm.dialogs import ask_files, ask_new_file
from zidara_vtt.ui.gm.jobs import Step
from zidara_vtt.ui.session import Session

if TYPE_CHECKING:
    from zidara_vtt.ui.gm.window import MainWindow

_CAMPAIGNS = f"Campaigns (*{SUFFIX});;All files (*)"
_MAPS = "Maps (*.png *.jpg *.jpeg *.webp *.tif *.tiff *.gif *.uvtt *.dd2vtt *.df2vtt);;All files (*)"
# Files, or the bytes of a picture.
Dropped = Sequence[Path] | bytes


def unused_path(folder: Path, name: str, suffix: str) -> Path:
    """A file name that every system allows, and that nothing has yet."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*]', " ", name).split())[:60].strip(". ") or "Campaign"
    paths = (folder / f"{stem}{f' {number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists())


class Files:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window

    # Campaigns

    def start_example(self, system: RuleSystem, example: str) -> None:
        self._start(system.examples[example][0], lambda path: campaigns.create_example(path, system, example))

    def start_empty(self, system: RuleSystem) -> None:
        self._start("New campaign", lambda path: campaigns.create_empty(path, system))

    def ask_new(self, system: RuleSystem) -> None:
        start = unused_path(folders.folder("campaigns"), "New campaign", SUFFIX)
        create = partial(self._create, make=lambda path: campaigns.create_empty(path, system))
        ask_new_file(self._window, "New campaign", start, _CAMPAIGNS, create, replaces=False)

    def ask_open(self) -> None:
        def open_first(paths: list[Path]) -> None:
            self._window.open_campaign(paths[0])

        start = next((path.parent for path in self._window.memory.recent()), folders.folder("campaigns"))
        ask_files(self._window, "Open a campaign", start, _CAMPAIGNS, open_first, many=False)

    def ask_copy(self, session: Session) -> None:
        def save(path: Path) -> None:
            try:
                session.table.store.file.save_new(path)
            except UserError as error:
                self._window.banner.warn(str(error))
            else:
                self._window.banner.notice(f"Saved a copy as {path}.")

        path = session.table.path
        start = unused_path(path.parent, f"{path.stem} copy", SUFFIX)
        ask_new_file(self._window, "Save a copy", start, _CAMPAIGNS, save, replaces=False)

    def _start(self, name: str, make: Callable[[Path], None]) -> bool:
        folder = folders.folder("campaigns")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path = unused_path(folder, name, SUFFIX)
        except OSError as error:
            self._window.banner.warn(f"The folder {folder} can't be made: {error.strerror}.")
            return False
        return self._create(path, make)

    def _create(self, path: Path, make: Callable[[Path], None]) -> bool:
        try:
            make(path)
        except UserError as error:
            self._window.banner.warn(str(error))
            return False
        opened = self._window.open_campaign(path)
        if opened and not self._window.banner.message:
            self._window.banner.notice(f"Everything you do is saved at once, in {path}.")
        return opened

    # Maps

    def take_drop(self, dropped: Dropped) -> None:
        if isinstance(dropped, bytes):
            self._read([("Reading the picture", partial(read_map_bytes, dropped, "Pasted map"))], self._add)
        elif campaign := next((path for path in dropped if path.suffix.lower() == SUFFIX), None):
            self._window.open_campaign(campaign)
        elif dropped:
            self._read(_reading(dropped), self._add)

    def ask_import(self) -> None:
        self._ask_maps("Import maps", self._add, many=True)

    def ask_replace(self, session: Session) -> None:
        scene = session.scene
        self._ask_maps("Replace this scene's map", lambda maps: _lay(session, scene, maps[0]), many=False)

    def _ask_maps(self, title: str, then: Callable[[list[Imported]], object], *, many: bool) -> None:
        memory = self._window.memory

        def read(paths: list[Path]) -> None:
            memory.set("maps_folder", str(paths[0].parent))
            self._read(_reading(paths), then)

        start = Path(memory.get("maps_folder", str, str(Path.home())))
        ask_files(self._window, title, start, _MAPS, read, many=many)

    def _read(self, steps: Sequence[Step[Imported]], then: Callable[[list[Imported]], object]) -> None:
        self._window.banner.clear()
        self._window.jobs.start(steps, then)

    def _add(self, maps: list[Imported]) -> None:
        session = self._window.session
        if session is None:
            system = next(iter(self._window.games.values())).system
            self._start(maps[0].map.name, lambda path: campaigns.create_from_maps(path, system, maps))
        elif len(maps) == 1 and _is_untouched(session):
            _lay(session, session.scene, maps[0])
        elif session.submit(campaigns.add_maps(session.table, maps)):
            session.look_at(session.gm.scenes[-len(maps)].id)
            session.noticed.emit(" ".join(each.summary for each in maps))


def _reading(paths: Sequence[Path]) -> list[Step[Imported]]:
    return [(f"Reading {path.name}", partial(read_map, path)) for path in paths]


def _is_untouched(session: Session) -> bool:
    return not session.gm.canvas.map.picture and not session.table.state.everything_in(session.scene)


def _lay(session: Session, scene: int, imported: Imported) -> None:
    if imported.picture:
        session.table.stage_picture(imported.picture)
    if session.submit(ReplaceMap(map=imported.map, scene=scene)):
        session.noticed.emit(imported.summary)
