import pytest

from tests.rules.avatar.game import Game, table_in_memory


@pytest.fixture
def game():
    table = table_in_memory()
    yield Game(table)
    table.close()
