import pytest

from tests.ui.gm.board.playing import Play


@pytest.fixture
def play(qtbot, tmp_path):
    """Bram at 2, 2; the Warden, a foe, at 8, 2; and a plain Rat at 2, 6."""
    window = Play(tmp_path / "skirmish.zidara")
    qtbot.addWidget(window)
    window.show()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    window.canvas.setFocus()
    qtbot.waitUntil(window.canvas.is_settled)
    yield window
    window.session.table.close()
