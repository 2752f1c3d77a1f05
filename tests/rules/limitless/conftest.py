import pytest

from tests.rules.conformance.games import in_memory
from tests.rules.limitless.game import BOW, CLUB, SWORD, Game
from zidara_vtt.rules.limitless.system import Limitless


@pytest.fixture
def game():
    """Round 1, with no map, no armour and no shields. Every Endurance Rank is 3."""
    game = Game(in_memory(Limitless()))
    game.do("add_character", name="Ash", agility=14, weapons=[SWORD])
    game.do("add_character", name="Bex", dexterity=14, weapons=[BOW])
    for name in ("Orc", "Rat", "Imp", "Elk"):
        game.do("add_foe", name=name, weapons=[CLUB], falls_at=2)
    game.do("start_round")
    yield game
    game.table.close()
