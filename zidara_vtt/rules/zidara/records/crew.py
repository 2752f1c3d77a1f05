"""The players' characters, and what they share."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from zidara_vtt.model.fields import Name, Text
from zidara_vtt.model.naming import same
from zidara_vtt.model.records import Figure, Part, Record
from zidara_vtt.rules.zidara.dice import Die
from zidara_vtt.rules.zidara.records.conditions import Condition

FULL_AURA = 5
BAR = 3
USUAL_CONFIDENCE = 6
BASIC_ACTIONS = ("Fight", "Move", "Sneak", "Study", "Talk")

Aura = Annotated[int, Meta(ge=0, le=FULL_AURA)]
Small = Annotated[int, Meta(ge=0, le=36)]
Bars = Annotated[int, Meta(ge=1, le=12)]
ArmourSteps = Annotated[int, Meta(ge=1, le=12)]
Squares = Annotated[int, Meta(ge=0, le=60)]
Archetype = Literal[
    "Guardian",
    "Healer",
    "Hunter",
    "Leader",
    "Scholar",
    "Bloodsworn",
    "Maker",
    "Shifter",
    "Summoner",
    "Elementalist",
]
Gift = Literal[
    "story", "reveal", "extra_action", "free_move", "free_heal", "crew_heal", "hit_boon", "hit_burden"
]


class SetAction(Part, frozen=True, kw_only=True):
    """One step for the action, and one for each line: a Title, a line of the sheet, or an item."""

    name: Name
    lines: tuple[Name, ...] = ()


class Trait(Part, frozen=True, kw_only=True):
    """A trait, Boon or Burden. `gives` is what the program does when it is used; `once` means once a
    scene."""

    name: Name
    text: Text = ""
    gives: Gift = "story"
    once: bool = True
    used: bool = False

    @property
    def always_on(self) -> bool:
        """The rules apply it wherever it bears, so it is never used up."""
        return self.gives in ("crew_heal", "hit_boon", "hit_burden")

    @property
    def usable(self) -> bool:
        return not self.always_on and (self.once or self.gives != "story")

    @property
    def has_box(self) -> bool:
        return self.once and not self.always_on


class Item(Part, frozen=True, kw_only=True):
    """`tags` are a Maker's, each of which can break in place of a Hurt. A `kit` heals without Aura."""

    name: Name
    attuned: bool = False
    broken: bool = False
    in_bag: bool = False
    kit: bool = False
    tags: tuple[Name, ...] = ()


class Character(Figure, frozen=True, kw_only=True, tag="zidara.character"):
    """Armour is in steps, because above d12 it is two dice. `catches` are those on the Hurt track."""

    noun: ClassVar[str] = "character"

    titles: tuple[Name, ...] = ()
    archetypes: tuple[Archetype, ...] = ()
    lines: tuple[Name, ...] = ()
    set_actions: tuple[SetAction, ...] = tuple(SetAction(name=name) for name in BASIC_ACTIONS)
    traits: tuple[Trait, ...] = ()
    items: tuple[Item, ...] = ()
    animal_tags: tuple[Name, ...] = ()
    aura: Aura = FULL_AURA
    resolve: Small = 2
    armour: ArmourSteps = 1
    full_armour: ArmourSteps = 1
    confidence: Die = USUAL_CONFIDENCE
    starting_confidence: Die = USUAL_CONFIDENCE
    stride: Squares = 3
    hurt: Small = 0
    bars: Bars = 3
    catches: tuple[Name, ...] = ()
    scars: Small = 0
    aspiration: Text = ""
    aspiration_die: Die = 2
    conditions: tuple[Condition, ...] = ()
    status: Literal["present", "absent", "blazed", "dead"] = "present"

    @property
    def present(self) -> bool:
        return self.status == "present"

    @property
    def most_resolve(self) -> int:
        return max(len(self.titles), 2)

    @property
    def boxes(self) -> int:
        """Those that no Scar has crossed out."""
        return max(self.bars * BAR - self.scars, 0)

    @property
    def wound_die(self) -> int:
        return min(6 + 2 * len(self.catches), 12)

    def has(self, gift: Gift) -> bool:
        return any(trait.gives == gift for trait in self.traits)

    def working(self, lines: tuple[str, ...]) -> tuple[str, ...]:
        """The lines that count: a broken item, or one still in the bag, gives no step."""
        idle = [item.name for item in self.items if item.broken or item.in_bag]
        return tuple(line for line in lines if not any(same(line, name) for name in idle))


class Party(Record, frozen=True, kw_only=True, tag="zidara.party"):
    """The Party Goal, and this table's guide to the range bands that the rules give no numbers."""

    noun: ClassVar[str] = "party"

    goal: Text = ""
    goal_die: Die = 2
    near: Annotated[int, Meta(ge=3, le=59)] = 6
    far: Annotated[int, Meta(ge=4, le=60)] = 24
