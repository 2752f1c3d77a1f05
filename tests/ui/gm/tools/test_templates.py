import pytest

from tests.ui.gm.gestures import click, press
from zidara_vtt.model.actions.tokens import HideTokens
from zidara_vtt.render.areas import AreaMark, CaughtRing


@pytest.mark.parametrize(("key", "shape"), [("2", "burst"), ("3", "cone"), ("4", "line")])
def test_a_dragged_template_rings_who_is_caught_and_goes_to_the_game(play, key, shape):
    press("R", key)
    play.hold((5.5, 2.5), (8.5, 2.5))
    assert "Warden" in {ring.token.name for ring in play.marks(CaughtRing)}
    assert play.heard["ruled"][-1].label == f"{shape.title()} 3"
    play.release()
    assert play.desk.calls == [(shape, (5, 2), (8, 2), 3)]
    assert (play.marks(AreaMark), play.heard["ruled"][-1]) == ([], None)


def test_esc_or_a_mere_click_lays_no_template(play):
    press("R", "2")
    play.escape_drag((5.5, 2.5), (8.5, 2.5))
    play.click((5.5, 2.5))
    assert (play.desk.calls, play.marks(AreaMark)) == ([], [])


def test_the_players_template_catches_no_hidden_token(play):
    play.given(HideTokens(tokens=("Warden",)))
    press("R", "2")
    play.hold((5.5, 2.5), (8.5, 2.5))
    assert {ring.token.name for ring in play.marks(CaughtRing)} == {"Bram", "Warden"}
    assert play.heard["ruled"][-1].caught == (play.token("Bram").id,)
    play.release()


def test_the_options_show_above_the_map_only_while_the_ruler_is_chosen(play):
    press("R")
    strip = play.board.tool.options
    click(strip.layout().itemAt(2).widget())
    assert "cone" in play.board.hint
    assert strip.geometry().bottom() < play.canvas.geometry().top()
    press("V")
    assert strip.isHidden()
