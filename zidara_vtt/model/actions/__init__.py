"""The actions that every game shares."""

from zidara_vtt.model.actions import (
    arrivals,
    attached,
    boxes,
    dice,
    drawing,
    drawing_edits,
    drawing_scenes,
    fog,
    grid,
    maps,
    notes,
    scenes,
    tokens,
    walls,
    zones,
)
from zidara_vtt.model.actions.base import Action

COMMON_ACTIONS: tuple[type[Action], ...] = (
    *scenes.ACTIONS,
    *maps.ACTIONS,
    *walls.ACTIONS,
    *drawing.ACTIONS,
    *drawing_edits.ACTIONS,
    *drawing_scenes.ACTIONS,
    *grid.ACTIONS,
    *tokens.ACTIONS,
    *fog.ACTIONS,
    *zones.ACTIONS,
    *boxes.ACTIONS,
    *attached.ACTIONS,
    *arrivals.ACTIONS,
    *notes.ACTIONS,
    *dice.ACTIONS,
)
