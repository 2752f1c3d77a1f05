"""What the tray is building, and the action that it comes to."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from zidara_vtt.model.fields import Ref
from zidara_vtt.rules.dune.actions.attacks import Aid, Attack, TargetAsset
from zidara_vtt.rules.dune.actions.deed import Deed
from zidara_vtt.rules.dune.actions.moving import Move, SecondMove
from zidara_vtt.rules.dune.actions.using import (
    CreateAsset,
    CreateTrait,
    GainInformation,
    Overcome,
    RemoveTrait,
    SkillTest,
)
from zidara_vtt.rules.dune.play.hands import Defence, Determined, Helper
from zidara_vtt.rules.dune.terms import FREE_DICE, Drive, Pay, Skill

T = TypeVar("T")
Verb = Literal[
    "test",
    "move",
    "attack",
    "target_asset",
    "create_trait",
    "create_asset",
    "overcome",
    "gain_information",
    "remove_trait",
    "aid",
]
Manner = Literal["plain", "subtle", "bold"]
VERBS: dict[Verb, str] = {
    "test": "Test",
    "move": "Move",
    "attack": "Attack",
    "target_asset": "Target an asset",
    "create_trait": "Create a trait",
    "create_asset": "Create an asset",
    "overcome": "Overcome an obstacle",
    "gain_information": "Gain information",
    "remove_trait": "Remove a trait",
    "aid": "Aid a defeated ally",
}
_WANTS: dict[Verb, str] = {
    "move": "Click a zone, or drag the piece there.",
    "attack": "Click whoever is attacked.",
    "target_asset": "Click the asset.",
    "aid": "Click the defeated ally.",
}


def toggled(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    return tuple(each for each in items if each != item) if item in items else (*items, item)


@dataclass
class Roller:
    """One side's dice. What is None is left to the rules."""

    skill: Skill | None = None
    drive: Drive | None = None
    focus: str | bool = False
    target_number: int | None = None
    dice: int = FREE_DICE
    pay: Pay = "momentum"
    determination: Determined = ()
    helpers: tuple[Helper, ...] = ()


@dataclass
class Plan:
    """Ids are 0 for none. `target` is the zone, piece, trait or task that the verb takes, and `text` the name
    that it takes. `defender` is 0 where the target defends. `drawn` is an asset that nobody picked.
    `useless` are the defences that started out ignored for the verb, target and asset last `weighed`."""

    who: int = 0
    verb: Verb = "test"
    asset: int = 0
    drawn: int = 0
    target: int = 0
    text: str = ""
    hand: Roller = field(default_factory=Roller)
    defence: Roller = field(default_factory=Roller)
    defender: int = 0
    defence_asset: int = 0
    manner: Manner = "plain"
    via: int = 0
    second: SecondMove | None = None
    owner: int = 0
    properties: tuple[str, ...] = ("movable",)
    requirement_skill: Skill | None = None
    difficulty: int | None = None
    easier: tuple[Ref, ...] = ()
    harder: tuple[Ref, ...] = ()
    modifier: int = 0
    ignore: tuple[int, ...] = ()
    useless: tuple[int, ...] = ()
    weighed: tuple[Verb, int, int] | None = None
    complication_range: int = 1
    free: bool = False
    secret: bool = False

    def aim(self, verb: Verb, target: int = 0) -> None:
        """The actor's own dice stay as they are. All that was said of the last target goes."""
        if verb == "move" and self.asset == self.drawn:
            self.use(0)
        if verb != self.verb:
            self.text, self.second, self.difficulty = "", None, None
        if (verb, target) != (self.verb, self.target):
            self.verb, self.target, self.via, self.ignore = verb, target, 0, ()
            self.oppose(0)

    def use(self, asset: int) -> None:
        self.asset, self.drawn = asset, 0

    def draw(self, weapon: int) -> None:
        """For an attack, unless the GM has already said with what."""
        if not self.asset and self.verb != "attack":
            self.asset = self.drawn = weapon

    def oppose(self, defender: int) -> None:
        self.defender, self.defence, self.defence_asset = defender, Roller(), 0
        if defender:
            self.difficulty = None

    def shift(self, trait: Ref, by: int) -> None:
        """Make a trait count for -1, +1 or 0."""
        self.easier = (*(each for each in self.easier if each != trait), *[trait] * (by < 0))
        self.harder = (*(each for each in self.harder if each != trait), *[trait] * (by > 0))

    @property
    def bare(self) -> bool:
        """Whether nothing is said yet of what is to be done."""
        return self.verb == "test" and not (self.text or self.target or self.defender)

    @property
    def wants(self) -> str:
        """What must still be said, if anything."""
        if self.verb in ("create_trait", "create_asset"):
            return "" if self.text else "Type its name."
        if self.verb == "overcome":
            return "" if self.text or self.target else "Click an obstacle, or type one."
        if self.verb == "remove_trait":
            return "" if self.target else "Click the trait."
        return "" if self.target else _WANTS.get(self.verb, "")

    def deed(self) -> Deed:
        common: dict[str, Any] = {
            "who": self.who,
            "asset": self.asset or None,
            "free": self.free,
            "secret": self.secret,
        }
        if self.verb != "move" or self.manner != "plain":
            common |= vars(self.hand) | {
                name: getattr(self, name)
                for name in ("difficulty", "easier", "harder", "modifier", "ignore", "complication_range")
            }
            if self.defender or self.defence_asset or self.defence != Roller():
                common["defence"] = Defence(
                    who=self.defender or None, asset=self.defence_asset or None, **vars(self.defence)
                )
        return self._deed(common | {"pay": self.hand.pay})

    def _deed(self, common: dict[str, Any]) -> Deed:
        target, text = self.target, self.text
        match self.verb:
            case "test":
                return SkillTest(
                    to=text or None, task=target or None, against=self.defender or None, **common
                )
            case "move":
                return Move(to=target, via=self.via or None, second=self.second, manner=self.manner, **common)
            case "attack":
                return Attack(target=target, requirement_skill=self.requirement_skill, **common)
            case "target_asset":
                return TargetAsset(target=target, **common)
            case "create_trait":
                return CreateTrait(name=text, on=target or None, **common)
            case "create_asset":
                common |= {"movable": False} | dict.fromkeys(self.properties, True)
                return CreateAsset(name=text, zone=target or None, owner=self.owner or None, **common)
            case "overcome":
                return Overcome(obstacle=target or text, **common)
            case "gain_information":
                return GainInformation(about=text or None, **common)
            case "remove_trait":
                # A trait on a sheet has no id: the target is then whose it is.
                return RemoveTrait(trait=text or target, on=target if text else None, **common)
            case "aid":
                return Aid(ally=target, **common)
