"""Zi'Dara's part in the suite that every game passes."""

from tests.rules.zidara import random_player
from tests.rules.zidara.game import to
from zidara_vtt.rules.zidara.system import Zidara

SYSTEM = Zidara()
next_action = random_player.next_action

_FIGHT = {"name": "Fight", "lines": ["Soldier", "swordplay", "sword"]}
OPENING = [
    {"do": "add_character", "name": "Ash", "armour": "d6", "set_actions": [_FIGHT], "at": [8, 8]},
    {"do": "add_character", "name": "Bex", "set_actions": [{"name": "Talk", "lines": ["Envoy"]}]},
    {"do": "add_threat", "name": "Ogre", "challenge": 4, "tags": ["Hide", "Bulk", "Reach"], "at": [9, 8]},
    {"do": "start_scene"},
    {"do": "start_round"},
]
SECRETS = {
    "threat": {"do": "add_threat", "name": "Spy", "challenge": 2, "hidden": True, "at": [1, 1]},
    "tag": {"do": "add_tags", "target": "Ogre", "tags": [{"name": "Cursed", "hidden": True}]},
    "weak point": {"do": "edit_tag", "target": "Ogre", "tag": "Bulk", "weak": True},
    "stake": {"do": "add_stake", "name": "Plot", "challenge": 2, "clock": "d2", "hidden": True},
    "clock": {"do": "add_clock", "name": "Doom", "die": "d2", "kind": "scene", "hidden": True},
    "zone": {"do": "add_zone", "name": "Crypt", "tags": ["Bones"], "hidden": True},
    "draft": {"do": "telegraph", "source": "Ogre", "intent": "Ambush", "targets": ["Ash"], "draft": True},
}
PLAY = [
    {"do": "telegraph", "source": "Ogre", "intent": "Club", "targets": ["Ash"]},
    {"do": "roll", "who": "Ash", "intents": [to("strip", "Ogre", "d8", tag="Hide")]},
    {"do": "end_round"},
]
