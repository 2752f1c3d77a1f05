"""A table that is played as a user plays it, by JSON lines, with short ways to look at it."""

import json
from pathlib import Path

import pytest

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.model.codec import Codec
from zidara_vtt.model.records import CAMPAIGN_WIDE, Named
from zidara_vtt.model.scene import CAMPAIGN_ID, Campaign
from zidara_vtt.model.state import Patch
from zidara_vtt.rules.zidara.play.table import round_of
from zidara_vtt.rules.zidara.system import Zidara
from zidara_vtt.script import play_line
from zidara_vtt.storage.file import CampaignFile
from zidara_vtt.storage.store import Store
from zidara_vtt.table import Table


def table_in_memory():
    file = CampaignFile.blank(Path("unsaved.zidara"))
    Store(file, Codec(Zidara())).write([Patch(None, Campaign(id=CAMPAIGN_ID, name="Test", system="zidara"))])
    file.set_counter("next_id", CAMPAIGN_ID + 1)
    table = Table(file, Zidara())
    table.play(AddScene(name="Hall"))
    return table


def everything(state):
    return state.everything_in(CAMPAIGN_WIDE) + state.everything_in(state.campaign.showing)


def to(purpose, target=None, *dice, **more):
    """One intent of a roll."""
    return {"to": purpose, "target": target, "dice": dice, **more}


class Game:
    def __init__(self, table):
        self.table = table
        self.scene = table.state.campaign.showing

    def do(self, action, **fields):
        return play_line(self.table, json.dumps({"do": action, **fields}), Path())

    def refuses(self, words, action, *, overrulable=True, **fields):
        """Refused in these words with nothing changed; and if the GM may overrule it, she can."""
        before = everything(self.table.state)
        with pytest.raises(Refusal, match=words):
            self.do(action, **fields)
        assert everything(self.table.state) == before
        if overrulable:
            change = self.do(action, **fields, overrule=True)
            assert change.events[-1].gm.text.startswith("Overruled")
            self.table.undo()
        else:
            with pytest.raises(Refusal, match=words):
                self.do(action, **fields, overrule=True)

    def roll(self, who, *intents, **fields):
        return self.do("roll", who=who, intents=intents, **fields)

    def dice(self, action, **fields):
        """The sides of the dice that an action would throw first, hand by hand."""
        self.table.set_setting("real_dice", True)
        self.table.submit(self.table.codec.action(json.loads(json.dumps({"do": action, **fields}))))
        while not hasattr(self.table.prompt, "hands"):
            self.table.answer(self.table.prompt.options[0].value)
        hands = [hand.sides for hand in self.table.prompt.hands]
        self.table.cancel()
        return hands

    def built(self, who, *intents, **fields):
        """The roller's own dice."""
        return self.dice("roll", who=who, intents=intents or [to("other")], **fields)[0]

    def aim(self, intent, *targets, dice=("d8",), source="Ogre", **fields):
        return self.do("telegraph", intent=intent, targets=targets, dice=dice, source=source, **fields)

    def fear(self, intent, *targets, **fields):
        return self.aim(intent, *targets, against="confidence", **fields)

    def sheet(self, who, **fields):
        self.do("edit_character", who=who, **fields)

    def give(self, who, name, die="d8", **fields):
        self.do("add_condition", who=who, name=name, die=die, **fields)

    def place(self, **cells):
        for who, at in cells.items():
            self.do("place_token", who=who, at=at)

    def __getitem__(self, name):
        named = [r for r in everything(self.table.state) if isinstance(r, Named) and r.name == name]
        return [record for record in named if record.noun != "token"][-1]

    @property
    def round(self):
        return round_of(self.table.state, self.scene)

    def turn(self, who):
        return self.round.turn(self[who].id)

    def tags(self, name):
        """Those still standing."""
        return [tag.name for tag in self[name].tags if not tag.stripped]

    def conditions(self, who):
        return {condition.name: condition.die for condition in self[who].conditions}

    @property
    def gm(self):
        return self.table.gm_view(self.scene).game

    @property
    def heard(self):
        return " ".join(line.text for line in self.table.player_view().log)


def seat_the_crew(game):
    """No map and no tokens. Ash's Fight is a d8, Bex's Talk a d6, and the Ogre rolls a d8."""
    fight = {"name": "Fight", "lines": ["Soldier", "swordplay", "sword"]}
    sneak = {"name": "Sneak", "lines": ["Soldier", "tread softly"]}
    items = [{"name": "sword"}, {"name": "amulet", "attuned": True}]
    game.do("add_character", name="Ash", armour="d6", set_actions=[fight, sneak], items=items)
    game.do("add_character", name="Bex", set_actions=[{"name": "Talk", "lines": ["Envoy", "flatter"]}])
    game.do("add_character", name="Cal", armour="d4")
    game.do("add_threat", name="Ogre", challenge=4, tags=["Hide", "Bulk", "Reach"])
    game.do("start_scene")
    game.do("start_round")
    return game
