"""Builds each audience's view. The players' holds only what is named here."""

from zidara_vtt.model.ground import centre_of
from zidara_vtt.model.naming import counted, listing
from zidara_vtt.model.state import Reader
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.model.tokens import token_of
from zidara_vtt.model.veil import for_gm, for_players
from zidara_vtt.rules.limitless.dice import succeeding, usage_sides
from zidara_vtt.rules.limitless.gm_views import GmTable
from zidara_vtt.rules.limitless.play.checks import check_for
from zidara_vtt.rules.limitless.play.distance import engaged, has_left, paces_a_square
from zidara_vtt.rules.limitless.play.plans import in_words, unmet
from zidara_vtt.rules.limitless.play.table import called, fight_of, fighters, rules_of, side, unseen
from zidara_vtt.rules.limitless.play.throws import hands_of, own_hands
from zidara_vtt.rules.limitless.preview import at_the_roll
from zidara_vtt.rules.limitless.records import Character, Entry, Fighter, Foe, Plan
from zidara_vtt.rules.limitless.views import (
    PARTS,
    STATE_ICONS,
    Ammunition,
    EntryView,
    Limb,
    Rung,
    SharedCharacter,
    SharedFoe,
    SharedTable,
)
from zidara_vtt.views.canvas import ArrowView, Badge, Dressing, End, Look


def limbs(who: Fighter, plan: Plan | None = None) -> tuple[Limb, ...]:
    cover = plan.cover if plan else ()
    return tuple(Limb(part, who.armour.at(part), who.wounds.at(part), part in cover) for part in PARTS)


def gm_view(state: Reader, system: RuleSystem, scene: int) -> tuple[Dressing, GmTable]:
    sight, rolling = Sight(state, system, scene, public=False), fight_of(state, scene).phase == "roll"
    return sight.dressing(), GmTable(
        sight.table(),
        fight_of(state, scene),
        rules_of(state),
        tuple(state.all(Character)),
        tuple(state.all(Foe, scene)),
        paces_a_square(state, scene),
        hands_of(state, scene, public=False) if rolling else (),
    )


