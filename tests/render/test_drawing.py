from typing import get_args

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage

from tests.formats.samples import png
from tests.render.scenes import pixels
from tests.render.test_tiles import VIEW, painted
from zidara_vtt.errors import FileError
from zidara_vtt.model.actions.drawing import AddLabel, AddStamp, DrawInk, DrawShape, FitDoor, SetMapStyle
from zidara_vtt.model.actions.walls import AddWall, EditDoor
from zidara_vtt.model.drawing import StampName
from zidara_vtt.render.export import export_picture
from zidara_vtt.render.ground import Ground
from zidara_vtt.render.tiles import Tiles
from zidara_vtt.storage.check import verify

STYLES = ["ink", "dark", "plain"]


@pytest.fixture
def keep(qapp, plain_table):
    for action in (
        DrawShape(form="rectangle", points=((1, 1), (12, 7))),
        DrawShape(form="round", points=((14, 6), (20, 12))),
        DrawShape(form="corridor", points=((8.5, 6.5), (8.5, 9.5), (15.5, 9.5))),
        DrawShape(form="cave", points=((7, 2), (13, 1), (13, 6), (8, 6)), surface="water"),
        DrawShape(form="round", points=((15, 7), (19, 11)), surface="difficult"),
        AddWall(points=((5, 1), (5, 7))),
        AddLabel(text="<b>&Hall", at=(10, 8)),
    ):
        plain_table.play(action)
    return plain_table


def canvas(table, players):
    return (table.player_view if players else table.gm_view)(table.state.campaign.showing).canvas


def shot(table, *, players):
    path = table.path.with_suffix(".png")
    export_picture(canvas(table, players), table.picture, path, cell_px=27, for_players=players)
    return pixels(QImage(str(path)))


@pytest.mark.parametrize("style", STYLES)
def test_secrets_leave_no_trace_in_the_players_pixels(keep, style):
    keep.play(SetMapStyle(style=style))
    view, theirs, ours = canvas(keep, True), shot(keep, players=True), shot(keep, players=False)
    for action in (
        FitDoor(at=(3.5, 1), secret=True),
        FitDoor(at=(19.1, 11.1), secret=True),
        FitDoor(at=(5, 3.5), secret=True, kind="window"),
        AddLabel(text="Ambush", at=(3, 5), hidden=True),
        AddStamp(name="trapdoor", at=(2.5, 2.5), hidden=True),
        DrawInk(points=((2, 2), (40, 30)), hidden=True),
    ):
        keep.play(action)
    assert canvas(keep, True) == view
    assert (shot(keep, players=True) == theirs).all()
    assert (shot(keep, players=False)[: len(ours), : ours.shape[1]] != ours).any()
    keep.play(EditDoor(door=(3.5, 1), open=True))
    assert (shot(keep, players=True) != theirs).any()


def test_a_secret_door_across_a_corridor_is_a_wall_there(keep):
    keep.play(AddWall(points=((8, 7), (9, 7))))
    walled = shot(keep, players=True)
    keep.undo()
    keep.play(FitDoor(at=(8.5, 7), secret=True))
    assert (shot(keep, players=True) == walled).all()


def test_the_shared_screen_can_be_dark_while_the_gm_has_paper(keep):
    keep.play(SetMapStyle(dark_for_players=True))
    assert shot(keep, players=True)[..., :3].mean() < 60 < 180 < shot(keep, players=False)[..., :3].mean()


def test_the_plain_style_leaves_rock_white_and_without_a_grid(keep):
    keep.play(SetMapStyle(style="plain"))
    page = shot(keep, players=False)[..., :3]
    assert page[:, 27 * 21 :].min() == 255 and page.mean() > 248
    assert page[27 * 2 + 9, 27 * 2 : 27 * 4].min() < 230


@pytest.mark.parametrize("cell", [11, 51.3, 130])
def test_a_drawing_has_no_seams_between_tiles(keep, cell):
    ground = Ground(canvas(keep, False).map, None, for_players=False)
    tiles = Tiles(ground, cell, 1)
    tiles.bake(VIEW, 60)
    assert abs(painted(tiles)[1] - pixels(ground.bake(VIEW, cell, 1, None))).max() <= 40


def test_an_edit_bakes_only_the_tiles_that_it_touches_and_needs_no_stand_in(keep, monkeypatch):
    wide, baked, bake = QRect(0, 0, 2400, 1600), [], Ground.bake
    before = Tiles(Ground(canvas(keep, False).map, None, for_players=False), 100, 1)
    before.bake(wide, 60)
    keep.play(DrawShape(form="rectangle", points=((17, 2), (18, 3))))
    monkeypatch.setattr(
        Ground, "bake", lambda self, area, *rest: baked.append(area) or bake(self, area, *rest)
    )
    tiles = Tiles(Ground(canvas(keep, False).map, None, for_players=False), 100, 1)
    tiles.bake(wide, 0)
    assert tiles.is_sharp(wide)
    assert 1 <= len(baked) <= 2


def test_every_stamp_has_art_of_its_own(qapp, plain_table):
    names = get_args(StampName)
    for column, name in enumerate(names):
        plain_table.play(AddStamp(name=name, at=(column + 0.5, 0.5), size=(1, 1)))
    row = shot(plain_table, players=True)[:27]
    assert len({row[:, 27 * n : 27 * n + 27].tobytes() for n in range(len(names) + 1)}) == len(names) + 1


def test_a_stamp_shows_its_picture_and_the_check_misses_it_when_it_is_gone(keep):
    before = shot(keep, players=True)[27 * 3 + 9, 27 * 3 + 9]
    keep.play(AddStamp(picture=keep.stage_picture(data := png(40, 40)), at=(3, 3), size=(2, 2)))
    after = shot(keep, players=True)[27 * 3 + 9, 27 * 3 + 9]
    assert list(after) == list(pixels(QImage.fromData(data))[20, 20]) != list(before)
    keep.store.file.query("DELETE FROM pictures")
    with pytest.raises(FileError, match="picture is missing"):
        verify(keep.store, keep.history)
