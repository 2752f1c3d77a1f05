"""Dated copies of each campaign, in a folder of its own under the program's."""

import os
import re
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import sha256
from pathlib import Path
from time import time

from zidara_vtt import folders
from zidara_vtt.errors import DamagedError, FileError
from zidara_vtt.storage import limits
from zidara_vtt.storage.database import explained
from zidara_vtt.storage.file import SUFFIX, CampaignFile
from zidara_vtt.storage.version import Version
from zidara_vtt.writing import SCRATCH, never_replacing

Inspect = Callable[[CampaignFile], object]
UNSAVED = "unsaved"
KEPT_LATEST, KEPT_DAYS, KEPT_MONTHS, KEPT_NOTED = 6, 7, 6, 10
# For each campaign. The newest two are kept whatever their size.
KEPT_BYTES = 4_000 * limits.MB
_WHEN = "%Y-%m-%d %H.%M.%S%z"
_NAME = re.compile(r"(\S+ \S+) ?(.*)")
_ORIGIN = "campaign.txt"
_DAY = 24 * 60 * 60


@dataclass(frozen=True)
class Backup:
    """Its `note` is UNSAVED if it holds what never reached the file, or names the format it was kept in."""

    path: Path
    made: datetime
    note: str

    @property
    def when(self) -> str:
        made = self.made.astimezone()
        return f"{made.day} {made:%b %Y, %H:%M}"


def shelf_of(campaign: Path) -> Path:
    """By the file's place, since a damaged file may not be able to say what it is."""
    place = os.fsencode(os.path.normcase(os.path.realpath(campaign)))
    stem = re.sub(r"[^\w -]", "_", Path(os.fsdecode(place)).stem)[:40]
    return folders.folder("backups") / f"{stem} {sha256(place).hexdigest()[:10]}"


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for path in shelf_of(campaign).glob(f"*{SUFFIX}"):
            with suppress(ValueError):
                if name := _NAME.fullmatch(path.stem):
                    found.append(Backup(path, datetime.strptime(name[1], _WHEN), name[2]))
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def campaigns_backed_up() -> list[Path]:
    """Also those that have since been moved or deleted. The one last backed up comes first."""
    newest = {}
    for origin in folders.folder("backups").glob(f"*/{_ORIGIN}"):
        with suppress(OSError, ValueError):
            if backups := backups_of(campaign := Path(os.fsdecode(origin.read_bytes()))):
                newest[campaign] = backups[0].made
    return sorted(newest, key=newest.__getitem__, reverse=True)


def back_up(file: CampaignFile, note: str, inspect: Inspect | None) -> tuple[Backup, Version]:
    """Safe in another thread. A copy that fails to pass `inspect` is not kept."""
    campaign, backups = file.path, backups_of(file.path)
    # Always later than the last, even if the clock has been put back.
    now = datetime.now().astimezone().replace(microsecond=0)
    made = max([now, *(newest.made + timedelta(seconds=1) for newest in backups[:1])])
    path = shelf_of(campaign) / f"{f'{made:{_WHEN}} {note}'.strip()}{SUFFIX}"
    # Not by its path, which is so long that it would push the cause out of sight.
    with explained("The backup"):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not (origin := path.with_name(_ORIGIN)).exists() or not origin.stat().st_size:
            origin.write_bytes(os.fsencode(os.path.realpath(campaign)))
        with never_replacing(path) as scratch:
            try:
                file.copy_to(scratch)
                with closing(CampaignFile.open(scratch)) as copy:
                    copy.path = campaign
                    if inspect:
                        inspect(copy)
            except DamagedError as error:
                raise DamagedError(str(error).replace(str(scratch), str(campaign))) from None
    if backups and backups[0].note == note and _holds(backups[0], copy.version):
        # Opening a campaign again and again must not push out the backups that differ.
        with suppress(OSError):
            backups[0].path.unlink()
    prune(campaign)
    return Backup(path, made, note), copy.version


def _holds(backup: Backup, version: Version) -> bool:
    with suppress(FileError), closing(CampaignFile.open(backup.path)) as file:
        return file.version == version
    return False


def prune(campaign: Path) -> None:
    backups = backups_of(campaign)
    plain = [backup for backup in backups if not backup.note]
    wanted = {
        *plain[:KEPT_LATEST],
        *_last_of(plain, "%Y-%m-%d", KEPT_DAYS),
        *_last_of(plain, "%Y-%m", KEPT_MONTHS),
    }
    with suppress(OSError):
        room = KEPT_BYTES
        for place, backup in enumerate(plain):
            room -= backup.path.stat().st_size if backup in wanted else 0
            if backup not in wanted or (room < 0 and place >= 2):
                backup.path.unlink()
        for backup in [backup for backup in backups if backup.note][KEPT_NOTED:]:
            backup.path.unlink()
        for left_by_a_crash in shelf_of(campaign).glob(SCRATCH.format("*")):
            if left_by_a_crash.stat().st_mtime < time() - _DAY:
                left_by_a_crash.unlink()


def _last_of(backups: list[Backup], period: str, count: int) -> list[Backup]:
    last: dict[str, Backup] = {}
    for backup in backups:
        last.setdefault(f"{backup.made:{period}}", backup)
    return list(last.values())[:count]


def newest_good(campaign: Path, inspect: Inspect) -> Backup | None:
    """Each was sound when it was made, but the disk that spoilt the campaign may have spoilt them too."""
    for backup in backups_of(campaign):
        with suppress(FileError), closing(CampaignFile.open(backup.path)) as file:
            inspect(file)
            return backup
    return None
