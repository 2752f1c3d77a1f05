"""Bursts, cones and lines: an Elementalist's area, and the area of a telegraph."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.grid import Point
from zidara_vtt.geometry.templates import LONGEST_TEMPLATE, Shape, Spread, template
from zidara_vtt.model.boxes import box_of
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Square
from zidara_vtt.model.ground import terrain_of
from zidara_vtt.model.naming import listing, unused
from zidara_vtt.model.prompts import Steps
from zidara_vtt.model.records import Named, Part
from zidara_vtt.model.scene import Zone
from zidara_vtt.model.tokens import token_of
from zidara_vtt.rules.zidara.dice import LARGEST
from zidara_vtt.rules.zidara.odds.faces import Hand
from zidara_vtt.rules.zidara.odds.wagers import Reach
from zidara_vtt.rules.zidara.play import chances
from zidara_vtt.rules.zidara.play.building import Build, Plan
from zidara_vtt.rules.zidara.play.chances import BOOST, Rolled, thrown, words
from zidara_vtt.rules.zidara.play.economy import pay_aura
from zidara_vtt.rules.zidara.play.intents import AIMED_AT, Intent, fills_area
from zidara_vtt.rules.zidara.play.table import Actor, actors, current, is_foe, is_hidden, set_round, targets
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Area
from zidara_vtt.rules.zidara.records.threats import Threat


class Template(Part, frozen=True, kw_only=True):
    """A burst of radius `length` round the cell `at`, or a cone or line that long from there `toward`
    another."""

    shape: Shape = "burst"
    at: Square
    toward: Square | None = None
    length: Annotated[int, Meta(ge=1, le=LONGEST_TEMPLATE)]


def _laid(draft: Draft, shape: Shape, at: Point, toward: Point | None, length: int) -> Spread:
    return template(terrain_of(draft, draft.scene), shape, at, toward or at, length)


def mark_out(draft: Draft, area: Template) -> Zone:
    """A zone for a telegraph to land on. It stays hidden until the telegraph is turned up."""
    covered = _laid(draft, area.shape, area.at, area.toward, area.length)
    if not covered.cells:
        raise Refusal(f"That {area.shape} covers no part of the map.")
    name = unused(f"The {area.shape}", (target.name for target in targets(draft, draft.scene)))
    return draft.add(Zone, name=name, outline=covered.outline, fleeting=True, hidden=True)


def spread(draft: Draft, build: Build, plan: Plan) -> Steps[None]:
    """Roll the area die, and aim the intents that name no target at everyone in the area."""
    index = next((n for n, intent in enumerate(build.intents) if intent.to == "area"), None)
    if index is None:
        return
    area, who = build.intents[index], plan.roller
    size = yield from _roll_size(draft, who, plan.dice[index])
    named = [target for target in plan.targets[index] if target]
    if origin := _origin(draft, who, area):
        caught = [*named, *(yield from _on_map(draft, who, area, origin, size))]
    else:
        caught = named or (yield from _off_map(draft, who))
    seen = [other.name for other in dict.fromkeys(caught) if not is_hidden(other)]
    draft.tell(f"The {area.shape} catches {listing(seen) or 'nobody'}.")
    catch(draft, build, plan, caught)


def catch(draft: Draft, build: Build, plan: Plan, caught: list[Named]) -> None:
    here = box_of(draft, draft.scene, plan.roller.id)
    for intent, aims in zip(build.intents, plan.targets, strict=True):
        if fills_area(intent):
            kinds = AIMED_AT[intent.to] + ((Character,) if intent.to == "strip" else ())
            aims[:] = [here] if intent.to == "study" else []
            aims += [t for t in dict.fromkeys(caught) if isinstance(t, kinds) and _takes(intent, t)]


def _takes(intent: Intent, target: Named) -> bool:
    """A blessing passes foes by, and Study doesn't reach what is hidden."""
    return not (is_foe(target) if intent.to == "ward" else intent.to == "study" and is_hidden(target))


