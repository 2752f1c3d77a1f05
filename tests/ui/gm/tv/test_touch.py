import pytest
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QEventPoint
from PySide6.QtTest import QTest

from tests.example_copies import copy_example
from tests.ui.gm.gestures import press
from tests.ui.gm.tv.table import LEFT, calibrate, switch
from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.rules.zidara.system import Zidara


class Glass:
    """Real touch events on the shared window. Places are the middles of cells."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.screen = window.player_window.content
        self.device = QTest.createTouchDevice()
        self.down = {}

    def token(self, name):
        return next(token for token in self.window.session.player.canvas.tokens if token.name == name)

    def pixel(self, at):
        return self.screen.canvas.to_viewport((at[0] + 0.5, at[1] + 0.5)).toPoint()

    def send(self, how, contacts):
        handle = self.window.player_window.windowHandle()
        sequence = QTest.touchEvent(handle, self.device, False)
        for contact, at in (self.down | contacts).items():
            if contact in contacts:
                getattr(sequence, how)(contact, self.pixel(at), handle)
            else:
                sequence.move(contact, self.pixel(at), handle)
        sequence.commit()
        self.down |= contacts
        if how == "release":
            self.down = {contact: at for contact, at in self.down.items() if contact not in contacts}

    def slide(self, contact, by, steps=6):
        x, y = self.down[contact]
        for step in range(1, steps + 1):
            self.send("move", {contact: (x + by[0] * step / steps, y + by[1] * step / steps)})

    def lift(self, contact):
        self.send("release", {contact: self.down[contact]})

    def drag(self, at, by):
        self.send("press", {0: at})
        self.slide(0, by)
        self.lift(0)

    def rest(self):
        self.qtbot.waitUntil(lambda: not self.screen.touches.resting.isActive(), timeout=20_000)
        self.qtbot.waitUntil(lambda: not self.screen.touches.crowded.isActive())


@pytest.fixture
def glass(qtbot, open_window, tmp_path):
    copy_example(path := tmp_path / "manor.zidara", Zidara(), "vane-manor")
    window = open_window(path)
    press("Ctrl+Shift+O")
    window.player_window.resize(800, 450)
    switch(window, "Players may drag their tokens by touch")
    calibrate(window, 43)
    glass = Glass(qtbot, window)
    yield glass
    for contact in list(glass.down):
        glass.lift(contact)


def unmoved(glass, gesture):
    before = glass.window.session.gm.canvas.tokens
    gesture()
    return glass.window.session.gm.canvas.tokens == before


def trail(canvas):
    return [mark for mark in canvas.stage.marks() if type(mark).__name__ == "Trail"]


def test_a_drag_shows_its_path_walks_the_token_and_undoes(glass):
    x, y = glass.token("Bram").at
    glass.send("press", {0: (x, y)})
    glass.slide(0, (2, 0))
    assert trail(glass.screen.canvas) and trail(glass.window.board.canvas) and glass.screen.canvas.lifted
    glass.lift(0)
    assert glass.token("Bram").at == (x + 2, y) and not trail(glass.screen.canvas)
    press("Ctrl+Z")
    assert glass.token("Bram").at == (x, y)


def test_it_works_on_a_turned_map_among_miniatures_while_the_gm_prepares(glass):
    press("Ctrl+Shift+R")
    x, y = glass.token("Bram").at
    glass.send("press", {n: (n + 6, 9) for n in range(1, 7)})
    glass.rest()
    glass.window.session.submit(AddScene(name="Cellar"))
    press("Ctrl+PgDown")
    glass.drag((x, y), (2, 0))
    assert glass.token("Bram").at == (x + 2, y)


def test_a_refusal_is_told_to_the_gm_and_the_token_slides_back(qtbot, glass):
    assert unmoved(glass, lambda: glass.drag((at := glass.token("Bram").at), (0, -at[1])))
    assert "Bram" in glass.window.banner.message and glass.screen.canvas.lifted
    qtbot.waitUntil(lambda: glass.screen.canvas.lifted is None)


def off(glass, at):
    switch(glass.window, "Players may drag their tokens by touch")
    glass.drag(at, (2, 0))


def foe(glass, at):
    glass.drag(glass.token("Left Warden").at, (-1, 1))


def from_beside_it(glass, at):
    glass.drag((at[0] - 0.7, at[1]), (3, 0))


def resting_miniature(glass, at):
    glass.send("press", {0: at})
    glass.rest()
    glass.slide(0, (2, 0))
    glass.lift(0)


def many_at_once(glass, at):
    glass.send("press", {0: at, 1: (at[0], at[1] + 1), 2: (at[0] + 1, at[1] + 1)})
    glass.slide(0, (2, 0))
    glass.lift(0)


def palm_in_mid_drag(glass, at):
    glass.send("press", {0: at})
    glass.slide(0, (2, 0))
    glass.send("press", {1: (at[0] + 2, at[1] + 1)})
    glass.lift(0)


def jump(glass, at):
    glass.send("press", {0: at})
    glass.slide(0, (2, 0), steps=1)
    glass.lift(0)


def blackout_in_mid_drag(glass, at):
    glass.send("press", {0: at})
    glass.slide(0, (2, 0))
    press("B", "B")
    glass.lift(0)


def under_a_title(glass, at):
    glass.window.session.show_title("Later")
    glass.drag(at, (2, 0))


def mouse(glass, at):
    handle = glass.window.player_window.windowHandle()
    QTest.mousePress(handle, LEFT, pos=glass.pixel(at))
    for step in range(1, 7):
        QTest.mouseMove(handle, glass.pixel((at[0] + step / 3, at[1])))
    QTest.mouseRelease(handle, LEFT, pos=glass.pixel((at[0] + 2, at[1])))


@pytest.mark.parametrize(
    "stray",
    [
        off,
        foe,
        from_beside_it,
        resting_miniature,
        many_at_once,
        palm_in_mid_drag,
        jump,
        blackout_in_mid_drag,
        under_a_title,
        mouse,
    ],
)
def test_nothing_else_moves_a_token(glass, stray):
    assert unmoved(glass, lambda: stray(glass, glass.token("Bram").at))
    assert not glass.window.banner.message and not trail(glass.screen.canvas)


def test_a_large_contact_moves_nothing(glass, monkeypatch):
    # Qt has no way to give a made-up contact a size.
    inch = 25.4 * glass.screen.glass.px_a_mm
    monkeypatch.setattr(QEventPoint, "ellipseDiameters", lambda _: QSizeF(inch, inch))
    assert unmoved(glass, lambda: glass.drag(glass.token("Bram").at, (2, 0)))


def test_touch_is_off_until_the_gm_allows_it(plain_window):
    assert not plain_window.player_window.content.glass.setup.touch


def test_a_finger_takes_the_one_of_a_heap_that_it_lands_on(glass):
    session, bram = glass.window.session, glass.token("Bram")
    other = next(t for t in session.player.canvas.tokens if t.side == "crew" and t.id != bram.id)
    session.submit(session.table.codec.action({"do": "move_token", "token": other.name, "to": bram.at}))
    lower = next(t for t in session.player.canvas.tokens if t.at == bram.at)
    glass.send("press", {0: (lower.at[0] + lower.shift[0], lower.at[1] + lower.shift[1])})
    glass.slide(0, (2, 0))
    assert lower.scale < 1 and glass.screen.canvas.lifted.id == lower.id
