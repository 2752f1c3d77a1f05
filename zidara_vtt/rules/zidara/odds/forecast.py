"""What the telegraphs will do if they land as things stand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from zidara_vtt.model.records import Named
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.zidara.odds import blocking
from zidara_vtt.rules.zidara.odds.blocking import Stand
from zidara_vtt.rules.zidara.odds.faces import Hand
from zidara_vtt.rules.zidara.odds.wagers import LARGEST_FIRST, Counted, DefenceWager, series
from zidara_vtt.rules.zidara.play import conditions
from zidara_vtt.rules.zidara.play.blows import Blow, blows
from zidara_vtt.rules.zidara.play.opposition import challenge_of
from zidara_vtt.rules.zidara.play.position import in_place
from zidara_vtt.rules.zidara.play.table import Actor, crew, open_telegraphs, round_of
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Threat
from zidara_vtt.views.odds import Chance, Odds
from zidara_vtt.views.plots import Plot

_UNDEFENDED = (Hand(),)


class Peril(NamedTuple):
    """One defence of one victim. `telegraphs` go with its blows."""

    victim: int
    name: str
    stand: Stand
    telegraphs: tuple[int, ...]

    def places(self, telegraph: int) -> tuple[int, ...]:
        return tuple(n for n, key in enumerate(self.telegraphs) if key == telegraph)


class Forecast(Counted, frozen=True):
    """One telegraph's chance of getting through to anyone. It is `supposing` that they are in its place,
    when the map doesn't say."""

    telegraph: int
    name: str
    perils: tuple[Peril, ...]
    supposing: bool = False

    def count(self, *, public: bool) -> Odds | None:
        if public:
            # The players' forecast is another one, made from what they know.
            return None
        stopped: dict[tuple[int, str], Fraction] = defaultdict(lambda: Fraction(1))
        for peril in self.perils:
            stopped[peril.victim, peril.name] *= 1 - blocking.through(
                peril.stand, peril.places(self.telegraph)
            )
        words = "through" + " to someone" * (len(stopped) > 1) + ", if there" * self.supposing
        chance = Chance(words, 1 - prod(stopped.values(), start=Fraction(1)))
        notes = ["If nobody answers it or rerolls, and no defence changes before it lands."]
        notes += [LARGEST_FIRST] * any(len(peril.stand.rolls) > 1 for peril in self.perils)
        notes += ["Nobody is in its way."] * (not stopped)
        each = series("", [1 - share for share in stopped.values()], "foe")
        names = tuple(name for _, name in stopped)
        plots = [Plot("The chance that it gets through to", "rows", names, (each,), shares=True)] * bool(
            names
        )
        return Odds(self.name, (chance,), (*plots, *self._dice()), tuple(notes))

    def _dice(self) -> tuple[Plot, ...]:
        if len(self.perils) != 1:
            return ()
        _, name, stand, telegraphs = self.perils[0]
        alone = set(telegraphs) == {self.telegraph} and stand.rolls != _UNDEFENDED
        return DefenceWager(name, stand, (self.name,) * len(telegraphs)).count(public=False).plots * alone


def forecasts(state: Reader, scene: int, coming: Sequence[Blow]) -> dict[int, Forecast]:
    """By telegraph. There is none for one that comes at something which `state` doesn't hold."""
    found, surely = {}, perils(state, scene, coming)
    for key, telegraph in {blow.telegraph.id: blow.telegraph for blow in coming}.items():
        if any(blow.telegraph.id == key and state.lookup(blow.victim) is None for blow in coming):
            continue
        mine = [peril for peril in surely if key in peril.telegraphs]
        supposed = [] if mine else [p for p in perils(state, scene, coming, key) if key in p.telegraphs]
        found[key] = Forecast(key, telegraph.name, tuple(mine or supposed), bool(supposed))
    return found


def forecast_of(state: Reader, scene: int, unmade: Telegraph) -> Forecast | None:
    """Of one that is not yet on the table, as if it were."""
    others = [telegraph for telegraph in open_telegraphs(state, scene) if telegraph.id != unmade.id]
    among = sorted([*others, unmade], key=lambda telegraph: telegraph.id)
    return forecasts(state, scene, blows(state, scene, among=among)).get(unmade.id)


def perils(state: Reader, scene: int, coming: Sequence[Blow], supposing: int = 0) -> list[Peril]:
    """Whoever might be in the place of the telegraph `supposing` is taken to be there."""
    now, found = round_of(state, scene), []
    defences: dict[tuple[Character, str], list[Telegraph]] = defaultdict(list)
    for blow, victim in _landings(state, scene, coming, supposing):
        telegraph = blow.telegraph
        breaks = telegraph.effect is not None and telegraph.effect.kind == "break"
        if isinstance(victim, Character) and not breaks and blow.how != "taken":
            defences[victim, telegraph.against].append(telegraph)
        else:
            stand = _alone(state, blow, victim)
            found.append(Peril(victim.id, victim.name, stand, (telegraph.id,) * len(stand.blows)))
    for (who, _), telegraphs in defences.items():
        turn, against = now.turn(who.id), telegraphs[0].against
        dice = sorted(((die, t.id) for t in telegraphs for die in t.dice), key=lambda pair: -pair[0])
        stands = 0 if turn.defence else turn.armour_roll if against == "armour" else turn.confidence_roll
        roll = Hand(shows=stands) if stands else Hand(conditions.guard_dice(state, who, against))
        stand = Stand((roll,) * (len(dice) if turn.defence else 1), tuple(Hand((die,)) for die, _ in dice))
        found.append(Peril(who.id, who.name, stand, tuple(key for _, key in dice)))
    return found


def _landings(
    state: Reader, scene: int, coming: Sequence[Blow], supposing: int
) -> Iterator[tuple[Blow, Named]]:
    """A blow at a place becomes one at each who is in it."""
    reached = {(blow.telegraph.id, blow.aimed_at) for blow in coming}
    for blow in coming:
        telegraph, victim = blow.telegraph, state.find(Named, blow.victim)
        if not isinstance(victim, Zone) or (telegraph.effect and telegraph.effect.kind == "tag"):
            yield from [(blow, victim)] if victim else []
            continue
        threats = (t for t in state.all(Threat, scene) if not t.fallen and t.id != telegraph.source)
        figures: list[Actor] = [*crew(state), *threats]
        for who in figures:
            inside = in_place(state, scene, who, victim)
            if inside is None:
                inside = telegraph.id == supposing and isinstance(who, Character)
            if inside and (telegraph.id, who.id) not in reached and who.id not in telegraph.settled:
                reached.add((telegraph.id, who.id))
                yield Blow(telegraph, who.id, who.id, "aimed"), who


def _alone(state: Reader, blow: Blow, victim: Named) -> Stand:
    """For a blow that meets neither Armour nor Confidence."""
    telegraph, effect = blow.telegraph, blow.telegraph.effect
    dice = tuple(Hand((die,)) for die in telegraph.dice)
    if isinstance(victim, Character | Threat) and effect and effect.kind == "break":
        held = conditions.carried(victim, effect.name)
        return Stand((Hand((held.die,)),), (Hand(telegraph.dice),)) if held else Stand(_UNDEFENDED, (Hand(),))
    sure = blow.how == "taken" or telegraph.source == victim.id or (effect and effect.kind == "tag")
    if isinstance(victim, Threat) and not sure:
        return Stand((challenge_of(state, victim).unrolled(),), dice)
    return Stand(_UNDEFENDED, dice)
