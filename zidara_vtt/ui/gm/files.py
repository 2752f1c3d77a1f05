"""Making, opening and copying campaigns."""

import os
import re
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from zidara_vtt import campaigns, folders
from zidara_vtt.errors import FileError, NewerError, UnwritableError, UserError
from zidara_vtt.storage.backups import Backup, backups_of
from zidara_vtt.storage.database import explained
from zidara_vtt.storage.file import SUFFIX, CampaignFile
from zidara_vtt.storage.opening import inspect_unopened, newest_good_backup
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.gm.banner import Offer
from zidara_vtt.ui.gm.dialogs import ask_files, ask_new_file
from zidara_vtt.ui.gm.game_entry import Game
from zidara_vtt.ui.session import Session

if TYPE_CHECKING:
    from zidara_vtt.ui.gm.window import MainWindow


_CAMPAIGNS = f"Campaigns (*{SUFFIX});;All files (*)"


def unused_path(folder: Path, name: str, suffix: str) -> Path:
    """A file name that every system allows, and that nothing has yet."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*]', " ", name).split())[:60].strip(". ") or "Campaign"
    paths = (folder / f"{stem}{f' {number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not path.exists())


class Files:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.game = next(iter(window.games.values()))
        """Of a campaign that starts from a map."""

    def start_example(self, game: Game, name: str) -> None:
        self.start(game.examples[name][0], lambda path: campaigns.create_example(path, game.system, name))

    def start_empty(self, game: Game) -> None:
        self.start(f"{game.title} campaign", lambda path: campaigns.create_empty(path, game.system))

    def ask_new(self, game: Game) -> None:
        start = unused_path(folders.folder("campaigns"), f"{game.title} campaign", SUFFIX)
        create = partial(self._create, make=lambda path: campaigns.create_empty(path, game.system))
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

    def ask_elsewhere(self) -> None:
        """Unlike a copy, the new file becomes the campaign."""
        if (session := self._window.session) is None:
            return

        def save(path: Path) -> None:
            if self._window.session is session:
                self._window.keeper.move_to(path)

        path = session.table.path
        # Its own folder is no place to suggest while that is what has failed.
        failed = session.table.store.file.trouble and not os.access(path.parent, os.W_OK)
        start = unused_path(folders.folder("campaigns") if failed else path.parent, path.stem, SUFFIX)
        ask_new_file(self._window, "Save elsewhere", start, _CAMPAIGNS, save, replaces=False)

    def ask_restore(self) -> None:
        from zidara_vtt.ui.gm.keeping.restore_page import RestorePage

        session, recent = self._window.session, self._window.memory.recent()
        campaign = session.table.path if session else next(iter(recent), None)
        RestorePage(self._window, campaign, self.restore).show()

    def restore(self, campaign: Path, backup: Backup) -> None:
        """As a new file beside the campaign, or else among the program's own."""
        systems, window = self._window.systems, self._window
        name = f"{campaign.stem[:30]} from {backup.made.astimezone():%Y-%m-%d %H.%M}"

        def write() -> Path:
            with closing(CampaignFile.open(backup.path)) as file:
                inspect_unopened(systems, file)
                with suppress(FileError, OSError):
                    file.save_new(path := unused_path(campaign.parent, name, SUFFIX))
                    return path
                with explained(folder := folders.folder("campaigns")):
                    folder.mkdir(parents=True, exist_ok=True)
                file.save_new(path := unused_path(folder, name, SUFFIX))
                return path

        def open_it(paths: list[Path]) -> None:
            if window.open_campaign(paths[0]) and window.sharing:
                window.sharing.black_out()
                window.banner.notice(f"Restored the backup of {backup.when} as {paths[0]}.")

        window.banner.clear()
        window.jobs.start([("Restoring the backup", write)], open_it)

    def explain_unopened(self, path: Path, error: UserError) -> None:
        """Says why at once, and then looks for the newest good backup to offer."""
        banner = self._window.banner

        def offer(found: list[Backup | None]) -> None:
            if backup := found[0]:
                restore = partial(self.restore, path, backup)
                banner.warn(str(error), Offer(f"Restore the backup of {backup.when}", restore))

        banner.warn(str(error))
        if not isinstance(error, NewerError | UnwritableError) and backups_of(path):
            look = partial(newest_good_backup, path, self._window.systems)
            self._window.jobs.start([("Looking for a backup", look)], offer)

    def start(self, name: str, make: Callable[[Path], None]) -> bool:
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
        if opened and not self._window.banner.message and not self._window.keeper.bar.isVisible():
            self._window.banner.notice(f"Everything you do is saved at once, in {path}.")
        return opened

    def commands(self) -> list[Command]:
        window, command = self._window, partial(Command, menu="Campaign", group="keeping")

        def is_open() -> bool:
            return window.session is not None

        return [
            command(
                id="campaign.back_up",
                title="Back up now",
                run=window.keeper.back_up_now,
                keys=("Ctrl+S",),
                enabled=is_open,
            ),
            command(id="campaign.restore", title="Restore a backup…", run=self.ask_restore),
            command(
                id="campaign.elsewhere", title="Save elsewhere…", run=self.ask_elsewhere, enabled=is_open
            ),
        ]
