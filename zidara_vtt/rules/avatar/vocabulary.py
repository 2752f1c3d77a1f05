"""The form in which every technique is written, the rulebook's and the GM's alike.

The docstrings here are the manual's table of effects.
"""

from typing import Annotated, Literal

from msgspec import Meta

from zidara_vtt.model.fields import Name, Text
from zidara_vtt.model.records import Part
from zidara_vtt.rules.avatar.terms import STATUSES, Approach, Family, StatusName, Training

Amount = Annotated[int, Meta(ge=0, le=99)]
Pick = Literal["a foe", "an engaged foe", "an ally", "anyone"]
Who = Literal["self", "target", "aim", "engaged", "attackers", "allies", Pick]
Per = Literal["once", "paid", "hold", "gears", "passion", "own conditions", "their conditions"]
Trigger = Literal[
    "acting", "targeted", "attacked", "hurt", "harmed", "hit", "harming", "engaged", "moved", "foe moved",
    "reveal", "end", "invoked",
]  # fmt: skip
Rule = Literal[
    "", "barred", "disarmed", "exposed", "extra", "grant", "borrowed", "planned", "steadfast", "untouchable",
    "pinned", "no gears",
]  # fmt: skip
FACTS = {
    "negative": "has a negative status",
    "engaged": "is engaged with the user",
    "advancing": "chose advance and attack",
    "defending": "chose defend and maneuver",
    "evading": "chose evade and observe",
    "attacked": "was attacked in this exchange",
    "struck": "was struck by an attack in this exchange",
    "attacker": "attacked the user in this exchange",
    "striker": "struck the user in this exchange",
    "opposer": "acted against the user in this exchange",
    "poised": "was Favored or Prepared as the exchange began",
    "known": "has a principle that is known",
    "single": "is not a group",
    "group": "is a group",
    "user": "is the user",
    "paid": "put at least N fatigue into this technique's last cost",
    "alone": "is the only target",
    "armed": "has an advanced advance and attack technique",
    "technologist": "has technology training",
    "named": "is the one that the lasting effect is about",
    "guessed": "chose the approach that was named",
    "fresh": "began the lasting effect in this exchange",
    "conditions": "has at least N conditions",
    "balance": "has a principle at N or more",
    "gears": "holds at least N gears",
    "uses": "has used this technique at least N times",
}


class Test(Part, frozen=True, kw_only=True):
    negated: bool
    of_self: bool
    facts: tuple[str, ...]
    number: Amount


def parse(test: str) -> Test:
    """As in "not self negative", "target Impaired|Trapped" or "target conditions 2"."""
    words = test.removeprefix("not ").split()
    number = words.pop() if len(words) == 3 and words[2].isdecimal() and len(words[2]) < 3 else "1"
    facts = tuple(words[1].split("|")) if len(words) == 2 and words[0] in ("self", "target") else ()
    if not facts or any(fact not in FACTS and fact not in STATUSES for fact in facts):
        raise ValueError(f'"{test}" is not a test; write one like "target Impaired" or "not self negative"')
    return Test(negated=test.startswith("not "), of_self=words[0] == "self", facts=facts, number=int(number))


class Guarded(Part, frozen=True, kw_only=True, omit_defaults=True):
    when: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for test in self.when:
            parse(test)


class Base(Guarded, frozen=True, kw_only=True, tag_field="do"):
    on: Who = "self"


class Cost(Base, frozen=True, kw_only=True, tag="cost"):
    """Mark `fatigue` willingly. With `up_to`, the payer says how much, and `"per": "paid"` counts it."""

    fatigue: Amount = 1
    up_to: Amount = 0


class Inflict(Base, frozen=True, kw_only=True, tag="inflict"):
    """Force `fatigue` and `conditions`, times `per`. With `either`, the `self` or the `target` picks one."""

    on: Who = "target"
    fatigue: Amount = 0
    conditions: Amount = 0
    per: Per = "once"
    either: Literal["", "self", "target"] = ""


class Clear(Base, frozen=True, kw_only=True, tag="clear"):
    """Clear `fatigue`, `conditions`, and a `status`: one by name, a chosen `negative` one, `any` one, or all
    that are `positive`."""

    fatigue: Amount = 0
    conditions: Amount = 0
    status: Literal["", "negative", "any", "positive", StatusName] = ""


class Give(Base, frozen=True, kw_only=True, tag="status"):
    """Give a `status` by name, or `any` that fits. It ends after `exchanges` exchanges, counting this one, if
    that is given. A `lock` keeps it until balance is at the `center`, or from all who can't bend `metal`.
    Favored may be for the techniques of `only` one training."""

    status: Literal["any", StatusName]
    exchanges: Amount = 0
    lock: Literal["", "center", "metal"] = ""
    only: Literal["", Training] = ""


class Shift(Base, frozen=True, kw_only=True, tag="shift"):
    """Shift balance `away` from center or as the user chooses (`either`). To `commit` is to shift either
    way, and live up to that principle once without fatigue."""

    way: Literal["away", "either", "commit"] = "away"


class Option(Guarded, frozen=True, kw_only=True):
    name: Name
    label: Text = ""
    effects: tuple["Effect", ...] = ()


