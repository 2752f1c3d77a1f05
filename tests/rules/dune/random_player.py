"""A seeded player who tries every kind of Dune action, legal or not, from what is on the table."""

from zidara_vtt.model.boxes import boxes
from zidara_vtt.model.codec import Codec
from zidara_vtt.rules.dune.play.table import assets, characters, conflict_of, standing_of
from zidara_vtt.rules.dune.records import Task, Trait
from zidara_vtt.rules.dune.system import Dune
from zidara_vtt.rules.dune.terms import DRIVES, KINDS, SKILLS

CODEC = Codec(Dune())
OFTEN = {"attack": 12, "move": 8, "aid": 4, "resist_defeat": 3, "add_character": 3, "add_asset": 3}
FLAGS = (
    "tangible",
    "defensive",
    "movable",
    "temporary",
    "in_hand",
    "parries",
    "vehicle",
    "military",
    "hidden",
)


def next_action(state, scene, random):
    """The rules may well refuse it."""
    one = random.choice

    def chance(odds=0.2):
        return random.random() < odds

    def ref(records):
        return one(records).id if records else "Nothing"

    def maybe(value, odds=0.3):
        return value if chance(odds) else None

    people, things, zones = characters(state, scene), assets(state, scene), boxes(state, scene)
    traits, tasks = state.all(Trait, scene), state.all(Task, scene)
    down = [who for who in people if standing_of(state, scene, who).defeated]
    aside = [asset for asset in things if asset.id in conflict_of(state, scene).aside]
    actor, name = ref([who for who in people if who not in down] or people), f"Name {random.randrange(1000)}"
    who, pay = {"who": actor}, {"pay": one(("momentum", "threat", "both"))}
    wielded = who | {"asset": maybe(ref([asset for asset in things if asset.owner == actor]))}
    deed = wielded | pay | {"skill": maybe(one(SKILLS)), "focus": chance(), "dice": one((2, 2, 2, 3, 5))}
    deed |= {"free": chance(0.4), "secret": chance(0.05), "complication_range": one((1, 1, 4))}
    deed |= {"determination": [one(("die", "reroll"))] * chance(0.1), "helpers": [ref(people)] * chance()}
    deed |= {"easier": [ref(traits + things)] * chance()}
    kit = {flag: chance(0.4) for flag in FLAGS} | {"quality": one((0, 1, 2)), "zone": maybe(ref(zones), 0.6)}
    kit |= {"owner": maybe(ref(people), 0.8)}
    sheet = {
        "rank": one(("minor", "notable", "major")),
        "zone": maybe(ref(zones)),
        "determination": one((0, 3)),
    }
    sheet |= {"skills": {one(SKILLS): one((4, 8))}, "statements": {one(DRIVES): "So it is."}}
    second = {"asset": maybe(ref(things)), "to": ref(zones)}
    makers = {kind: {} for kind in ("end_conflict", "next_round", "end_scene", "start_adventure")} | {
        "add_character": sheet | {"name": name, "role": one(("player", "supporting", "npc", "npc"))},
        "edit_character": who | sheet | {"hidden": chance(), "present": chance(0.9)},
        "edit_standing": who | {"defeated": chance(), "acted": chance()},
        "copy_character": who,
        "remove_character": who if len(people) > 3 else {"who": "Nobody"},
        "add_asset": kit | {"name": name},
        "edit_asset": kit | {"asset": ref(things), "set_aside": chance(0.5), "remove": chance()},
        "keep_asset": {"asset": ref([asset for asset in things if asset.temporary])},
        "recover_asset": who | {"asset": ref(aside), "free": chance(0.7)},
        "add_trait": {
            "name": name,
            "kind": one(("trait", "obstacle")),
            "on": maybe(ref(people + zones), 0.7),
        },
        "edit_trait": {"trait": ref(traits), "hidden": chance(), "remove": chance()},
        "add_task": {"name": name, "requirement": one((2, 6))},
        "edit_task": {
            "task": ref(tasks),
            "progress": one((0, 9)),
            "requirement": maybe(3),
            "remove": chance(),
        },
        "lay_out": {"kind": one(KINDS), "who": [ref(people), ref(people)], "replace": True},
        "link_boxes": {"a": ref(zones), "b": ref(zones), "hidden": chance(), "one_way": chance()},
        "edit_zone": {"zone": ref(zones), "hidden": chance()},
        "remove_zone": {"zone": ref(zones)},
        "start_conflict": {"kind": one(KINDS)},
        "pass_turn": who,
        "keep_initiative": pay,
        "edit_conflict": {"kind": one(KINDS), "up": one(("players", "opposition"))},
        "set_house_rules": {"meeting_wins": chance(0.7), "reach": one(("linked", "any", "any"))},
        "test": deed | {"against": maybe(ref(people)), "task": maybe(ref(tasks))},
        "create_trait": deed | {"name": name, "on": maybe(ref(people + zones))},
        "create_asset": deed | {"name": name, "zone": maybe(ref(zones)), "defensive": chance()},
        "overcome": deed | {"obstacle": ref(traits)},
        "gain_information": deed,
        "remove_trait": deed | {"trait": ref(traits)},
        "move": (wielded if chance(0.4) else deed | {"manner": one(("subtle", "bold"))})
        | {"to": ref(zones), "second": maybe(second, 0.15)},
        "attack": deed | {"target": ref(people * 3 + things), "requirement": maybe(2)},
        "target_asset": deed | {"target": ref(things)},
        "resist_defeat": pay | {"who": ref(down), "adds": one((0, 1))},
        "aid": deed | {"ally": ref(down)},
        "edit_pools": {"momentum": random.randrange(8), "threat": random.randrange(9)},
        "spend": {"pool": one(("momentum", "threat")), "trait": maybe(name)},
        "spend_determination": who | {"trait": maybe(name)},
    }
    (kind,) = random.choices(list(makers), [OFTEN.get(kind, 1) for kind in makers])
    return CODEC.action({"do": kind, "overrule": chance(), **makers[kind]})
