"""2d6 and its modifiers, each by name."""

from collections.abc import Sequence

from zidara_vtt.errors import Refusal
from zidara_vtt.model.changes import Thrown
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import by_name, same
from zidara_vtt.model.prompts import Dice, Steps
from zidara_vtt.model.state import Reader
from zidara_vtt.model.veil import for_gm, veil
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.odds import IMPAIRED, Modifier, MoveWager
from zidara_vtt.rules.avatar.play import balance, harm, statuses
from zidara_vtt.rules.avatar.play.facts import helpless
from zidara_vtt.rules.avatar.play.table import current, house_rules, say, standing
from zidara_vtt.rules.avatar.records import Bonus, Character, Npc
from zidara_vtt.rules.avatar.terms import (
    BANDS,
    CONDITION_PENALTY,
    CONDITIONS,
    MoveName,
    Stat,
    band_of,
    signed,
)


def limited(state: Reader, modifiers: Sequence[Modifier]) -> int:
    rules = house_rules(state)
    return max(rules.least_modifier, min(sum(amount for _, amount in modifiers), rules.most_modifier))


def penalties(state: Reader, who: Character, move: MoveName) -> list[Modifier]:
    guilt = house_rules(state).guilty_denial
    return [
        (name, guilt if (name, move) == ("Guilty", "deny") else CONDITION_PENALTY)
        for name, moves in CONDITIONS.items()
        if move in moves and any(same(name, marked) for marked in who.conditions)
    ]


def bonuses(who: Character, against: Sequence[int]) -> list[Bonus]:
    return [bonus for bonus in who.bonuses if not bonus.against or bonus.against in against]


def as_modifier(bonus: Bonus) -> Modifier:
    return f"{bonus.name} ({'ongoing' if bonus.ongoing else 'forward'})", bonus.amount


def add_bonus(draft: Draft, who: Character, bonus: Bonus) -> None:
    """An ongoing bonus doesn't stack with itself."""
    kept = (each for each in draft.fresh(who).bonuses if not (bonus.ongoing and each == bonus))
    draft.update(who, bonuses=(*kept, bonus))
    say(draft, who, f"takes {signed(bonus.amount)}: {as_modifier(bonus)[0]}.", "good")


def _counting(who: Character, against: Sequence[int], leave_out: Sequence[str]) -> list[Bonus]:
    return [b for b in bonuses(who, against) if not any(same(b.name, name) for name in leave_out)]


def against_unseen(draft: Draft, who: Character, against: Sequence[int], leave_out: Sequence[str]) -> int:
    """The sum of the bonuses that count only because of someone hidden."""
    hidden = {npc.id for npc in draft.all(Npc, draft.scene) if npc.hidden}
    return sum(b.amount for b in _counting(draft.fresh(who), against, leave_out) if b.against in hidden)


def take_bonuses(
    draft: Draft, who: Character, against: Sequence[int], leave_out: Sequence[str]
) -> list[Modifier]:
    """Those that count on this roll. Forward ones are used up."""
    who = draft.fresh(who)
    for name in leave_out:
        by_name({bonus.name for bonus in who.bonuses}, name, f"bonus of {who.name}'s", str)
    counting = _counting(who, against, leave_out)
    draft.update(who, bonuses=tuple(b for b in who.bonuses if b.ongoing or b not in counting))
    return list(map(as_modifier, counting))


def basis(draft: Draft, who: Character, stat: Stat, principle: str | None) -> Steps[Modifier]:
    """The stat, or the principle that is lived up to in its place."""
    if principle is None:
        return stat.capitalize(), getattr(who, stat)
    way = balance.way_to(who, principle)
    principle = balance.principle_at(who, way)
    if who.committed == principle:
        draft.update(who, committed="")
        say(draft, who, f"lives up to {principle}, as committed, for no fatigue.")
    else:
        say(draft, who, f"lives up to {principle}.")
        yield from harm.pay(draft, who, 1, "living up to a principle")
    return principle, who.balance * way


def impairment(draft: Draft, who: Character, physical: bool | None) -> Steps[list[Modifier]]:
    """`physical` is None where it certainly is, and otherwise whether that is likely."""
    who = draft.fresh(who)
    if "Impaired" not in statuses.statuses(draft, who):
        return []
    options = [("penalty", "Take −2")] + [("fatigue", "Mark 1 fatigue")] * harm.can_pay(draft, who, 1)
    if physical is not None:
        options.insert(len(options) if physical else 0, ("no", "It isn't physical"))
    choice = yield from draft.choose("impaired", agreed(who, f"{who.name} is Impaired."), options)
    if choice == "fatigue":
        yield from harm.pay(draft, who, 1, "pushing through")
    return [IMPAIRED] if choice == "penalty" else []


