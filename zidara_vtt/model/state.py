"""The records of a campaign in memory, and the changes that move them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import TypeVar, cast

from msgspec import Struct

from zidara_vtt.model.records import CAMPAIGN_WIDE, Record
from zidara_vtt.model.scene import CAMPAIGN_ID, Campaign

R = TypeVar("R", bound=Record)


class Patch(Struct, frozen=True):
    """One record before and after. None means that it doesn't exist."""

    before: Record | None
    after: Record | None

    def reversed(self) -> "Patch":
        return Patch(self.after, self.before)


class Reader(ABC):
    """Read access, the same for stored state and for an action in progress."""

    @abstractmethod
    def lookup(self, record_id: int) -> Record | None:
        """Any record that is campaign-wide or in a scene that `all` has been asked about."""

    @abstractmethod
    def all(self, kind: type[R], scene: int = CAMPAIGN_WIDE) -> list[R]:
        """The records of exactly this type in one scene, oldest first."""

    def find(self, kind: type[R], record_id: int) -> R | None:
        record = self.lookup(record_id)
        return record if isinstance(record, kind) else None

    def get(self, kind: type[R], record_id: int) -> R:
        record = self.find(kind, record_id)
        if record is None:
            raise KeyError(f"no {kind.__name__} with id {record_id}")
        return record

    @property
    def campaign(self) -> Campaign:
        return self.get(Campaign, CAMPAIGN_ID)


class State(Reader):
    """Scenes come from `load` when first needed, so a large campaign opens as fast as a small one."""

    def __init__(self, load: Callable[[int], Iterable[Record]], next_id: int) -> None:
        self.next_id = next_id
        self._load = load
        self._by_id: dict[int, Record] = {}
        self._scenes: dict[int, dict[type[Record], dict[int, Record]]] = {}
        self._scene(CAMPAIGN_WIDE)

    def lookup(self, record_id: int) -> Record | None:
        return self._by_id.get(record_id)

    def all(self, kind: type[R], scene: int = CAMPAIGN_WIDE) -> list[R]:
        records = self._scene(scene).get(kind, {})
        return [cast(R, records[record_id]) for record_id in sorted(records)]

    def everything_in(self, scene: int) -> list[Record]:
        records = (record for kind in self._scene(scene).values() for record in kind.values())
        return sorted(records, key=lambda record: record.id)

    def apply(self, patches: Iterable[Patch]) -> None:
        # A scene that isn't loaded is left alone: the file already has the change.
        for patch in patches:
            if (old := patch.before) and old.scene in self._scenes:
                del self._by_id[old.id]
                del self._scenes[old.scene][type(old)][old.id]
            if (new := patch.after) and new.scene in self._scenes:
                self._add(new)

    def _add(self, record: Record) -> None:
        self._by_id[record.id] = record
        self._scenes[record.scene].setdefault(type(record), {})[record.id] = record

    def _scene(self, scene: int) -> dict[type[Record], dict[int, Record]]:
        if scene not in self._scenes:
            records = list(self._load(scene))
            self._scenes[scene] = {}
            for record in records:
                self._add(record)
        return self._scenes[scene]
