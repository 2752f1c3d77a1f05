"""The game's fixed words."""

from typing import Literal, get_args

Stat = Literal["creativity", "focus", "harmony", "passion"]
Approach = Literal["defend", "attack", "evade"]
Band = Literal["miss", "weak", "strong"]
Level = Literal["learned", "practiced", "mastered"]
Tier = Literal["minor", "major", "master", "legendary"]
Training = Literal["waterbending", "earthbending", "firebending", "airbending", "weapons", "technology"]
Family = Literal["basic", "universal", Training]
Negative = Literal["Doomed", "Impaired", "Trapped", "Stunned"]
Positive = Literal["Empowered", "Favored", "Inspired", "Prepared"]
StatusName = Literal[Negative, Positive]
Step = Literal["none", "choosing", "defend", "attack", "evade", "results"]
MoveName = Literal[
    "assess",
    "guide",
    "intimidate",
    "plead",
    "push",
    "rely",
    "trick",
    "call_out",
    "deny",
    "resist",
]

STATS: tuple[Stat, ...] = get_args(Stat)
TIERS: tuple[Tier, ...] = get_args(Tier)
NEGATIVE: tuple[StatusName, ...] = get_args(Negative)
POSITIVE: tuple[StatusName, ...] = get_args(Positive)
STATUSES = NEGATIVE + POSITIVE
STEPS: tuple[Step, ...] = get_args(Step)
# In the order in which they resolve.
APPROACHES: dict[Approach, str] = {
    "defend": "defend and maneuver",
    "attack": "advance and attack",
    "evade": "evade and observe",
}
STANCE_STATS: dict[Approach, tuple[Stat, ...]] = {
    "defend": ("focus",),
    "attack": ("passion",),
    "evade": ("creativity", "harmony"),
}
BANDS: dict[Band, str] = {"miss": "A miss", "weak": "A weak hit", "strong": "A strong hit"}
# The moves that each condition hinders.
CONDITIONS: dict[str, tuple[MoveName, ...]] = {
    "Afraid": ("intimidate", "call_out"),
    "Angry": ("guide", "assess"),
    "Guilty": ("push", "deny"),
    "Insecure": ("trick", "resist"),
    "Troubled": ("plead", "rely"),
}
CONDITION_PENALTY = -2
CLEARED_BY = {
    "Afraid": "Run from something dangerous or hard.",
    "Angry": "Break something that matters, or turn on a friend.",
    "Guilty": "Give something up to make amends.",
    "Insecure": "Do something rash without a word to the others.",
    "Troubled": "Ask a mentor or someone powerful what to do.",
}
# A legendary character has more boxes than there are conditions.
MORE_CONDITIONS = ("Desperate", "Frustrated", "Reckless")
STATUS_RULES: dict[StatusName, str] = {
    "Doomed": "Marks 1 fatigue as each exchange ends.",
    "Impaired": "1 fatigue or −2 on a physical roll; a non-player character has one technique fewer.",
    "Trapped": "Can't act until 3 fatigue or conditions, in any mix, are marked to escape.",
    "Stunned": "Can't act or respond until steadied, which takes their turn.",
    "Empowered": "Clears 1 fatigue as each exchange ends.",
    "Favored": "Next exchange brings an extra technique, basic or mastered, whatever the roll.",
    "Inspired": "Spend it to shift balance either way.",
    "Prepared": "Spend it for +1 after a roll, or to avoid a condition.",
}
GROWTH_FOR_ADVANCEMENT = 4


def band_of(total: int) -> Band:
    return "strong" if total >= 10 else "weak" if total >= 7 else "miss"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")
