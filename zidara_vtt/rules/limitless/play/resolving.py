"""Down the ladder, a rung at a time. All that is on one rung is worked out before any of it is suffered."""

from collections.abc import Collection

from msgspec.structs import replace

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import counted
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.limitless.dice import usage_sides
from zidara_vtt.rules.limitless.play import ammunition
from zidara_vtt.rules.limitless.play.blows import Harm, can_defend, damage_dice, guard_of, strike, suffer
from zidara_vtt.rules.limitless.play.distance import is_close
from zidara_vtt.rules.limitless.play.moving import go, rooted
from zidara_vtt.rules.limitless.play.plans import attackers, cannot_attack, in_words, unmet
from zidara_vtt.rules.limitless.play.table import called, current, rules_of, set_fight, unseen, wielded
from zidara_vtt.rules.limitless.records import Character, Entry, Fighter, Plan, Stance, Weapon
from zidara_vtt.rules.limitless.views import BandName

# Whether the character hits, and is hit: None is not at all, and True is against an active defence.
_EXCHANGES: dict[str, tuple[bool | None, bool | None, str]] = {
    "guarded": (True, None, "{who} hits, but {foe} defends"),
    "both": (False, True, "Aggressive: {who} hits, and is hit too"),
    "exposed": (False, False, "Aggressive: both hit, and {who} can't use a shield"),
    "neither": (None, None, "Defensive: neither lands a blow"),
    "shielded": (None, True, "Defensive: {who} is hit, but defends"),
    "attacker": (False, None, "{who} is the attacker"),
    "defender": (None, False, "{who} is the defender"),
}
_LABELS = {
    "guarded": "Hits, defended",
    "both": "Both hit",
    "exposed": "Both hit, no shield",
    "neither": "Neither hits",
    "shielded": "Is hit, defends",
    "attacker": "Attacker",
    "defender": "Defender",
}
_LIKELIEST: dict[Stance, tuple[str, ...]] = {
    "even": ("guarded",),
    "aggressive": ("both", "exposed"),
    "defensive": ("neither", "shielded"),
}
_SHOTS = ("miss", "defended", "hit")
_RESULTS = ("Failure", "Partial success", "Success")


def resolve_next(draft: Draft, allowed: Collection[int]) -> Steps[None]:
    """`allowed` are those whom the GM lets defend, whatever the outcome."""
    fight = current(draft)
    intensity, ladder = fight.next_intensity, list(fight.ladder)
    now = [index for index, entry in enumerate(ladder) if not entry.done and entry.intensity == intensity]
    together = ", all at the same moment" * (len(now) > 1)
    draft.tell(f"Intensity {intensity}{together}." if intensity else "Last, what took no Check.", "turn")
    moment = _Moment(draft, allowed)
    for index in now:
        outcome = yield from moment.resolve(ladder[index])
        ladder[index] = replace(ladder[index], done=True, outcome=outcome)
    moment.land()
    set_fight(draft, ladder=tuple(ladder), phase="done" if all(e.done for e in ladder) else "resolve")


