import pytest

from tests.ui.gm.board.playing import CARD, CTRL, SHIFT, TELEGRAPH, Enter
from tests.ui.gm.gestures import press
from zidara_vtt.model.actions.tokens import EditToken
from zidara_vtt.model.actions.walls import AddDoor, AddWall
from zidara_vtt.model.actions.zones import AddZone
from zidara_vtt.render.arrows import AimingArrow, ArrowDice
from zidara_vtt.render.labels import Label
from zidara_vtt.render.overlays import StrideMark
from zidara_vtt.render.pointers import Trail
from zidara_vtt.render.tokens import AimHandle, LiftedToken

WALL = AddWall(points=((4, 0), (4, 10)))


def captions(play):
    return [line.text for label in play.marks(Label) for line in label.lines]


def handle(play):
    play.hover("Warden")
    return play.marks(AimHandle)[0]


def test_a_click_selects_shows_the_stride_and_picks_the_owner(play):
    play.click("Bram")
    assert play.selected == {"Bram"} and play.marks(StrideMark)
    assert play.heard["picked"] == [play.token("Bram").owner]
    play.click((11.5, 8.5))
    assert not play.selected and not play.marks(StrideMark) and not play.done


def test_shift_click_adds_and_takes_away(play):
    play.click("Bram")
    play.click("Rat", SHIFT)
    assert play.selected == {"Bram", "Rat"}
    play.click("Bram", SHIFT)
    assert play.selected == {"Rat"}


def test_a_rubber_band_selects_and_with_shift_adds(play):
    play.escape_drag((0.5, 0.5), (4, 8))
    assert not play.selected
    play.drag((4, 8), (0.5, 0.5))
    assert play.selected == {"Bram", "Rat"}
    play.drag((7, 1), (10, 4), SHIFT)
    assert play.selected == {"Bram", "Rat", "Warden"}


def test_a_drag_is_a_preview_with_its_cost_until_it_is_released(play):
    play.hold("Bram", (4.4, 3.7))
    assert play.token("Bram").at == (2, 2) and play.marks(LiftedToken)[0].token.at == (4, 3)
    assert "2 of 3" in captions(play) and play.heard["routed"][-1].cost == 2
    play.release()
    assert play.done == ["walk_token"] and play.token("Bram").at == (4, 3)
    assert play.heard["routed"][-1] is None and not play.marks(Trail) and not play.heard["picked"]


def test_esc_drops_a_drag(play):
    play.escape_drag("Bram", (4.5, 3.5))
    assert not play.done and play.heard["routed"][-1] is None and not play.marks(LiftedToken | Trail)
    assert play.selected == {"Bram"} and not play.heard["picked"]


def test_a_change_in_mid_drag_drops_it(play):
    play.hold("Bram", (4.5, 3.5))
    play.given(WALL)
    play.release()
    assert not play.done and not play.marks(LiftedToken | Trail)


def test_a_walk_too_far_or_through_a_wall_is_refused(play):
    play.drag("Bram", (7.5, 5.5))
    play.given(WALL)
    play.hold("Bram", (4.5, 2.5))
    assert "No way through" in captions(play)
    play.release()
    assert play.heard["refused"] == ["Too far.", "Bram has no way to get there."]
    assert play.token("Bram").at == (2, 2)


def test_shift_is_the_free_hand_and_an_uncounted_token_always_has_it(play):
    play.given(WALL)
    play.drag("Bram", (11.5, 5.5), SHIFT)
    assert not any(play.heard["routed"])
    play.drag("Rat", (12.5, 8.5))
    assert play.done == ["move_token"] * 2
    assert (play.token("Bram").at, play.token("Rat").at) == ((11, 5), (12, 8))


def test_ctrl_skips_snapping(play):
    play.drag("Rat", (5.8, 6.1), CTRL)
    assert play.token("Rat").at == pytest.approx((5.3, 5.6), abs=0.04)


def test_several_tokens_move_as_one_action_and_stay_on_the_map(play):
    play.drag((0.5, 0.5), (4, 8))
    play.drag("Bram", (5.5, 9.5))
    assert play.done == ["shift_tokens"]
    assert (play.token("Bram").at, play.token("Rat").at) == ((5, 5), (5, 9))


def test_a_drag_released_off_the_canvas_moves_nothing(play):
    play.drag("Rat", play.card)
    assert not play.done and not play.desk.calls


@pytest.mark.parametrize("secret", ["hidden", "another scene", "aims"])
def test_the_players_get_no_route_that_would_tell_them_something(play, secret):
    name = "Warden" if secret == "aims" else "Rat"
    if secret == "hidden":
        play.given(EditToken(token="Rat", hidden=True))
    elif secret == "another scene":
        play.session.look_at(play.session.gm.scenes[1].id)
        play.given(Enter(name="Rat", at=(2, 6)))
    play.hold(name, (6.5, 6.5))
    assert play.marks(Trail) and not any(play.heard["routed"])
    play.release()


def test_dragging_a_foe_onto_a_figure_or_card_aims_and_moves_nothing(play):
    warden = play.token("Warden").owner
    play.hold("Warden", "Bram")
    assert play.marks(AimingArrow) and not play.marks(LiftedToken | Trail)
    play.release()
    play.drag("Warden", play.card)
    assert play.desk.calls == [("aim", warden, play.token("Bram").owner), ("aim", warden, CARD)]
    assert not play.done


def test_a_foe_moves_onto_a_plain_token_or_with_shift(play):
    play.drag("Warden", "Rat")
    assert play.token("Warden").at == (2, 6)
    play.drag("Rat", (5.5, 8.5))
    play.drag("Warden", "Bram", SHIFT)
    assert play.token("Warden").at == (2, 2) and not play.desk.calls


def test_the_aim_handle_reaches_tokens_zones_cards_and_nothing(play):
    play.given(AddZone(name="Pit", outline=((9, 6), (12, 6), (12, 9), (9, 9))))
    assert not play.marks(AimHandle)
    for place in ("Bram", (10.5, 8), play.card, (6, 6), "Warden"):
        play.drag(handle(play), place)
    targets = [play.token("Bram").owner, play.view.zones[0].id, CARD, 0]
    assert play.desk.calls == [("aim", play.token("Warden").owner, target) for target in targets]
    assert not play.done


def test_esc_drops_an_aim(play):
    play.escape_drag(handle(play), "Bram")
    play.escape_drag("Warden", "Bram")
    assert not play.desk.calls and not play.done and not play.marks(AimingArrow)


def test_a_click_on_an_arrows_die_picks_it_and_keeps_the_selection(play):
    play.given(Enter(name="Archer", at=(11, 8), foe=True))
    play.click("Rat")
    play.click(play.marks(ArrowDice)[0])
    assert play.heard["picked"] == [TELEGRAPH] and play.selected == {"Rat"}


def test_a_click_opens_a_door_and_another_shuts_it(play):
    play.given(AddDoor(ends=(6, 5, 6, 6)))
    play.click((6, 5.5))
    assert play.view.doors[0].open
    play.click((6, 5.5))
    assert not play.view.doors[0].open


def test_double_click_opens_a_sheet_or_renames_a_plain_token(play):
    play.double_click("Bram")
    assert play.desk.calls == [("sheet", play.token("Bram").owner)]
    play.double_click("Rat")
    press("V", "Esc")
    assert not play.done and play.canvas.hasFocus()
    play.double_click("Rat")
    play.enter("Zap <b>& r")
    assert play.token("Zap <b>& r").at == (2, 6)
    assert play.board.tool.title == "Select" and not play.unused_keys
