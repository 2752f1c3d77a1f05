"""What the shared screen may show of Avatar Legends. No field here can hold a secret."""

from typing import Literal

from msgspec import Struct

# The same words as in terms.py, which the shared screen may not import.
Approach = Literal["defend", "attack", "evade"]
Band = Literal["miss", "weak", "strong"]
Step = Literal["none", "choosing", "defend", "attack", "evade", "results"]
Standing = Literal["standing", "falling", "toppling", "taken out", "lost balance", "escaped"]

# The same on tokens and on cards. A non-player character's own conditions have none.
ICONS = {
    "Afraid": "ghost",
    "Angry": "angry",
    "Guilty": "gavel",
    "Insecure": "shield-question-mark",
    "Troubled": "cloud-rain",
    "Doomed": "skull",
    "Impaired": "snail",
    "Trapped": "lock",
    "Stunned": "zap",
    "Empowered": "biceps-flexed",
    "Favored": "star",
    "Inspired": "lightbulb",
    "Prepared": "shield-check",
}


class StatusView(Struct, frozen=True):
    """`lasts` says until when, if anything but clearing it will end it."""

    name: str
    good: bool
    rule: str
    lasts: str = ""


class EffectView(Struct, frozen=True):
    """What a technique left in play. `named` is what its user named, where that may be shown. One that is
    `waiting` starts with the next exchange."""

    name: str
    text: str
    owner: str
    hold: int = 0
    named: str = ""
    waiting: bool = False


class BalanceView(Struct, frozen=True):
    """`score` and `center` are of the first principle, on a track from -`reach` to `reach`."""

    principles: tuple[str, str]
    score: int
    center: int
    reach: int


class TechniqueView(Struct, frozen=True):
    name: str
    approach: Approach
    level: str
    summary: str


class SharedCharacter(Struct, frozen=True):
    id: int
    name: str
    portrait: str
    stats: tuple[tuple[str, int], ...]
    fatigue: int
    most_fatigue: int
    conditions: tuple[str, ...]
    balance: BalanceView
    statuses: tuple[StatusView, ...]
    effects: tuple[EffectView, ...]
    bonuses: tuple[tuple[str, int], ...]
    growth: int
    standing: Standing
    techniques: tuple[TechniqueView, ...]


class SharedNpc(Struct, frozen=True):
    """The length of the fatigue track, the principle and the balance show once they are known."""

    id: int
    name: str
    portrait: str
    group: bool
    ally: bool
    fatigue: int
    most_fatigue: int | None
    conditions: tuple[str, ...]
    principle: str
    balance: int | None
    statuses: tuple[StatusView, ...]
    effects: tuple[EffectView, ...]
    standing: Standing


class Card(Struct, frozen=True):
    """Someone's part in the exchange. One that is `face_down` has no approach here, chosen or not.

    A character has an `allowance`, in words, while their roll has a technique left to give. The techniques
    that are `spent` can't be used again in this exchange.
    """

    who: int
    name: str
    face_down: bool
    approach: Approach | None
    band: Band | None = None
    total: int | None = None
    used: tuple[str, ...] = ()
    allowance: str = ""
    spent: tuple[str, ...] = ()


class SharedExchange(Struct, frozen=True):
    """Steps 1 and 2 are both "choosing", so that the GM's choosing can't be seen."""

    number: int
    step: Step
    title: str
    cards: tuple[Card, ...]


class Engagement(Struct, frozen=True):
    """Between two figures, neither of them first."""

    a: int
    b: int


class SharedTable(Struct, frozen=True):
    characters: tuple[SharedCharacter, ...]
    npcs: tuple[SharedNpc, ...]
    exchange: SharedExchange | None
    engagements: tuple[Engagement, ...]
