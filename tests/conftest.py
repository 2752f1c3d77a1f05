import gc
import os

import pytest
from hypothesis import settings

from tests.plain_game import PlainGame
from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.storage.file import CampaignFile
from zidara_vtt.table import Table

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# As in the program. The workers inherit it, and their idle threads would otherwise spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Speed belongs in benchmarks, and a failure should repeat.
settings.register_profile("tests", deadline=None, derandomize=True, database=None)
settings.load_profile("tests")


def pytest_collection_finish():
    # The modules and the tests live to the end, so no collection need go through them again.
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def unflushed():
    """Campaigns opened in this process don't wait for the disk, which only a power cut could tell.

    Yields how they are really started.
    """
    start = CampaignFile._start

    def start_unflushed(file):
        start(file)
        file.query("PRAGMA synchronous = OFF")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(CampaignFile, "_start", start_unflushed)
        yield start


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test touches the settings, caches or campaigns of whoever runs it."""
    monkeypatch.setenv("ZIDARA_VTT_HOME", str(tmp_path / "home"))


@pytest.fixture
def plain_table(tmp_path):
    """An open campaign of the game with no rules, with one empty scene called Hall."""
    path = tmp_path / "plain.zidara"
    Table.create(path, PlainGame(), "Plain", lambda table: table.play(AddScene(name="Hall")))
    table = Table.open(path, {"plain": PlainGame()})
    yield table
    table.close()