class _Moment:
    def __init__(self, draft: Draft, allowed: Collection[int]) -> None:
        self._draft = draft
        self._allowed = allowed
        self._fight = current(draft)
        self._harms: list[Harm] = []
        self._caught: list[tuple[Fighter, Fighter, BandName]] = []

    def resolve(self, entry: Entry) -> Steps[str]:
        """The outcome in a few words that name nobody."""
        draft, before = self._draft, len(self._harms)
        who, plan = draft.get(Fighter, entry.who), self._fight.plan(entry.who) or Plan(kind="other")
        target = draft.find(Fighter, plan.target)
        if not who.standing:
            draft.tell(f"{who.name} is {who.status}, and does nothing.", secret=unseen(draft, who))
            return who.status.title()
        if isinstance(who, Character) and entry.purpose == "avoid":
            words = yield from self._avoid(who, entry)
        elif isinstance(who, Character) and entry.purpose == "melee":
            words = yield from self._melee(who, target, plan, entry)
        elif entry.purpose == "ranged":
            words = yield from self._shoot(who, target, plan, entry)
        elif entry.purpose == "recover":
            words = "Staggered" if who.staggered else "Recovered"
            draft.tell(f"{who.name} spends the round recovering.", secret=unseen(draft, who))
        else:
            words = self._other(who, target, plan, entry)
        most = rules_of(draft).most_wounds
        return (
            " · ".join(
                f"{'Takes' if harm.target.id == who.id else 'Deals'} {harm.damage or 'no'} damage"
                + f", {counted(harm.wounds(most), 'Wound')}" * (harm.wounds(most) > 0)
                for harm in self._harms[before:]
            )
            or words
        )

    def land(self) -> None:
        for harm in self._harms:
            suffer(self._draft, harm)
        for who, target, band in self._caught:
            for each in (who, target):
                if self._draft.fresh(each).status == "distant":
                    self._draft.update(each, status="present")
            go(self._draft, self._draft.fresh(who), self._draft.fresh(target), band)

    def _weapon(self, who: Fighter, *, melee: bool) -> Weapon:
        plan = self._fight.plan(who.id)
        fits = plan is not None and plan.kind == ("melee" if melee else "ranged")
        return wielded(who, plan.weapon if plan and fits else "", ranged=not melee)

    def _hit(self, who: Fighter, target: Fighter, *, defended: bool, melee: bool) -> Steps[None]:
        weapon, defended = self._weapon(who, melee=melee), defended or target.id in self._allowed
        harm = yield from strike(self._draft, who, target, weapon, defended=defended, melee=melee)
        self._harms.append(harm)

    def _able(self, who: Fighter, target: Fighter | None, *, melee: bool) -> bool:
        """Whether the attack can still be made. If not, the log says why."""
        draft = self._draft
        if why := cannot_attack(draft, self._fight, who):
            words = f"{who.name} is {why}, and can't attack."
        elif target is None or not target.standing:
            words = f"{who.name}'s target is no longer in the fight."
        elif melee and not is_close(draft, draft.scene, who, target):
            words = f"{who.name} is not Close to {called(draft, target)}, and can't land a blow."
        else:
            return True
        draft.tell(words, secret=unseen(draft, who))
        return False

    def _striker(self, who: Character, foes: list[Fighter]) -> Steps[Fighter]:
        """Of several enemies one lands the blow, and the rest add to its damage."""
        dice = {foe.id: damage_dice(foe, self._weapon(foe, melee=True)) for foe in foes}
        if len(set(dice.values())) == 1:
            return foes[0]
        options = [(foe.name, f"{foe.name}: {dice[foe.id]}d10") for foe in foes]
        name = yield from self._draft.choose("striker", f"Who lands the blow on {who.name}?", options)
        return next(foe for foe in foes if foe.name == name)

    def _melee(self, who: Character, target: Fighter | None, plan: Plan, entry: Entry) -> Steps[str]:
        draft = self._draft
        others = [foe for foe in attackers(draft, draft.scene, who, "melee") if foe != target]
        can_hit = entry.successes > 0 and self._able(who, target, melee=True)
        against = [*([target] if target else []), *others] if entry.successes < 2 else []
        foes = [foe for foe in against if self._able(foe, who, melee=True)]
        exchange = "attacker" if entry.successes else "defender"
        if entry.successes == 1 and (can_hit or foes):
            exchange = yield from self._partial(who, plan, can_hit=can_hit, can_be_hit=bool(foes))
        elif foes and can_defend(who) and who.id not in self._allowed:
            question = f"{who.name} is the defender. Does the {guard_of(who)[0]} defend?"
            if (yield from draft.confirm("defend", question, likely=plan.stance == "defensive")):
                exchange = "shielded"
        hits, is_hit, words = _EXCHANGES[exchange]
        if exchange == "guarded" and target and not can_defend(target):
            words = "{who} hits, and {foe} has no active defence"
        if can_hit or foes:
            words = words.format(who=who.name, foe=called(draft, target) if target else "")
            draft.tell(f"The GM's choice. {words}." if entry.successes == 1 else f"{words.split(': ')[-1]}.")
        if target and can_hit and hits is not None:
            yield from self._hit(who, target, defended=hits, melee=True)
        if foes and is_hit is not None:
            yield from self._hit((yield from self._striker(who, foes)), who, defended=is_hit, melee=True)
        return "No blow lands"

    def _partial(self, who: Character, plan: Plan, *, can_hit: bool, can_be_hit: bool) -> Steps[str]:
        likeliest = _LIKELIEST[plan.stance if can_hit else "defensive"]
        if not can_be_hit and plan.stance == "aggressive":
            likeliest = ("attacker",)
        options = [
            (key, _LABELS[key])
            for key in dict.fromkeys((*likeliest, *_EXCHANGES))
            for hits, is_hit, _ in [_EXCHANGES[key]]
            if (can_hit or hits is None) and (can_be_hit or is_hit is None)
        ]
        manner = "" if plan.stance == "even" else f", fighting {plan.stance}ly"
        question = f"{who.name} has 1 Success{manner}. What happens?"
        return (yield from self._draft.choose("partial", question, options))

    def _shoot(self, who: Fighter, target: Fighter | None, plan: Plan, entry: Entry) -> Steps[str]:
        loosed = self._able(who, target, melee=False)
        if entry.steps_down:
            ammunition.settle(self._draft, who, self._weapon(who, melee=False), loosed=loosed)
        if not loosed or target is None:
            return "No shot"
        yield from self._shot(who, target, _SHOTS[entry.successes], melee=False)
        return "Miss"

    def _shot(self, who: Fighter, target: Fighter, result: str, *, melee: bool) -> Steps[None]:
        name, them = called(self._draft, who), called(self._draft, target)
        if result == "miss":
            self._draft.tell(f"{name} misses {them}.")
            return
        self._draft.tell(f"{them} {'can' if result == 'defended' else 'cannot'} Defend against {name}.")
        yield from self._hit(who, target, defended=result == "defended", melee=melee)

    def _avoid(self, who: Character, entry: Entry) -> Steps[str]:
        draft = self._draft
        shooters = attackers(draft, draft.scene, who, "ranged")
        able = [
            foe for foe in unmet(draft, draft.scene, who) if self._able(foe, who, melee=foe not in shooters)
        ]
        if not able:
            return "No attack comes"
        result = _SHOTS[2 - entry.successes]
        if not entry.faces:
            options = [("hit", "A hit"), ("defended", "A hit that can be defended"), ("miss", "A miss")]
            question = f"{who.name} hesitated, and is attacked. What comes of it?"
            result = yield from draft.choose("hesitated", question, options)
        close: list[Fighter] = [foe for foe in able if foe not in shooters]
        if close:
            striker = close[0] if result == "miss" else (yield from self._striker(who, close))
            yield from self._shot(striker, who, result, melee=True)
        for foe in (foe for foe in able if foe in shooters):
            if usage_sides((weapon := self._weapon(foe, melee=False)).usage):
                yield from ammunition.roll(draft, foe, weapon)
            yield from self._shot(foe, who, result, melee=False)
        return "Avoided"

    def _other(self, who: Fighter, target: Fighter | None, plan: Plan, entry: Entry) -> str:
        draft, secret = self._draft, unseen(self._draft, who)
        # A Far move may be over already: tokens are walked while the table declares.
        on_foot = plan.kind == "chase" or (plan.kind == "move" and not self._fight.turn(who.id).moved)
        if on_foot and (why := rooted(self._fight, who)):
            draft.tell(why, secret=secret)
            return "Can't move"
        if plan.kind == "chase" and target and entry.successes:
            band: BandName = "near" if entry.successes == 2 else "far"
            self._caught.append((who, target, band))
            draft.tell(f"{who.name} finds {called(draft, target)}, who is now {band.title()}.", "good")
            return f"Found: {band.title()}"
        result = _RESULTS[entry.successes] if entry.faces else ""
        draft.tell(f"{who.name} {in_words(draft, plan)}.{result and f' {result}.'}", secret=secret)
        return result or "Done"
