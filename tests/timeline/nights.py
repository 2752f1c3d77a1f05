"""Campaigns with a history."""

from contextlib import closing

from zidara_vtt.campaigns import create_example
from zidara_vtt.cli import games
from zidara_vtt.locate import resource
from zidara_vtt.script import play_file
from zidara_vtt.table import Table

GAMES = games()
EXAMPLES = {
    "zidara": "vane-manor",
    "dune": "facility-raid",
    "avatar": "rooftop-exchange",
    "limitless": "roadside-ambush",
}


def play_example(path, game):
    """Returns the GM's view after each change, by its id."""
    create_example(path, GAMES[game], EXAMPLES[game])
    with closing(Table.open(path, GAMES)) as table:
        scene = table.state.campaign.showing
        views = {0: table.gm_view(scene)}
        for _ in play_file(table, resource("examples", f"{EXAMPLES[game]}.play.jsonl")):
            views[table.history.head] = table.gm_view(scene)
    return views
