"""A copy of a scene to rehearse on, and the changes that a GM tries out on it."""

from collections.abc import Iterator
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.boxes import boxes, map_of
from zidara_vtt.model.naming import listing
from zidara_vtt.model.records import CAMPAIGN_WIDE, Named, Record
from zidara_vtt.model.scene import Link, Scene, Zone
from zidara_vtt.model.state import State
from zidara_vtt.rules.zidara.dice import LARGEST, SMALLEST, challenge_die
from zidara_vtt.rules.zidara.play.table import is_foe, round_of
from zidara_vtt.rules.zidara.records.conditions import OwnCondition
from zidara_vtt.rules.zidara.records.crew import Character, Party
from zidara_vtt.rules.zidara.records.round import Pace, Round, Telegraph
from zidara_vtt.rules.zidara.records.site import Site
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Threat

R = TypeVar("R", bound=Record)
Plan = Literal["stakes", "fight", "safe"]
Fit = Literal["best", "any", "half"]
PLANS: dict[Plan, str] = {"stakes": "Go for the stakes", "fight": "Fight", "safe": "Play safe"}
FITS: dict[Fit, str] = {"best": "Their best", "any": "Any of theirs", "half": "Half the time"}
PACES: dict[Pace, str] = {"breather": "A breather", "usual": "The usual", "hard": "Hard"}
MOST_ROUNDS = 30
_UNSTORED = -1
# Tokens, walls and fog stay behind: a rehearsal has no map.
_KEPT = (Character, Party, OwnCondition, Threat, Stake, Clock, Telegraph, Zone, Link, Site)


class Setup(Struct, frozen=True, kw_only=True):
    """How to play it, and what to change first. `challenges` and `clocks` give new values by id."""

    plan: Plan = "stakes"
    fit: Fit = "any"
    pace: Pace | None = None
    challenges: dict[int, int] = {}
    clocks: dict[int, int] = {}
    without: frozenset[int] = frozenset()

    @property
    def unchanged(self) -> "Setup":
        return Setup(plan=self.plan, fit=self.fit)


class Waiting(Struct, frozen=True):
    """The foes and stakes that are prepared on a place's map, and join the site only when that is opened."""

    place: int
    name: str
    who: tuple[str, ...]


class Stage(Struct, frozen=True):
    scene: int
    next_id: int
    records: tuple[Record, ...]
    waiting: tuple[Waiting, ...] = ()

    @property
    def left_out(self) -> list[str]:
        return [f"Left out: {listing(each.who)}, on the map of {each.name}." for each in self.waiting]

    def all(self, kind: type[R]) -> list[R]:
        return [record for record in self.records if isinstance(record, kind)]

    @property
    def name(self) -> str:
        return next(scene.name for scene in self.all(Scene) if scene.id == self.scene)

    @property
    def round(self) -> Round:
        return self.all(Round)[0]

    @property
    def crew(self) -> list[Character]:
        """Whoever Blazed in an earlier scene is back when this one starts."""
        here = ("present",) if self.round.started or self.round.in_rounds else ("present", "blazed")
        return [who for who in self.all(Character) if who.status in here]

    @property
    def stakes(self) -> list[Stake]:
        return [stake for stake in self.all(Stake) if stake.trap is None]

    @property
    def open_stakes(self) -> list[Stake]:
        return [stake for stake in self.stakes if stake.state == "open"]

    @property
    def foes(self) -> list[Threat]:
        return [threat for threat in self.all(Threat) if is_foe(threat) and not threat.fallen]

    @property
    def clocks(self) -> list[Clock]:
        """Those that rounds can still run down."""
        return [clock for clock in self.all(Clock) if clock.die and clock.scene == self.scene]

    @property
    def timed(self) -> list[Clock | Stake]:
        return [*self.clocks, *(stake for stake in self.open_stakes if stake.clock)]

    def check(self) -> None:
        if not self.crew:
            raise Refusal("There is no crew to rehearse with. Add a character, or mark one as present.")
        if not (self.open_stakes or self.foes):
            if self.waiting:
                raise Refusal(" ".join([*self.left_out, "That is all there is, so rehearse that place."]))
            raise Refusal(
                f"{self.name} has no open stake and no foe standing, so there is nothing to rehearse. "
                "Add a stake or a threat."
            )


