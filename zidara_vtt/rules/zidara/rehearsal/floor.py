"""Where one run is played: the real actions, on records in memory, with nobody listening."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Dice, Steps
from zidara_vtt.model.records import CAMPAIGN_WIDE, Record
from zidara_vtt.model.state import R
from zidara_vtt.rules.zidara.rehearsal.calls import Calls
from zidara_vtt.rules.zidara.rehearsal.stage import Stage
from zidara_vtt.rules.zidara.system import Zidara
from zidara_vtt.views.odds import Wager

_NOTHING: dict[int, Record] = {}


class Floor(Draft):
    """A draft that is never stored. It keeps no log, writes in place, and has its prompts answered at once,
    which makes a run several times as fast as it is through a `Table`."""

    def __init__(self, stage: Stage, calls: Calls) -> None:
        self.system = Zidara()
        self.scene, self.next_id = stage.scene, stage.next_id
        self.overruled = []
        self.calls = calls
        self._overrule = False
        self._records: dict[int, Record] = {}
        self._shelves: dict[tuple[type[Record], int], dict[int, Record]] = {}
        self._earlier: list[tuple[Record | None, Record | None]] = []
        for record in stage.records:
            self._put(record)

    def play(self, action: Action) -> bool:
        """False if the rules refuse it, and then nothing has changed."""
        self._overrule = action.overrule
        self._earlier.clear()
        self.calls.begin(action)
        try:
            for prompt in action.apply(self) or ():
                raise AssertionError(f"nobody is there to answer {prompt.key}")
        except Refusal:
            self._take_back()
            return False
        return True

    def _take_back(self) -> None:
        for old, new in reversed(self._earlier):
            if old is not None:
                self._put(old)
            elif new is not None:
                self._drop(new)
                self.next_id = new.id
        self._shelves = {key: dict(sorted(shelf.items())) for key, shelf in self._shelves.items()}

    def _put(self, record: Record) -> None:
        self._records[record.id] = record
        self._shelves.setdefault((type(record), record.scene), {})[record.id] = record

    def _drop(self, record: Record) -> None:
        del self._records[record.id], self._shelves[type(record), record.scene][record.id]

    def lookup(self, record_id: int) -> Record | None:
        return self._records.get(record_id)

    def fresh(self, record: R) -> R:
        return self._records[record.id]  # type: ignore[return-value]

    def all(self, kind: type[R], scene: int = CAMPAIGN_WIDE) -> list[R]:
        return [*self._shelves.get((kind, scene), _NOTHING).values()]  # type: ignore[list-item]

    def everything_in(self, scene: int) -> list[Record]:
        return [record for _, record in sorted(self._records.items()) if record.scene == scene]

    def add(self, kind: type[R], /, **fields: Any) -> R:
        record = kind(id=self.next_id, **{"scene": self.map if kind.on_map else self.scene, **fields})
        self.next_id += 1
        self._earlier.append((None, record))
        self._put(record)
        return record

    def update(self, record: R, /, **fields: Any) -> R:
        old = self._records[record.id]
        new = self._records[old.id] = self._shelves[type(old), old.scene][old.id] = replace(old, **fields)
        self._earlier.append((old, new))
        return cast(R, new)

    def delete(self, record: Record) -> None:
        if old := self._records.get(record.id):
            self._earlier.append((old, None))
            self._drop(old)

    def tell(self, *_: Any, **__: Any) -> None:
        pass

    def roll(
        self, title: str, hands: Sequence[Dice], wager: Wager | None = None
    ) -> Steps[list[tuple[int, ...]]]:
        yield from ()
        return self.calls.throw(self, hands)

    def choose(
        self,
        topic: str,
        question: str,
        options: Iterable[tuple[str, str]],
        *,
        free_text: bool = False,
        wager: Wager | None = None,
    ) -> Steps[str]:
        yield from ()
        return self.calls.choose(topic, [value for value, _ in options])
