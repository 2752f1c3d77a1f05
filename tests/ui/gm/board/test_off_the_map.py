from tests.ui.gm.gestures import log
from zidara_vtt.model.actions.tokens import AddToken


def test_a_token_far_off_the_map_is_told_of_and_can_be_reached(plain_window):
    canvas = plain_window.board.canvas
    plain_window.session.submit(AddToken(name="Rat", at=(120, -95)))
    assert log(plain_window)[-1] == "Added Rat, off the map."
    canvas.move_camera((120, -95, 20))
    assert canvas.viewport().rect().contains(canvas.to_viewport((120.5, -94.5)).toPoint())