def stage_of(state: State, scene: int) -> Stage:
    """All that is prepared is in play, however hidden. Tags and traps keep their secrets."""
    scenes = list(dict.fromkeys((scene, map_of(state, scene))))
    now = round_of(state, scene)
    records: list[Record] = [
        replace(state.campaign, showing=scene),
        replace(now, id=now.id or _UNSTORED),
        *(state.get(Scene, key) for key in scenes),
    ]
    for key in (CAMPAIGN_WIDE, *scenes):
        kinds = _KEPT if key in (CAMPAIGN_WIDE, scene) else (Zone,)
        records += [_in_play(record) for kind in kinds for record in state.all(kind, key)]
    return Stage(scene, state.next_id, tuple(records), waiting_in(state, scene))


def waiting_in(state: State, scene: int) -> tuple[Waiting, ...]:
    found = []
    for place in (place for place in boxes(state, scene) if place.map):
        who = [foe.name for foe in state.all(Threat, place.map) if is_foe(foe) and not foe.fallen]
        who += [stake.name for stake in state.all(Stake, place.map) if stake.state == "open"]
        found += [Waiting(place.id, place.name, tuple(who))] if who else []
    return tuple(found)


def stage_in(state: State, place: Zone) -> Stage:
    """The fight in one place: what waits on its map, and the threats that the site has there."""
    stage = stage_of(state, place.map)
    threats = (threat for key in place.holds if (threat := state.find(Threat, key)))
    joined = tuple(_in_play(replace(threat, scene=place.map)) for threat in threats)
    return replace(stage, records=stage.records + joined)


def _in_play(record: Record) -> Record:
    if isinstance(record, Threat):
        return replace(record, hidden=False, fogged=False)
    if isinstance(record, Clock) or (isinstance(record, Stake) and record.trap is None):
        return replace(record, hidden=False)
    return record


def changed(stage: Stage, setup: Setup) -> Stage:
    return replace(stage, records=tuple(_changed(stage, setup)))


def changes_in(stage: Stage, setup: Setup) -> list[str]:
    """In words."""
    words = [f"budget: {PACES[setup.pace].lower()}"] if setup.pace else []
    for record in stage.all(Named):
        if record.id in setup.without:
            words.append(f"without {record.name}")
            continue
        if challenge := setup.challenges.get(record.id):
            words.append(f"{record.name} at Challenge {challenge} (d{challenge_die(challenge)})")
        if (die := setup.clocks.get(record.id)) is not None:
            words.append(f"{record.name} on {f'a d{die}' if die else 'no'} clock")
    return words


def _changed(stage: Stage, setup: Setup) -> Iterator[Record]:
    for record in stage.records:
        if record.id in setup.without:
            continue
        if isinstance(record, Telegraph):
            targets = tuple(key for key in record.targets if key not in setup.without)
            caught = tuple(key for key in record.caught if key not in setup.without)
            if record.source in setup.without or not targets:
                continue
            taken = tuple(pair for pair in record.taken if setup.without.isdisjoint(pair))
            record = replace(record, targets=targets, caught=caught, taken=taken)
        if isinstance(record, Round) and setup.pace:
            record = replace(record, pace=setup.pace)
        if isinstance(record, Threat | Stake) and record.id in setup.challenges:
            record = _at_challenge(record, setup.challenges[record.id])
        if (die := setup.clocks.get(record.id)) is not None:
            record = replace(record, **{"clock" if isinstance(record, Stake) else "die": die})
        yield record


def _at_challenge(target: Threat | Stake, challenge: int) -> Threat | Stake:
    """A threat's stock telegraphs move by as many sizes as its Challenge die."""
    if not (sizes := challenge - target.challenge):
        return target
    if isinstance(target, Threat):
        stock = (
            replace(kept, dice=tuple(min(max(die + 2 * sizes, SMALLEST), LARGEST) for die in kept.dice))
            for kept in target.stock
        )
        target = replace(target, stock=tuple(stock))
    return replace(target, challenge=challenge, stands=0)
