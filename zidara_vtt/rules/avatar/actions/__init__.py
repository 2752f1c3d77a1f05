"""Everything that can be done in a game of Avatar Legends."""

from zidara_vtt.model.actions.base import Action
from zidara_vtt.rules.avatar.actions import exchanges, fighting, growth, house, marks, moves, sheets

ACTIONS: tuple[type[Action], ...] = (
    *sheets.ACTIONS,
    *growth.ACTIONS,
    *house.ACTIONS,
    *moves.ACTIONS,
    *marks.ACTIONS,
    *exchanges.ACTIONS,
    *fighting.ACTIONS,
)
