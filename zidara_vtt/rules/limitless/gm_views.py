"""What the GM's docks show: all that the players see, with the records behind it."""

from msgspec import Struct

from zidara_vtt.model.changes import Side
from zidara_vtt.model.prompts import Dice
from zidara_vtt.rules.limitless.records import Character, Fight, Fighter, Foe, TableRules
from zidara_vtt.rules.limitless.views import CheckView, SharedTable

TO_RECOVER = "to recover"


class Hand(Struct, frozen=True):
    """Dice that someone is about to roll: a Check, or else a Usage die. The one that `leads` is for
    what they set out to do."""

    name: str
    what: str
    sides: tuple[int, ...]
    check: CheckView | None = None
    leads: bool = False
    side: Side = "crew"

    @property
    def recovers(self) -> bool:
        return self.what.endswith(TO_RECOVER)

    @property
    def in_brief(self) -> str:
        return f"{self.what}: {self.check.needs}" if self.check else f"{self.what} d{self.sides[0]}"

    @property
    def dice(self) -> Dice:
        needs = f", {self.check.needs}" if self.check else ""
        return Dice(f"{self.name}: {self.what}{needs}", self.sides, self.side)


class GmTable(Struct, frozen=True):
    """`seen` is in the players' terms, but leaves nobody out and has the foes' plans from the start."""

    seen: SharedTable
    fight: Fight
    rules: TableRules
    characters: tuple[Character, ...]
    foes: tuple[Foe, ...]
    paces_a_square: float
    hands: tuple[Hand, ...]

    def fighter(self, key: int) -> Fighter | None:
        return next((who for who in (*self.characters, *self.foes) if who.id == key), None)

    @property
    def undeclared(self) -> list[Character]:
        """Those who hesitate if time is called."""
        turns = ((who, self.fight.turn(who.id)) for who in self.characters if who.standing)
        return [who for who, turn in turns if not turn.plan and (turn.hesitated or not turn.moved)]
