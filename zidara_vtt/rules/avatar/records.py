"""What a campaign of Avatar Legends stores."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from zidara_vtt.model.fields import Count, Name, Text
from zidara_vtt.model.records import Figure, Named, Part, Record
from zidara_vtt.rules.avatar.terms import Approach, Band, Level, StatusName, Step, Tier, Training
from zidara_vtt.rules.avatar.vocabulary import Amount, Lasts, Technique

Score = Annotated[int, Meta(ge=-20, le=20)]
Reach = Annotated[int, Meta(ge=0, le=20)]
# Being taken out and losing balance are `due` until the exchange's last step.
Fate = Literal["no", "due", "yes"]


class Known(Part, frozen=True, kw_only=True):
    name: Name
    level: Level = "mastered"
    uses: Count = 0


class Status(Part, frozen=True, kw_only=True):
    """It goes once `exchanges` more exchanges have ended, unless that is 0. The technique that Favored adds
    must be of the training in `only`, if there is one."""

    name: StatusName
    exchanges: Amount = 0
    lock: Literal["", "center", "metal"] = ""
    only: Literal["", Training] = ""


class Bonus(Part, frozen=True, kw_only=True):
    """Forward unless it is `ongoing`. `add_bonus` can make one that counts only against someone."""

    name: Name
    amount: Score = 1
    ongoing: bool = False
    against: int = 0


class Sheet(Figure, frozen=True, kw_only=True):
    """`known` says that the other side has learned the principle. `exceeded` is the end of the track at
    which balance was lost."""

    trainings: tuple[Training, ...] = ()
    specialities: tuple[Name, ...] = ()
    techniques: tuple[Known, ...] = ()
    fatigue: Amount = 0
    most_fatigue: Amount = 5
    conditions: tuple[Name, ...] = ()
    most_conditions: Amount = 5
    balance: Score = 0
    most_balance: Reach = 3
    known: bool = False
    statuses: tuple[Status, ...] = ()
    out: Fate = "no"
    lost: Fate = "no"
    exceeded: Literal[-1, 1] = 1
    notes: Text = ""

    @property
    def room(self) -> int:
        return max(self.most_fatigue - self.fatigue, 0)


class Character(Sheet, frozen=True, kw_only=True, tag="avatar_character"):
    """Balance is the score of the first principle, and the second has its opposite."""

    noun: ClassVar[str] = "character"

    playbook: Text = ""
    creativity: Score = 0
    focus: Score = 0
    harmony: Score = 0
    passion: Score = 0
    principles: tuple[Name, Name] = ("First principle", "Second principle")
    center: Score = 0
    committed: Text = ""
    bonuses: tuple[Bonus, ...] = ()
    growth: Amount = 0
    growth_question: Text = ""
    advancements_due: Amount = 0
    advancements: tuple[Name, ...] = ()
    present: bool = True


class Npc(Sheet, frozen=True, kw_only=True, tag="avatar_npc"):
    """Balance runs up from 0. Unless `track_known`, the players are told of every blow in full:
    `overflow` is the fatigue that found no box, and `untold` are the conditions that it became."""

    noun: ClassVar[str] = "non-player character"

    tier: Tier = "minor"
    group: bool = False
    ally: bool = False
    principle: Text = ""
    drive: Text = ""
    track_known: bool = False
    overflow: Count = 0
    untold: tuple[Name, ...] = ()

    @property
    def told_fatigue(self) -> int:
        return self.fatigue + self.overflow

    @property
    def told_conditions(self) -> tuple[str, ...]:
        return tuple(name for name in self.conditions if name not in self.untold)


Actor = Character | Npc


class Tracks(Part, frozen=True, kw_only=True):
    fatigue: Amount
    conditions: Amount
    balance: Reach


class HouseRules(Record, frozen=True, kw_only=True, tag="avatar_house_rules"):
    """All that the rulebook doesn't itself say."""

    noun: ClassVar[str] = "setting"

    character: Tracks = Tracks(fatigue=5, conditions=5, balance=3)
    minor: Tracks = Tracks(fatigue=3, conditions=1, balance=1)
    major: Tracks = Tracks(fatigue=5, conditions=3, balance=2)
    master: Tracks = Tracks(fatigue=10, conditions=5, balance=3)
    legendary: Tracks = Tracks(fatigue=15, conditions=8, balance=4)
    full_track_pays: bool = False
    overflow_is_conditions: bool = True
    least_modifier: Score = -3
    most_modifier: Score = 4
    guilty_denial: Score = -2
    repeat_techniques: bool = False
    use_makes_practiced: bool = True


class OwnTechnique(Named, frozen=True, kw_only=True, tag="avatar_technique"):
    """One of the GM's. It stands in for the rulebook's of the same name."""

    noun: ClassVar[str] = "technique"

    technique: Technique


class Used(Part, frozen=True, kw_only=True):
    name: Name
    level: Literal["basic", "granted", Level]


class Combatant(Part, frozen=True, kw_only=True):
    """Someone's part in one exchange. `began` holds their statuses at the reveal, and `count` is how many
    techniques a non-player character has."""

    who: int
    approach: Approach | None = None
    began: tuple[StatusName, ...] = ()
    resolved: bool = False
    finished: bool = False
    band: Band | None = None
    total: Annotated[int, Meta(ge=-99, le=99)] = 0
    count: Amount = 0
    used: tuple[Used, ...] = ()


class Deed(Part, frozen=True, kw_only=True):
    """What one did to another in this exchange."""

    by: int
    on: int
    kind: Literal["opposed", "attacked", "struck"]


class Lasting(Part, frozen=True, kw_only=True):
    """What a technique left in play. It is the `owner`'s, lies on the `holder`, and is about the `other`.

    `made` and `fired` are numbers of exchanges, and `number` tells it from the rest.
    """

    number: Annotated[int, Meta(ge=0)]
    name: Name
    form: Lasts
    owner: int
    holder: int
    other: int = 0
    hold: Count = 0
    about: tuple[Name, ...] = ()
    secret: bool = False
    made: Count = 0
    fired: Count | None = None


class Fight(Record, frozen=True, kw_only=True, tag="avatar_fight"):
    """At most one in a scene. `rivals` are characters who oppose the others, and `gone` have left it."""

    noun: ClassVar[str] = "fight"

    exchange: Count = 0
    step: Step = "none"
    combatants: tuple[Combatant, ...] = ()
    rivals: tuple[int, ...] = ()
    gone: tuple[int, ...] = ()
    engaged: tuple[tuple[int, int], ...] = ()
    deeds: tuple[Deed, ...] = ()
    lasting: tuple[Lasting, ...] = ()
    issued: Annotated[int, Meta(ge=0)] = 0

    @property
    def revealed(self) -> bool:
        return self.step not in ("none", "choosing")

    def part(self, who: int) -> Combatant | None:
        return next((each for each in self.combatants if each.who == who), None)

    def engaged_with(self, who: int) -> list[int]:
        return [a if b == who else b for a, b in self.engaged if who in (a, b)]

    def is_live(self, lasting: Lasting) -> bool:
        return lasting.form.until != "next" or self.exchange > lasting.made

    def ruling(self, holder: int, rule: str) -> list[Lasting]:
        return [e for e in self.lasting if e.holder == holder and e.form.rule == rule and self.is_live(e)]


RECORDS = (Character, Npc, HouseRules, OwnTechnique, Fight)
