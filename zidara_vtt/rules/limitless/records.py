"""What a LIMITLESS campaign stores."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from zidara_vtt.model.fields import Count, Name, Text
from zidara_vtt.model.naming import same
from zidara_vtt.model.records import Figure, Part, Record
from zidara_vtt.rules.limitless.views import PARTS, BandName, BodyPart, Kind, Phase, Purpose

MOST_WOUNDS = 99
BURDEN_A_WOUND = 2
STATS = ("Agility", "Dexterity", "Endurance", "Vigor")

Score = Annotated[int, Meta(ge=3, le=18)]
Small = Annotated[int, Meta(ge=0, le=MOST_WOUNDS)]
Rating = Annotated[int, Meta(ge=0, le=12)]
Shift = Annotated[int, Meta(ge=-20, le=20)]
Face = Annotated[int, Meta(ge=1, le=20)]
Intensity = Annotated[int, Meta(ge=0, le=20)]
Successes = Annotated[int, Meta(ge=0, le=2)]
Seconds = Annotated[int, Meta(ge=5, le=3_600)]
Paces = Annotated[float, Meta(ge=0, le=1e12)]
Scale = Annotated[float, Meta(ge=0.5, le=100)]
Usage = Literal["d20", "d12", "d10", "d8", "d6", "d4", "empty"]
Status = Literal["present", "distant", "down", "absent"]
Stance = Literal["even", "aggressive", "defensive"]
ArmourRule = Literal["dice", "separate", "flat"]
Boundary = Literal["nearer", "farther"]
Waiver = Literal["reach", "stagger"]
Recovery = Literal["next_round", "ask"]


class Body(Part, frozen=True, kw_only=True):
    """A number for each body part."""

    head: Small = 0
    body: Small = 0
    arms: Small = 0
    legs: Small = 0

    def at(self, part: BodyPart) -> int:
        return int(getattr(self, part))

    @property
    def total(self) -> int:
        return sum(map(self.at, PARTS))


class Stat(Part, frozen=True, kw_only=True):
    name: Name
    score: Score = 10


class Weapon(Part, frozen=True, kw_only=True):
    """`power` is its Attack Power. `stat` names the Rank that limits it, if not that of its Check."""

    name: Name
    power: Annotated[int, Meta(ge=1, le=12)] = 1
    defense: Rating = 0
    ranged: bool = False
    usage: Usage | None = None
    stat: Name | None = None


UNARMED = Weapon(name="Bare hands")


class Fighter(Figure, frozen=True, kw_only=True):
    agility: Score = 10
    dexterity: Score = 10
    endurance: Score = 10
    vigor: Score = 10
    other_stats: tuple[Stat, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    shield: Rating = 0
    armour: Body = Body()
    wounds: Body = Body()
    staggered: bool = False
    status: Status = "present"
    notes: Text = ""

    @property
    def stats(self) -> tuple[Stat, ...]:
        return (*(Stat(name=name, score=getattr(self, name.lower())) for name in STATS), *self.other_stats)

    @property
    def standing(self) -> bool:
        return self.status in ("present", "distant")

    def stat(self, name: str) -> Stat | None:
        return next((stat for stat in self.stats if same(stat.name, name)), None)

    def weapon(self, name: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if same(weapon.name, name)), None)


class Character(Fighter, frozen=True, kw_only=True, tag="limitless.character"):
    """`load` is the Burden that doesn't come from Wounds."""

    noun: ClassVar[str] = "character"

    load: Small = 0

    @property
    def present(self) -> bool:
        return self.status != "absent"

    @property
    def burden(self) -> int:
        return self.load + BURDEN_A_WOUND * self.wounds.total


class Foe(Fighter, frozen=True, kw_only=True, tag="limitless.foe"):
    """It is down at `falls_at` Wounds; at 0, when the GM says so."""

    noun: ClassVar[str] = "foe"

    falls_at: Small = 0


class Plan(Part, frozen=True, kw_only=True):
    """What someone means to do this round. `enemies` is the GM's own count of those engaged, and
    `waived` is what the GM overruled, which must not stop it later."""

    kind: Kind
    target: int = 0
    weapon: Text = ""
    stance: Stance = "even"
    cover: tuple[BodyPart, ...] = ()
    stat: Text = ""
    text: Text = ""
    difficulty: Shift = 0
    enemies: Small | None = None
    waived: tuple[Waiver, ...] = ()


class Turn(Part, frozen=True, kw_only=True):
    """Whoever is `reeling` has recovered this round, but can't move or attack."""

    who: int
    plan: Plan | None = None
    hesitated: bool = False
    reeling: bool = False
    moved: Paces = 0.0


class Entry(Part, frozen=True, kw_only=True):
    """One thing on the ladder. Without a Check it has no faces, and an Intensity of 0. A shot that
    `steps_down` takes its Usage die down a size, if it is loosed."""

    who: int
    purpose: Purpose
    faces: tuple[Face, ...] = ()
    stat: Text = ""
    score: Small = 0
    difficulty: Count = 0
    successes: Successes = 0
    intensity: Intensity = 0
    steps_down: bool = False
    done: bool = False
    outcome: Text = ""


class Gap(Part, frozen=True, kw_only=True):
    """How far apart two are, where the map doesn't say."""

    a: int
    b: int
    band: BandName


class Fight(Record, frozen=True, kw_only=True, tag="limitless.fight"):
    """At most one in a scene. It is `closed` once this round's attackers have closed in."""

    noun: ClassVar[str] = "fight"

    number: Count = 0
    phase: Phase = "idle"
    turns: tuple[Turn, ...] = ()
    ladder: tuple[Entry, ...] = ()
    gaps: tuple[Gap, ...] = ()
    closed: bool = False

    def turn(self, who: int) -> Turn:
        return next((turn for turn in self.turns if turn.who == who), None) or Turn(who=who)

    def plan(self, who: int) -> Plan | None:
        return self.turn(who).plan

    @property
    def next_intensity(self) -> int | None:
        return max((entry.intensity for entry in self.ladder if not entry.done), default=None)


class TableRules(Record, frozen=True, kw_only=True, tag="limitless.table_rules"):
    """What the game leaves open. At most one in a campaign."""

    noun: ClassVar[str] = "table rule"

    countdown: Seconds = 60
    equal_fails: bool = True
    armour: ArmourRule = "dice"
    most_wounds: Small = 3
    boundary: Boundary = "nearer"
    paces_a_square: Scale = 5.0
    stagger_stops_attacks: bool = True
    foes_recover: Recovery = "next_round"
    foes_outnumbered: bool = False


RECORDS = (Character, Foe, Fight, TableRules)
