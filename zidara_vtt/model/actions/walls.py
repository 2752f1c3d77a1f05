"""Actions on walls and doors."""

import shapely

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.drawing_sheet import put_on_sheet, settle
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Position
from zidara_vtt.model.map_source import Ends, Polyline
from zidara_vtt.model.naming import counted
from zidara_vtt.model.scene import Door, DoorKind, DoorLook, Wall


class AddWall(Action, frozen=True, kw_only=True, tag="add_wall"):
    """Add a wall through `points`. Whole numbers are the corners of cells."""

    points: Polyline

    def apply(self, draft: Draft) -> None:
        put_on_sheet(draft, draft.add(Wall, points=self.points))
        draft.note(f"Added {counted(len(self.points) - 1, 'wall')}.")


class AddDoor(Action, frozen=True, kw_only=True, tag="add_door"):
    """Add a door or window between `ends`, which are x1, y1, x2, y2. It makes a gap in any wall
    that it lies along."""

    ends: Ends
    kind: DoorKind = "door"
    open: bool = False
    secret: bool = False
    look: DoorLook = "plain"

    def apply(self, draft: Draft) -> None:
        put_on_sheet(draft, draft.add(Door, **self.given("ends", "kind", "open", "secret", "look")))
        draft.note(f"Added a {self.kind}.")


class EditDoor(Action, frozen=True, kw_only=True, tag="edit_door"):
    """Open, shut, hide or change the door that lies within half a cell of the point `door`."""

    door: int | Position
    open: bool | None = None
    secret: bool | None = None
    kind: DoorKind | None = None
    look: DoorLook | None = None

    def apply(self, draft: Draft) -> None:
        doors = draft.all(Door, draft.map)
        door = self._find(doors)
        if self.open is False and door.look == "archway" and not (door.secret or self.secret or self.look):
            raise Refusal("An archway has nothing to shut.")
        # Exporters often double a door, and opening one leaf of the two would do nothing.
        line = _line(door)
        for leaf in (other for other in doors if _line(other).hausdorff_distance(line) < 0.2):
            settle(draft, draft.update(leaf, **self.given("open", "secret", "kind", "look")))
        verb = "Changed" if self.open is None else "Opened" if self.open else "Shut"
        draft.note(f"{verb} a {door.kind}.")

    def _find(self, doors: list[Door]) -> Door:
        if isinstance(self.door, int):
            near = [door for door in doors if door.id == self.door]
        else:
            away = {door: _line(door).distance(shapely.Point(self.door)) for door in doors}
            near = sorted((door for door in doors if away[door] <= 0.5), key=away.__getitem__)
        if not near:
            raise Refusal("There is no door there.")
        return near[0]


def _line(door: Door) -> shapely.LineString:
    return shapely.LineString([door.ends[:2], door.ends[2:]])


ACTIONS = (AddWall, AddDoor, EditDoor)
