import pytest

from tests.rules.avatar.game import Game
from tests.rules.conformance.games import in_memory
from zidara_vtt.rules.avatar.system import Avatar


@pytest.fixture
def game():
    table = in_memory(Avatar())
    yield Game(table)
    table.close()
