"""A game as the windows know it."""

from collections.abc import Callable
from dataclasses import dataclass

from zidara_vtt.model.system import RuleSystem
from zidara_vtt.ui.gm.game import GameDesk
from zidara_vtt.ui.player.panels import SharedPanels
from zidara_vtt.ui.session import Session


@dataclass(frozen=True)
class Game:
    system: RuleSystem
    desk: Callable[[Session], GameDesk]
    panels: Callable[[], SharedPanels]
