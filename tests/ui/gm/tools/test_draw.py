import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QPointingDevice, QTabletEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.formats.samples import png, portal, uvtt
from tests.ui.gm.board.playing import CTRL, LEFT, NO_KEY, SHIFT
from tests.ui.gm.gestures import answer_dialog, pick, press, write
from zidara_vtt.console.info import describe
from zidara_vtt.formats import read_map_bytes
from zidara_vtt.geometry.reach import reach
from zidara_vtt.model.actions.drawing import AddLabel, AddStamp, DrawShape
from zidara_vtt.model.actions.maps import ReplaceMap
from zidara_vtt.model.actions.walls import AddDoor, AddWall, EditDoor
from zidara_vtt.model.drawn import drawn_in
from zidara_vtt.model.ground import terrain_of
from zidara_vtt.model.scene import Scene


class Hand:
    """Real gestures on the GM's real window, counted."""

    def __init__(self, window):
        self.window, self.board, self.session = window, window.workspace.board, window.workspace.session
        self.gestures = 0

    @property
    def things(self):
        return drawn_in(self.session.table.state, self.session.scene)

    @property
    def facts(self):
        return describe(self.session.table, public=False)["scenes"][-1]

    def given(self, *actions):
        assert all(map(self.session.submit, actions))

    def keys(self, *keys):
        self.gestures += len(keys)
        press(*keys)

    def _at(self, place):
        canvas = self.board.canvas
        return canvas.viewport().mapTo(self.window, canvas.to_viewport(place).toPoint())

    def drag(self, *places, held=NO_KEY, midway=lambda: None):
        """With one place, a click."""
        self.gestures += 1
        handle, points = self.window.windowHandle(), [self._at(place) for place in places]
        QTest.mousePress(handle, LEFT, held, points[0])
        for point in points[1:]:
            QTest.mouseEvent(QTest.MouseAction.MouseMove, handle, Qt.MouseButton.NoButton, held, point)
            self.board.canvas.viewport().repaint()
        midway()
        QTest.mouseRelease(handle, LEFT, held, points[-1])

    def double_click(self, place):
        QTest.mouseDClick(self.window.windowHandle(), LEFT, NO_KEY, self._at(place))

    def choose(self, name, entry):
        buttons = self.board.tool.options.findChildren(QAbstractButton)
        (button,) = [each for each in buttons if each.accessibleName() == name and each.isVisible()]
        button.menu().popup(button.mapToGlobal(button.rect().bottomLeft()))
        pick(button.menu(), entry)
        self.window.activateWindow()
        QApplication.processEvents()


@pytest.fixture
def hand(plain_window):
    hand = Hand(plain_window)
    hand.board.canvas.setFocus()
    hand.keys("D")
    return hand


@pytest.fixture
def room(hand):
    """A room from 2, 2 to 8, 6 with a door and a table, and the Edit mode."""
    hand.given(
        DrawShape(form="rectangle", points=((2, 2), (8, 6))),
        AddDoor(ends=(4, 2, 5, 2)),
        AddStamp(name="table", at=(6, 4)),
    )
    hand.keys("E")
    return hand


def test_a_five_room_dungeon_takes_fewer_than_thirty_gestures(hand):
    for corners in (((2, 2), (8, 7)), ((12, 2), (19, 8)), ((3, 11), (9, 17))):
        hand.drag(*corners)
    hand.keys("2")
    hand.drag((22, 2), (28, 8))
    hand.keys("4")
    hand.drag((14, 12), (19, 11), (25, 12), (26, 17), (19, 18), (13, 17))
    hand.keys("5")
    hand.drag((7.5, 4.5), (12.5, 4.5))
    hand.drag((18.5, 4.5), (23.5, 4.5))
    hand.drag((5.5, 6.5), (5.5, 11.5))
    hand.drag((8.5, 14.5), (15.5, 14.5))
    hand.keys("7")
    doors = [(8.1, 4.5), (19.1, 4.5), (5.5, 10.8), (9.2, 14.5)]
    for at in doors:
        hand.drag(at)
    assert (hand.gestures, len(hand.facts["doors"])) == (18, 4)

    def walkable():
        return set(reach(terrain_of(hand.session.table.state, hand.session.scene), (3, 3), 1, 99).costs)

    assert len(walkable()) == 6 * 5 + 4
    hand.given(*(EditDoor(door=at, open=True) for at in doors))
    assert {(15, 5), (25, 5), (5, 14), (20, 15)} <= walkable() and (10, 9) not in walkable()


