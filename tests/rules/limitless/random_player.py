"""Takes any action at all, more often one that moves the round on."""

from zidara_vtt.model.codec import Codec
from zidara_vtt.model.tokens import tokens_in
from zidara_vtt.rules.limitless.play.distance import BANDS
from zidara_vtt.rules.limitless.play.table import fight_of
from zidara_vtt.rules.limitless.records import STATS, Character, Foe
from zidara_vtt.rules.limitless.system import Limitless
from zidara_vtt.rules.limitless.views import PARTS

_CODEC = Codec(Limitless())
_ONWARD = {
    "idle": ["start_round"],
    "stage": ["plan", "plan", "plan_group", "start_countdown"],
    "declare": ["declare"] * 5 + ["plan", "roll_checks"],
    "roll": ["roll_checks"],
    "resolve": ["resolve"],
    "done": ["start_round"],
}


def next_action(state, scene, random):
    pick = random.choice
    crew, foes = state.all(Character), state.all(Foe, scene)

    def one(group):
        return pick(group).id if group else "Nobody"

    def often(chance):
        return random.random() < chance

    def cell():
        return [random.randint(4, 14), random.randint(4, 12)]

    def sheet():
        bow = {"name": "bow", "ranged": True, "power": 2, "usage": pick(["d4", "d8", None])}
        return {stat.lower(): random.randint(3, 18) for stat in STATS} | {
            "weapons": random.sample([bow, {"name": "axe", "power": 4, "defense": 1}], random.randint(0, 2)),
            "armour": {part: random.randint(0, 2) for part in PARTS},
            "wounds": {},
            "shield": random.randint(0, 2),
            "status": pick(["present"] * 8 + ["distant", "down", "absent"]),
        }

    def plan(kinds):
        return {"kind": pick(["melee"] * 3 + ["ranged"] * 2 + kinds), "cover": [pick(PARTS)] * often(0.2)}

    who, foe, anyone, other = one(crew), one(foes), one([*crew, *foes]), one([*crew, *foes])
    stance, name = pick(["even", "aggressive", "defensive"]), f"Name {random.randrange(99)}"
    at = cell() if often(0.6) else None
    lines = {
        "add_character": {"name": name, "at": at, **sheet()},
        "edit_character": {"who": who, **sheet()},
        "add_foe": {
            "name": name,
            "at": at,
            "hidden": often(0.3),
            "falls_at": random.randint(0, 3),
            **sheet(),
        },
        "edit_foe": {"who": foe, **sheet()},
        pick(["remove_character", "remove_foe"]): {"who": anyone},
        "place_party": {"at": cell()},
        "set_house_rules": {
            "armour": pick(["dice", "separate", "flat"]),
            "foes_recover": pick(["ask", "next_round"]),
            "stagger_stops_attacks": often(0.5),
            "boundary": pick(["nearer", "farther"]),
        },
        "start_round": {"repeat": often(0.7)},
        "plan": {"who": foe, "target": who, **plan(["move", "other"])},
        "declare": {"who": who, "target": foe, "stance": stance, "stat": pick(["", "", "", *STATS])}
        | plan(["move", "other", "chase", "recover"]),
        "plan_group": {"foes": [foe, anyone], "target": pick([who, None]), "kind": pick(["attack", "move"])},
        "withdraw": {"who": anyone},
        "resolve": {"all": often(0.2), "defend": [anyone] * often(0.2)},
        "edit_check": {"who": who, "successes": random.randint(0, 2), "intensity": random.randint(0, 20)},
        "edit_turn": {"who": anyone, "moved": 0, "reeling": often(0.3)},
        "check": {"who": who, "stat": pick(STATS), "combat": often(0.5)},
        "recover": {"who": who},
        "roll_usage": {"who": anyone},
        "strike": {"who": anyone, "target": other, "defended": often(0.5)},
        "damage": {"who": anyone, "amount": random.randint(0, 12), "melee": often(0.5)},
        "set_distance": {"who": anyone, "targets": [other], "band": pick(BANDS)},
        "move": {"who": anyone, "target": other, "band": pick(BANDS)},
        "walk_token": {"token": one(tokens_in(state, scene)), "to": cell()},
        "copy_tokens": {"tokens": [one(tokens_in(state, scene))]},
        **{key: {} for key in ("start_countdown", "call_time", "roll_checks", "end_fight")},
    }
    key = pick(_ONWARD[fight_of(state, scene).phase] if often(0.65) else list(lines))
    return _CODEC.action({"do": key, **lines[key], "overrule": often(0.1)})
