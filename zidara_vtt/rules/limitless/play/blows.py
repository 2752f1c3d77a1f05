"""A hit: its damage, where it lands, what defends, and what it leaves."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import cast

from msgspec.structs import replace

from zidara_vtt.model.changes import Side, Thrown
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import counted
from zidara_vtt.model.prompts import Dice, Steps
from zidara_vtt.model.veil import for_players, veil
from zidara_vtt.rules.limitless.dice import location, rank
from zidara_vtt.rules.limitless.odds.blows import BlowWager, Place
from zidara_vtt.rules.limitless.play.checks import enemies
from zidara_vtt.rules.limitless.play.table import called, current, is_open, rules_of, side, unseen
from zidara_vtt.rules.limitless.records import MOST_WOUNDS, Character, Fighter, Foe, Weapon
from zidara_vtt.rules.limitless.views import PARTS, BodyPart


@dataclass(frozen=True)
class Harm:
    """Worked out and not yet suffered, so that things which happen at one moment can't affect each other."""

    target: Fighter
    damage: int
    part: BodyPart

    def wounds(self, most: int) -> int:
        return min(self.damage // rank(self.target.endurance), most or MOST_WOUNDS)


def damage_dice(who: Fighter, weapon: Weapon) -> int:
    stat = who.stat(weapon.stat or "")
    return min(weapon.power, rank(stat.score if stat else who.dexterity if weapon.ranged else who.agility))


def guard_of(who: Fighter) -> tuple[str, int]:
    """Their best active defence and its Defense."""
    return max([("shield", who.shield), *((w.name, w.defense) for w in who.weapons)], key=lambda g: g[1])


def can_defend(who: Fighter) -> bool:
    return not who.staggered and guard_of(who)[1] > 0


def strike(
    draft: Draft, who: Fighter, target: Fighter, weapon: Weapon, *, defended: bool, melee: bool
) -> Steps[Harm]:
    """`defended` says that the outcome, or the GM, allows the target an active defence."""
    name, them, count = called(draft, who), called(draft, target), damage_dice(who, weapon)
    hands = [Dice("Damage", (10,) * count, side(who)), Dice("Location", (20,), side(who))]
    blow = _wager(draft, who, target, count, allowed=defended, melee=melee)
    faces, (face,) = yield from draft.roll(f"{name} hits {them}", hands, blow)
    thrown = [Thrown(10, each, side(who)) for each in faces]
    likeliest = location(face) or _weakest(draft, target)[0]
    landed = replace(blow, dice=1, places=(_place(draft, target, likeliest, 20, allowed=defended),))
    rolled, working = yield from _best(
        draft, f"{name}'s damage", faces, 10, side(who), thrown, lambda total: replace(landed, rolled=total)
    )
    part = location(face) or (yield from _any_part(draft, who, target))
    arm = veil(f" with {weapon.name}") if unseen(draft, who) else f" with {weapon.name}"
    draft.tell(
        f"{name} hits {them}{arm}, in the {part} ({face}): damage {working}.",
        dice=[*thrown, Thrown(20, face, side(who))],
    )
    # The damage has been told, so a character's own sheet is all that is left to know.
    known = for_players(f"{name} hits {them}") if is_open(target) else ""
    blow = replace(blow, rolled=rolled, dice=0, known=known[:1].upper() + known[1:])
    defense = yield from _defense(draft, target, part, blow, allowed=defended)
    return harm(draft, target, rolled, part, defense=defense, melee=melee)


def _wager(
    draft: Draft, who: Fighter, target: Fighter, dice: int, *, allowed: bool, melee: bool
) -> BlowWager:
    weakest = _weakest(draft, target)[0]
    faces = Counter(location(face) or weakest for face in range(1, 21))
    subject = f"{who.name} hits {target.name}"
    return BlowWager(
        subject,
        target.name,
        0,
        dice,
        tuple(_place(draft, target, part, faces[part], allowed=allowed) for part in PARTS),
        max(_against(draft, target, melee=melee) - 1, 0),
        rank(target.endurance),
        rules_of(draft).most_wounds or MOST_WOUNDS,
        subject if is_open(who) and is_open(target) else "",
    )


def _place(draft: Draft, who: Fighter, part: BodyPart, faces: int, *, allowed: bool) -> Place:
    stopped, sources = _protection(draft, who, part, allowed=allowed)
    return Place(part, faces, stopped, tuple(count for _, count in sources))


def _against(draft: Draft, target: Fighter, *, melee: bool) -> int:
    """The enemies that count towards the damage."""
    crowded = melee and (isinstance(target, Character) or rules_of(draft).foes_outnumbered)
    return enemies(draft, draft.scene, target) if crowded else 0


def harm(draft: Draft, target: Fighter, rolled: int, part: BodyPart, *, defense: int, melee: bool) -> Harm:
    through = max(rolled - defense, 0)
    against = _against(draft, target, melee=melee) if through else 0
    damage = through + max(against - 1, 0)
    working = f" − {defense} Defense" * (defense > 0) + f" + {against - 1} for {against} enemies" * (
        against > 1
    )
    draft.tell(
        f"{called(draft, target)} takes {damage or 'no'} damage{working and f' ({rolled}{working})'}.",
        "good" if (side(target) == "foe") == (damage > 0) else "bad",
        secret=unseen(draft, target),
    )
    return Harm(target, damage, part)


def suffer(draft: Draft, taken: Harm) -> None:
    if not taken.damage:
        return
    who, part, size = draft.fresh(taken.target), taken.part, rank(taken.target.endurance)
    count = taken.wounds(rules_of(draft).most_wounds)
    wounds = replace(who.wounds, **{part: min(who.wounds.at(part) + count, MOST_WOUNDS)})
    who = draft.update(who, wounds=wounds, staggered=True)
    most = ", the most from one blow" * (count < taken.damage // size)
    working = f" ({taken.damage} damage at Endurance Rank {size}{most})"
    hurt = f"{counted(count, 'Wound')} to the {part}" if count else "no Wound"
    text = (
        f"{called(draft, who)} is Staggered, with {hurt}{veil(working) if side(who) == 'foe' else working}."
    )
    if isinstance(who, Character) and count:
        text += f" Burden is now {who.burden}."
    draft.tell(text, "good" if side(who) == "foe" else "bad", secret=unseen(draft, who))
    if isinstance(who, Foe) and who.standing and 0 < who.falls_at <= wounds.total:
        draft.tell(f"{called(draft, who)} is down.", "good", secret=unseen(draft, who))
        draft.update(who, status="down")


def _best(
    draft: Draft,
    what: str,
    faces: tuple[int, ...],
    sides: int,
    whose: Side,
    thrown: list[Thrown],
    wager: Callable[[int], BlowWager],
) -> Steps[tuple[int, str]]:
    """The best face, and one more die for as long as the last shows its top. They join `thrown`, and
    `wager` says what rides on the next, from the total so far."""
    terms = [max(faces)]
    while terms[-1] == sides:
        ((face,),) = yield from draft.roll(
            f"A {sides} adds a d{sides} to {what}", [Dice("More", (sides,), whose)], wager(sum(terms))
        )
        terms.append(face)
        thrown.append(Thrown(sides, face, whose))
    best = f"best of {', '.join(map(str, faces))}" if len(faces) > 1 else str(faces[0]) * (len(terms) > 1)
    working = ", then ".join([best, *(f"+ {term}" for term in terms[1:])])
    return sum(terms), f"{sum(terms)}{working and f' ({working})'}"


def _weakest(draft: Draft, who: Fighter) -> list[BodyPart]:
    covered = _covered(draft, who)
    return sorted(PARTS, key=lambda part: who.armour.at(part) + guard_of(who)[1] * (part in covered))


def _any_part(draft: Draft, who: Fighter, target: Fighter) -> Steps[BodyPart]:
    covered, parts = _covered(draft, target), _weakest(draft, target)
    options = [
        (part, f"{part.title()}: armour {target.armour.at(part)}{', covered' * (part in covered)}")
        for part in parts
    ]
    question = f"A 20: where does {who.name} hit {target.name}?"
    return cast(BodyPart, (yield from draft.choose("location", question, options)))


def _covered(draft: Draft, who: Fighter) -> tuple[BodyPart, ...]:
    plan = current(draft).plan(who.id)
    return plan.cover if plan and can_defend(who) else ()


def _protection(
    draft: Draft, who: Fighter, part: BodyPart, *, allowed: bool
) -> tuple[int, list[tuple[str, int]]]:
    """What is stopped without a roll, and each pool of Defense dice by name."""
    rule, armour, (guard, rating) = rules_of(draft).armour, who.armour.at(part), guard_of(who)
    covering = part in _covered(draft, who)
    sources = [(f"armour {armour}", armour)] if armour and rule != "flat" else []
    if (allowed or covering) and can_defend(who):
        sources.append((f"{guard} {rating}{' as cover' * (covering and not allowed)}", rating))
    if rule == "dice" and sources:
        sources = [(" and ".join(words for words, _ in sources), sum(count for _, count in sources))]
    return armour if rule == "flat" else 0, sources


def _defense(draft: Draft, who: Fighter, part: BodyPart, blow: BlowWager, *, allowed: bool) -> Steps[int]:
    def wager(stopped: int, *pools: int) -> BlowWager:
        return replace(blow, places=(Place(part, 20, stopped, pools),))

    name, (total, sources) = called(draft, who), _protection(draft, who, part, allowed=allowed)
    if allowed and guard_of(who)[1] and who.staggered:
        draft.tell(f"{name} is Staggered, and has no active defence.")
    if total:
        draft.tell(f"{name}'s armour stops {total}.")
    if not sources:
        return total
    hands = [Dice(words[0].upper() + words[1:], (6,) * count, side(who)) for words, count in sources]
    rolled = yield from draft.roll(f"{name}'s Defense", hands, wager(total, *(count for _, count in sources)))

    def on_more(settled: int, later: list[int], so_far: int) -> BlowWager:
        """`later` holds the best face of each pool that has yet to be read."""
        return wager(settled + so_far + sum(later), *[1] * (1 + later.count(6)))

    for place, ((words, _), faces) in enumerate(zip(sources, rolled, strict=True), 1):
        thrown = [Thrown(6, face, side(who)) for face in faces]
        more = partial(on_more, total, [max(each) for each in rolled[place:]])
        best, working = yield from _best(draft, f"{name}'s Defense", faces, 6, side(who), thrown, more)
        draft.tell(f"{name} defends with {words}: Defense {working}.", dice=thrown, secret=unseen(draft, who))
        total += best
    return total
