"""An action in progress: the rules read and write here, and nothing is real until it is committed."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, cast

from msgspec.structs import asdict, replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.boxes import map_of
from zidara_vtt.model.changes import Change, Event, Telling, Thrown, Tone
from zidara_vtt.model.prompts import Choice, Dice, Option, Roll, Steps
from zidara_vtt.model.records import CAMPAIGN_WIDE, Record
from zidara_vtt.model.scene import Scene
from zidara_vtt.model.state import BY_ID, Patch, R, Reader, State
from zidara_vtt.model.veil import for_gm, for_players
from zidara_vtt.views.odds import Wager

if TYPE_CHECKING:
    from zidara_vtt.model.system import RuleSystem


class Draft(Reader):
    def __init__(self, state: State, system: "RuleSystem", *, overrule: bool = False) -> None:
        self.system = system
        self.next_id = state.next_id
        self.events: list[Event] = []
        self._state = state
        self._overrule = overrule
        self.overruled: list[str] = []
        self._written: dict[int, Record | None] = {}
        self._faces: list[int] = []
        self._pictures: list[str] = []
        self._asked: Counter[str] = Counter()
        self.enter(state.campaign.showing)

    def enter(self, scene: int) -> None:
        """Make this the scene that the action works in."""
        self.scene = scene
        self._state.all(Record, scene)
        self._state.all(Record, self.map)
        if scene:
            # On a box's map, some tokens stand for figures of the box's scene.
            self._state.all(Record, self.get(Scene, scene).within)

    @property
    def map(self) -> int:
        """The scene whose map is on the table."""
        return map_of(self, self.scene) if self.scene else CAMPAIGN_WIDE

    def lookup(self, record_id: int) -> Record | None:
        if record_id in self._written:
            return self._written[record_id]
        return self._state.lookup(record_id)

    def all(self, kind: type[R], scene: int = CAMPAIGN_WIDE) -> list[R]:
        return self._overlay(self._state.all(kind, scene), lambda r: type(r) is kind and r.scene == scene)

    def everything_in(self, scene: int) -> list[Record]:
        return self._overlay(self._state.everything_in(scene), lambda record: record.scene == scene)

    def _overlay(self, stored: list[R], belongs: Callable[[Record], bool]) -> list[R]:
        for record_id, record in self._written.items():
            was = self._state.lookup(record_id)
            left, joined = was is not None and belongs(was), record is not None and belongs(record)
            if left or joined:
                place = bisect_left(stored, record_id, key=BY_ID)
                stored[place : place + left] = [cast(R, record)] * joined
        return stored

    def add(self, kind: type[R], /, **fields: Any) -> R:
        """A new record, in the action's scene or on its map, unless `scene` says otherwise."""
        record = kind(id=self.next_id, **{"scene": self.map if kind.on_map else self.scene, **fields})
        self.next_id += 1
        self._written[record.id] = record
        return record

    def copy(self, record: R, /, **fields: Any) -> R:
        """A new record like this one but for `fields`, placed as `add` would place it."""
        kept = {name: value for name, value in asdict(record).items() if name not in ("id", "scene")}
        return self.add(type(record), **kept | fields)

    def update(self, record: R, /, **fields: Any) -> R:
        """Change fields of the record as it is now, so that an older copy can't undo another edit."""
        if "hidden" in fields and hasattr(record, "fogged"):
            # Whoever hides or reveals it takes it out of the fog's hands.
            fields.setdefault("fogged", False)
        updated = replace(self.fresh(record), **fields)
        self._written[record.id] = updated
        return updated

    def fresh(self, record: R) -> R:
        return self.get(type(record), record.id)

    def before(self, record: R) -> R | None:
        """As it was when the action began."""
        return self._state.find(type(record), record.id)

    def delete(self, record: Record) -> None:
        self._written[record.id] = None

    def use_picture(self, picture: str) -> str:
        if picture:
            self._pictures.append(picture)
        return picture

    def require(self, allowed: object, reason: str) -> None:
        """Hold the action to a rule of the game, unless the GM overrules it."""
        if allowed:
            return
        if not self._overrule:
            raise Refusal(for_gm(reason), overrulable=True)
        self.overruled.append(for_gm(reason))

    def tell(
        self,
        text: str,
        tone: Tone = "plain",
        *,
        secret: bool = False,
        dice: Sequence[Thrown] = (),
        public_dice: Sequence[Thrown] | None = None,
    ) -> None:
        """Log an event. The players hear it with its veils drawn, or not at all if it is secret."""
        heard = for_players(text)
        public = Telling(heard[:1].upper() + heard[1:], tuple(dice if public_dice is None else public_dice))
        gm = Telling(for_gm(text), tuple(dice))
        self.events.append(Event(self.scene, tone, gm, None if secret else public))

    def note(self, text: str) -> None:
        """Log the GM's own bookkeeping."""
        self.tell(text, secret=True)

    def roll(
        self, title: str, hands: Sequence[Dice], wager: Wager | None = None
    ) -> Steps[list[tuple[int, ...]]]:
        """Ask for dice, and return the faces of each hand. The wager gives the odds meanwhile."""
        hands = tuple(replace(hand, label=for_gm(hand.label)) for hand in hands)
        key = self._key(" ".join(f"{hand.label}{hand.sides}" for hand in hands))
        faces: tuple[int, ...] = yield Roll(key, for_gm(title), hands, for_players(title), wager)
        self._faces.extend(faces)
        remaining = iter(faces)
        return [tuple(next(remaining) for _ in hand.sides) for hand in hands]

    def choose(
        self,
        topic: str,
        question: str,
        options: Iterable[tuple[str, str]],
        *,
        free_text: bool = False,
        wager: Wager | None = None,
    ) -> Steps[str]:
        """Ask for one of the (value, label) options. Put the likeliest first."""
        offered = tuple(Option(for_gm(value), for_gm(label)) for value, label in options)
        question = for_gm(question)
        value: str = yield Choice(
            self._key(f"{topic} {question}"), topic, question, offered, free_text, wager
        )
        return value

    def confirm(self, topic: str, question: str, *, likely: bool = True) -> Steps[bool]:
        options = [("yes", "Yes"), ("no", "No")]
        return (yield from self.choose(topic, question, options if likely else options[::-1])) == "yes"

    def _key(self, about: str) -> str:
        self._asked[about] += 1
        return f"{about} #{self._asked[about]}"

    def change(self, fallback_label: str) -> Change:
        label = self.events[0].gm.text if self.events else fallback_label
        for reason in dict.fromkeys(self.overruled):
            self.note(f"Overruled: {reason}")
        patches = (Patch(self._state.lookup(key), after) for key, after in self._written.items())
        changed = tuple(patch for patch in patches if patch.before != patch.after)
        return Change(label, changed, tuple(self.events), tuple(self._faces), tuple(self._pictures))
