"""Conditions: the kinds there are, and one that somebody carries."""

from typing import ClassVar, Literal

from zidara_vtt.model.fields import Name, Text
from zidara_vtt.model.records import Named, Part
from zidara_vtt.rules.zidara.dice import Die

# Where a condition's step counts by itself. On "judged" rolls it is a tick box.
Fits = Literal["judged", "armour", "confidence", "movement", "answering", "everything", "nothing"]
# The one thing that spending a condition does.
Lever = Literal[
    "story",
    "hurt",
    "armour_down",
    "confidence_down",
    "lose_action",
    "no_movement",
    "prone",
    "lose_item",
    "void_die",
    "no_combos",
    "no_speech",
    "retreat",
    "no_answers",
    "taunted",
    "obey",
    "hexed",
    "tick_clock",
    "exposed_secret",
    "absorb",
    "confidence_up",
    "cover",
    "braced",
    "extra_action",
    "second_stride",
    "reroll",
    "aura",
    "free_answer",
    "reveal",
    "free_ground_tag",
    "free_tie",
    "surge",
    "nothing",
]


class ConditionKind(Part, frozen=True, kw_only=True):
    """`passive` is what it gives or costs a step on. `if_it_fits` asks before counting on a defence roll."""

    name: Name
    good: bool = False
    passive: Text = ""
    active: Text = ""
    fits: Fits = "judged"
    if_it_fits: bool = False
    lever: Lever = "story"


class OwnCondition(Named, frozen=True, kw_only=True, tag="zidara.condition"):
    """A kind that the GM wrote, for the whole campaign."""

    noun: ClassVar[str] = "condition"

    kind: ConditionKind


class Condition(Part, frozen=True, kw_only=True):
    """`by` placed it. `announced` means that the GM will spend it when the round ends."""

    name: Name
    die: Die
    good: bool = False
    by: int = 0
    announced: bool = False
