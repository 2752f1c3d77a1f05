"""Actions on a map's fog, its lights, and who sees through it."""

from math import dist
from typing import Annotated

import shapely
from msgspec import Meta
from shapely.geometry.base import BaseGeometry

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.grid import Point, rectangle
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.tokens import pick_token
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Position, Ref
from zidara_vtt.model.fog import Fog, FogChunk, snapped
from zidara_vtt.model.fog_edits import paint
from zidara_vtt.model.fog_sight import bounds_of, fog_record, rooms_of
from zidara_vtt.model.scene import Light, Scene

Points = Annotated[tuple[Position, ...], Meta(min_length=1, max_length=10_000)]
Range = Annotated[float, Meta(gt=0, le=1_000)]
Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
CANDLELIGHT = "#eccd8b"
NO_ROOMS = "No walls enclose a room on this map. Use the brush, a rectangle or a polygon, or draw its walls."
_SETTINGS = {
    "on": "fog",
    "doors_reveal": "revealing by doors",
    "sight": "line of sight",
    "dark": "darkness",
    "remember": "remembering explored ground",
    "wall_art": "showing the art of walls",
}


def brushed(points: tuple[Point, ...], width: float) -> BaseGeometry:
    path = shapely.LineString(points) if len(points) > 1 else shapely.Point(points[0])
    return shapely.buffer(path, width / 2, quad_segs=6)


def _fog(draft: Draft) -> Fog:
    """Switched on. A map that never had any starts wholly covered."""
    size, fog = draft.get(Scene, draft.map).size, fog_record(draft, draft.map)
    if fog is None:
        return draft.add(Fog, sheet=size)
    return fog if fog.on else draft.update(fog, on=True, sheet=size)


def _whole(draft: Draft) -> BaseGeometry:
    return shapely.box(*bounds_of(draft.get(Scene, draft.map)))


class _Paint(Action, frozen=True, kw_only=True):
    room: Position | None = None
    rectangle: tuple[Position, Position] | None = None
    polygon: Points | None = None
    brush: Points | None = None
    width: Range = 2.0

    def area(self, draft: Draft) -> tuple[BaseGeometry, str]:
        """And what the log calls it."""
        if len(self.given("room", "rectangle", "polygon", "brush")) != 1:
            raise Refusal('Give one of "room", "rectangle", "polygon" and "brush".')
        if self.room:
            rooms = rooms_of(draft, draft.map)
            if rooms.is_whole_map(area := rooms.at(self.room)):
                raise Refusal(NO_ROOMS)
        elif self.brush:
            area = brushed(self.brush, self.width)
        else:
            corners = rectangle(*self.rectangle) if self.rectangle else self.polygon or ()
            area = shapely.Polygon(corners if len(corners) >= 3 else None)
        if not (snapped(area) & _whole(draft)).area:
            raise Refusal("That covers none of the map.")
        return area, "a room" if self.room else "part of the map"


class Reveal(_Paint, frozen=True, kw_only=True, tag="reveal_area"):
    """Lift the fog from the `room` round a point, a `rectangle` between two corners, a `polygon`, or the
    path of a `brush` that is `width` cells wide. On a map that has had no fog, all the rest is covered."""

    def apply(self, draft: Draft) -> None:
        area, what = self.area(draft)
        _fog(draft)
        paint(draft, draft.map, "revealed", area)
        draft.note(f"Revealed {what}.")


class Cover(_Paint, frozen=True, kw_only=True, tag="hide_area"):
    """Put fog over an area, given as for `reveal_area`, and forget that it was explored. On a map that has
    had no fog, all the rest stays revealed."""

    def apply(self, draft: Draft) -> None:
        area, what = self.area(draft)
        if fog_record(draft, draft.map) is None:
            paint(draft, draft.map, "revealed", _whole(draft))
        _fog(draft)
        paint(draft, draft.map, "revealed", area, cover=True)
        paint(draft, draft.map, "explored", area, cover=True)
        draft.note(f"Hid {what}.")


class CoverAll(Action, frozen=True, kw_only=True, tag="cover_all"):
    """Put fog over the whole map, and forget what was explored."""

    def apply(self, draft: Draft) -> None:
        _fog(draft)
        for chunk in draft.all(FogChunk, draft.map):
            draft.delete(chunk)
        draft.note("Covered the map with fog.")


