import pytest
from PySide6.QtGui import QColor, QImage

from tests.ui.gm.plain_desk import GAMES, TalkingGame
from zidara_vtt.campaigns import create_empty


@pytest.fixture
def plain_path(tmp_path):
    path = tmp_path / "The job.zidara"
    create_empty(path, TalkingGame())
    return path


@pytest.fixture
def plain_window(open_window, plain_path):
    return open_window(plain_path, GAMES)


@pytest.fixture
def map_file(tmp_path):
    image = QImage(700, 420, QImage.Format.Format_RGB32)
    image.fill(QColor("#557744"))
    image.save(str(tmp_path / "Meadow.png"))
    return tmp_path / "Meadow.png"
