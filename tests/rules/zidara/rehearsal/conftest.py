import pytest

from tests.rules.zidara.game import Game, table_in_memory


@pytest.fixture
def empty():
    table = table_in_memory()
    yield Game(table)
    table.close()
