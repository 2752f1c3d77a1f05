"""Actions on what has been drawn or imported. A thing is given by its id, or by a point on it."""

from itertools import groupby, pairwise
from typing import Annotated, Any

import numpy as np
import shapely
from msgspec import Meta
from msgspec.structs import asdict, replace
from shapely.geometry.base import BaseGeometry

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.drawing_sheet import put_on_sheet
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.drawing import Length, Path, Shape, Stroke, Turn
from zidara_vtt.model.drawn import Drawn, called, covered, drawn_in, shifted, thing_at
from zidara_vtt.model.fields import Name, Position
from zidara_vtt.model.naming import counted
from zidara_vtt.model.scene import Door

Things = Annotated[tuple[int | Position, ...], Meta(min_length=1)]
_EDITABLE = "points", "at", "size", "turn", "width", "height", "text", "cut", "hidden"


def _find(draft: Draft, refs: Things) -> list[Drawn]:
    """Oldest first, so that copies of cuts still come after what they cut."""
    things = drawn_in(draft, draft.map)
    by_id, found = {thing.id: thing for thing in things}, {}
    for ref in refs:
        thing = by_id.get(ref) if isinstance(ref, int) else thing_at(things, ref)
        if thing is None:
            where = f"with the id {ref}" if isinstance(ref, int) else f"at {ref[0]:g}, {ref[1]:g}"
            raise Refusal(f"Nothing is drawn {where}.")
        found[thing.id] = thing
    return [found[key] for key in sorted(found)]


def _some(things: list[Drawn]) -> str:
    return f"a {called(things[0])}" if len(things) == 1 else f"{counted(len(things), 'thing')} on the map"


def _fields(thing: Drawn) -> dict[str, Any]:
    return {name: value for name, value in asdict(thing).items() if name != "id"}


def _store(draft: Draft, things: list[Drawn], *, as_copies: bool = False) -> None:
    stored = [
        draft.add(type(t), **_fields(t)) if as_copies else draft.update(t, **_fields(t)) for t in things
    ]
    # Doors last, as one may take the place of a wall that moved with it.
    for thing in sorted(stored, key=lambda thing: isinstance(thing, Door)):
        put_on_sheet(draft, thing)


class EditDrawn(Action, frozen=True, kw_only=True, tag="edit_drawn"):
    """Reshape, resize, turn or reword one `thing` on the map: a shape, wall, door, fixture, stamp, label or
    stroke, given by its id or by a point on it. A door's two `points` are its ends."""

    thing: int | Position
    points: Path | None = None
    at: Position | None = None
    size: tuple[Length, Length] | None = None
    turn: Turn | None = None
    width: Length | None = None
    height: Length | None = None
    text: Name | None = None
    cut: bool | None = None
    hidden: bool | None = None

    def applied_to(self, thing: Drawn) -> Drawn:
        fields = self.given(*_EDITABLE)
        if isinstance(thing, Door) and self.points:
            if len(fields.pop("points")) != 2:
                raise Refusal(f"A {thing.kind} takes two points, which are its ends.")
            fields["ends"] = (*self.points[0], *self.points[1])
        if isinstance(thing, Stroke) and self.points and len(self.points) != len(thing.points):
            fields["pressures"] = ()
        for name in fields:
            if name not in thing.__struct_fields__:
                raise Refusal(f'A {called(thing)} has no "{name}".')
        return replace(thing, **fields)

    def apply(self, draft: Draft) -> None:
        (thing,) = _find(draft, (self.thing,))
        _store(draft, [self.applied_to(thing)])
        draft.note(f"Changed a {called(thing)}.")


class MoveDrawn(Action, frozen=True, kw_only=True, tag="move_drawn"):
    """Move `things` on the map `by` so many cells across and down; or with `copy`, duplicate them there."""

    things: Things
    by: Position
    copy: bool = False

    def apply(self, draft: Draft) -> None:
        things = _find(draft, self.things)
        _store(draft, [shifted(thing, self.by) for thing in things], as_copies=self.copy)
        draft.note(f"{'Duplicated' if self.copy else 'Moved'} {_some(things)}.")


class HideDrawn(Action, frozen=True, kw_only=True, tag="hide_drawn"):
    """Hide stamps, labels and ink from the players, or reveal them. A hidden door is a secret one."""

    things: Things
    hidden: bool = True

    def apply(self, draft: Draft) -> None:
        things = _find(draft, self.things)
        changed: list[Drawn] = [replace(t, secret=self.hidden) for t in things if isinstance(t, Door)]
        changed += [replace(t, hidden=self.hidden) for t in things if "hidden" in t.__struct_fields__]
        if not changed:
            raise Refusal("Only stamps, labels, ink and doors can be hidden.")
        _store(draft, changed)
        draft.note(f"{'Hid' if self.hidden else 'Revealed'} {_some(changed)}.")


class RemoveDrawn(Action, frozen=True, kw_only=True, tag="remove_drawn"):
    """Remove `things` from the map, whether they were drawn or imported."""

    things: Things

    def apply(self, draft: Draft) -> None:
        things = _find(draft, self.things)
        for thing in things:
            draft.delete(thing)
        draft.note(f"Removed {_some(things)}.")


class Erase(Action, frozen=True, kw_only=True, tag="erase"):
    """Rub along `points`. Ink goes where it is rubbed; any wall, door, fixture, stamp or label that is
    touched goes whole. Floor and water stay: cut those with `draw_shape`."""

    points: Path
    width: Length = 0.4

    @property
    def swath(self) -> BaseGeometry:
        return shapely.LineString(self.points).buffer(self.width / 2)

    def touched(self, things: list[Drawn]) -> list[Drawn]:
        swath = self.swath
        return [
            thing for thing in things if not isinstance(thing, Shape) and swath.intersects(covered(thing))
        ]

    def apply(self, draft: Draft) -> None:
        things = self.touched(drawn_in(draft, draft.map))
        if not things:
            raise Refusal("There is nothing to erase there. Floor and water are cut, not erased.")
        for thing in things:
            draft.delete(thing)
            if isinstance(thing, Stroke):
                for piece in _left_of(thing, self.swath):
                    draft.add(Stroke, **_fields(piece))
        draft.note(f"Erased {_some(things)}.")


def _left_of(stroke: Stroke, swath: BaseGeometry) -> list[Stroke]:
    rows = np.column_stack([stroke.points, stroke.pressures or np.ones(len(stroke.points))])
    # Only the stretches that are rubbed get more points, to end the line at the rubber's edge.
    fine = [rows[:1]]
    for a, b in pairwise(rows):
        stretch = shapely.LineString([a[:2], b[:2]])
        steps = min(int(stretch.length / 0.05), 400) if swath.intersects(stretch) else 0
        fine.append(np.linspace(a, b, steps + 2)[1:])
    rows = np.vstack(fine).round(3)
    rubbed = shapely.intersects_xy(swath, rows[:, 0], rows[:, 1])
    runs = groupby(zip(rows.tolist(), rubbed, strict=True), key=lambda pair: pair[1])
    kept = ([row for row, _ in run] for gone, run in runs if not gone)
    return [
        replace(
            stroke,
            points=tuple((x, y) for x, y, _ in run),
            pressures=tuple(row[2] for row in run) if stroke.pressures else (),
        )
        for run in kept
        if len(run) > 1
    ]


ACTIONS = (EditDrawn, MoveDrawn, HideDrawn, RemoveDrawn, Erase)