def size_wager(who: Character, sides: tuple[int, ...]) -> Reach:
    return Reach(f"{who.name} rolls for the area", (Hand(sides),), summed=False)


def _roll_size(draft: Draft, who: Character, sides: tuple[int, ...]) -> Steps[int]:
    dice = [Rolled(size) for size in sides]
    wager = size_wager(who, sides)
    yield from chances.throw(draft, wager.subject, [(who.name, "crew", dice)], wager)
    draft.tell(f"{who.name}'s area: {words(dice)}.", dice=thrown(dice, "crew"))
    yield from chances.reward(draft, who, dice)
    size = chances.best(dice)
    question = f"Does {who.name} pay 1 Aura to make the area {size + BOOST}?"
    if draft.fresh(who).aura and (yield from draft.confirm("widen", question, likely=False)):
        pay_aura(draft, who, 1, "to add 2 to the area")
        size += BOOST
    return size


def _in_fight(draft: Draft, who: Character) -> list[Actor]:
    others = (other for other in actors(draft, draft.scene) if other.id != who.id)
    return [other for other in others if (not other.fallen if isinstance(other, Threat) else other.present)]


def foes_about(draft: Draft, who: Character) -> list[Named]:
    """Those that the crew knows of, and in a site only in this place."""
    here = box_of(draft, draft.scene, who.id)
    known = (other for other in _in_fight(draft, who) if is_foe(other) and not other.hidden)
    return [foe for foe in known if here is None or foe.id in here.holds]


def _origin(draft: Draft, who: Character, area: Intent) -> Point | None:
    token = token_of(draft, draft.scene, who.id)
    return area.at or (token.at if token else None)


def longest(shape: Shape, size: int) -> int:
    """What the area's die allows."""
    return size * (2 if shape == "line" else 1)


def _standing_in(draft: Draft, covered: Spread, among: Sequence[Named]) -> list[Named]:
    tokens = ((other, token_of(draft, draft.scene, other.id)) for other in among)
    return [other for other, token in tokens if token and covered.catches(token.at, token.size)]


def foes_by_size(draft: Draft, who: Character, area: Intent) -> dict[int, tuple[Named, ...]]:
    """The known foes that each face of the area's die would catch. Empty without a map."""
    if (origin := _origin(draft, who, area)) is None:
        return {}
    foes = foes_about(draft, who)
    laid = {
        size: _laid(draft, area.shape, origin, area.toward, longest(area.shape, size))
        for size in range(1, LARGEST + 1)
    }
    return {size: tuple(_standing_in(draft, covered, foes)) for size, covered in laid.items()}


def _on_map(draft: Draft, who: Character, area: Intent, origin: Point, size: int) -> Steps[list[Named]]:
    def lay(length: int) -> list[Named]:
        covered = _laid(draft, area.shape, origin, area.toward, length)
        laid = Area(label=f"{who.name}'s {area.shape}", map=draft.map, cells=covered.cells)
        set_round(draft, areas=(*(old for old in current(draft).areas if old.label != laid.label), laid))
        return _standing_in(draft, covered, _in_fight(draft, who))

    # From the smallest up, so that the whole area is on the map while the player decides.
    caught = {length: lay(length) for length in range(1, longest(area.shape, size) + 1)}
    # Only the sizes that catch someone different are worth offering.
    worth = [n for n in reversed(caught) if caught[n] != caught.get(n + 1)]
    names = {n: listing([other.name for other in caught[n]]) or "nobody" for n in worth}
    options = [(str(n), f"Size {n} catches {names[n]}") for n in worth]
    chosen = yield from draft.choose("size", f"How large is the {area.shape}?", options)
    return lay(int(chosen))


def _off_map(draft: Draft, who: Character) -> Steps[list[Named]]:
    here, caught = box_of(draft, draft.scene, who.id), list[Named]()
    for other in _in_fight(draft, who):
        near = here is None or other.id in here.holds
        if near and (
            yield from draft.confirm(
                "in_area", f"Is {other.name} in the area?", likely=is_foe(other) and not other.hidden
            )
        ):
            caught.append(other)
    return caught
