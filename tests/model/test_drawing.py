import pytest
import shapely

from zidara_vtt.console.info import describe
from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.floor import length
from zidara_vtt.locate import sample_map
from zidara_vtt.model.actions.drawing import AddFixture, AddLabel, AddStamp, DrawInk, DrawShape, FitDoor
from zidara_vtt.model.actions.drawing_edits import EditDrawn, Erase, HideDrawn, MoveDrawn, RemoveDrawn
from zidara_vtt.model.actions.walls import AddDoor, AddWall, EditDoor
from zidara_vtt.model.drawing import Stroke
from zidara_vtt.model.floor import floor_difficult
from zidara_vtt.model.ground import terrain_of
from zidara_vtt.model.scene import Door, Scene
from zidara_vtt.script import play_file
from zidara_vtt.storage.check import verify


def room(x0, y0, x1, y1, form="rectangle", **more):
    return DrawShape(form=form, points=((x0, y0), (x1, y1)), **more)


@pytest.fixture
def hall(plain_table):
    """Two rooms of 4 by 4, and a corridor along row 3 between them."""
    for action in (room(1, 1, 5, 5), room(8, 1, 12, 5), room(4.5, 3.5, 8.5, 3.5, "corridor")):
        plain_table.play(action)
    return plain_table


def facts(table, public=False):
    return describe(table, "Hall", public=public)["scenes"][0]


def terrain(table):
    return terrain_of(table.state, table.state.campaign.showing)


def records(table, kind):
    return table.state.all(kind, table.state.campaign.showing)


def test_shapes_make_one_floor_whose_outline_is_wall(hall):
    assert facts(hall)["floor_cells"] == 35
    assert sum(map(length, facts(hall)["walls"])) == 36
    assert terrain(hall).step_cost((4, 3), (5, 3)) == 1
    assert terrain(hall).step_cost((4, 2), (5, 2)) is None
    assert terrain(hall).in_line_of_fire((2, 3), 1, [(10, 3), (10, 1)]) == [True, False]


def test_a_cut_takes_only_from_what_came_before_it(hall):
    hall.play(room(2, 2, 4, 4, cut=True))
    assert facts(hall)["floor_cells"] == 31
    hall.play(room(2, 2, 3, 4))
    assert facts(hall)["floor_cells"] == 33


def test_an_outline_that_crosses_itself_is_still_floor(plain_table):
    plain_table.play(DrawShape(form="polygon", points=((1, 1), (5, 5), (5, 1), (1, 5))))
    assert facts(plain_table)["floor_cells"] == 8


@pytest.mark.parametrize(
    ("at", "ends"),
    [
        ((2.3, 1.1), {(2, 1), (3, 1)}),
        ((1.4, 2.7), {(1, 2), (1, 3)}),
        ((6.2, 3.5), {(6, 3), (6, 4)}),
        ((4.8, 3.45), {(5, 3), (5, 4)}),
        ((6.4, 3.05), {(6, 3), (7, 3)}),
    ],
)
def test_a_door_fits_the_wall_or_the_corridor_that_is_meant(hall, at, ends):
    hall.play(FitDoor(at=at))
    (door,) = records(hall, Door)
    assert {door.ends[:2], door.ends[2:]} == ends


def test_a_door_makes_a_gap_in_a_wall_that_closes_when_it_goes(hall):
    hall.play(AddWall(points=((3, 1), (3, 5))))
    for at, step in (((2.5, 1), ((2, 1), (2, 0))), ((3, 2.5), ((2, 2), (3, 2)))):
        hall.play(FitDoor(at=at))
        assert terrain(hall).step_cost(*step) is None
        hall.play(EditDoor(door=at, open=True))
        assert terrain(hall).step_cost(*step) == 1
        hall.play(RemoveDrawn(things=(at,)))
        assert terrain(hall).step_cost(*step) is None


@pytest.mark.parametrize("form", ["round", "cave"])
def test_shut_doors_in_a_curved_wall_leave_no_chink(plain_table, form):
    points = ((2, 2), (8, 8)) if form == "round" else ((2, 2), (8, 2), (8, 8), (2, 8))
    plain_table.play(DrawShape(form=form, points=points))
    for at in ((5, 2), (7.2, 7.2), (2, 5), (8, 5)):
        plain_table.play(FitDoor(at=at))
    lines = [*facts(plain_table)["walls"], *(door.ends for door in records(plain_table, Door))]
    fence = shapely.MultiLineString([(line[:2], line[2:]) for line in lines]).buffer(0.005)
    assert any(shapely.Polygon(hole).area > 25 for hole in fence.interiors)


