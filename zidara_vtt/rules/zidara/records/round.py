"""The round in progress, and the telegraphs on the table."""

from typing import ClassVar, Literal

from zidara_vtt.model.fields import Count, Square, Text
from zidara_vtt.model.records import Named, Part, Record
from zidara_vtt.rules.zidara.dice import Challenge
from zidara_vtt.rules.zidara.records.conditions import Lever
from zidara_vtt.rules.zidara.records.threats import Against, Effect, SomeDice

# "free" is play outside rounds.
Phase = Literal["free", "telegraph", "act", "landing"]
Pace = Literal["breather", "usual", "hard"]


class Telegraph(Named, frozen=True, kw_only=True, tag="zidara.telegraph"):
    """Its name is its intent. `caught` were in a target place when it landed; `settled` are the targets that
    are done with; `taken` pairs a target with whoever takes the hit for them."""

    noun: ClassVar[str] = "telegraph"

    round: Count
    source: int = 0
    unseen: bool = False
    dice: SomeDice
    against: Against = "armour"
    targets: tuple[int, ...]
    one_answer: bool = False
    effect: Effect | None = None
    from_tag: Text = ""
    state: Literal["draft", "open", "stopped", "landed", "gone"] = "open"
    answered_by: int = 0
    got_through: bool = False
    caught: tuple[int, ...] = ()
    settled: tuple[int, ...] = ()
    taken: tuple[tuple[int, int], ...] = ()


class Defence(Part, frozen=True, kw_only=True):
    """`pulls` is the enemy whose attack is drawn. The GM's `covers` and `leaves` outrank the map."""

    pulls: int = 0
    covers: tuple[int, ...] = ()
    leaves: tuple[int, ...] = ()


class Turn(Part, frozen=True, kw_only=True):
    """What one figure has left this round. `marks` are the effects of spent conditions; `led` is steps from a
    Leader; `pressure` is how fear, lies and pressure have gone for them."""

    who: int
    actions: Count = 1
    free_moves: Count = 0
    walked: Count = 0
    more_stride: Count = 0
    acted: bool = False
    held: bool = False
    left_hiding: bool = False
    led: Count = 0
    defence: Defence | None = None
    armour_roll: Count = 0
    confidence_roll: Count = 0
    pressure: Literal["none", "stopped", "through"] = "none"
    marks: tuple[Lever, ...] = ()
    taunter: int = 0


class Area(Part, frozen=True, kw_only=True):
    """A burst, cone or line that stays drawn on a `map` for the round."""

    label: Text
    map: int
    cells: tuple[Square, ...]


class Round(Record, frozen=True, kw_only=True, tag="zidara.round"):
    """One for each scene. `challenge` is the place's own, for Studying it. `placed` lists the conditions
    put on each target this round, or spent or broken there."""

    noun: ClassVar[str] = "round"

    started: bool = False
    number: Count = 0
    phase: Phase = "free"
    pace: Pace = "usual"
    challenge: Challenge = 4
    turns: tuple[Turn, ...] = ()
    placed: tuple[tuple[int, str], ...] = ()
    areas: tuple[Area, ...] = ()

    @property
    def in_rounds(self) -> bool:
        return self.phase != "free"

    def turn(self, who: int) -> Turn:
        return next((turn for turn in self.turns if turn.who == who), None) or Turn(who=who)
