"""Everything that can be done in a game of LIMITLESS."""

from zidara_vtt.model.actions.base import Action
from zidara_vtt.rules.limitless.actions import rounds, sheets, singles

ACTIONS: tuple[type[Action], ...] = (*sheets.ACTIONS, *rounds.ACTIONS, *singles.ACTIONS)
