"""Short ways to set a scene and rehearse it."""

import json

from zidara_vtt.locate import resource
from zidara_vtt.rules.zidara.rehearsal.stage import Setup, stage_of
from zidara_vtt.rules.zidara.rehearsal.workers import rehearse


def stage(game):
    return stage_of(game.table.state, game.scene)


def rehearsed(game, runs, seed=1, **setup):
    return rehearse(stage(game), Setup(**setup), runs, seed)


def lone_thief(game, **sheet):
    """Ash rolls a d8, and has nothing to pay with."""
    game.do("add_character", name="Ash", set_actions=[{"name": "Locks", "lines": ["Thief", "deft", "picks"]}])
    game.do("start_scene")
    game.sheet("Ash", **{"aura": 0, "resolve": 0} | sheet)
    return game


def example(game, name, played=0):
    """Without its map."""
    lines = resource("examples", f"{name}.setup.jsonl").read_text("utf-8").splitlines()
    lines += resource("examples", f"{name}.play.jsonl").read_text("utf-8").splitlines()[:played]
    for fields in map(json.loads, lines):
        action = fields.pop("do")
        if action in ("add_character", "add_threat"):
            fields.pop("at", None)
        if action not in ("reveal_area", "hide_area", "walk_token"):
            game.do(action, **fields)
    game.scene = game.table.state.campaign.showing
    return game
