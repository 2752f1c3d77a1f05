"""A game as the windows know it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from zidara_vtt.model.system import RuleSystem
from zidara_vtt.ui.gm.game import GameDesk
from zidara_vtt.ui.player.panels import SharedPanels
from zidara_vtt.ui.session import Session

Furniture = tuple[Callable[[Session], GameDesk], Callable[[], SharedPanels]]


@dataclass(frozen=True)
class Game:
    """Its rules and its part of the windows are each loaded when they are first needed."""

    title: str
    examples: Mapping[str, tuple[str, str]]
    load_rules: Callable[[], RuleSystem]
    load_furniture: Callable[[], Furniture]

    @property
    def system(self) -> RuleSystem:
        return self.load_rules()

    def desk(self, session: Session) -> GameDesk:
        return self.load_furniture()[0](session)

    def panels(self) -> SharedPanels:
        return self.load_furniture()[1]()
