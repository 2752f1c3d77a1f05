import pytest

from tests.ui.gm.gestures import click, press
from zidara_vtt.model.actions.walls import AddDoor
from zidara_vtt.render.pointers import Ping, Trail
from zidara_vtt.views.canvas import RulerView


def test_the_ruler_stays_up_follows_the_map_and_goes_with_esc(play):
    press("R")
    play.drag("Bram", (6.5, 4.5))
    assert play.heard["ruled"][-1] == RulerView((2, 2), (6, 4), 4, "Near", True) and play.marks(Trail)
    play.given(AddDoor(ends=(5, 0, 5, 9)))
    assert not play.heard["ruled"][-1].clear
    press("Esc")
    assert play.heard["ruled"][-1] is None and not play.marks(Trail) and not play.done


def test_esc_or_another_tool_drops_a_measure(play):
    press("R")
    play.escape_drag("Bram", "Rat")
    assert not play.marks(Trail)
    play.drag("Bram", "Rat")
    press("V")
    assert not play.marks(Trail) and play.heard["ruled"][-1] is None


def test_a_ping_shows_here_and_is_passed_on(play):
    click(play.board.rail.buttons["Ping"])
    play.click((5.2, 4.4))
    assert play.marks(Ping) and play.heard["pinged"] == [pytest.approx((5.2, 4.4), abs=0.03)]


def test_nothing_is_passed_on_from_a_scene_that_is_not_on_show(play):
    play.session.look_at(play.session.gm.scenes[1].id)
    press("P")
    play.click((5, 4))
    press("R")
    play.drag((2, 2), (8, 8))
    assert play.marks(Trail) and not play.heard["pinged"] and not any(play.heard["ruled"])