@pytest.mark.parametrize(
    ("keys", "places", "expected"),
    [
        ("1", [(2.2, 1.9), (5.8, 5.1)], {"form": "rectangle", "points": ((2, 2), (6, 5))}),
        ("1C", [(2, 2), (6, 5)], {"cut": True}),
        ("2", [(2, 2), (6, 5)], {"form": "round"}),
        ("4", [(2, 2), (6, 2), (6, 6)], {"form": "cave", "surface": "floor"}),
        ("5", [(2.4, 2.4), (2.4, 4), (7.7, 5.6)], {"points": ((2.5, 2.5), (2.5, 5.5), (7.5, 5.5))}),
        ("6", [(2, 2), (6, 5)], {"points": ((2, 2), (6, 5)), "noun": "wall"}),
        ("7H", [(2, 2), (4, 2)], {"ends": (2, 2, 4, 2), "secret": True}),
        ("8", [(2, 2), (5, 4)], {"kind": "stairs", "at": (3.5, 3), "size": (2, 3), "turn": 270}),
        ("8", [(2.4, 5), (2.4, 2)], {"at": (2.5, 3.5), "size": (1, 3), "turn": 180}),
        ("9", [(2.1, 2.4)], {"kind": "pillar", "at": (2, 2.5)}),
        ("W", [(2, 2), (6, 2), (6, 6)], {"surface": "water"}),
        ("G", [(2, 2), (6, 2), (6, 6)], {"surface": "difficult"}),
        ("STTH", [(3, 3.4)], {"name": "table", "at": (3, 3.5), "turn": 90, "hidden": True}),
        ("I", [(2, 2), (3, 3), (4, 2)], {"noun": "stroke", "pressures": ()}),
    ],
)
def test_each_gesture_draws_one_thing_and_esc_drops_it(hand, keys, places, expected):
    hand.keys(*keys)
    hand.drag(*places, midway=lambda: press("Esc"))
    assert (hand.things, hand.board.tool.title) == ([], "Draw")
    hand.drag(*places)
    (thing,) = hand.things
    assert {name: getattr(thing, name) for name in expected} == expected
    press("Ctrl+Z")
    assert hand.things == []


def test_shift_snaps_to_half_cells_and_ctrl_skips_snapping(hand):
    hand.drag((2.4, 2.1), (5.6, 5), held=SHIFT)
    hand.drag((2.3, 8.2), (5.7, 9.8), held=CTRL)
    halves, free = hand.things
    assert halves.points == ((2.5, 2), (5.5, 5))
    assert free.points[0] == pytest.approx((2.3, 8.2), abs=0.05)


@pytest.mark.parametrize("key", "356")
@pytest.mark.parametrize("end", ["Return", "double", "Esc"])
def test_corners_are_clicked_one_by_one(hand, key, end):
    hand.keys(key)
    for at in ((2.1, 2.1), (8.1, 2.1), (12.1, 12.1)):
        hand.drag(at)
    hand.keys("Backspace")
    hand.drag((8.1, 7.1))
    hand.double_click((8.1, 7.1)) if end == "double" else hand.keys(end)
    corners = [[(int(x), int(y)) for x, y in thing.points] for thing in hand.things]
    assert corners == ([] if end == "Esc" else [[(2, 2), (8, 2), (8, 7)]])