class Choose(Base, frozen=True, kw_only=True, tag="choice"):
    """Whoever it is `on` picks one of the `options`, each with a `name`, a `label` and `effects`. Those
    that can't be paid for, or would do nothing, are left out. A question of `story` is the GM's."""

    options: Annotated[tuple[Option, ...], Meta(min_length=1)]
    story: Text = ""


class Each(Base, frozen=True, kw_only=True, tag="each"):
    """Apply `effects` with each of those it is `on` as the target. A pick takes `least` to `most`."""

    on: Who = "target"
    effects: tuple["Effect", ...]
    least: Amount = 1
    most: Amount = 1


class Block(Base, frozen=True, kw_only=True, tag="block"):
    """Apply `effects` unless a foe who passes the tests in `by` marks `fatigue` to block them. Only the
    engaged can, unless it may be done `from_afar`."""

    fatigue: Amount
    effects: tuple["Effect", ...]
    by: tuple[str, ...] = ()
    from_afar: bool = False

    def __post_init__(self) -> None:
        for test in (*self.when, *self.by):
            parse(test)


class Position(Base, frozen=True, kw_only=True, tag="position"):
    """`engage` or `disengage` with the user, `part` from everyone, `rearrange` whom they are engaged with,
    `escape` the fight, or `move`, for which the GM moves the token."""

    to: Literal["engage", "disengage", "part", "rearrange", "escape", "move"]


class Reaction(Guarded, frozen=True, kw_only=True):
    at: Trigger
    effects: tuple["Effect", ...]
    ask: Text = ""
    times: Literal["always", "once an exchange", "repeatedly"] = "always"


class Lasts(Base, frozen=True, kw_only=True, tag="lasts"):
    """Leave something in play `until` this `exchange` ends, `through next`, for the `next` only, or for
    the `fight`. It may have a `hold` (times `per`) that `pays` costs, an `upkeep`, a status that it `keeps`
    while the tests in `so_long` pass, a `rule`, something that the user `names`, and `reactions`."""

    text: Text
    name: Text = ""
    until: Literal["exchange", "through next", "next", "fight"] = "exchange"
    hold: Amount = 0
    per: Per = "once"
    stacks: bool = False
    pays: Literal["", "any", "attack", "technology", "earthbending"] = ""
    upkeep: Amount = 0
    keeps: StatusName | None = None
    so_long: tuple[str, ...] = ()
    rule: Rule = ""
    names: Literal["", "approach", "guess", "plan", "their attack", "basic", "status"] = ""
    about: tuple[Name, ...] = ()
    terms: Literal["usual", "free", "free in its approach", "for a hold"] = "usual"
    reactions: tuple[Reaction, ...] = ()

    def __post_init__(self) -> None:
        for test in (*self.when, *self.so_long):
            parse(test)


class Gears(Base, frozen=True, kw_only=True, tag="gears"):
    """Gain `count` gears, times `per`. A count of 0 spends them all."""

    count: Amount
    per: Per = "once"


class Soften(Base, frozen=True, kw_only=True, tag="soften"):
    """In a reaction to being `hurt`, take off `fatigue` or else `conditions`; with neither, all harm."""

    fatigue: Amount = 0
    conditions: Amount = 0


class Then(Base, frozen=True, kw_only=True, tag="then"):
    """`stop` the attack or technique reacted to, `spend` 1 hold, `end` the lasting effect, `disclose` what
    it names, `learn` a principle, or `rechoose` an approach."""

    to: Literal["stop", "spend", "end", "disclose", "learn", "rechoose"]


class Borrow(Base, frozen=True, kw_only=True, tag="use"):
    """Use a basic `technique` at no cost, which nobody can block."""

    technique: Name


class Remind(Base, frozen=True, kw_only=True, tag="remind"):
    """Leave `text` to the GM, in the tray and the log, for what only the story can settle. Told
    `aloud`, it is an outcome for the whole table to hear, and asks nothing of the GM."""

    text: Name
    aloud: bool = False


Effect = (
    Cost | Inflict | Clear | Give | Shift | Choose | Each | Block | Position | Lasts | Gears | Soften | Then
    | Borrow | Remind
)  # fmt: skip


class Need(Guarded, frozen=True, kw_only=True):
    """A requirement, and the reason to give when it isn't met."""

    why: Name


class Technique(Part, frozen=True, kw_only=True, omit_defaults=True):
    """`attack` is needed only where the approach doesn't tell. `story` is what must be true in the story."""

    name: Name
    approach: Approach
    summary: Name
    effects: tuple[Effect, ...]
    family: Family = "universal"
    rare: bool = False
    speciality: Text = ""
    aim: Pick | None = None
    least: Amount = 1
    most: Amount = 1
    needs: tuple[Need, ...] = ()
    story: Text = ""
    attack: bool | None = None
    unstoppable: bool = False

    @property
    def attacks(self) -> bool:
        return self.approach == "attack" if self.attack is None else self.attack


def every_effect(effects: tuple[Effect, ...]) -> list[Effect]:
    """These and all that lie within them."""
    found: list[Effect] = []
    for effect in effects:
        found.append(effect)
        match effect:
            case Each() | Block():
                found += every_effect(effect.effects)
            case Choose(options=parts) | Lasts(reactions=parts):
                found += [inner for part in parts for inner in every_effect(part.effects)]
    return found
