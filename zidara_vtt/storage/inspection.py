"""What a file must pass before it is written to, and before it counts as a backup.

Unlike `check`, it asks only whether everything can be read. A loose end that a rule left behind must never
lock a GM out.
"""

from zidara_vtt.model.codec import Codec
from zidara_vtt.storage.database import TORN
from zidara_vtt.storage.file import CampaignFile
from zidara_vtt.storage.history import History
from zidara_vtt.storage.store import Store, picture_hash

# Older changes are read only as pages here, and in full when undo reaches them.
_RECENT_CHANGES = 500


def inspect_pages(file: CampaignFile, how: str = "quick_check") -> None:
    if file.value(f"PRAGMA {how}(1)") != "ok":
        raise file.damaged(TORN)


def inspect(codec: Codec, file: CampaignFile) -> None:
    inspect_pages(file)
    store = Store(file, codec)
    for (scene,) in file.query("SELECT DISTINCT scene FROM records"):
        store.records(scene)
    History(store).check_latest(_RECENT_CHANGES)
    inspect_pictures(store)


def inspect_pictures(store: Store) -> list[str]:
    stored = [row[0] for row in store.file.query("SELECT hash FROM pictures")]
    for picture in stored:
        if picture_hash(store.picture(picture)) != picture:
            raise store.file.damaged("a picture has changed since it was stored")
    return stored