def test_an_archway_is_always_open(hall):
    hall.play(FitDoor(at=(6, 3.5), look="archway"))
    assert terrain(hall).step_cost((5, 3), (6, 3)) == 1
    with pytest.raises(Refusal, match="nothing to shut"):
        hall.play(EditDoor(door=(6, 3.5), open=False))


def test_pillars_block_and_water_slows_but_not_on_its_islands(hall):
    hall.play(AddFixture(kind="pillar", at=(2.5, 2.5), size=(0.6, 0.6)))
    hall.play(room(8, 0, 11, 4, surface="water"))
    hall.play(room(9, 2, 10, 3, surface="water", cut=True))
    assert terrain(hall).step_cost((1, 2), (2, 2)) is None
    assert (terrain(hall).step_cost((9, 2), (8, 2)), terrain(hall).step_cost((8, 2), (9, 2))) == (2, 1)
    assert sum(shapely.Polygon(o).area for o in floor_difficult(hall.state, hall.state.campaign.showing)) == 8


def test_the_sheet_grows_for_what_is_drawn_but_not_for_what_is_hidden(hall):
    hall.play(room(28, 2, 33, 6))
    assert facts(hall, public=True)["size"] == [34, 20]
    hall.play(AddStamp(name="chest", at=(5, 24.5), hidden=True))
    assert (facts(hall)["size"], facts(hall, public=True)["size"]) == ([34, 26], [34, 20])
    hall.play(HideDrawn(things=((5, 24.5),), hidden=False))
    assert facts(hall, public=True)["size"] == [34, 26]


def test_a_script_edits_things_by_a_point_on_them(hall):
    hall.play(EditDrawn(thing=(2, 2), points=((1, 1), (5, 7))))
    hall.play(MoveDrawn(things=((10, 2),), by=(0, 8), copy=True))
    assert facts(hall)["floor_cells"] == 35 + 8 + 16


def test_the_eraser_parts_ink_and_leaves_the_floor(hall):
    hall.play(DrawInk(points=((1, 2), (5, 2)), pressures=(0, 1)))
    hall.play(Erase(points=((3, 1), (3, 3)), width=1))
    left, right = records(hall, Stroke)
    assert (left.points[-1][0], right.points[0][0]) == pytest.approx((2.5, 3.5), abs=0.06)
    assert right.pressures[0] == pytest.approx(0.63, abs=0.03)
    assert facts(hall)["floor_cells"] == 35


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (room(2, 2, 2, 9), "covers no ground"),
        (room(-9, 2, -4, 9), "off the top or left"),
        (room(1, 1, 9000, 9), "at most 5000"),
        (DrawShape(form="round", points=((1, 1), (2, 2), (3, 1))), "two points"),
        (FitDoor(at=(20, 15)), "no wall or corridor"),
        (AddDoor(ends=(1, 1, 1, 1)), "two different ends"),
        (AddStamp(at=(1, 1)), "either"),
        (AddStamp(at=(1, 1), picture="0" * 64), "picture"),
        (AddLabel(text=" ", at=(1, 1)), "blank"),
        (DrawInk(points=((1, 1), (2, 2)), pressures=(1,)), "for each of its points"),
        (EditDrawn(thing=(2, 2), text="A"), 'room has no "text"'),
        (HideDrawn(things=((2, 2),)), "can be hidden"),
        (RemoveDrawn(things=((20, 15),)), "Nothing is drawn at 20, 15"),
        (Erase(points=((2, 2), (3, 3))), "nothing to erase"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_its_cause(hall, action, cause):
    before = facts(hall)
    with pytest.raises(Refusal, match=cause):
        hall.play(action)
    assert facts(hall) == before


@pytest.mark.parametrize("name", ["crypt", "sea-cave", "tavern", "ruined-tower"])
def test_each_sample_map_plays_into_a_scene_of_its_own(plain_table, name):
    list(play_file(plain_table, sample_map(f"{name}.jsonl")))
    hall, sample = describe(plain_table, public=False)["scenes"]
    assert (hall["floor_cells"], sample["floor_cells"] > 150, len(sample["doors"]) > 1) == (0, True, True)
    assert len(plain_table.state.all(Scene)) == 2
    verify(plain_table.store, plain_table.history)
