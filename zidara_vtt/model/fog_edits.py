"""Uncovering and covering ground, and what the fog does by itself after every action."""

import re
from collections.abc import Sequence
from itertools import product
from math import ceil, floor

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from zidara_vtt.geometry.floor import islands, solid
from zidara_vtt.geometry.grid import Point
from zidara_vtt.model.boxes import map_of
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fog import Fog, FogChunk, Uncovering, area_in, joined, snapped
from zidara_vtt.model.fog_known import TRIFLE, unexplored
from zidara_vtt.model.fog_sight import (
    bounds_of,
    clear_of,
    fog_over,
    fog_record,
    in_sight,
    known_of,
    rooms_of,
    sees,
    uncovered,
)
from zidara_vtt.model.prompts import Prompt, Roll
from zidara_vtt.model.records import Figure
from zidara_vtt.model.scene import Door, Scene, Token

_CHUNK = 16
# On a vast map, squares of the usual size would run to many thousands of records.
_MOST_ACROSS = 24


def paint(draft: Draft, ground: int, how: Uncovering, area: BaseGeometry, *, cover: bool = False) -> None:
    """Only the chunks that change are written."""
    bounds = bounds_of(draft.get(Scene, ground))
    area = snapped(area if cover else snapped(area) & shapely.box(*bounds))
    shapely.prepare(area)
    side = _CHUNK * ceil(max(bounds[2:]) / _CHUNK / _MOST_ACROSS)
    squares = set() if cover else set(_squares(area, side))
    touched = [
        chunk
        for chunk in draft.all(FogChunk, ground)
        if chunk.how == how and (chunk.square in squares or area.intersects(area_in(chunk)))
    ]
    before = joined([area_in(chunk) for chunk in touched])
    after = snapped(before - area) if cover else joined([before, area])
    for square, part in _squares(after, side).items():
        old = next((chunk for chunk in touched if chunk.square == square), None)
        if old is None:
            draft.add(FogChunk, scene=ground, how=how, square=square, islands=islands(part))
            continue
        touched.remove(old)
        if (part ^ area_in(old)).area > TRIFLE / 10:
            draft.update(old, islands=islands(part))
    for chunk in touched:
        draft.delete(chunk)


def _squares(area: BaseGeometry, side: int) -> dict[tuple[int, int], BaseGeometry]:
    if area.is_empty:
        return {}
    left, top, right, bottom = (edge / side for edge in area.bounds)
    found = {}
    for x, y in product(range(floor(left), ceil(right)), range(floor(top), ceil(bottom))):
        cut = solid(area & shapely.box(x * side, y * side, (x + 1) * side, (y + 1) * side))
        if not (part := snapped(cut.simplify(0))).is_empty:
            found[x, y] = part
    return found


def explore_along(draft: Draft, token: Token, way: Sequence[Point]) -> None:
    """One that walks remembers what it saw on the way. It is left at the last place."""
    fog = fog_over(draft, token.scene)
    if fog and fog.sight and fog.remember and sees(draft, token):
        seen = []
        for at in way:
            draft.update(token, at=at)
            seen.append(in_sight(draft, token.scene, fog))
        _explore(draft, token.scene, joined(seen))


def settle_fog(draft: Draft, prompt: Prompt | None = None) -> Prompt | None:
    """Runs after every action, in the same change, and also when one stops at a `prompt`.

    Whoever is out of sight is marked `hidden`, so that each game keeps them secret as it does all that the
    GM hides. Returns the prompt, fit for the players.
    """
    names: list[str] = []
    for scene in dict.fromkeys((draft.scene, draft.campaign.showing)):
        if draft.find(Scene, scene) and (fog := fog_record(draft, map_of(draft, scene))):
            # Asking loads the scene, with the figures that an opened map's tokens stand for.
            draft.all(Token, scene)
            if fog.on:
                _uncover(draft, fog)
            _remember_doors(draft, fog.scene)
            names += _hide_and_show(draft, scene, fog.scene)
    return _hush(draft, names, prompt) if names else prompt


def _uncover(draft: Draft, fog: Fog) -> None:
    ground = fog.scene
    if fog.sight and fog.remember:
        _explore(draft, ground, in_sight(draft, ground, fog))
    elif fog.doors_reveal and not fog.sight:
        for door in draft.all(Door, ground):
            if door.open and door.kind == "door" and (was := draft.before(door)) and not was.open:
                _reveal_behind(draft, door)


def _explore(draft: Draft, ground: int, seen: BaseGeometry) -> None:
    if (news := unexplored(seen, uncovered(draft, ground, "explored"))) is not None:
        paint(draft, ground, "explored", news)


def _reveal_behind(draft: Draft, door: Door) -> None:
    known = known_of(draft, door.scene)
    # A door that is opened out of the players' sight shows them nothing.
    if known is None or not known.has_door(door.ends):
        return
    near = shapely.LineString([door.ends[:2], door.ends[2:]]).buffer(1, cap_style="flat")
    rooms = rooms_of(draft, door.scene).beside(door.ends)
    # Where the walls don't close, nothing says how far the room behind it goes.
    if rooms[0].equals(rooms[1]):
        return
    for room in rooms:
        # The side that they stand on stays as far revealed as the GM has it.
        doorstep = room & near
        if (doorstep & known.area).area < doorstep.area * 0.75:
            paint(draft, door.scene, "revealed", room)


def _remember_doors(draft: Draft, ground: int) -> None:
    for door in draft.all(Door, ground):
        swung = (was := draft.before(door)) is not None and was.open != door.open
        if swung or door.misremembered:
            clear = clear_of(draft, ground)
            unseen = clear is not None and not clear.has_door(door.ends)
            draft.update(door, misremembered=unseen and swung != door.misremembered)


def _hide_and_show(draft: Draft, scene: int, ground: int) -> list[str]:
    """Returns the names of those that were made under the fog, whom the players never saw."""
    clear, tokens = clear_of(draft, ground), draft.all(Token, ground)
    in_view = clear.shows(tokens, draft.get(Scene, ground).grid.lattice) if clear else [True] * len(tokens)
    unseen = []
    for token, shown in zip(tokens, in_view, strict=True):
        # Most of a crowd is plain tokens that are already as they should be.
        if not (token.owner or token.sees or (token.fogged if shown else not token.hidden)):
            continue
        figure = draft.find(Figure, token.owner)
        # Not the crew; nor, while a box's shut map is being prepared, those who have joined the box's scene.
        if figure and figure.scene not in (scene, ground):
            continue
        who = figure or token
        covered = not shown and not sees(draft, token)
        if covered and not who.hidden:
            draft.update(who, hidden=True, fogged=True)
            was = draft.before(who)
            if was is None or was.hidden:
                unseen.append(who.name)
            if was and was.fogged:
                draft.note(f"{who.name} is under the fog, and shows when that ground does.")
        elif who.fogged and not covered:
            draft.update(who, hidden=False, fogged=False)
    return unseen


def _hush(draft: Draft, names: list[str], prompt: Prompt | None) -> Prompt | None:
    """The rule spoke of them before it was known that they are out of sight."""
    named = re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in names), re.IGNORECASE)
    draft.events[:] = [
        replace(event, public=None) if event.public and named.search(event.public.text) else event
        for event in draft.events
    ]
    return replace(prompt, public="") if isinstance(prompt, Roll) and named.search(prompt.public) else prompt
