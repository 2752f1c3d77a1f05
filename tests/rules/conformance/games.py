"""Finds the games that take the suite, and plays any of them.

A game joins with a module `tests/rules/GAME/conformance.py` that has:

SYSTEM       its rule system; every one of `SYSTEM.examples` is played
OPENING      actions, as `zidara-vtt play` reads them, that seat a table in an empty campaign
next_action  `(state, scene, random) -> Action`: any action, which the rules may well refuse
SECRETS      by name, an action or a list of them that changes, after OPENING, only what players mustn't know
PLAY         actions without `faces` or `choose` that can follow any of the secrets, some of which roll dice
"""

import json
from importlib import import_module
from pathlib import Path

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.model.codec import Codec
from zidara_vtt.model.prompts import Choice
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.scene import CAMPAIGN_ID, Campaign, Scene
from zidara_vtt.model.state import Patch
from zidara_vtt.script import play_line
from zidara_vtt.storage.file import CampaignFile
from zidara_vtt.storage.store import Store
from zidara_vtt.table import Table

GAMES = sorted(path.parent.name for path in Path(__file__).parent.parent.glob("*/conformance.py"))
MOST_PROMPTS = 300
MOST_REFUSALS = 300


def adapter(name):
    return import_module(f"tests.rules.{name}.conformance")


def in_memory(system):
    file = CampaignFile.blank(Path("unsaved.zidara"))
    campaign = Campaign(id=CAMPAIGN_ID, name="Test", system=system.key)
    Store(file, Codec(system)).write([Patch(None, campaign)])
    file.set_counter("next_id", CAMPAIGN_ID + 1)
    table = Table(file, system)
    table.play(AddScene(name="Hall"))
    return table


def play_all(table, lines):
    for line in lines:
        play_line(table, json.dumps(line), Path())
    return table


def as_action(table, line):
    return table.codec.action(json.loads(json.dumps(line)))


def everything(table):
    scenes = [CAMPAIGN_WIDE, *(scene.id for scene in table.state.all(Scene))]
    return [record for scene in scenes for record in table.state.everything_in(scene)]


def screens(table):
    return table.gm_view(table.state.campaign.showing), table.player_view()


def any_answer(prompt, random):
    if not isinstance(prompt, Choice):
        return prompt.throw(random)
    assert prompt.options, f"There is no way to answer: {prompt.question}"
    if prompt.free_text and random.random() < 0.3:
        return "Something typed"
    return random.choice(prompt.options).value


class AnyAnswers:
    """Stands in for a `Script`."""

    def __init__(self, random):
        self.random = random
        self.asked = 0

    def answer(self, prompt):
        self.asked += 1
        assert self.asked < MOST_PROMPTS, f"The questions never end: {prompt.key}"
        return any_answer(prompt, self.random)

    def finish(self):
        pass


def attempts(game, table, random, count, attempt):
    """What `attempt` returns for each of `count` random actions that the rules accept."""
    refused = 0
    while count:
        action = game.next_action(table.state, table.state.campaign.showing, random)
        try:
            result = attempt(action)
        except Refusal as refusal:
            # That is the codec's word for a value out of range.
            assert "can't be stored" not in str(refusal), action
            assert "\x01" not in str(refusal), action
            table.cancel()
            refused += 1
            assert refused < MOST_REFUSALS, "The player is stuck: everything is refused."
        else:
            count, refused = count - 1, 0
            yield result


def play_randomly(game, table, random, count):
    return attempts(game, table, random, count, lambda action: table.play(action, AnyAnswers(random)))
