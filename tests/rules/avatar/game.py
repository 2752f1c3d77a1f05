"""A table that is played as a user plays it, by JSON lines, with short ways to look at it."""

import json
from pathlib import Path

import pytest

from zidara_vtt.errors import Refusal
from zidara_vtt.rules.avatar.play.facts import statuses_of
from zidara_vtt.rules.avatar.play.table import actors, fight_of
from zidara_vtt.script import play_line

STRONG, WEAK, MISS = [6, 6], [4, 3], [1, 1]
ORDER = ["defend", "attack", "evade", "results"]
CAST = [
    {"do": "add_character", "name": "Ash", "principles": ["Care", "Force"], "passion": 2, "at": [2, 2]},
    {"do": "add_character", "name": "Bex", "principles": ["Duty", "Freedom"]},
    {"do": "add_npc", "name": "Foe", "tier": "legendary", "principle": "Order", "at": [3, 2]},
    {"do": "add_npc", "name": "Goon", "tier": "legendary"},
    {"do": "engage", "who": "Ash", "targets": ["Foe"]},
]


class Game:
    """Ash and Bex against Foe and Goon. Ash has Passion +2, and is engaged with Foe."""

    def __init__(self, table):
        self.table = table
        self.scene = table.state.campaign.showing
        for line in CAST:
            self.do(**line)

    def do(self, do, **fields):
        return play_line(self.table, json.dumps({"do": do, **fields}), Path())

    def refuses(self, words, do, *, overrulable=True, **fields):
        """Refused in these words; and if the GM may overrule it, she can."""
        with pytest.raises(Refusal, match=words) as refusal:
            self.do(do, **fields)
        assert refusal.value.overrulable == overrulable
        if overrulable:
            assert self.do(do, **fields, overrule=True).events[-1].gm.text.startswith("Overruled")
            self.table.undo()

    def __getitem__(self, name):
        return next(who for who in actors(self.table.state, self.scene) if who.name == name)

    def set(self, who, **fields):
        self.do("edit_character" if self[who].noun == "character" else "edit_npc", who=who, **fields)

    @property
    def fight(self):
        return fight_of(self.table.state, self.scene)

    def marks(self, name):
        """As in "2 Afraid Impaired +1": fatigue, conditions, statuses, and balance unless it is 0."""
        who = self[name]
        statuses = statuses_of(self.table.state, self.fight, who)
        return " ".join(
            [str(who.fatigue), *who.conditions, *statuses, *[f"{who.balance:+d}"] * bool(who.balance)]
        )

    def shows(self, **expected):
        assert {name: self.marks(name) for name in expected} == expected

    def engaged(self, name="Ash"):
        return sorted(self.table.state.lookup(key).name for key in self.fight.engaged_with(self[name].id))

    def holds(self, name):
        return sum(each.hold for each in self.fight.lasting if each.name == name)

    def exchange(self, ash, **others):
        """End any that is under way, and play the next as far as the reveal."""
        if self.fight.step != "none":
            self.end()
        self.do("start_exchange")
        for who, approach in (
            {"Foe": "attack", "Goon": "attack", "Ash": ash, "Bex": "evade"} | others
        ).items():
            self.do("choose_approach", who=who, approach=approach)
        self.do("reveal_approaches")

    def reach(self, step):
        while ORDER.index(self.fight.step) < ORDER.index(step):
            self.do("next_step", overrule=True)

    def roll(self, faces=STRONG, who="Ash", **fields):
        self.reach(self.fight.part(self[who].id).approach)
        self.do("stance", who=who, faces=faces, **fields)

    def use(self, technique, *targets, who="Ash", **choose):
        part = self.fight.part(self[who].id)
        self.reach(part.approach)
        if self[who].noun == "character" and not part.resolved:
            self.roll(who=who)
        self.do("use_technique", who=who, technique=technique, targets=targets, choose=choose)

    def cannot(self, words, technique, *targets, who="Ash"):
        self.refuses(words, "use_technique", who=who, technique=technique, targets=targets)

    def strike(self, target="Ash", by="Foe", **choose):
        """Free to the attacker, and 2 fatigue to the target unless they choose otherwise."""
        self.use("Strike", target, who=by, **choose)

    def end(self, **choose):
        self.reach("results")
        self.do("end_exchange", choose=choose)

    def move(self, move, faces, who="Ash", **fields):
        return " ".join(e.gm.text for e in self.do("move", who=who, move=move, faces=faces, **fields).events)

    @property
    def gm(self):
        return self.table.gm_view(self.scene).game

    @property
    def left_to_gm(self):
        log = self.table.gm_view(self.scene).log
        return " ".join(line.text for line in log if line.text.startswith("Left to you"))

    @property
    def heard(self):
        return " ".join(line.text for line in self.table.player_view().log)
