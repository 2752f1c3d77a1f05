from PySide6.QtWidgets import QLabel

from tests.strangers.worst import blank_png
from tests.ui.gm.gestures import drop


def test_a_dropped_file_past_a_limit_is_refused_in_the_window(plain_window, tmp_path, qtbot):
    (tmp_path / "vast.png").write_bytes(blank_png(30_000, 30_000, whole=False))
    before = plain_window.session.table.history.head
    drop(plain_window, plain_window.board.canvas, tmp_path / "vast.png")

    def shown():
        texts = (label.text() for label in plain_window.findChildren(QLabel) if label.isVisible())
        return any("the limit is 400 million pixels" in text for text in texts)

    qtbot.waitUntil(shown, timeout=60_000)
    assert plain_window.session.table.history.head == before
