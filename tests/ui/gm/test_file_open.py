import pytest
from PySide6.QtGui import QFileOpenEvent

from tests.ui.gm.plain_desk import TalkingGame
from zidara_vtt.campaigns import create_empty
from zidara_vtt.ui.gm.file_open import FileOpener


@pytest.fixture
def double_click(qapp, plain_window):
    opener = FileOpener(qapp, plain_window)
    yield lambda path: qapp.sendEvent(qapp, QFileOpenEvent(str(path)))
    qapp.removeEventFilter(opener)


def test_a_campaign_from_the_finder_opens(plain_window, double_click, tmp_path):
    create_empty(path := tmp_path / "Château d'Été.zidara", TalkingGame())
    double_click(path)
    assert plain_window.session.table.path == path


def test_the_campaign_already_open_carries_on(plain_window, double_click, plain_path):
    session = plain_window.session
    double_click(plain_path)
    assert plain_window.session is session


def test_a_damaged_campaign_is_named_and_the_open_one_stays(plain_window, double_click, tmp_path):
    session = plain_window.session
    (path := tmp_path / "broken.zidara").write_text("Not a campaign")
    double_click(path)
    assert plain_window.session is session
    assert "broken.zidara" in plain_window.banner.message
