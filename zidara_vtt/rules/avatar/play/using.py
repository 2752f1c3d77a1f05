"""One use of a technique while it is being carried out, and whom its effects fall on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import counted, listing
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.state import Reader
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.avatar.play.facts import Moment, gears_of
from zidara_vtt.rules.avatar.play.table import actor, are_foes, current, standing, still
from zidara_vtt.rules.avatar.records import Actor, Character, Fight, Lasting
from zidara_vtt.rules.avatar.vocabulary import Effect, Per, Pick, Technique, Who

NOBODY = "nobody"


@dataclass
class Blow:
    """What a reaction can change of the thing that it answers."""

    fatigue: int = 0
    conditions: int = 0
    stopped: bool = False
    shrugged_off: bool = False

    @property
    def size(self) -> str:
        harms = [f"{self.fatigue} fatigue"] if self.fatigue else []
        return listing(harms + [counted(self.conditions, "condition")] * bool(self.conditions))


@dataclass
class Tally:
    """Shared by all the effects of one use. `reached` says of each one attacked whether it got through."""

    paid: int = 0
    reached: dict[int, bool] = field(default_factory=dict)
    unharmed: set[int] = field(default_factory=set)
    harmed: set[int] = field(default_factory=set)
    shifted: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class Use:
    """In a reaction, `lasting` is what reacts, and the target is whoever set it off.

    `run` applies effects: it is handed in because effects set off reactions, which have effects. `promised`
    is what was named for the lasting effect that grants this use.
    """

    draft: Draft
    run: Callable[["Use", Sequence[Effect]], Steps[None]]
    name: str
    by: int
    targets: tuple[int, ...] = ()
    aimed: tuple[int, ...] = ()
    technique: Technique | None = None
    lasting: Lasting | None = None
    free: bool = False
    sure: bool = False
    promised: tuple[str, ...] = ()
    blow: Blow = field(default_factory=Blow)
    tally: Tally = field(default_factory=Tally)

    @property
    def user(self) -> Actor:
        return actor(self.draft, self.by)

    @property
    def shown(self) -> str:
        """Its name, for a line about someone else."""
        return veil(self.name, "something unseen") if self.user.hidden else self.name

    @property
    def target(self) -> int:
        return self.targets[0] if self.targets else 0

    @property
    def is_attack(self) -> bool:
        return self.technique is not None and self.technique.attacks

    @property
    def unstoppable(self) -> bool:
        return self.technique is not None and self.technique.unstoppable

    @property
    def moment(self) -> Moment:
        draft, counts = self.draft, (len(self.aimed), self.tally.paid)
        return Moment(draft, draft.scene, self.by, self.target, self.technique, self.lasting, *counts)

    def asks(self, question: str) -> str:
        return f"{self.name}{'' if self.name[-1] in '!?:' else ':'} {question}"

    def at(self, who: Actor) -> "Use":
        return replace(self, targets=(who.id,))

    def times(self, per: Per, who: Actor) -> int:
        user, lasting = self.user, self.lasting and still(self.draft, self.lasting)
        return {
            "once": 1,
            "paid": self.tally.paid,
            "hold": lasting.hold if lasting else 0,
            "gears": gears_of(current(self.draft), self.by),
            "passion": max(user.passion if isinstance(user, Character) else user.balance, 0),
            "own conditions": len(user.conditions),
            "their conditions": len(who.conditions),
        }[per]


def candidates(state: Reader, fight: Fight, user: Actor, pick: Pick) -> list[Actor]:
    """The likeliest first: those engaged, then foes, then friends, and the user last."""
    engaged = fight.engaged_with(user.id)
    here = [who for who in standing(state, fight) if fight.step == "none" or fight.part(who.id)]
    here.sort(key=lambda w: (w.id not in engaged, w.hidden, not are_foes(fight, user, w), w.id == user.id))
    if pick == "anyone":
        return here
    if pick == "an ally":
        return [who for who in here if not are_foes(fight, user, who)]
    return [who for who in here if are_foes(fight, user, who) and (pick == "a foe" or who.id in engaged)]


def ask_whom(use: Use, among: Sequence[Actor], least: int, most: int, question: str) -> Steps[list[Actor]]:
    left, picked = list(among), list[Actor]()
    engaged = current(use.draft).engaged_with(use.by)
    while left and len(picked) < most:
        options = [(who.name, who.name) for who in left]
        if len(picked) >= least:
            place = sum(who.id in engaged for who in left) if picked else len(left)
            options.insert(place, (NOBODY, "Nobody else" if picked else "Nobody"))
        name = yield from use.draft.choose("target", use.asks(question), options)
        who = next((who for who in left if who.name == name), None)
        if who is None:
            break
        left.remove(who)
        picked.append(who)
    return picked


def recipients(use: Use, on: Who) -> list[Actor]:
    """For a pick, all who could be picked."""
    draft, fight, user = use.draft, current(use.draft), use.user
    match on:
        case "self":
            return [user]
        case "target" | "aim":
            return [actor(draft, key) for key in (use.targets if on == "target" else use.aimed)]
        case "engaged":
            return candidates(draft, fight, user, "an engaged foe")
        case "attackers":
            keys = [deed.by for deed in fight.deeds if deed.on == user.id and deed.kind == "attacked"]
            return [actor(draft, key) for key in keys]
        case "allies":
            return [who for who in candidates(draft, fight, user, "an ally") if who.id != user.id]
    return [who for who in candidates(draft, fight, user, on) if on == "anyone" or who.id != user.id]