def test_a_label_is_typed_in_place_and_can_be_retyped(hand):
    hand.keys("L")
    for ending in ("Esc", "Return"):
        hand.drag((5, 5))
        write("Well 12")
        press(ending)
    hand.keys("E")
    hand.double_click((5, 5))
    write("<b>&")
    press("Return")
    assert [thing.text for thing in hand.things] == ["<b>&"]


def test_a_pen_leaves_its_pressure_in_the_ink(hand):
    hand.keys("I")

    def pen(kind, pressure):
        device, spot = QPointingDevice.primaryPointingDevice(), QPointF(5, 5)
        event = QTabletEvent(kind, device, spot, spot, pressure, 0, 0, 0, 0, 0, NO_KEY, LEFT, LEFT)
        QApplication.sendEvent(hand.board.canvas.viewport(), event)
        assert not event.isAccepted(), "Qt would not follow it with the mouse's"

    pen(QEvent.Type.TabletPress, 0.2)
    hand.drag((2, 2), midway=lambda: pen(QEvent.Type.TabletMove, 0.9))
    pen(QEvent.Type.TabletRelease, 0)
    hand.drag((2, 4), (5, 4))
    assert [stroke.pressures for stroke in hand.things] == [(0.2, 0.9), ()]


@pytest.mark.parametrize(
    ("first", "places", "index", "expected"),
    [
        ((3, 5), [(3, 5), (6.2, 8)], 0, {"points": ((5, 5), (11, 9))}),
        ((3, 5), [(3, 5), (6.2, 8)], 2, {"ends": (7, 5, 8, 5)}),
        ((3, 5), [(8, 6), (10, 9)], 0, {"points": ((2, 2), (10, 9))}),
        ((6, 4), [(6, 4), (4.4, 4)], 1, {"at": (4.5, 4)}),
        ((6, 4), [(7, 4.5), (8, 5.5)], 1, {"at": (6.5, 4.5), "size": (3, 2)}),
        ((6, 4), [(6, 2.9), (7.5, 4)], 1, {"turn": 90}),
        ((4.5, 2), [(5, 2), (6, 2)], 2, {"ends": (4, 2, 6, 2)}),
    ],
)
def test_edit_moves_resizes_and_turns_and_esc_drops_the_drag(room, first, places, index, expected):
    before = room.things
    room.drag(first)
    room.drag(*places, midway=lambda: press("Esc"))
    assert room.things == before
    room.drag(*places)
    assert {name: getattr(room.things[index], name) for name in expected} == expected


def test_a_wall_gains_and_loses_corners(hand):
    hand.given(AddWall(points=((2, 2), (8, 2))))
    hand.keys("E")
    hand.drag((3.5, 2))
    hand.drag((5, 2), (5, 6))
    assert hand.things[0].points == ((2, 2), (5, 6), (8, 2))
    hand.drag((8, 2), (5, 6))
    assert hand.things[0].points == ((2, 2), (5, 6))


def test_keys_duplicate_hide_nudge_and_delete_the_selection(room):
    room.drag((6, 4))
    room.keys("Ctrl+D", "H", "Right", "T")
    copy = room.things[2]
    assert (copy.at, copy.hidden, copy.turn) == ((8, 5), True, 90)
    room.keys("Del", "Del")
    assert len(room.things) == 3
    room.drag((1, 1), (12, 9))
    room.keys("Esc", "Del")
    assert len(room.things) == 3
    room.drag((1, 1), (12, 9))
    room.keys("Del")
    assert room.things == []


def test_the_eraser_takes_what_it_touches_unless_esc_drops_it(room):
    room.given(AddLabel(text="Hall", at=(3, 5)))
    room.keys("X")
    room.drag((4.5, 1), (4.5, 3), (6, 4), midway=lambda: press("Esc"))
    assert len(room.things) == 4
    room.drag((4.5, 1), (4.5, 3), (6, 4))
    assert [thing.noun for thing in room.things] == ["shape", "label"]


