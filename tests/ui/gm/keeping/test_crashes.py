"""An unexpected exception is logged, told to the GM alone, and leaves play where it was."""

from threading import Thread

import pytest
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QWidget

from tests.plain_game import Gamble
from tests.ui.gm.gestures import log
from tests.ui.gm.plain_desk import Ask, TalkingGame, Tell
from zidara_vtt.folders import folder
from zidara_vtt.model.actions.tokens import AddToken
from zidara_vtt.model.scene import Token
from zidara_vtt.ui.gm.crashes import reported_to

pytestmark = pytest.mark.qt_no_exception_capture


def turn():
    """A loop, as in play: Qt 6.9's processEvents hands an error to its caller."""
    for _ in range(3):
        loop = QEventLoop()
        QTimer.singleShot(0, loop.quit)
        loop.exec()


def fail(*_):
    raise ZeroDivisionError("the butler did it")


class Unpaintable(QWidget):
    def paintEvent(self, event):
        fail()


def in_a_rule(window, patch):
    patch.setattr(Ask, "apply", lambda self, draft: (draft.tell("Half."), fail()))
    assert not window.session.submit(Ask())
    return "That was not done."


def in_the_projection(window, patch):
    sound = TalkingGame.gm_view
    patch.setattr(
        TalkingGame, "gm_view", lambda *args: fail() if args[1].all(Token, args[2]) else sound(*args)
    )
    assert not window.session.submit(AddToken(name="Rat", at=(1, 1)))
    assert window.session.table.history.next().label.startswith("Added Rat")
    return "That was taken back."


def in_a_waiting_rule(window, patch):
    window.session.submit(Gamble())
    patch.setattr(Gamble, "apply", fail)
    window.session.table._replay()
    window.session.look_at(window.session.scene)
    assert window.session.prompt is None
    return "What was in the tray was dropped."


def in_a_slot(window, patch):
    QTimer.singleShot(0, fail)


def in_every_paint(window, patch):
    (widget := Unpaintable(window.desk.tray)).show()
    for _ in range(3):
        widget.update()
        turn()
    widget.hide()


def in_the_map(window, patch):
    patch.setattr("zidara_vtt.ui.canvas.backdrop.Backdrop.paint", fail)
    window.board.canvas.viewport().update()


def in_a_job(window, patch):
    window.jobs.start([("Working", fail)], print)
    while window.jobs.busy:
        turn()


def in_a_thread(window, patch):
    (thread := Thread(target=fail)).start()
    thread.join()


def test_play_goes_on_from_the_last_good_state(plain_window, monkeypatch):
    window = plain_window
    window.session.submit(Tell(text="Before."))
    seen = window.session.player
    places = (
        in_a_rule,
        in_the_projection,
        in_a_waiting_rule,
        in_a_slot,
        in_every_paint,
        in_the_map,
        in_a_job,
        in_a_thread,
    )
    with reported_to(window.banner.warn):
        for count, go_wrong in enumerate(places, 1):
            window.banner.clear()
            with monkeypatch.context() as patch:
                outcome = go_wrong(window, patch)
                turn()
            assert f"(ZeroDivisionError), but you can play on. {outcome or 'The'}" in window.banner.message
            assert (folder("logs") / "errors.log").read_text().count(" version ") == count, go_wrong
            assert (log(window), window.session.player) == (["Before."], seen)
    assert window.session.submit(Tell(text="On we go."))
