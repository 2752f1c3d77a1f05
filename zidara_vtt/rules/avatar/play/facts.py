"""What is true of someone in a fight: their statuses, and the tests that techniques make."""

from collections.abc import Iterable
from dataclasses import dataclass

from zidara_vtt.model.state import Reader
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.play.table import actor, fight_of
from zidara_vtt.rules.avatar.records import Actor, Fight, Lasting, Npc
from zidara_vtt.rules.avatar.techniques import known_as, repertoire
from zidara_vtt.rules.avatar.terms import NEGATIVE, STATUSES, StatusName
from zidara_vtt.rules.avatar.vocabulary import Technique, parse

GEARS = "Gears"
_APPROACH = {"advancing": "attack", "defending": "defend", "evading": "evade"}
_DONE_TO = {"attacked": "attacked", "struck": "struck"}
_DONE_BY = {"attacker": "attacked", "striker": "struck", "opposer": "opposed"}


@dataclass(frozen=True)
class Moment:
    """Whom a test is about. `weighing` holds the lasting effects whose own tests are being made."""

    state: Reader
    scene: int
    user: int
    target: int = 0
    technique: Technique | None = None
    lasting: Lasting | None = None
    targets: int = 1
    paid: int = 0
    weighing: tuple[int, ...] = ()

    def passes(self, tests: Iterable[str]) -> bool:
        for test in map(parse, tests):
            key = self.user if test.of_self else self.target
            true = bool(key) and any(self._fact(actor(self.state, key), f, test.number) for f in test.facts)
            if true == test.negated:
                return False
        return True

    def _fact(self, who: Actor, fact: str, number: int) -> bool:
        fight = fight_of(self.state, self.scene)
        part = fight.part(who.id)
        if fact in STATUSES or fact == "negative":
            wanted = NEGATIVE if fact == "negative" else (fact,)
            return any(name in wanted for name in statuses_of(self.state, fight, who, self.weighing))
        if fact in _APPROACH:
            return part is not None and part.approach == _APPROACH[fact]
        if fact in _DONE_TO:
            return any(deed.on == who.id and deed.kind == _DONE_TO[fact] for deed in fight.deeds)
        if fact in _DONE_BY:
            return (who.id, self.user, _DONE_BY[fact]) in [(d.by, d.on, d.kind) for d in fight.deeds]
        if fact == "armed":
            return bool(advanced_attacks(self.state, who))
        known, lasting = self.technique and known_as(who, self.technique), self.lasting
        return {
            "engaged": who.id in fight.engaged_with(self.user),
            "poised": part is not None and ("Favored" in part.began or "Prepared" in part.began),
            "known": who.known,
            "single": not (isinstance(who, Npc) and who.group),
            "group": isinstance(who, Npc) and who.group,
            "user": who.id == self.user,
            "paid": self.paid >= number,
            "alone": self.targets == 1,
            "technologist": "technology" in who.trainings,
            "named": lasting is not None and lasting.other == who.id,
            "guessed": lasting is not None and part is not None and part.approach in lasting.about,
            "fresh": lasting is not None and lasting.made == fight.exchange,
            "conditions": len(who.conditions) >= number,
            "balance": abs(who.balance) >= number,
            "gears": gears_of(fight, who.id) >= number,
            "uses": (known.uses if known else 0) >= number,
        }[fact]


def keeping(state: Reader, fight: Fight, who: Actor, weighing: tuple[int, ...] = ()) -> list[Lasting]:
    """The lasting effects that keep a status on someone just now."""
    return [
        each
        for each in fight.lasting
        if each.holder == who.id and each.form.keeps and each.number not in weighing and fight.is_live(each)
        if Moment(
            state, fight.scene, each.owner, each.other, lasting=each, weighing=(*weighing, each.number)
        ).passes(each.form.so_long)
    ]


def statuses_of(state: Reader, fight: Fight, who: Actor, weighing: tuple[int, ...] = ()) -> list[StatusName]:
    marked = [status.name for status in actor(state, who.id).statuses]
    kept = [each.form.keeps for each in keeping(state, fight, who, weighing)]
    return [name for name in STATUSES if name in marked or name in kept]


def helpless(state: Reader, fight: Fight, who: Actor) -> str:
    """Why they can't act, if they can't."""
    statuses = statuses_of(state, fight, who)
    if who.out == "yes":
        return agreed(who, f"{who.name} has been taken out.")
    if who.lost == "yes":
        return agreed(who, f"{who.name} has lost their balance, and must recover first.")
    if "Trapped" in statuses:
        return agreed(who, f"{who.name} is Trapped, and must mark 3 fatigue or conditions to escape.")
    return (
        agreed(who, f"{who.name} is Stunned, and must steady themself first.")
        if "Stunned" in statuses
        else ""
    )


def gears_of(fight: Fight, who: int) -> int:
    return sum(each.hold for each in fight.lasting if each.owner == who and each.name == GEARS)


def advanced_attacks(state: Reader, who: Actor) -> list[Technique]:
    return [t for t in repertoire(state, who) if t.family != "basic" and t.approach == "attack"]
