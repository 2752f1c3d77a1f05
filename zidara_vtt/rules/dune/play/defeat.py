"""Defeat, and resisting it."""

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.state import Reader
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.dune.play.attempt import Attempt
from zidara_vtt.rules.dune.play.pools import coin, funds, spend
from zidara_vtt.rules.dune.play.removal import take_out
from zidara_vtt.rules.dune.play.secrets import called
from zidara_vtt.rules.dune.play.table import (
    assets,
    in_play,
    set_standing,
    settings_of,
    standing_of,
)
from zidara_vtt.rules.dune.play.tasks import drop_tasks, requirement_of, task_on
from zidara_vtt.rules.dune.play.throwing import COMPLICATION, LONGEST_NAME, complicate
from zidara_vtt.rules.dune.records import Character, Standing
from zidara_vtt.rules.dune.terms import MOST_OFFERED, USUAL_COST, Pay

LASTING = "Lasting injury"


def why_not_resist(state: Reader, scene: int, who: Character) -> str:
    if who.minor:
        return f"{who.name} is a minor character, and can't Resist Defeat."
    if standing_of(state, scene, who).resisted:
        return f"{who.name} has already Resisted Defeat in this scene."
    return ""


def resisting_cost(standing: Standing) -> int:
    return 1 + standing.quality + standing.raised


def defeat(draft: Draft, attempt: Attempt, who: Character, quality: int) -> Steps[None]:
    """Unless they resist."""
    attacker, name = attempt.who, called(draft, draft.scene, attempt.who)
    set_standing(draft, who, quality=quality, raised=0)
    pay = yield from _offer(draft, who)
    if pay and (most := min(funds(draft, attacker.side), MOST_OFFERED)):
        options = [(str(n), f"{n} {coin(attacker.side)}") for n in range(most + 1)]
        question = f"What does {attacker.name} add to the cost of resisting?"
        if raised := int((yield from draft.choose("raise", question, options))):
            paid = spend(draft, attacker.side, raised, "That")
            attempt.tell(draft, f"{name} {paid} to make the defeat harder to resist.")
            set_standing(draft, who, raised=raised)
            pay = yield from _offer(draft, who)
    if pay:
        yield from resist(draft, who, pay, secret=attempt.secret)
        return
    set_standing(draft, who, defeated=True, lasting="", stabilised=False)
    attempt.tell(draft, f"{called(draft, draft.scene, who)} is defeated.", helps=True)
    if funds(draft, attacker.side) >= USUAL_COST:
        options = [("no", "No"), ("yes", f"Yes, for {USUAL_COST} {coin(attacker.side)}")]
        question = f"Is the defeat of {who.name} a lasting one?"
        if (answer := (yield from draft.choose("lasting", question, options, free_text=True))) != "no":
            effect = LASTING if answer == "yes" else answer[:LONGEST_NAME]
            set_standing(draft, who, lasting=effect)
            paid = spend(draft, attacker.side, USUAL_COST, "A lasting defeat")
            attempt.tell(draft, f"{name} {paid} to make it last: {effect}.", helps=True)


def _offer(draft: Draft, who: Character) -> Steps[Pay | None]:
    cost, has = resisting_cost(standing_of(draft, draft.scene, who)), funds(draft, who.side)
    ways: dict[Pay, str] = {}
    if has >= cost:
        ways["momentum" if who.side == "players" else "threat"] = f"Spend {cost} {coin(who.side)}"
    if who.side == "players":
        ways["threat"] = f"Add {cost} Threat"
        if 0 < has < cost:
            ways["both"] = f"Spend {has} Momentum and add {cost - has} Threat"
    if not ways or why_not_resist(draft, draft.scene, who):
        return None
    question = f"Does {who.name} Resist Defeat, for {cost} and a complication?"
    answer = yield from draft.choose("resist", question, [("no", "Accept defeat"), *ways.items()])
    return next((way for way in ways if way == answer), None)


def resist(draft: Draft, who: Character, pay: Pay, *, secret: bool) -> Steps[None]:
    standing = standing_of(draft, draft.scene, who)
    paid = spend(draft, who.side, resisting_cost(standing), "Resisting Defeat", pay)
    working = f" + Quality {standing.quality}" * bool(standing.quality)
    working += f" + {standing.raised} from the attacker" * bool(standing.raised)
    # The Quality may be a hidden asset's.
    working = veil(f" (1{working})") if working else ""
    text = f"{called(draft, draft.scene, who)} Resists Defeat{working} and {paid}."
    draft.tell(text, "good" if who.side == "players" else "bad", secret=secret)
    set_standing(draft, who, resisted=True, defeated=False, lasting="", stabilised=False, raised=0)
    drop_tasks(draft, who, "recover")
    if task := task_on(draft, draft.scene, "defeat", who):
        left = 0 if settings_of(draft).resisting_clears_track else requirement_of(draft, task) - 1
        draft.update(task, progress=left, done=False)
    own = (a for a in assets(draft, draft.scene) if a.owner == who.id and in_play(draft, draft.scene, a))
    losses = {f"lose {asset.name}": asset for asset in own}
    options = [("suffer", "A hindrance"), *((value, f"Lose {asset.name}") for value, asset in losses.items())]
    question = f"What complication does resisting cost {who.name}?"
    answer = yield from draft.choose("price", question, options, free_text=True)
    if answer in losses:
        take_out(draft, losses[answer], secret=secret)
    else:
        complicate(draft, who, COMPLICATION if answer == "suffer" else answer, secret=secret)


def rejoin(draft: Draft, who: Character) -> None:
    set_standing(draft, who, defeated=False, lasting="", stabilised=False, quality=0, raised=0)
    drop_tasks(draft, who, "defeat", "recover")
