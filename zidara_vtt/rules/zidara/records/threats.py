"""What pushes back: threats, stakes and clocks."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from zidara_vtt.model.fields import Count, Name, Text
from zidara_vtt.model.records import Figure, Named, Part
from zidara_vtt.rules.zidara.dice import Challenge, Die, DieOrNone
from zidara_vtt.rules.zidara.records.conditions import Condition

# How it comes at you, what keeps it going, and what drives it.
TagKind = Literal["attack", "going", "drive"]
Rank = Literal["mook", "named", "boss"]
Against = Literal["armour", "confidence"]
Allegiance = Literal["foe", "ally", "summon"]
EffectKind = Literal["tag", "condition", "clock", "hurt", "armour", "break"]
ClockKind = Literal["scene", "event", "alarm", "campaign"]
SomeDice = Annotated[tuple[Die, ...], Meta(min_length=1, max_length=12)]


class Tag(Part, frozen=True, kw_only=True):
    """`weak` makes it a weak point, which the crew knows once `weak_known`. `tough` is the number left of a
    Tough tag, and `first` shields the other tags. `edit_tag` puts a stake's tag in a place.
    `full_tough` and `was_hidden` remember what play has worn off."""

    name: Name
    kind: TagKind = "going"
    hidden: bool = False
    weak: bool = False
    weak_known: bool = False
    stripped: bool = False
    tough: Count = 0
    first: bool = False
    place: int = 0
    full_tough: Count = 0
    was_hidden: bool = False

    @property
    def secret(self) -> bool:
        return not self.stripped and (self.hidden or (self.weak and not self.weak_known))


class Effect(Part, frozen=True, kw_only=True):
    """What a telegraph does when it lands. `name` is the tag to add, or the condition to place or break."""

    kind: EffectKind
    name: Text = ""
    sizes: Annotated[int, Meta(ge=1, le=6)] = 1


class Stock(Part, frozen=True, kw_only=True):
    """A telegraph that a threat keeps ready. `from_tag` is the tag without which it can't be made."""

    intent: Name
    dice: SomeDice
    against: Against = "armour"
    one_answer: bool = False
    effect: Effect | None = None
    from_tag: Text = ""


class Trap(Part, frozen=True, kw_only=True):
    """What a trap in a `place` telegraphs when it is sprung. One that `runs` starts an event at that die."""

    place: int
    intent: Name
    dice: SomeDice
    against: Against = "armour"
    effect: Effect | None = None
    runs: DieOrNone = 0


class Threat(Figure, frozen=True, kw_only=True, tag="zidara.threat"):
    """`stands` is its roll this round, or 0. What is learned of one threat holds for all of its `kin`.
    `guard` will take the next hit for it."""

    noun: ClassVar[str] = "threat"

    challenge: Challenge
    rank: Rank = "mook"
    allegiance: Allegiance = "foe"
    tags: tuple[Tag, ...] = ()
    layered: bool = False
    kin: Text = ""
    stride: Annotated[int, Meta(ge=0, le=60)] = 3
    stock: tuple[Stock, ...] = ()
    conditions: tuple[Condition, ...] = ()
    stands: Count = 0
    guard: int = 0
    asleep: bool = False
    fallen: bool = False


class Stake(Named, frozen=True, kw_only=True, tag="zidara.stake"):
    """`clock` is 0 when it has none. `sentence` is shown if it is lost. Arrows at it end in its `zone`."""

    noun: ClassVar[str] = "stake"

    challenge: Challenge
    tags: tuple[Tag, ...] = ()
    clock: DieOrNone = 0
    clock_start: DieOrNone = 0
    sentence: Text = ""
    stands: Count = 0
    worked: bool = False
    state: Literal["open", "won", "lost"] = "open"
    hidden: bool = False
    trap: Trap | None = None
    zone: int = 0

    @property
    def listed(self) -> bool:
        """A trap counts among the stakes only from when it is found until it is disarmed or sprung."""
        return self.trap is None or (self.state == "open" and not self.hidden)


class Clock(Named, frozen=True, kw_only=True, tag="zidara.clock"):
    """An event. Its `die` is 0 once it has happened. One of kind "campaign" belongs to no scene."""

    noun: ClassVar[str] = "clock"

    kind: ClockKind = "event"
    die: DieOrNone
    start: Die
    sentence: Text = ""
    worked: bool = False
    hidden: bool = False


def standing(tags: tuple[Tag, ...]) -> list[Tag]:
    return [tag for tag in tags if not tag.stripped]


def holding_up(target: Threat | Stake) -> list[Tag]:
    """What must go before it falls or is won, hidden tags included."""
    return [tag for tag in standing(target.tags) if isinstance(target, Stake) or tag.kind == "going"]


def usual_rank(tags: tuple[Tag, ...]) -> Rank:
    going = sum(tag.kind == "going" for tag in standing(tags))
    return "boss" if going > 2 else "named" if going == 2 else "mook"