def test_over_a_picture_imported_doors_are_removed_and_walls_traced_unseen(hand):
    imported = read_map_bytes(uvtt(portals=[portal((1, 1), (2, 1))]), "Room")
    hand.session.table.stage_picture(imported.picture)
    hand.given(ReplaceMap(map=imported.map))
    size, walls = hand.facts["size"], hand.facts["walls"]
    hand.keys("E")
    hand.drag((1.5, 1))
    hand.keys("Del", "6")
    hand.drag((1, 1), (1, size[1] + 0.9))
    assert (hand.facts["doors"], hand.facts["size"]) == ([], size)
    assert hand.facts["walls"] == [*walls, [1, 1, 1, size[1]]]
    assert hand.session.player.canvas.map.walls == ()


def test_keys_with_ctrl_or_of_other_alphabets_go_by(hand):
    hand.keys("Ctrl+2")
    assert hand.board.tool.mode.key == "1"
    assert not any(map(hand.board.tool.wants_key, (0, ord("Ж"))))


def test_nothing_drawn_moves_in_play(room):
    before = room.things
    room.keys("V")
    room.drag((6, 4), (3, 5))
    room.keys("Del")
    assert room.things == before


def test_drawing_past_the_edge_grows_the_sheet(hand):
    hand.drag((26, 4), (33, 8))
    assert hand.facts["size"] == [34, 20]


def test_any_picture_becomes_a_stamp_and_a_bad_file_is_named(hand, tmp_path):
    (tmp_path / "bad.png").write_text("no picture")
    (tmp_path / "idol.png").write_bytes(png(40, 20))
    hand.keys("S")
    hand.choose("What to stamp", "From a picture")
    answer_dialog(hand.window, tmp_path / "bad.png")
    assert "bad.png" in hand.window.banner.message
    hand.choose("What to stamp", "From a picture")
    answer_dialog(hand.window, tmp_path / "idol.png")
    hand.drag((4, 4))
    (stamp,) = hand.things
    assert stamp.size == (2, 1) and hand.session.table.picture(stamp.picture)


def test_the_strip_sets_the_style_and_adds_a_sample_in_one_undo_step(hand):
    hand.choose("Map style", "Dark on the shared screen")
    styles = hand.session.gm.canvas.map.drawing.style, hand.session.player.canvas.map.drawing.style
    assert styles == ("ink", "dark")
    hand.choose("Sample maps", "tavern")
    assert hand.facts["name"] == "The Drowned Bell" and len(hand.things) > 50
    hand.session.undo()
    assert len(hand.session.table.state.all(Scene)) == 1


def test_the_strip_fits_a_small_laptop_in_every_mode(hand):
    heights = set()
    for key in "E123456789WGSLIX":
        hand.keys(key)
        assert hand.board.tool.mode.key == key
        assert hand.board.tool.options.minimumSizeHint().width() <= 860
        heights.add(hand.board.canvas.height())
    assert len(heights) == 1


def test_a_straight_drag_gives_a_freehand_shape_an_oval(hand):
    hand.keys("4")
    hand.drag((2, 2), (6, 5.1), (10, 8))
    assert hand.facts["floor_cells"] == pytest.approx(3.14 * 4 * 3, rel=0.15)


def test_a_room_and_a_pillar_are_drawn_by_keyboard_alone(hand):
    hand.keys("Right", "Shift+Right", "Right", "Down", "Esc", "Right")
    assert not hand.things and hand.board.tool.title == "Draw"
    hand.keys("Shift+Right", "Right", "Right", "Down", "Down", "Space")
    assert hand.facts["floor_cells"] == 6
    hand.keys("9", "Left", "Up", "Space")
    assert len(hand.things) == 2
    hand.keys("Esc")
    assert hand.board.tool.title == "Select" and not hand.board.key_pointer.hint


def test_a_secret_door_without_fog_warns_that_what_is_behind_it_shows(hand):
    notices = []
    hand.board.bench.session.noticed.connect(notices.append)
    hand.keys("7")
    hand.drag((2, 2), (4, 2))
    hand.keys("H")
    hand.drag((2, 4), (4, 4))
    assert len(notices) == 1 and "Fog (F)" in notices[0]
