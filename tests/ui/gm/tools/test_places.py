"""Boxes, their lines, the crew's markers and pins, by mouse and by keyboard."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.gm.board.playing import SHIFT, Enter
from tests.ui.gm.gestures import pick, press
from zidara_vtt.model.actions.boxes import AddBox, LinkBoxes, PutInBox
from zidara_vtt.model.actions.grid import SetGrid
from zidara_vtt.model.actions.notes import AddNote
from zidara_vtt.model.actions.tokens import RemoveTokens
from zidara_vtt.render.boxes import BoxMark, CrewMark, SizeHandle
from zidara_vtt.render.labels import Label
from zidara_vtt.render.links import LinkMark, Toll
from zidara_vtt.render.pins import PinMark

STAIR, CRYPT, LINE, GROUND = (5, 4.5), (20, 4.5), (12.5, 3.5), (14, 14)


@pytest.fixture
def site(play, qtbot):
    """The Stair at 1, 1, holding Vesk and Isolde, is joined to the hidden Crypt at 16, 1."""
    play.given(
        RemoveTokens(tokens=("Bram", "Warden", "Rat")),
        SetGrid(size=(30, 20)),
        AddBox(name="Stair", at=(1, 1), hidden=False),
        AddBox(name="Crypt", at=(16, 1), from_box="Stair"),
        *(Enter(name=name, crew=True) for name in ("Vesk", "Isolde")),
        *(PutInBox(who=name, box="Stair") for name in ("Vesk", "Isolde")),
    )
    qtbot.waitUntil(play.canvas.is_settled)
    return play


def box(play, name):
    (found,) = [each for each in play.view.boxes if each.name == name]
    return found


def joined(play):
    names = {each.id: each.name for each in play.view.boxes}
    return [(names[link.a], names[link.b]) for link in play.view.links]


def by_keyboard(*titles):
    press("M")
    pick(QApplication.activePopupWidget(), *titles)


def test_a_click_on_empty_ground_adds_a_named_hidden_box_there(site):
    press("L")
    site.click(GROUND)
    site.enter("Well")
    assert (box(site, "Well").at, box(site, "Well").hidden) == (pytest.approx((10, 11.5), abs=0.5), True)
    assert site.done == ["add_box"]


def test_a_drag_on_empty_ground_gives_the_box_its_size(site):
    press("L")
    site.drag((3, 10), (13, 16))
    site.enter("Hall")
    assert (box(site, "Hall").at, box(site, "Hall").size) == ((3, 10), (10, 6))


def test_dragging_from_a_box_adds_a_joined_one_or_joins_another(site):
    press("L")
    site.drag(STAIR, GROUND)
    site.enter("Well")
    site.drag(GROUND, CRYPT)
    assert joined(site) == [("Stair", "Crypt"), ("Stair", "Well"), ("Well", "Crypt")]


@pytest.mark.parametrize(("start", "end"), [(STAIR, GROUND), (STAIR, CRYPT), (GROUND, (20, 18))])
def test_esc_drops_a_box_or_line_in_the_making(site, start, end):
    press("L")
    site.escape_drag(start, end)
    site.click(GROUND)
    press("Esc")
    assert not site.done
    assert (len(site.marks(BoxMark)), len(site.marks(LinkMark))) == (2, 1)


def test_lines_follow_a_box_during_its_drag(site):
    site.hold(CRYPT, (5, 14.5))
    assert site.marks(LinkMark)[0].ends == ((5, 6), (5, 11))
    assert not site.done
    site.release()
    assert (box(site, "Crypt").at, site.done) == ((1, 11), ["move_box"])


def test_esc_puts_a_dragged_box_back(site):
    before = site.marks(LinkMark)
    site.escape_drag(CRYPT, GROUND)
    assert (site.marks(LinkMark), site.done) == (before, [])


def test_the_handle_resizes_a_box_but_never_to_nothing(site):
    site.click(CRYPT)
    site.escape_drag(site.marks(SizeHandle)[0], (26, 9))
    site.drag(site.marks(SizeHandle)[0], (26, 9))
    assert (box(site, "Crypt").size, site.done) == ((10, 8), ["move_box"])
    site.drag(site.marks(SizeHandle)[0], (3, 0.5))
    assert box(site, "Crypt").size == (2, 2)


def test_markers_travel_alone_or_together(site):
    everyone, vesk, _ = site.marks(CrewMark)
    both, crypt = (site.figure("Vesk"), site.figure("Isolde")), box(site, "Crypt").id
    site.drag(vesk, CRYPT)
    site.drag(everyone, CRYPT)
    site.drag(vesk, CRYPT, SHIFT)
    assert site.desk.calls == [("travel", both[:1], crypt), *[("travel", both, crypt)] * 2]


def test_a_marker_goes_nowhere_after_esc_or_off_the_other_boxes(site):
    vesk = site.marks(CrewMark)[1]
    site.escape_drag(vesk, CRYPT)
    site.drag(vesk, GROUND)
    site.drag(vesk, (5, 2))
    assert not site.desk.calls


def test_a_dropped_card_goes_in_the_box_and_is_then_picked_and_opened_there(site):
    warden, crypt = site.figure("Warden"), box(site, "Crypt").id
    site.drop_card(warden, CRYPT)
    assert site.done == ["put_in_box"]
    card = site.marks(BoxMark)[1].card
    x, y = (card.writings[-1].box.center() * card.scale).toTuple()
    for place in ((16 + x, 1 + y), (23, 5.5)):
        site.double_click(place)
    assert site.heard["picked"] == [warden, crypt]
    assert site.desk.calls == [("sheet", warden), ("sheet", crypt)]


def test_the_box_menu_edits_it_below_the_games_own_controls(site):
    assert site.menu(CRYPT)[0] == "Search Crypt"
    for titles, text in (
        (["Rename"], "Tomb"),
        (["sentence"], "Cold."),
        (["Ground tags", "Add a ground"], "Wet"),
    ):
        site.menu(CRYPT, *titles)
        site.enter(text)
    site.menu(CRYPT, "Hidden")
    tomb = box(site, "Tomb")
    assert (tomb.sentence, tomb.tags[0].name, tomb.hidden) == ("Cold.", "Wet", False)
    site.menu(CRYPT, "sentence")
    press("Backspace", "Return")
    assert box(site, "Tomb").sentence == ""
    site.menu(CRYPT, "Remove the place")
    assert (len(site.view.boxes), site.view.links) == (1, ())


def test_the_line_menu_and_delete(site):
    for title in ("Hidden", "One way, to Crypt", "Reverse", "cost"):
        site.menu(LINE, title)
    site.enter("A squeeze")
    (link,) = site.view.links
    assert (link.hidden, link.one_way, link.cost) == (True, True, "A squeeze")
    assert joined(site) == [("Crypt", "Stair")]
    site.click(GROUND)
    site.click(site.marks(Toll)[0])
    press("Del")
    assert (len(site.view.boxes), site.view.links) == (2, ())


def test_a_map_is_attached_opened_and_left_with_a_camera_of_its_own(site):
    site.canvas.move_camera((8, 6, 26))
    site.menu(STAIR, "Attach a map", "Cellar")
    site.menu(STAIR, "Open its map")
    assert site.view.opened_from == "Stair"
    assert site.canvas.is_fitted
    site.canvas.move_camera((15, 10, 9))
    press("Alt+Left")
    assert site.canvas.camera() == (8, 6, 26)
    site.menu(STAIR, "Take its map off")
    assert not box(site, "Stair").has_map


def test_tokens_are_copied_on_an_opened_map(site):
    site.menu(STAIR, "Attach a map", "Cellar")
    site.menu(STAIR, "Open its map")
    press("A", "Return", "Ctrl+C", "Ctrl+V", "Ctrl+D")
    assert not site.heard["refused"]
    assert len(site.view.tokens) == 5


def test_a_site_is_built_and_walked_by_keyboard(site):
    press("]", "]", "Shift+L")
    site.enter("Well")
    at = box(site, "Well").at
    press("Down", "Shift+Right", "H")
    well = box(site, "Well")
    assert (well.at, well.size, well.hidden) == ((at[0], at[1] + 1), (9, 5), False)
    by_keyboard("Join to", "Stair")
    by_keyboard("Its lines", "Crypt", "Remove")
    by_keyboard("Bring here", "Vesk, Isolde")
    assert joined(site) == [("Stair", "Crypt"), ("Well", "Stair")]
    assert site.desk.calls == [("travel", (site.figure("Vesk"), site.figure("Isolde")), well.id)]
    press("Del")
    assert len(site.view.boxes) == 2


def test_tidying_brings_joined_boxes_side_by_side(site):
    site.given(LinkBoxes(a="Stair", b="Crypt", cost="Swim"))
    site.menu(GROUND, "Tidy")
    assert [each.at for each in site.view.boxes] == [(1, 8), (11, 8)]


def test_a_sheet_of_boxes_does_not_ask_for_a_map(site):
    assert not site.marks(Label)


def test_a_note_is_pinned_picked_dragged_and_shown(site):
    site.menu(GROUND, "Pin a note here")
    (pin,) = site.view.pins
    site.click(site.marks(PinMark)[0])
    assert site.heard["picked"] == [pin.id, pin.id]
    site.escape_drag((14, 13.4), (8, 15.4))
    assert {mark.pin for mark in site.marks(PinMark)} == {pin}
    site.drag((14, 13.4), (8, 15.4))
    press("H")
    assert site.session.player.canvas.pins[0].at == pytest.approx((8, 16), abs=0.1)


def test_a_pins_tooltip_starts_its_text(site):
    site.given(AddNote(name="Well", text="Deep. " * 200, at=GROUND))
    tip = site.marks(PinMark)[0].tip
    assert tip.startswith("Well\nDeep. Deep.")
    assert len(tip) < 300
