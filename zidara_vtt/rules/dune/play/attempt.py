"""A test that is paid for and ready to roll."""

from dataclasses import dataclass, field

from zidara_vtt.model.changes import Tone
from zidara_vtt.model.draft import Draft
from zidara_vtt.rules.dune.play.hands import Hand
from zidara_vtt.rules.dune.records import Asset, Character, Piece

# What moves the Difficulty, and by how much.
Shift = tuple[str, int]


@dataclass
class Attempt:
    """With a `defender` it is a contest, and has no `base`. `presumed` stands in for a base that is secret
    until the roll, and so is all of an attempt `at` something hidden."""

    title: str
    hand: Hand
    base: int
    spread: int
    secret: bool
    asset: Asset | None = None
    defender: Hand | None = None
    shifts: list[Shift] = field(default_factory=list)
    guards: list[Asset] = field(default_factory=list)
    presumed: int | None = None
    at: Piece | None = None

    @property
    def who(self) -> Character:
        return self.hand.who

    @property
    def quality(self) -> int:
        return self.asset.quality if self.asset else 0

    def tell(self, draft: Draft, text: str, *, helps: bool | None = None) -> None:
        """`helps` says whether it is good news for whoever is acting."""
        tone: Tone = "plain" if helps is None else "good" if helps == (self.who.side == "players") else "bad"
        draft.tell(text, tone, secret=self.secret)
