"""Defeat, resisting it, and assets taken out of play."""

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.records import CAMPAIGN_WIDE, Record
from zidara_vtt.model.scene import Scene
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.dune.play.attempt import Attempt
from zidara_vtt.rules.dune.play.pools import coin, funds, spend
from zidara_vtt.rules.dune.play.secrets import called, unseen
from zidara_vtt.rules.dune.play.table import (
    assets,
    conflict_of,
    in_play,
    put,
    set_conflict,
    set_standing,
    settings_of,
    standing_of,
)
from zidara_vtt.rules.dune.play.tasks import drop_tasks, requirement_of, task_on
from zidara_vtt.rules.dune.play.throwing import COMPLICATION, LONGEST_NAME, complicate
from zidara_vtt.rules.dune.records import Asset, Character, Conflict, Standing, Task, Trait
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
    text = (
        f"{called(draft, draft.scene, who)} Resists Defeat{f' (1{working})' if working else ''} and {paid}."
    )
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


def take_out(draft: Draft, asset: Asset, *, secret: bool) -> None:
    fate = "set aside" if asset.tangible else "destroyed"
    draft.tell(f"{asset.name} is {fate}.", secret=secret or unseen(draft, draft.scene, asset))
    if asset.tangible:
        set_aside(draft, asset, aside=True)
    else:
        remove_asset(draft, asset)


def set_aside(draft: Draft, asset: Asset, *, aside: bool) -> None:
    others = tuple(key for key in conflict_of(draft, draft.scene).aside if key != asset.id)
    set_conflict(draft, aside=(*others, asset.id) if aside else others)
    if not aside:
        drop_tasks(draft, asset, "defeat")


def remove_asset(draft: Draft, asset: Asset) -> None:
    forget(draft, asset)
    draft.delete(asset)


def forget(draft: Draft, record: Record, scenes: list[int] | None = None) -> None:
    """Drop whatever refers to a character, an asset or a zone: in these scenes, or wherever it can be."""

    def without(keys: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(key for key in keys if key != record.id)

    if scenes is None:
        scenes = [s.id for s in draft.all(Scene)] if record.scene == CAMPAIGN_WIDE else [record.scene]
    for scene in scenes:
        for asset in assets(draft, scene):
            if asset.owner == record.id:
                remove_asset(draft, asset)
        if isinstance(record, Asset):
            put(draft, record, None, scene)
        for each in draft.everything_in(scene):
            match each:
                case Standing(who=key) | Trait(on=key) | Task(target=key) if key == record.id:
                    draft.delete(each)
                case Trait():
                    draft.update(each, passed=without(each.passed))
                case Task():
                    draft.update(each, guards=without(each.guards))
                case Conflict():
                    gone = {name: 0 for name in ("last", "again") if getattr(each, name) == record.id}
                    draft.update(each, aside=without(each.aside), **gone)
