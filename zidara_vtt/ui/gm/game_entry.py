"""A game as the windows know it."""

from collections.abc import Callable
from dataclasses import dataclass

from zidara_vtt.model.system import RuleSystem
from zidara_vtt.ui.gm.game import GameDesk
from zidara_vtt.ui.player.panels import SharedPanels
from zidara_vtt.ui.session import Session

Furniture = tuple[Callable[[Session], GameDesk], Callable[[], SharedPanels]]


@dataclass(frozen=True)
class Game:
    system: RuleSystem
    desk: Callable[[Session], GameDesk]
    panels: Callable[[], SharedPanels]

    @classmethod
    def on_first_use(cls, system: RuleSystem, load: Callable[[], Furniture]) -> "Game":
        return cls(system, lambda session: load()[0](session), lambda: load()[1]())
