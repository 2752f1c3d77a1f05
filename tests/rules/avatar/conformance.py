"""Avatar Legends' part in the suite that every game passes."""

from tests.rules.avatar import random_player
from tests.rules.avatar.game import CAST
from zidara_vtt.rules.avatar.system import Avatar
from zidara_vtt.rules.avatar.techniques import rulebook

SYSTEM = Avatar()
next_action = random_player.next_action

_ALL = [technique.name for technique in rulebook().values() if technique.family != "basic"]
OPENING = [
    *CAST,
    {"do": "edit_character", "who": "Ash", "techniques": _ALL, "most_fatigue": 12},
    {"do": "edit_npc", "who": "Foe", "techniques": _ALL, "balance": 1},
    {"do": "start_exchange", "combatants": ["Ash", "Foe"]},
]
SECRETS = {
    "approach": {"do": "choose_approach", "who": "Foe", "approach": "evade"},
    "hidden": {"do": "add_npc", "name": "Spy", "hidden": True, "at": [1, 1]},
    "hidden in the exchange": [
        {"do": "add_npc", "name": "Spy", "hidden": True, "at": [1, 1]},
        {"do": "choose_approach", "who": "Spy", "approach": "evade"},
        {"do": "engage", "who": "Spy", "targets": ["Ash"]},
        {"do": "inflict", "who": "Spy", "fatigue": 1},
    ],
    "principle": {
        "do": "edit_npc",
        "who": "Foe",
        "principle": "Greed",
        "drive": "Gold",
        "notes": "A traitor",
    },
    "balance": {"do": "edit_npc", "who": "Foe", "balance": 2},
    "tier": {"do": "edit_npc", "who": "Foe", "tier": "master"},
    "techniques": {"do": "learn_technique", "who": "Goon", "technique": "Pounce"},
}
PLAY = [
    {"do": "choose_approach", "who": "Foe", "approach": "attack"},
    {"do": "choose_approach", "who": "Ash", "approach": "defend"},
    {"do": "reveal_approaches"},
    {"do": "stance", "who": "Ash", "modifier": 4},
    {"do": "use_technique", "who": "Ash", "technique": "Retaliate"},
    {"do": "use_technique", "who": "Foe", "technique": "Strike", "targets": ["Ash"]},
    {"do": "end_exchange"},
    {"do": "move", "who": "Bex", "move": "trick", "target": "Foe"},
]
