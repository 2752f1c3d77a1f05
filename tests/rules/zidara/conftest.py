import pytest

from tests.rules.zidara.game import Game, seat_the_crew, table_in_memory


@pytest.fixture
def game():
    """Round 1 of a fight with no map."""
    table = table_in_memory()
    yield seat_the_crew(Game(table))
    table.close()
