"""Everything that can be done in a Dune campaign, beyond the actions that every game shares."""

from zidara_vtt.model.actions.base import Action
from zidara_vtt.rules.dune.actions import (
    assets,
    attacks,
    characters,
    conflict,
    layouts,
    moving,
    spending,
    traits,
    using,
)

ACTIONS: tuple[type[Action], ...] = (
    *characters.ACTIONS,
    *assets.ACTIONS,
    *traits.ACTIONS,
    *layouts.ACTIONS,
    *conflict.ACTIONS,
    *using.ACTIONS,
    *moving.ACTIONS,
    *attacks.ACTIONS,
    *spending.ACTIONS,
)
