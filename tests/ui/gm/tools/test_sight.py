"""Sight follows a drag on both screens, shows no more than the drop, and leaves nothing behind."""

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.fog import DRAWN_HALL, do, lay_art, pixels
from tests.ui.gm.gestures import press
from zidara_vtt.campaigns import create_empty
from zidara_vtt.cli import games
from zidara_vtt.model.fog_sight import known_of
from zidara_vtt.render.tokens import TokenMark
from zidara_vtt.table import Table

LEFT, NO_KEY, SHIFT = (
    Qt.MouseButton.LeftButton,
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ShiftModifier,
)
# The hall has a gap into the vault at 9, 7 to 9, 8. From its corner, Bram sees little through that.
WALLS = [[1, 1], [17, 1], [17, 9], [1, 9], [1, 1]], [[9, 1], [9, 7]], [[9, 8], [9, 9]]
HOME, GAP, INSIDE, GHOUL = (8, 1), (8, 7), (10, 7), (14.5, 7.5)


class Hand:
    def __init__(self, window, qtbot):
        self.window, self._qtbot = window, qtbot
        self.gm, self.tv = window.board.canvas, window.player_window.content.canvas
        window.player_window.show_full(QApplication.primaryScreen())
        window.session.select((window.session.gm.canvas.tokens[0].id,))
        self.rests = []
        window.board.bench.sight.foreseen.connect(self.rests.append)
        self.settled()

    def pixel(self, cell):
        return self.gm.to_viewport((cell[0] + 0.5, cell[1] + 0.5)).toPoint()

    def drag(self, *cells, keys=NO_KEY):
        QTest.mousePress(self.gm.viewport(), LEFT, keys, self.pixel(HOME))
        for cell in cells:
            move_to(self.gm.viewport(), self.pixel(cell), keys)

    def drop(self, cell):
        QTest.mouseRelease(self.gm.viewport(), LEFT, NO_KEY, self.pixel(cell))

    def rest(self):
        self._qtbot.waitUntil(lambda: any(self.rests), timeout=30_000)

    def frame(self):
        return pixels(self.tv.viewport().grab().toImage())

    def settled(self):
        self._qtbot.waitUntil(lambda: self.tv.is_settled() and self.gm.is_settled(), timeout=30_000)
        return self.frame()

    def lit(self, frame, at):
        point = (self.tv.to_viewport(at) * self.tv.devicePixelRatioF()).toPoint()
        return frame[point.y(), point.x()].any()

    def names(self):
        return {mark.token.name for mark in self.tv.stage.marks() if isinstance(mark, TokenMark)}


def move_to(viewport, point, keys):
    on_screen, no_button = QPointF(viewport.mapToGlobal(point)), Qt.MouseButton.NoButton
    event = QMouseEvent(QEvent.Type.MouseMove, QPointF(point), on_screen, no_button, LEFT, keys)
    QApplication.sendEvent(viewport, event)


@pytest.fixture
def hand(qtbot, open_window, tmp_path):
    def hand(*more, drawn=False):
        path = tmp_path / "house.zidara"
        create_empty(path, games()["zidara"])
        table = Table.open(path, games())
        if drawn:
            do(table, DRAWN_HALL[0], {"do": "draw_shape", "form": "rectangle", "points": [[1, 1], [17, 9]]})
        else:
            lay_art(table, [255, 0, 255])
        do(
            table,
            *({"do": "add_wall", "points": points} for points in WALLS),
            {"do": "add_character", "name": "Bram", "at": HOME},
            {"do": "add_token", "name": "Ghoul", "at": [15, 7]},
            {"do": "add_token", "name": "Lurker", "at": [12, 7], "hidden": True},
            {"do": "set_fog", "sight": True},
            *more,
        )
        table.close()
        return Hand(open_window(path), qtbot)

    return hand


def magenta(frame):
    return (frame[..., 0].astype(int) - frame[..., 1] > 8) & (frame[..., 2].astype(int) - frame[..., 1] > 8)


def test_the_fog_lifts_at_once_and_nowhere_that_the_drop_leaves_covered(hand):
    hand = hand()
    assert not hand.lit(hand.frame(), GHOUL)
    hand.drag((8, 4), GAP)
    at_once = hand.frame()
    assert hand.lit(at_once, GHOUL) and hand.names() == {"Bram"}
    hand.rest()
    rested = hand.settled()
    assert hand.names() == {"Bram", "Ghoul"}
    hand.drop(GAP)
    hand.settled()
    known = known_of(hand.window.session.table.state, hand.window.session.scene).area
    for frame in (at_once, rested):
        rows, columns = np.nonzero(magenta(frame))
        ratio = hand.tv.devicePixelRatioF()
        cells = [
            hand.tv.to_cells(QPointF(x + 0.5, y + 0.5) / ratio) for x, y in zip(columns, rows, strict=True)
        ]
        assert cells and shapely.contains_xy(known, np.array(cells)).all()


@pytest.mark.parametrize("drawn", [False, True])
def test_esc_leaves_no_trace(hand, drawn):
    hand = hand(drawn=drawn)
    session = hand.window.session
    before, on_laptop = hand.frame(), pixels(hand.gm.viewport().grab().toImage())
    views, stored = (session.gm, session.player), session.table.path.read_bytes()
    hand.drag((8, 4), GAP, INSIDE)
    hand.rest()
    assert hand.lit(hand.settled(), (13.5, 3.5)) and not hand.lit(before, (13.5, 3.5))
    move_to(hand.gm.viewport(), hand.pixel((11, 6)), NO_KEY)
    press("Esc")
    assert not hand.lit(hand.frame(), (13.5, 3.5))
    hand.drop(INSIDE)
    assert np.array_equal(hand.settled(), before) and hand.names() == {"Bram"}
    assert np.array_equal(pixels(hand.gm.viewport().grab().toImage()), on_laptop)
    assert (session.gm, session.player) == views and session.table.path.read_bytes() == stored


@pytest.mark.parametrize(
    ("more", "way", "keys"),
    [
        ([], [(8, 3), (12, 3)], NO_KEY),
        ([], [GAP, INSIDE], SHIFT),
        ([{"do": "add_door", "ends": [9, 7, 9, 8]}], [GAP, INSIDE], NO_KEY),
    ],
    ids=["over a wall", "with the free hand", "through a shut door"],
)
def test_a_hand_that_only_passes_over_a_room_does_not_show_it(hand, more, way, keys):
    hand = hand(*more)
    hand.drag(*way, keys=keys)
    assert not hand.lit(hand.frame(), (13.5, 4.5))
    if keys != SHIFT:
        hand.rest()
    assert not hand.lit(hand.settled(), (13.5, 4.5)) and hand.names() == {"Bram"}
    press("Esc")