class RevealAll(Action, frozen=True, kw_only=True, tag="reveal_all"):
    """Lift the fog from the whole map, ready for hiding parts of it."""

    def apply(self, draft: Draft) -> None:
        _fog(draft)
        paint(draft, draft.map, "revealed", _whole(draft))
        draft.note("Revealed the whole map.")


class SetFog(Action, frozen=True, kw_only=True, tag="set_fog"):
    """Switch the fog `on` or off; what was revealed is kept meanwhile. With `doors_reveal`, opening a door
    reveals the room behind it. With `sight`, the players also see what the crew's tokens see: if it is
    `dark`, only where there is light. With `remember`, what they have seen stays on their map, dimly.
    `wall_art` shows a little of a picture past each known wall. Switching on `sight` or `dark` switches on
    what it needs."""

    on: bool | None = None
    doors_reveal: bool | None = None
    sight: bool | None = None
    dark: bool | None = None
    remember: bool | None = None
    wall_art: bool | None = None

    def apply(self, draft: Draft) -> None:
        given = self.given(*_SETTINGS)
        if not given:
            raise Refusal(f"Give at least one of {', '.join(_SETTINGS)}.")
        old = fog_record(draft, draft.map)
        needed = {"on": bool(self.sight or self.dark or (old and old.on))}
        fields = needed | ({"sight": True} if self.dark else {}) | given
        # Until it has been on, the first stroke decides whether the rest is covered.
        if old or fields != {"on": False}:
            draft.update(_fog(draft) if fields["on"] or not old else old, **fields)
        said = ", ".join(f"{_SETTINGS[name]} {'on' if value else 'off'}" for name, value in given.items())
        draft.note(f"Switched {said}.")


class AddLight(Action, frozen=True, kw_only=True, tag="add_light"):
    """Add a light at the point `at`, which reaches `range` cells. It matters when the fog is `dark`."""

    at: Position
    range: Range = 5.0
    colour: Colour = CANDLELIGHT

    def apply(self, draft: Draft) -> None:
        draft.add(Light, at=self.at, range=self.range, colour=self.colour.lower())
        draft.note("Added a light.")


class _OnLight(Action, frozen=True, kw_only=True):
    light: int | Position

    def find(self, draft: Draft) -> Light:
        lights, wanted = draft.all(Light, draft.map), self.light
        if isinstance(wanted, int):
            near = [light for light in lights if light.id == wanted]
        else:
            near = sorted((x for x in lights if dist(x.at, wanted) <= 0.5), key=lambda x: dist(x.at, wanted))
        if not near:
            raise Refusal("There is no light there.")
        return near[0]


class EditLight(_OnLight, frozen=True, kw_only=True, tag="edit_light"):
    """Move or change the light within half a cell of the point `light`. One that isn't `lit` gives none."""

    at: Position | None = None
    range: Range | None = None
    colour: Colour | None = None
    lit: bool | None = None

    def apply(self, draft: Draft) -> None:
        light = draft.update(self.find(draft), **self.given("at", "range", "colour"))
        if self.lit is not None and self.lit != (light.intensity > 0):
            draft.update(light, intensity=float(self.lit))
        draft.note(f"{'Changed' if self.lit is None else 'Lit' if self.lit else 'Put out'} a light.")


class RemoveLight(_OnLight, frozen=True, kw_only=True, tag="remove_light"):
    """Remove the light within half a cell of the point `light`."""

    def apply(self, draft: Draft) -> None:
        draft.delete(self.find(draft))
        draft.note("Removed a light.")


class SetSight(Action, frozen=True, kw_only=True, tag="set_sight"):
    """Say whether a token `sees` for the players, as the crew's always do, and how many cells the `light`
    that it carries reaches. 0 is no light."""

    token: Ref
    sees: bool | None = None
    light: Annotated[float, Meta(ge=0, le=1_000)] | None = None

    def apply(self, draft: Draft) -> None:
        token = pick_token(draft, self.token)
        draft.update(token, **self.given("sees", "light"))
        if self.sees is not None:
            draft.note(f"{token.name} {'sees' if self.sees else 'no longer sees'} for the players.")
        if self.light is not None:
            draft.note(f"{token.name} carries {'a' if self.light else 'no'} light.")


ACTIONS = (Reveal, Cover, CoverAll, RevealAll, SetFog, AddLight, EditLight, RemoveLight, SetSight)
