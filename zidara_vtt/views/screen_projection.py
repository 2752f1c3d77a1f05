"""Puts together the whole of each window's view. `selected` is the token that the GM has in hand."""

from collections.abc import Callable
from typing import Any

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.order import in_order, with_maps
from zidara_vtt.model.prompts import Prompt, Roll
from zidara_vtt.model.scene import Scene
from zidara_vtt.model.state import State
from zidara_vtt.model.system import Forecaster, RuleSystem
from zidara_vtt.views.countdown import COUNTDOWN, as_countdown
from zidara_vtt.views.glow import lit
from zidara_vtt.views.log import Entry, gm_log, player_log
from zidara_vtt.views.measuring import Measurer
from zidara_vtt.views.notes import gm_notes
from zidara_vtt.views.odds import PLAYERS_SEE_ODDS
from zidara_vtt.views.projection import gm_canvas, player_canvas
from zidara_vtt.views.screens import GmView, PlayerView, SceneEntry
from zidara_vtt.views.showing import SHOWING, as_showing, shown_view


def _entry(state: State | Draft, scene: Scene) -> SceneEntry:
    maps = tuple(SceneEntry(each.id, each.name, False) for each in with_maps(state, scene.id)[1:])
    return SceneEntry(scene.id, scene.name, scene.id == state.campaign.showing, maps)


def gm_screen(
    state: State | Draft, system: RuleSystem, scene: int, selected: int, log: list[Entry]
) -> GmView:
    dressing, game = system.gm_view(state, scene)
    return GmView(
        state.campaign.name,
        tuple(_entry(state, listed) for listed in in_order(state)),
        lit(gm_canvas(state, scene, dressing), dressing, selected),
        Measurer(state, system, scene, public=False).overlay(selected),
        game,
        gm_log(log),
        gm_notes(state, scene),
    )


def player_screen(
    state: State | Draft,
    system: RuleSystem,
    scene: int,
    selected: int,
    log: list[Entry],
    prompt: Prompt | None,
    setting: Callable[[str], Any],
) -> PlayerView:
    dressing, game = system.player_view(state, scene)
    if setting(PLAYERS_SEE_ODDS) and isinstance(system, Forecaster):
        game = system.with_odds(state, scene, game)
    canvas = lit(player_canvas(state, scene, dressing), dressing, selected)
    # Selecting a foe is how the GM plans, so only the crew's stride and range are shared.
    shared = any(token.id == selected and token.side != "foe" for token in canvas.tokens)
    wager = prompt.wager if isinstance(prompt, Roll) and prompt.public else None
    odds = wager.odds(public=True) if wager and setting(PLAYERS_SEE_ODDS) else None
    return PlayerView(
        canvas,
        Measurer(state, system, scene, public=True).overlay(selected) if shared else None,
        game,
        player_log(log),
        prompt.public if isinstance(prompt, Roll) else "",
        shown_view(state, system, as_showing(setting(SHOWING))),
        countdown=as_countdown(setting(COUNTDOWN), scene),
        odds=odds.headline if odds else "",
    )
