"""The records of a campaign in memory, and the changes that move them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, TypeVar, cast

from msgspec import Struct

from zidara_vtt.model.records import CAMPAIGN_WIDE, Record
from zidara_vtt.model.scene import CAMPAIGN_ID, Campaign

R = TypeVar("R", bound=Record)
T = TypeVar("T")
BY_ID = attrgetter("id")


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

    def derived(self, work: Callable[["Reader", int], T], scene: int) -> T:
        """`work(self, scene)`, which stored state remembers until it changes."""
        return work(self, scene)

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
        self._derived: dict[tuple[object, int], Any] = {}
        self._scene(CAMPAIGN_WIDE)

    def derived(self, work: Callable[[Reader, int], T], scene: int) -> T:
        if (work, scene) not in self._derived:
            self._derived[work, scene] = work(self, scene)
        return cast(T, self._derived[work, scene])

    def lookup(self, record_id: int) -> Record | None:
        return self._by_id.get(record_id)

    def all(self, kind: type[R], scene: int = CAMPAIGN_WIDE) -> list[R]:
        records = self._scene(scene).get(kind)
        return cast("list[R]", list(records.values())) if records else []

    def everything_in(self, scene: int) -> list[Record]:
        records = (record for kind in self._scene(scene).values() for record in kind.values())
        return sorted(records, key=BY_ID)

    def apply(self, patches: Iterable[Patch]) -> None:
        # A scene that isn't loaded is left alone: the file already has the change.
        self._derived.clear()
        unsorted = set()
        for patch in patches:
            old, new = patch.before, patch.after
            in_place = old and new and (old.scene, type(old)) == (new.scene, type(new))
            if old and old.scene in self._scenes and not in_place:
                del self._by_id[old.id]
                del self._scenes[old.scene][type(old)][old.id]
            if new and new.scene in self._scenes and not self._add(new):
                unsorted.add((new.scene, type(new)))
        for scene, kind in unsorted:
            self._scenes[scene][kind] = dict(sorted(self._scenes[scene][kind].items()))

    def _add(self, record: Record) -> bool:
        """Whether its kind is still in order of id, as `all` needs."""
        kind = self._scenes[record.scene].setdefault(type(record), {})
        in_order = record.id in kind or record.id > next(reversed(kind), 0)
        self._by_id[record.id] = kind[record.id] = record
        return in_order

    def _scene(self, scene: int) -> dict[type[Record], dict[int, Record]]:
        if scene not in self._scenes:
            records = sorted(self._load(scene), key=BY_ID)
            self._derived.clear()
            self._scenes[scene] = {}
            for record in records:
                self._add(record)
        return self._scenes[scene]
