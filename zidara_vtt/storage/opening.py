"""From a file that SQLite can read to one that a game can use."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import msgspec

from zidara_vtt.errors import FileError, LimitError
from zidara_vtt.model.codec import Codec
from zidara_vtt.model.scene import CAMPAIGN_ID, Campaign
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.storage import limits
from zidara_vtt.storage.backups import Backup, newest_good
from zidara_vtt.storage.file import CampaignFile
from zidara_vtt.storage.formats import newest_format
from zidara_vtt.storage.inspection import inspect, inspect_pages
from zidara_vtt.storage.migrate import migrate, upgraded
from zidara_vtt.storage.store import UNREADABLE, Store

Systems = Mapping[str, RuleSystem]


def make_ready(file: CampaignFile, systems: Systems) -> RuleSystem:
    """Finds its game, and brings it to the newest format."""
    system = _system_of(file, systems)
    codec = Codec(system)
    if file.format < newest_format():
        file.inspect = inspect_pages
        migrate(Store(file, codec))
        file.known_sound = False
    file.inspect = partial(inspect, codec)
    return system


def inspect_unopened(systems: Systems, file: CampaignFile) -> None:
    """Of any game or format. It changes nothing."""
    codec = Codec(_system_of(file, systems))
    if file.format < newest_format():
        inspect_pages(file)
    else:
        inspect(codec, file)


def newest_good_backup(campaign: Path, systems: Systems) -> Backup | None:
    return newest_good(campaign, partial(inspect_unopened, systems))


def _system_of(file: CampaignFile, systems: Systems) -> RuleSystem:
    if (file.value("SELECT length(body) FROM records WHERE id = ?", CAMPAIGN_ID) or 0) > limits.MB:
        raise LimitError(f"{file.path} has a first record of more than the limit of 1 MB.")
    body = file.value("SELECT body FROM records WHERE id = ?", CAMPAIGN_ID)
    try:
        key = msgspec.convert(upgraded(msgspec.json.decode(body), file.format), Campaign).system
    except (*UNREADABLE, LookupError, AttributeError):
        raise file.damaged("it doesn't say which game it is for") from None
    if key not in systems:
        raise FileError(
            f'{file.path} is for the game "{key[:40]}", which this version of Zidara VTT doesn\'t run.'
        )
    return systems[key]
