"""Whatever is built for the players is the same for two campaigns that differ only under the fog."""

import json
from contextlib import closing

import pypdfium2
import pytest
import pyvips

from tests.fog import DOOR, HOUSE, WAYS, do, lay_art, twin
from zidara_vtt.cli import games
from zidara_vtt.console.export import Request, prepare
from zidara_vtt.console.info import describe
from zidara_vtt.table import Table
from zidara_vtt.writing import unwatched


@pytest.fixture(params=[(way, drawn) for way in WAYS for drawn in (False, True)], ids=str)
def twins(request, tmp_path):
    way, drawn = request.param
    first, second = (Table.open(twin(tmp_path, which, way, drawn=drawn), games()) for which in (0, 1))
    with closing(first), closing(second):
        yield first, second


def test_the_players_map_and_info_hold_nothing_from_under_the_fog(twins):
    first, second = (describe(table, public=True) for table in twins)
    assert first == second and len(first["scenes"][0]["doors"]) == 1
    assert describe(twins[0], public=False) != describe(twins[1], public=False)
    views = [table.player_view() for table in twins]
    assert views[0].canvas.fog == views[1].canvas.fog and views[0].log == views[1].log
    assert "Ghoul" not in repr(views[0])


def test_a_telegraph_from_under_the_fog_shows_without_its_source(twins):
    view = twins[0].player_view()
    assert [(arrow.label, arrow.start) for arrow in view.canvas.arrows] == [("Claw", None)]
    do(twins[0], {"do": "edit_door", "door": DOOR, "open": True})
    assert twins[0].player_view().canvas.arrows[0].start


def test_nothing_measured_for_the_players_tells_of_the_ground_under_the_fog(twins):
    def measured(table, public):
        scene = table.state.campaign.showing
        measurer, bram = table.measurer(scene, public=public), table.player_view().canvas.tokens[0].id
        return (
            measurer.overlay(bram),
            [measurer.route(bram, to) for to in ((10, 5), (9, 2), (15, 7))],
            measurer.ruler((10, 1), (10, 8)),
            measurer.template("burst", (10, 4), (11, 4), 3),
        )

    assert measured(twins[0], True) == measured(twins[1], True)
    for table in twins:
        do(table, {"do": "set_fog", "sight": False, "doors_reveal": False}, WAYS["by hand"])
        do(table, {"do": "edit_door", "door": DOOR, "open": True})
    assert measured(twins[0], True) == measured(twins[1], True)
    assert measured(twins[0], False) != measured(twins[1], False)


@pytest.mark.parametrize(("kind", "cell"), [("png", 7), ("jpg", 53), ("uvtt", 20), ("pdf", 20), ("md", None)])
def test_the_players_exports_are_the_same(qapp, twins, tmp_path, kind, cell):
    def exported(table, public):
        out = tmp_path / f"out.{kind}"
        prepare(table, Request(out, public=public, cell=cell)).write(unwatched)
        if kind == "pdf":
            with closing(pypdfium2.PdfDocument(out.read_bytes())) as pages:
                return [bytes(page.render(scale=0.5).buffer) for page in pages]
        return json.loads(out.read_bytes()) if kind == "uvtt" else out.read_bytes()

    assert exported(twins[0], True) == exported(twins[1], True)
    assert exported(twins[0], False) != exported(twins[1], False)


@pytest.mark.parametrize("way", WAYS)
def test_a_secret_door_in_a_curved_wall_changes_nothing_until_it_is_opened(plain_table, way):
    def seen():
        view = plain_table.player_view(selected_token=plain_table.player_view().canvas.tokens[0].id)
        return view.canvas.fog, view.canvas.map, view.canvas.doors, view.overlay

    do(plain_table, {"do": "draw_shape", "form": "round", "points": [[1, 1], [8, 8]]})
    do(plain_table, {"do": "add_token", "name": "Scout", "at": [6, 5]})
    do(plain_table, {"do": "set_sight", "token": "Scout", "sees": True}, WAYS[way])
    before = seen()
    do(plain_table, {"do": "fit_door", "at": [7.6, 6.1], "secret": True}, {"do": "cover_all"}, WAYS[way])
    assert seen() == before
    do(plain_table, {"do": "edit_door", "door": [7.6, 6.1], "open": True})
    assert seen()[2] and seen()[0] != before[0]


@pytest.mark.parametrize("way", WAYS)
def test_if_asked_a_room_on_a_picture_shows_the_art_of_its_walls_and_no_more(
    qapp, plain_table, tmp_path, way
):
    lay_art(plain_table, [255, 0, 255], 100, wall=16)
    do(plain_table, *HOUSE, {"do": "add_token", "name": "Scout", "at": [3, 6]})
    do(plain_table, {"do": "set_sight", "token": "Scout", "sees": True}, WAYS[way])
    do(plain_table, {"do": "set_fog", "wall_art": True})
    prepare(plain_table, Request(tmp_path / "out.png", public=True)).write(unwatched)
    image = pyvips.Image.new_from_buffer((tmp_path / "out.png").read_bytes(), "").numpy()
    assert (image[250, 97:903] == 170).all() and not (image[250, :87].any() or image[250, 913:].any())
    assert (image[:380, :, 0] == image[:380, :, 1]).all()


def printed(table, folder, **request):
    prepare(table, Request(folder / "out.pdf", cell=100, **request)).write(unwatched)
    with closing(pypdfium2.PdfDocument((folder / "out.pdf").read_bytes())) as pages:
        return [page.render(scale=100 / 72, grayscale=True).to_numpy().copy() for page in pages]


def test_fog_prints_as_bare_paper_and_sheets_of_nothing_else_are_left_out(qapp, plain_table, tmp_path):
    do(plain_table, {"do": "reveal_area", "rectangle": [[1, 1], [4, 4]]})
    sheet, overview = printed(plain_table, tmp_path, public=True)
    assert sheet.mean() > 245 and overview.mean() > 245 and sheet[200:400, 200:400].mean() < 245
    assert len(printed(plain_table, tmp_path, public=False)) == 10


@pytest.mark.parametrize("kind", ["square", "hex"])
def test_the_grid_prints_dark_enough_to_play_on(qapp, plain_table, tmp_path, kind):
    do(plain_table, {"do": "set_grid", "kind": kind, "size": [6, 6]})
    middle = printed(plain_table, tmp_path, public=False)[0][200:500, 200:500]
    assert (middle < 175).mean() > 0.01


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize("drawn", [False, True])
def test_a_remembered_door_stays_as_the_players_last_saw_it(tmp_path, drawn, secret):
    def players_know():
        bram = table.player_view().canvas.tokens[0].id
        route = table.measurer(table.state.campaign.showing, public=True).route(bram, (10, 4))
        return table.player_view(selected_token=bram), route, describe(table, public=True)

    def swing(to):
        do(table, {"do": "edit_door", "door": DOOR, "open": to})

    with closing(Table.open(twin(tmp_path, 0, "by sight", drawn=drawn), games())) as table:
        do(table, {"do": "edit_door", "door": DOOR, "secret": secret})
        do(table, {"do": "add_wall", "points": [[4, 3], [4, 9]]})
        do(table, {"do": "move_token", "token": "Bram", "to": [2, 7]})
        remembered = players_know()
        for to in (True, False, True):
            swing(to)
            assert players_know() == remembered
        do(table, {"do": "move_token", "token": "Bram", "to": [8, 4]})
        assert [door.open for door in table.player_view().canvas.doors if door.ends == (9, 4, 9, 5)] == [True]
        table.undo()
        assert players_know() == remembered
