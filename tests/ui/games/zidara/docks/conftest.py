from tests.ui.games.zidara.docks.manor import manor

__all__ = ["manor"]