def roll(
    draft: Draft,
    who: Character,
    title: str,
    modifiers: list[Modifier],
    helpers: Sequence[Character],
    unseen: int | None,
) -> Steps[int]:
    """The total. Help and Prepared come after the dice, and are offered while they could reach a band.

    `unseen` is how much of the modifiers the players can't know to count, or None if they can't even guess.
    """
    later = len(_aids(draft, who, [who.id, *(helper.id for helper in helpers)]))
    wager = _wager(draft, who, title, [*modifiers, *map(_help_of, helpers)], unseen, later)
    asked = f"{who.name}: {title}" + veil(f", 2d6 {signed(wager.held(wager.sum))}")
    [faces] = yield from draft.roll(asked, [Dice(who.name, (6, 6), "crew")], wager)

    def tell(opening: str) -> int:
        modifier = limited(draft, modifiers)
        total = sum(faces) + modifier
        named = "".join(f", {name} {signed(amount)}" for name, amount in modifiers)
        held = f" (held to {signed(modifier)})" if modifier != sum(n for _, n in modifiers) else ""
        text = f"{opening}: {faces[0]} + {faces[1]}{named}{held} = {total}. {BANDS[band_of(total)]}."
        dice = [Thrown(6, face, "crew") for face in faces]
        draft.tell(text, "bad" if band_of(total) == "miss" else "good", dice=dice)
        return total

    total, before, helped = tell(f"{who.name} rolls to {title}"), len(modifiers), [who.id]
    for helper in helpers:
        modifiers.append((yield from _help(draft, helper, helped)))
    while aids := _aids(draft, who, helped):
        now, best = (sum(faces) + limited(draft, [*modifiers, ("", more)]) for more in (0, len(aids)))
        if band_of(now) == band_of(best):
            break
        options = [("stand", "Let it stand"), *((key, label) for key, (label, _) in aids.items())]
        price = " Help costs 1 fatigue." * any(friend for _, friend in aids.values())
        choice = yield from draft.choose("after", f"{who.name} has {now}. Add 1?{price}", options)
        if choice == "stand":
            break
        if friend := aids[choice][1]:
            modifiers.append((yield from _help(draft, friend, helped)))
        else:
            statuses.remove(draft, who, "Prepared")
            modifiers.append(("Prepared", 1))
    return tell(f"{who.name}'s roll is now") if len(modifiers) > before else total


def _wager(
    draft: Draft, who: Character, title: str, modifiers: list[Modifier], unseen: int | None, aids: int
) -> MoveWager:
    rules, known = house_rules(draft), None
    if who.present and unseen is not None:
        # Without the target, whom the players may not know of.
        known = f"{who.name}, to {title.partition(' (')[0]}", sum(amount for _, amount in modifiers) - unseen
    return MoveWager(
        for_gm(f"{who.name}, to {title}"),
        tuple((for_gm(name), amount) for name, amount in modifiers),
        rules.least_modifier,
        rules.most_modifier,
        known,
        aids,
    )


def _aids(draft: Draft, who: Character, helped: list[int]) -> dict[str, tuple[str, Character | None]]:
    aids: dict[str, tuple[str, Character | None]] = {}
    if "Prepared" in statuses.statuses(draft, who):
        aids["prepared"] = "Clear Prepared", None
    fight = current(draft)
    for friend in standing(draft, fight) if fight.step == "none" else []:
        able = harm.can_pay(draft, friend, 1) and not helpless(draft, fight, friend)
        if isinstance(friend, Character) and friend.id not in helped and able:
            aids[f"help {friend.name}"] = f"{friend.name} helps", friend
    return aids


def check_help(draft: Draft, who: Character, helpers: Sequence[Character]) -> None:
    """Before any die is thrown."""
    if len({who.id, *(helper.id for helper in helpers)}) <= len(helpers):
        raise Refusal("Each companion helps once, and nobody helps themself.")
    for helper in helpers:
        draft.require(current(draft).step == "none", "Nobody can help in an exchange.")
        draft.require(not (why := helpless(draft, current(draft), helper)), why)
        draft.require(harm.can_pay(draft, helper, 1), harm.too_tired(helper, 1, "helping"))


def _help(draft: Draft, helper: Character, helped: list[int]) -> Steps[Modifier]:
    helped.append(helper.id)
    say(draft, helper, "helps.")
    yield from harm.pay(draft, helper, 1, "helping")
    return _help_of(helper)


def _help_of(helper: Character) -> Modifier:
    return f"{helper.name}'s help", 1
