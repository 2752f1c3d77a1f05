"""Pieces on the map, and the zones that they light."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest

from tests.ui.hands import LEFT, NO_KEY
from tests.ui.widgets.gestures import entries, escape
from zidara_vtt.model.actions.maps import ReplaceMap
from zidara_vtt.model.map_source import Map
from zidara_vtt.model.scene import Grid


def test_a_selected_piece_lights_its_reach_on_both_screens_until_esc(on_the_raid):
    gm = on_the_raid(1)
    gm.click(gm.piece("Ornithopter", "Kara"))
    assert gm.lit() == gm.lit(shared=True) == {"Patrol lane": False, "Ridge": False, "Facility": True}
    gm.key(Qt.Key.Key_Escape)
    assert gm.lit() == gm.lit(shared=True) == {} and gm.tray.page is gm.tray.idle


def test_selecting_an_enemy_piece_changes_nothing_for_the_players(on_the_raid):
    gm = on_the_raid(1)
    before = gm.window.session.player
    gm.click(gm.piece("Patrol ornithopter"))
    assert gm.lit()["Command room"] is True and gm.window.session.player == before


def test_esc_drops_a_piece_in_mid_drag(on_the_raid):
    gm = on_the_raid()
    handle, end = gm.window.windowHandle(), gm.box("Ridge")
    QTest.mousePress(handle, LEFT, NO_KEY, gm.piece("Ornithopter", "Kara"))
    QTest.mouseMove(handle, end)
    assert "take Ornithopter there" in gm.window.board.hint and gm.lit()
    gm.key(Qt.Key.Key_Escape)
    QTest.mouseRelease(handle, LEFT, NO_KEY, end)
    assert gm.zone_of("Ornithopter", "Kara") == "Open desert"


def test_outside_a_conflict_a_drag_puts_a_piece_anywhere_and_undoes(on_the_raid):
    gm = on_the_raid()
    gm.drag(gm.piece("Cannon turret"), gm.box("Open desert"))
    assert gm.zone_of("Cannon turret") == "Open desert"
    gm.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert gm.zone_of("Cannon turret") == "Ridge"


def test_a_second_drag_before_enter_moves_a_second_piece(on_the_raid):
    gm = on_the_raid(
        1,
        {"do": "edit_pools", "momentum": 2},
        {"do": "add_asset", "name": "Decoy", "owner": "Kara", "zone": "Ridge"},
    )
    gm.drag(gm.piece("Ornithopter", "Kara"), gm.box("Patrol lane"))
    gm.drag(gm.piece("Decoy"), gm.box("Facility"))
    gm.enter()
    assert (gm.zone_of("Kara"), gm.zone_of("Decoy"), gm.table.pools.momentum) == (
        "Patrol lane",
        "Facility",
        0,
    )


def test_pieces_are_dragged_between_boxes_that_lie_over_a_map(on_the_raid, tmp_path):
    (picture := QImage(820, 420, QImage.Format.Format_RGB32)).fill(QColor("tan"))
    picture.save(str(tmp_path / "sand.png"))
    gm = on_the_raid()
    sand = gm.window.session.table.stage_picture((tmp_path / "sand.png").read_bytes())
    ground = Map(name="Sand", size=(41, 21), grid=Grid(cell_px=20), picture=sand, image_px=(820, 420))
    gm.window.session.submit(ReplaceMap(map=ground))
    assert gm.window.session.gm.canvas.map.picture
    gm.drag(gm.piece("Ornithopter", "Nasir"), gm.box("Ridge"))
    assert gm.zone_of("Nasir") == "Ridge"


def test_markers_leave_out_the_absent_and_show_the_defeated(on_the_raid):
    gm = on_the_raid()
    gm.menu_at(gm.piece("Kara"))
    gm.pick("Defeated")
    gm.menu_at(gm.piece("Nasir"))
    gm.pick("In play")
    session = gm.window.session
    for canvas in (session.gm.canvas, session.player.canvas):
        assert [(one.name, one.down) for box in canvas.boxes for one in box.markers] == [("Kara", True)]


def test_a_dune_campaign_has_no_other_games_words_and_its_zones_start_in_sight(on_the_raid):
    gm = on_the_raid(0, {"do": "add_box", "name": "Sietch"})
    window = gm.window
    assert "Sietch" in [box.name for box in window.session.player.canvas.boxes]
    gm.menu_at(gm.box("Ridge"))
    words = [
        *entries(),
        *(c.title for c in (*window.board.commands, *window.desk.commands)),
        *(t.hint for t in window.board.tools),
    ]
    escape()
    assert "Remove the zone" in words and "Zones tool" in words
    assert [
        w for w in words if any(other in w.lower() for other in ("crew", "telegraph", "place", "stride"))
    ] == []


def test_a_crowded_card_keeps_its_chips_whole_and_offers_the_rest(on_the_raid):
    names = [f"Heirloom number {n}" for n in range(5)]
    gm = on_the_raid(0, *({"do": "add_asset", "name": name, "owner": "Kara"} for name in names))
    gm.click(gm.card("Kara", "more"))
    gm.key(Qt.Key.Key_Up)
    gm.enter()
    assert gm.tray.plan.asset == gm.view(names[-1]).id


def test_in_warfare_armies_are_the_pieces_and_the_weapons(on_the_raid):
    armies = {"Kara": "Guards", "Arcuri pilot": "Legion"}
    gm = on_the_raid(
        0,
        {"do": "edit_conflict", "kind": "warfare"},
        {"do": "add_asset", "name": "Stiletto", "owner": "Kara", "quality": 3, "in_hand": True},
        *({"do": "add_asset", "name": name, "owner": who, "military": True} for who, name in armies.items()),
    )
    with pytest.raises(LookupError):
        gm.piece("Stiletto")
    gm.click(gm.card("Kara"))
    gm.click(gm.piece("Legion"))
    assert (gm.tray.plan.verb, gm.tray.plan.asset) == ("attack", gm.view("Guards").id)
