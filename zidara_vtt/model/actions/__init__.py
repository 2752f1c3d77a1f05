"""The actions that every game shares."""

from zidara_vtt.model.actions import maps, scenes, tokens, zones
from zidara_vtt.model.actions.base import Action

COMMON_ACTIONS: tuple[type[Action], ...] = (*scenes.ACTIONS, *maps.ACTIONS, *tokens.ACTIONS, *zones.ACTIONS)
