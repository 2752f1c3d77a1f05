"""Everything that can be done in a game of Zi'Dara."""

from zidara_vtt.model.actions.base import Action
from zidara_vtt.rules.zidara.actions import (
    conditions,
    crew,
    hurt,
    rolling,
    rounds,
    stakes,
    telegraphs,
    threats,
    turns,
)

ACTIONS: tuple[type[Action], ...] = (
    *crew.ACTIONS,
    *threats.ACTIONS,
    *stakes.ACTIONS,
    *rounds.ACTIONS,
    *telegraphs.ACTIONS,
    *rolling.ACTIONS,
    *turns.ACTIONS,
    *conditions.ACTIONS,
    *hurt.ACTIONS,
)
