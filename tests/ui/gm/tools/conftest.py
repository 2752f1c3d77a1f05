from tests.ui.gm.board.conftest import play

__all__ = ["play"]
