import pytest

from tests.ui.gm.board.playing import SHIFT
from tests.ui.gm.gestures import press
from zidara_vtt.model.actions.zones import AddZone
from zidara_vtt.render.pointers import Handle, Lasso
from zidara_vtt.render.zones import ZoneLabel

PIT = (6, 5), (10, 5), (10, 9), (6, 9)


@pytest.fixture
def pit(play):
    """Selected, with its handles out."""
    play.given(AddZone(name="Pit", outline=PIT))
    play.click(play.marks(ZoneLabel)[0])
    return play


def zones(play):
    return [(zone.name, zone.outline) for zone in play.view.zones]


def test_a_drag_a_name_and_enter_make_a_zone_of_whole_cells(play):
    press("Z")
    play.drag((9.7, 8.2), (6.6, 5.9))
    assert not play.done and "name" in play.board.hint
    play.enter("Pit")
    assert zones(play) == [("Pit", PIT)] and not play.marks(Lasso) and not play.unused_keys


def test_esc_drops_a_zone_at_every_stage(play):
    press("Z")
    play.escape_drag((6.5, 5.5), (9.5, 8.5))
    play.drag((6.5, 5.5), (9.5, 8.5))
    press("Esc")
    play.click((5, 5))
    play.click((8, 5))
    press("Esc")
    assert not play.done and not play.marks(Lasso) and play.board.tool.title == "Zones"


@pytest.mark.parametrize("ending", ["first corner", "Enter", "double click"])
def test_clicked_corners_make_a_polygon(play, ending):
    play.click("Rat")
    press("Z")
    for corner in ((5.1, 4.9), (9, 5), (12, 1)):
        play.click(corner)
    press("Backspace")
    (play.double_click if ending == "double click" else play.click)((7, 8))
    if ending == "Enter":
        press("Return")
    elif ending == "first corner":
        play.click((5, 5))
    press("Return")
    assert zones(play) == [("Zone", ((5, 5), (9, 5), (7, 8)))]
    assert play.done == ["add_zone"] and not play.unused_keys


def test_a_click_on_a_zones_label_picks_it_and_delete_removes_it(pit):
    assert pit.heard["picked"] == [pit.view.zones[0].id] and len(pit.marks(Handle)) == 8
    press("Del")
    assert not zones(pit) and not pit.marks(Handle)


def test_a_zone_is_moved_by_its_label(pit):
    pit.escape_drag(pit.marks(ZoneLabel)[0], (10, 3.3))
    assert not pit.done
    pit.drag(pit.marks(ZoneLabel)[0], (10, 3.3))
    assert zones(pit) == [("Pit", tuple((x + 2, y - 2) for x, y in PIT))]


@pytest.mark.parametrize(
    ("start", "end", "keys", "outline"),
    [
        ((10, 9), (12, 8), (), ((6, 5), (12, 5), (12, 8), (6, 8))),
        ((10, 9), (12, 8), (SHIFT,), ((6, 5), (10, 5), (12, 8), (6, 9))),
        ((10, 7), (12, 7), (), ((6, 5), (10, 5), (12, 7), (10, 9), (6, 9))),
        ((10, 9), (6, 9), (SHIFT,), ((6, 5), (10, 5), (6, 9))),
    ],
)
def test_handles_resize_bend_add_and_remove_corners(pit, start, end, keys, outline):
    pit.escape_drag(start, end, *keys)
    assert not pit.done
    pit.drag(start, end, *keys)
    assert zones(pit) == [("Pit", outline)]


def test_a_zone_cannot_be_squashed_flat(pit):
    pit.drag((10, 9), (10, 5))
    assert zones(pit) == [("Pit", PIT)] and "three corners" in pit.heard["refused"][0]


def test_double_click_renames_a_zone(pit):
    pit.double_click(pit.marks(ZoneLabel)[0])
    pit.enter("Well")
    assert zones(pit) == [("Well", PIT)]


@pytest.mark.parametrize(("key", "kind"), [("Z", "zones"), ("L", "boxes")])
def test_tags_are_typed_after_the_name_as_on_every_other_line(play, key, kind):
    press(key)
    play.drag((9.7, 8.2), (6.6, 5.9))
    play.enter("?Nave: Deep Water, ?Undertow")
    (made,) = getattr(play.view, kind)
    assert (made.name, made.hidden) == ("Nave", True)
    assert [(tag.name, tag.hidden) for tag in made.tags] == [("Deep Water", False), ("Undertow", True)]
