"""Dice that belong to no rule."""

from typing import Annotated

from msgspec import Meta

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.changes import Side, Thrown
from zidara_vtt.model.dice_expression import parse
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import listing
from zidara_vtt.model.prompts import Dice, Steps
from zidara_vtt.model.veil import veil

LONGEST_REASON = 200
# As many as a row of the tray, and a line of the log, have room to draw.
_IN_A_HAND = 8
_DRAWN = 10
_SIDE: Side = "crew"


class RollDice(Action, frozen=True, kw_only=True, tag="roll_dice"):
    """Roll [any dice](dice.md), such as `2d6+1` or `4d6kh3`, and log the arithmetic after the `reason`. The
    players see it unless it is `secret`. `faces` go from left to right, dropped dice included."""

    dice: str
    reason: Annotated[str, Meta(max_length=LONGEST_REASON, pattern=r"^[^\x00-\x1f]*\Z")] = ""
    secret: bool = False

    def apply(self, draft: Draft) -> Steps[None]:
        expression = parse(self.dice)
        reason = self.reason.strip()
        title = f"{reason}: {expression}" if reason else f"Dice: {expression}"
        hands = [
            Dice(pool.text, (pool.sides,) * min(_IN_A_HAND, pool.count - first), _SIDE)
            for pool in expression.pools
            for first in range(0, pool.count, _IN_A_HAND)
        ]
        thrown = yield from draft.roll(veil(title) if self.secret else title, hands)
        splits = expression.split(face for hand in thrown for face in hand)
        kept, dropped = [each for each, _ in splits], [str(face) for _, each in splits for face in each]
        total, working = str(expression.total(kept)).replace("-", "−"), expression.arithmetic(kept)
        # The total comes first, because the shared screen cuts a long line short.
        text = f"{title} rolls {total}" + (f" = {working}" if working != total else "")
        pools = zip(expression.pools, kept, strict=True)
        dice = [Thrown(pool.sides, face, _SIDE) for pool, each in pools for face in each]
        draft.tell(
            f"{text}, dropping {listing(dropped)}." if dropped else f"{text}.",
            secret=self.secret,
            dice=dice if len(dice) <= _DRAWN else (),
        )


ACTIONS = (RollDice,)
