"""Dune's part in the suite that every game passes."""

from tests.rules.dune import random_player
from zidara_vtt.rules.dune.system import Dune

SYSTEM = Dune()
next_action = random_player.next_action

_SHEET = {"skills": {"battle": 6, "move": 5}, "drives": {"duty": 6}, "statements": {"duty": "I serve."}}
OPENING = [
    {"do": "add_character", "name": "Ana", "focuses": ["Blades"], "assets": ["Knife"], **_SHEET},
    {"do": "add_character", "name": "Bel", **_SHEET},
    {"do": "add_character", "name": "Count", "role": "npc", "rank": "major", "assets": ["Sword"], **_SHEET},
    {"do": "add_character", "name": "Guard", "role": "npc"},
    {"do": "lay_out", "kind": "skirmish", "who": ["Ana", "Bel", "Count", "Guard"]},
]
SECRETS = {
    "character": {"do": "add_character", "name": "Spy", "role": "npc", "hidden": True, "zone": "Cover"},
    "what a hidden character has and does": [
        {"do": "add_character", "name": "Spy", "role": "npc", "hidden": True, "zone": "Cover"},
        {"do": "add_asset", "name": "Dart", "owner": "Spy", "zone": "Cover"},
        {"do": "add_trait", "name": "Poisoner", "on": "Spy"},
        {"do": "move", "who": "Spy", "asset": "Dart", "to": "Near side"},
        {"do": "create_asset", "who": "Spy", "name": "Ambush", "faces": [5, 5]},
    ],
    "asset": {"do": "add_asset", "name": "Mine", "zone": "Open ground", "hidden": True},
    "a player's asset": {"do": "add_asset", "name": "Tooth", "owner": "Ana", "hidden": True},
    "link": {"do": "link_boxes", "a": "Near side", "b": "Far side", "hidden": True},
    "zone": [
        {"do": "add_box", "name": "Cellar", "from_box": "Near side", "hidden": True},
        {"do": "add_asset", "name": "Cache", "zone": "Cellar"},
        {"do": "add_trait", "name": "Dark", "on": "Cellar"},
    ],
    "trait": {"do": "add_trait", "name": "Watched", "on": "Ana", "hidden": True},
    "obstacle": {"do": "add_trait", "name": "Pit", "kind": "obstacle", "on": "Open ground", "hidden": True},
    "task": {"do": "add_task", "name": "Alarm", "requirement": 6, "hidden": True},
    "an opponent's sheet": {"do": "edit_character", "who": "Count", "traits": ["Traitor"], "notes": "Lies."},
}
PLAY = [
    {"do": "start_conflict"},
    {"do": "move", "who": "Ana", "to": "Open ground", "manner": "bold"},
    {"do": "pass_turn", "who": "Guard"},
    {"do": "gain_information", "who": "Bel", "dice": 3, "pay": "threat"},
    {"do": "attack", "who": "Count", "target": "Ana", "asset": "Sword", "overrule": True},
    {"do": "end_scene"},
]
