"""Actions that draw on a map. Whole numbers are the corners of cells."""

from typing import Annotated

from msgspec import Meta

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.floor import Form
from zidara_vtt.geometry.floor_doors import fitted
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.drawing_sheet import put_on_sheet
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.drawing import (
    STAMP_SIZES,
    Fixture,
    FixtureKind,
    InkColour,
    Label,
    Length,
    Path,
    Pressures,
    Shape,
    Stamp,
    StampName,
    Stroke,
    Surface,
    Turn,
)
from zidara_vtt.model.drawn import Drawn, called
from zidara_vtt.model.fields import Name, Position
from zidara_vtt.model.floor import unbroken_walls
from zidara_vtt.model.scene import Door, DoorKind, DoorLook, MapStyle, Scene


def _drew(draft: Draft, thing: Drawn) -> None:
    put_on_sheet(draft, thing)
    draft.note(f"Drew a {called(thing)}.")


class DrawShape(Action, frozen=True, kw_only=True, tag="draw_shape"):
    """Add to the floor, to the water or to difficult ground, or `cut` from it. Walls follow the floor's
    outline. A rectangle or a round takes two opposite corners and may be turned; a polygon or a cave takes
    its outline; a corridor takes its middle line and a `width`."""

    form: Form
    points: Path
    surface: Surface = "floor"
    cut: bool = False
    width: Length = 1.0
    turn: Turn = 0.0

    def apply(self, draft: Draft) -> None:
        _drew(draft, draft.add(Shape, **self.given("form", "points", "surface", "cut", "width", "turn")))


class FitDoor(Action, frozen=True, kw_only=True, tag="fit_door"):
    """Put a door or window, `width` cells wide, in the wall near `at`; or across the corridor there."""

    at: Position
    kind: DoorKind = "door"
    look: DoorLook = "plain"
    secret: bool = False
    width: Annotated[float, Meta(ge=0.25, le=20)] = 1.0
    snap: bool = True

    def apply(self, draft: Draft) -> None:
        ends = fitted(unbroken_walls(draft, draft.map), self.at, self.width, snap=self.snap)
        if ends is None:
            raise Refusal(f"There is no wall or corridor there to hold a {self.kind}.")
        for door in draft.all(Door, draft.map):
            if door.ends in (ends, (*ends[2:], *ends[:2])):
                draft.delete(door)
        _drew(draft, draft.add(Door, ends=ends, **self.given("kind", "look", "secret")))


class AddFixture(Action, frozen=True, kw_only=True, tag="add_fixture"):
    """Add stairs or a pillar with its middle `at` a point. Stairs go down towards the bottom of the map
    until they are turned, in degrees clockwise. A pillar blocks stride and sight."""

    kind: FixtureKind
    at: Position
    size: tuple[Length, Length] = (1.0, 1.0)
    turn: Turn = 0.0

    def apply(self, draft: Draft) -> None:
        _drew(draft, draft.add(Fixture, **self.given("kind", "at", "size", "turn")))


class AddStamp(Action, frozen=True, kw_only=True, tag="add_stamp"):
    """Add one of the program's stamps by `name`, with its middle `at` a point, or make one of a
    `picture_file`. The players don't see one that is `hidden`."""

    at: Position
    name: StampName | None = None
    picture: str = ""
    size: tuple[Length, Length] | None = None
    turn: Turn = 0.0
    hidden: bool = False

    def apply(self, draft: Draft) -> None:
        if bool(self.name) == bool(self.picture):
            raise Refusal('A stamp takes either a "name" or a "picture".')
        size = self.size or STAMP_SIZES.get(self.name, (1, 1))
        fields = self.given("at", "name", "turn", "hidden")
        _drew(draft, draft.add(Stamp, picture=draft.use_picture(self.picture), size=size, **fields))


class AddLabel(Action, frozen=True, kw_only=True, tag="add_label"):
    """Write on the map, in letters `height` cells tall. A `hidden` label is for the GM only."""

    text: Name
    at: Position
    height: Length = 0.6
    turn: Turn = 0.0
    hidden: bool = False

    def apply(self, draft: Draft) -> None:
        _drew(draft, draft.add(Label, **self.given("text", "at", "height", "turn", "hidden")))


class DrawInk(Action, frozen=True, kw_only=True, tag="draw_ink"):
    """Draw a freehand line, which blocks nothing. `pressures` gives each point one, from 0 to 1."""

    points: Path
    pressures: Pressures = ()
    width: Length = 0.08
    colour: InkColour = "ink"
    hidden: bool = False

    def apply(self, draft: Draft) -> None:
        _drew(draft, draft.add(Stroke, **self.given("points", "pressures", "width", "colour", "hidden")))


class SetMapStyle(Action, frozen=True, kw_only=True, tag="set_map_style"):
    """Choose how a drawn map looks: hatched `ink` on paper, `dark`, or `plain` to save toner. With
    `dark_for_players`, the shared screen uses the dark style whatever the GM's is."""

    style: MapStyle | None = None
    dark_for_players: bool | None = None

    def apply(self, draft: Draft) -> None:
        scene = draft.update(draft.get(Scene, draft.map), **self.given("style", "dark_for_players"))
        apart = scene.dark_for_players and scene.style != "dark"
        draft.note(f"The map's style is {scene.style}{', and dark for the players' * apart}.")


ACTIONS = (DrawShape, FitDoor, AddFixture, AddStamp, AddLabel, DrawInk, SetMapStyle)
