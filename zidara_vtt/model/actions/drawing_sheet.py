"""What follows whenever something is drawn, moved or reshaped."""

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.floor import length
from zidara_vtt.geometry.floor_doors import walled_share
from zidara_vtt.geometry.grid import segments
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.drawing import Partition, Shape, Stroke
from zidara_vtt.model.drawn import Drawn, called, covered, is_secret, sheet_holding
from zidara_vtt.model.scene import Door, Scene, Wall


def put_on_sheet(draft: Draft, thing: Drawn) -> None:
    """Refuses what could never be seen, makes room for a door, and grows the sheet."""
    _check(thing)
    if isinstance(thing, Door):
        settle(draft, thing)
        _let_into_walls(draft, thing)
    scene = draft.get(Scene, draft.map)
    if scene.picture:
        return
    if min(covered(thing).bounds[2:]) < 0:
        raise Refusal(f"That {called(thing)} would lie wholly off the top or left of the sheet.")
    # A sheet that grew for something hidden would tell the players of it.
    if not is_secret(thing) and not (isinstance(thing, Shape) and thing.cut):
        draft.update(scene, size=sheet_holding(scene, [thing]))


def settle(draft: Draft, door: Door) -> None:
    """An archway has nothing to shut, unless it is secret."""
    if door.look == "archway" and not door.secret:
        draft.update(door, open=True)


def _check(thing: Drawn) -> None:
    if isinstance(thing, Shape):
        if thing.form in ("rectangle", "round") and len(thing.points) != 2:
            raise Refusal(f"A {thing.form} takes two points, which are opposite corners.")
        if covered(thing).is_empty:
            raise Refusal(f"That {called(thing)} covers no ground.")
    if isinstance(thing, Stroke) and len(thing.pressures) not in (0, len(thing.points)):
        raise Refusal("A stroke takes a pressure for each of its points, or none.")
    if isinstance(thing, Door) and length(thing.ends) == 0:
        raise Refusal(f"A {thing.kind} needs two different ends.")


def _let_into_walls(draft: Draft, door: Door) -> None:
    for wall in draft.all(Wall, draft.map):
        if walled_share(door.ends, list(segments(wall.points))) > 0.1:
            draft.delete(wall)
            draft.add(Partition, points=wall.points)
