import pytest

from tests.rules.conformance.games import GAMES, adapter, play_all
from zidara_vtt.campaigns import create_empty
from zidara_vtt.table import Table


@pytest.fixture(params=GAMES)
def game(request):
    return adapter(request.param)


class Saved:
    """A campaign on disk, with the game's opening played."""

    def __init__(self, path, game):
        self.path, self.systems = path, {game.SYSTEM.key: game.SYSTEM}
        create_empty(path, game.SYSTEM)
        self.table = play_all(Table.open(path, self.systems), game.OPENING)

    def reopen(self):
        self.table.close()
        self.table = Table.open(self.path, self.systems)
        return self.table


@pytest.fixture
def saved(tmp_path, game):
    campaign = Saved(tmp_path / "game.zidara", game)
    yield campaign
    campaign.table.close()
