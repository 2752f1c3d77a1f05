"""The same gestures on hexes, and with no grid."""

from math import dist

import pytest

from tests.ui.gm.board.playing import SHIFT
from tests.ui.gm.gestures import press
from zidara_vtt.model.actions.grid import SetGrid
from zidara_vtt.model.actions.tokens import EditToken, MoveToken
from zidara_vtt.render.overlays import StrideMark
from zidara_vtt.render.pointers import ruler_marks


@pytest.fixture(params=[False, True], ids=["pointy", "flat"])
def hexes(request, play, qtbot):
    places = {"Bram": (2, 2), "Warden": (8, 2), "Rat": (3, 5)}
    play.given(
        SetGrid(kind="hex", flat_top=request.param, scale=5, unit="ft"),
        *(MoveToken(token=name, to=at) for name, at in places.items()),
    )
    qtbot.waitUntil(play.canvas.is_settled)
    return play


def middle(play, name):
    return play.board.bench.centre(play.token(name))


def test_a_dragged_token_snaps_to_a_hex_and_walks_there(hexes):
    x, y = hexes.view.map.lattice.centre((3, 3))
    hexes.escape_drag(middle(hexes, "Bram"), (x, y))
    hexes.drag(middle(hexes, "Bram"), (x + 0.3, y - 0.2))
    assert (hexes.token("Bram").at, hexes.done) == ((3, 3), ["walk_token"])
    assert hexes.marks(StrideMark)


def test_every_arrow_key_steps_to_a_neighbouring_hex(hexes):
    hexes.click(middle(hexes, "Rat"))
    for key in ("Down", "Right", "Up", "Left"):
        before = middle(hexes, "Rat")
        press(key)
        assert dist(before, middle(hexes, "Rat")) == pytest.approx(1)


def test_a_group_keeps_its_formation_across_shifted_rows(hexes):
    apart = dist(middle(hexes, "Bram"), middle(hexes, "Rat"))
    hexes.click(middle(hexes, "Bram"))
    hexes.click(middle(hexes, "Rat"), SHIFT)
    for key in ("Down", "Right"):
        press(key)
        assert dist(middle(hexes, "Bram"), middle(hexes, "Rat")) == pytest.approx(apart)
    assert hexes.token("Bram").at == (3, 3)


def test_a_large_token_stays_wholly_on_the_map(hexes):
    hexes.given(EditToken(token="Rat", size=3))
    hexes.drag(middle(hexes, "Rat"), (0.1, 0.1))
    rat, lattice = hexes.token("Rat"), hexes.view.map.lattice
    assert [min(axis) for axis in zip(*lattice.footprint(lattice.cell_of(rat.at), 3), strict=True)] == [0, 0]


def test_the_ruler_counts_hexes_and_gives_the_scale(hexes):
    press("R")
    hexes.drag(*map(hexes.view.map.lattice.centre, [(1, 1), (5, 1)]))
    caption = ruler_marks(hexes.heard["ruled"][-1], hexes.canvas.stage.marks()[0].style)[1]
    assert caption.lines[0].text == "4 hexes · 20 ft · Near"


def test_a_dragged_zone_follows_the_hexes(hexes):
    lattice = hexes.view.map.lattice
    press("Z")
    hexes.drag(lattice.centre((5, 5)), lattice.centre((6, 6)))
    hexes.enter("Mire")
    corners = {corner for cell in [(5, 5), (5, 6), (6, 5), (6, 6)] for corner in lattice.corners(cell)}
    assert len(outline := hexes.view.zones[0].outline) == 14
    assert set(outline) <= corners


def test_without_a_grid_nothing_snaps_and_lengths_are_true(play):
    play.given(SetGrid(kind="none"))
    play.drag("Bram", (4.2, 3.8))
    assert play.token("Bram").at == pytest.approx((3.7, 3.3), abs=0.03)
    assert (play.heard["routed"][-2].cost, play.done) == (pytest.approx(2.1, abs=0.11), ["walk_token"])
    press("R")
    play.drag((5.3, 4.3), (8.3, 8.3))
    assert play.heard["ruled"][-1].squares == 5