class Sight:
    """One scene, as one audience sees it."""

    def __init__(self, state: Reader, system: RuleSystem, scene: int, *, public: bool) -> None:
        self._state = state
        self._ahead = at_the_roll(state, system, scene, public=public)
        self._scene = scene
        self._public = public
        self._read = for_players if public else for_gm
        self._fight = fight_of(state, scene)
        everyone = fighters(state, scene)
        self._known = [w for w in everyone if not (public and (unseen(state, w) or w.status == "absent"))]
        self._states = {who.id: self._states_of(who) for who in self._known}

    def table(self) -> SharedTable:
        return SharedTable(
            self._fight.number,
            self._fight.phase,
            rules_of(self._state).countdown,
            tuple(self._character(who) for who in self._known if isinstance(who, Character)),
            tuple(self._foe(who) for who in self._known if isinstance(who, Foe)),
            self._ladder(),
        )

    def dressing(self) -> Dressing:
        looks = {who.id: self._look(who) for who in self._known}
        return Dressing(looks, tuple(arrow for who in self._known if (arrow := self._arrow(who))))

    def _plan(self, who: Fighter) -> Plan | None:
        private = self._public and isinstance(who, Foe) and self._fight.phase == "stage"
        return None if private or not who.standing else self._fight.plan(who.id)

    def _words(self, who: Fighter) -> str:
        plan = self._plan(who)
        words = self._read(in_words(self._state, plan)) if plan else ""
        return words[:1].upper() + words[1:]

    def _states_of(self, who: Fighter) -> tuple[str, ...]:
        if not who.standing:
            return (who.status.title(),)
        turn = self._fight.turn(who.id)
        states = {
            "Staggered": who.staggered,
            "Reeling": turn.reeling and not who.staggered,
            "Hesitates": turn.hesitated,
            "Distant": has_left(self._state, self._scene, who),
        }
        return tuple(name for name, holds in states.items() if holds)

    def _character(self, who: Character) -> SharedCharacter:
        ahead, scene, plan = self._ahead, self._scene, self._plan(who)
        unrolled = self._fight.phase in ("declare", "roll")
        check = check_for(ahead, scene, who, plan) if plan and unrolled else None
        hands = own_hands(ahead, scene, who, public=self._public) if plan and unrolled else ()
        only_recovers = plan is not None and plan.kind == "recover"
        return SharedCharacter(
            who.id,
            who.name,
            who.portrait,
            tuple((stat.name, stat.score) for stat in who.stats),
            limbs(who, plan),
            who.shield,
            who.burden,
            tuple(
                Ammunition(weapon.name, usage_sides(weapon.usage)) for weapon in who.weapons if weapon.usage
            ),
            self._states[who.id],
            tuple(foe.name for foe in engaged(ahead, scene, who)),
            self._words(who),
            check,
            not who.standing,
            tuple(hand.in_brief for hand in hands if not (hand.leads or (hand.recovers and only_recovers))),
        )

    def _foe(self, who: Foe) -> SharedFoe:
        states, wounds = self._states[who.id], who.wounds.total
        return SharedFoe(who.id, who.name, who.portrait, wounds, states, self._words(who), not who.standing)

    def _ladder(self) -> tuple[Rung, ...]:
        known = {who.id: who for who in self._known}
        entries = [entry for entry in self._fight.ladder if entry.who in known]
        waiting = max((entry.intensity for entry in entries if not entry.done), default=None)
        rungs = sorted({(entry.done, entry.intensity) for entry in entries}, reverse=True)
        return tuple(
            Rung(
                intensity,
                "done" if done else "next" if intensity == waiting else "waiting",
                tuple(
                    self._entry(known[e.who], e)
                    for e in entries
                    if (e.done, e.intensity) == (done, intensity)
                ),
            )
            for done, intensity in rungs
        )

    def _entry(self, who: Fighter, entry: Entry) -> EntryView:
        doing = self._words(who)
        if isinstance(who, Character) and entry.purpose == "avoid":
            names = [self._read(called(self._state, foe)) for foe in unmet(self._state, self._scene, who)]
            doing = f"Attacked by {listing(list(dict.fromkeys(names))) or 'nobody'}"
        good = succeeding(entry.score, entry.difficulty, equal_fails=rules_of(self._state).equal_fails)
        dice = tuple((face, face in good) for face in entry.faces)
        return EntryView(who.id, who.name, entry.purpose, doing, dice, entry.successes, entry.outcome)

    def _look(self, who: Fighter) -> Look:
        wounds = [counted(who.wounds.total, "Wound")] * (who.wounds.total > 0)
        badges = [
            Badge(name, 0, False, STATE_ICONS.get(name, "bandage"))
            for name in (*self._states[who.id], *wounds)
            if who.standing
        ]
        aims = not self._public and who.standing and self._fight.phase in ("stage", "declare")
        return Look(side(who), tuple(badges), not who.standing, aims)

    def _arrow(self, who: Fighter) -> ArrowView | None:
        """From an attacker to their target, until it is resolved."""
        plan, fight = self._plan(who), self._fight
        target = next((other for other in self._known if plan and other.id == plan.target), None)
        if plan is None or target is None or not target.standing:
            return None
        roller = who if isinstance(who, Character) else target
        avoided = isinstance(target, Character) and who in unmet(self._state, self._scene, target)
        rolls = (e for e in fight.ladder if e.who == roller.id and (e.purpose == "avoid") == avoided)
        if fight.phase in ("resolve", "done") and all(entry.done for entry in rolls):
            return None
        start, end = self._end(who), self._end(target)
        if start is None or end is None:
            return None
        secret = isinstance(who, Foe) and (fight.phase == "stage" or unseen(self._state, who))
        return ArrowView(who.id, start, end, (), "", secret, side(who))

    def _end(self, who: Fighter) -> End | None:
        token = token_of(self._state, self._scene, who.id)
        if token is None or (self._public and token.hidden):
            return None
        return End(centre_of(self._state, token), token.size / 2)
