"""LIMITLESS's part in the suite that every game passes."""

from tests.rules.limitless import random_player
from tests.rules.limitless.game import BOW, CLUB, SWORD
from zidara_vtt.rules.limitless.system import Limitless

SYSTEM = Limitless()
next_action = random_player.next_action

OPENING = [
    {"do": "add_character", "name": "Ash", "agility": 15, "weapons": [SWORD], "shield": 2, "at": [8, 8]},
    {"do": "add_character", "name": "Bex", "dexterity": 16, "weapons": [BOW], "armour": {"body": 1}},
    {"do": "add_foe", "name": "Ogre", "weapons": [CLUB, BOW], "armour": {"body": 2}, "at": [9, 8]},
    {"do": "start_round"},
]
_SPY = {"do": "add_foe", "name": "Spy", "hidden": True, "at": [8, 9]}
SECRETS = {
    "a foe who is Close": _SPY,
    "its plan": [_SPY, {"do": "plan", "who": "Spy", "text": "creeps nearer"}],
    "harm to it": [_SPY, {"do": "damage", "who": "Spy", "amount": 7}],
    "its Stagger": [_SPY, {"do": "edit_foe", "who": "Spy", "staggered": True}],
    "notes": {"do": "edit_foe", "who": "Ogre", "notes": "A coward", "falls_at": 50, "vigor": 3},
    "notes on a character": {"do": "edit_character", "who": "Ash", "notes": "Cursed"},
    "a plan that is thought better of": {"do": "plan", "who": "Ogre", "target": "Bex", "weapon": "bow"},
}
PLAY = [
    {"do": "plan", "who": "Ogre", "target": "Ash"},
    {"do": "declare", "who": "Ash", "target": "Ogre", "cover": ["head"]},
    {"do": "declare", "who": "Bex", "target": "Ogre", "weapon": "bow"},
    {"do": "roll_checks"},
    {"do": "resolve", "all": True},
    {"do": "strike", "who": "Ogre", "target": "Ash", "defended": True},
    {"do": "start_round", "overrule": True},
]
