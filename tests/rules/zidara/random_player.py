"""A seeded player who tries every kind of Zi'Dara action, legal or not, from what is on the table."""

from typing import get_args

from zidara_vtt.model.codec import Codec
from zidara_vtt.model.prompts import Choice
from zidara_vtt.model.scene import Scene, Token, Zone
from zidara_vtt.rules.zidara.play.intents import AIMED_AT
from zidara_vtt.rules.zidara.play.table import clocks, open_telegraphs
from zidara_vtt.rules.zidara.records.conditions import Fits, Lever
from zidara_vtt.rules.zidara.records.crew import Archetype, Character, Gift
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.site import Thing
from zidara_vtt.rules.zidara.records.threats import EffectKind, Stake, Threat
from zidara_vtt.rules.zidara.starters import STARTERS
from zidara_vtt.rules.zidara.system import Zidara

CODEC = Codec(Zidara())
DICE = ("d2", "d4", "d6", "d8", "d10", "d12")
TAGS = ("Armoured", "Reach", "Old", "Loyal", "Sigil", "Tough")
CONDITIONS = (*(kind.name for kind in STARTERS), "Frozen")
CROWD = 4
OFTEN = {
    "roll": 14,
    "telegraph": 7,
    "end_round": 3,
    "add_condition": 4,
    "spend_condition": 3,
    "start_round": 2,
}


class RandomAnswerer:
    """Stands in for a `Script`."""

    def __init__(self, random):
        self.random = random

    def answer(self, prompt):
        if not isinstance(prompt, Choice):
            return prompt.throw(self.random)
        assert prompt.options, f"No way to answer: {prompt.question}"
        if prompt.free_text and self.random.random() < 0.3:
            return "Something typed"
        return self.random.choice(prompt.options).value

    def finish(self):
        pass


def next_action(state, scene, random):
    """The rules may well refuse it."""
    player = _Player(state, scene, random)
    makers = player.running() | player.playing() | player.editing() | player.exploring()
    kind = random.choices(list(makers), [OFTEN.get(kind, 1) for kind in makers])[0]
    if len(player.crowds.get(kind, ())) >= CROWD:
        kind = kind.replace("add", "remove")
    elif kind.startswith("remove") and len(player.crowds.get(kind.replace("remove", "add"), "..")) < 2:
        kind = kind.replace("remove", "add")
    return CODEC.action({"do": kind, "scene": scene, "overrule": player.chance(0.15), **makers[kind]()})


class _Player:
    def __init__(self, state, scene, random):
        self.random = random
        self.crew, self.threats = state.all(Character), state.all(Threat, scene)
        self.stakes, self.clocks = state.all(Stake, scene), clocks(state, scene)
        self.zones, self.tokens = state.all(Zone, scene), state.all(Token, scene)
        self.telegraphs = open_telegraphs(state, scene) * 3 + state.all(Telegraph, scene)
        self.actors = self.crew + self.threats
        self.everything = self.actors + self.stakes + self.clocks + self.zones
        self.crowds = {"add_character": self.crew, "add_threat": self.threats, "add_stake": self.stakes}
        self.crowds |= {"add_clock": self.clocks, "add_zone": [z for z in self.zones if not z.box]}
        self.boxes, self.things = [zone for zone in self.zones if zone.box], state.all(Thing, scene)
        self.maps = [other for other in state.all(Scene) if other.id != scene]

    def chance(self, odds=0.25):
        return self.random.random() < odds

    def one(self, things):
        return self.random.choice(things)

    def maybe(self, value, odds=0.3):
        return value if self.chance(odds) else None

    def some(self, things, most=2):
        return self.random.sample(things, self.random.randint(0, min(most, len(things))))

    def ref(self, records):
        return self.one(records).id if records else "Nobody"

    def name(self, noun):
        return f"{noun} {self.random.randrange(1000)}"

    def cell(self):
        return [self.random.randrange(6), self.random.randrange(6)]

    def part(self, holders, field, holder_key, part_key):
        """Somebody, and one of their conditions, tags, traits or items."""
        pairs = [(holder.id, part.name) for holder in holders for part in getattr(holder, field)]
        return dict(zip((holder_key, part_key), self.one(pairs or [("Nobody", "Nothing")]), strict=True))

    def tags(self):
        return [
            {
                "name": name,
                "kind": self.one(("going", "going", "attack", "drive")),
                "tough": 9 * (name == "Tough"),
            }
            | {flag: self.chance(0.15) for flag in ("hidden", "weak", "first")}
            for name in self.some(TAGS, 4)
        ]

    def sheet(self):
        return {
            "archetypes": self.some(get_args(Archetype), 8),
            "set_actions": [{"name": "Fight", "lines": ["sword", *self.some("abcdef", 6)]}],
            "traits": [{"name": gift, "gives": gift} for gift in self.some(get_args(Gift), 6)],
            "items": [
                {"name": "sword", "tags": self.some(TAGS)},
                {"name": "kit", "kit": True, "in_bag": self.chance(0.7)},
            ],
            "armour": self.one((*DICE, "d12+d4")),
            "confidence": self.one(DICE),
            "bars": self.random.randint(1, 4),
            "aspiration_die": self.one(DICE),
            "status": self.one(("present",) * 7 + ("absent",)),
        }

    def threat(self):
        allegiance = self.one(("foe", "foe", "foe", "ally", "summon"))
        return {"challenge": self.random.randint(1, 6), "tags": self.tags(), "allegiance": allegiance} | {
            "layered": self.chance(),
            "hidden": self.chance(0.15),
            "kin": self.maybe("Kin"),
        }

    def intent(self):
        purpose = self.one([*AIMED_AT, "strip", "strip", "answer", "answer"])
        targets = [t for t in self.everything + self.telegraphs if isinstance(t, AIMED_AT[purpose])]
        target = self.one(targets) if targets else None
        tags = [tag.name for tag in getattr(target, "tags", ())]
        carried = [held.name for held in getattr(target, "conditions", ()) if purpose == "break"]
        return {
            "to": purpose,
            "target": target and target.id,
            "tag": self.one([*tags, ""]),
            "what": self.one(carried or CONDITIONS),
            "dice": self.some(DICE) if self.chance() else [],
            "against": self.maybe(self.one(DICE), 0.05),
            "shape": self.one(("burst", "cone", "line")),
            "only": self.maybe(self.one(getattr(target, "targets", [None]))),
        } | {flag: self.chance(0.15) for flag in ("in_the_way", "opening", "piercing", "sweep")}

    def roll(self):
        combo = [{"who": who.id, "set_action": self.maybe("Fight")} for who in self.some(self.crew)]
        intents = [self.intent() for _ in range(self.one((1, 1, 2)))]
        if self.chance(0.1):
            intents = [{"to": "area", "toward": self.cell()}, self.intent() | {"target": None}]
        return {
            "who": self.ref(self.crew),
            "set_action": self.one(("Fight", "Fight", "Talk")),
            "intents": intents,
            "combo": combo if self.chance() else [],
            "bring": self.some(TAGS) if self.chance() else [],
            "beyond": self.chance(0.05),
            "mechanic": self.chance(),
        }

    def telegraph(self):
        effect = {"kind": self.one(get_args(EffectKind)), "name": self.one(CONDITIONS)}
        return {
            "intent": self.name("Blow"),
            "source": self.maybe(self.ref(self.threats), 0.7),
            "targets": [self.ref(self.crew * 2 + self.everything) for _ in range(self.one((1, 1, 3)))],
            "dice": [self.one(DICE) for _ in range(self.one((1, 1, 3)))],
            "against": self.one(("armour", "confidence")),
            "effect": self.maybe(effect),
            "one_answer": self.chance(0.1),
            "unseen": self.chance(0.1),
        }

    def running(self):
        bare = ("start_scene", "end_scene", "start_round", "hand_over", "leave_rounds", "turn_up_telegraphs")
        landings = [
            {},
            {"all": True},
            {"telegraph": self.ref(self.telegraphs)},
            {"target": self.ref(self.crew)},
        ]
        return dict.fromkeys(bare, dict) | {
            "end_round": lambda: {"last": self.chance(0.1)},
            "land": lambda: self.one(landings),
            "telegraph": lambda: (
                self.telegraph()
                | {"draft": self.chance(0.15), "area": self.maybe({"at": self.cell(), "length": 2}, 0.1)}
            ),
            "repeat_telegraphs": lambda: {"draft": self.chance()},
            "tick_clock": lambda: {"clock": self.ref(self.clocks + self.stakes), "sizes": self.one((1, 2))},
            "reveal_tag": lambda: self.part(self.threats + self.stakes, "tags", "target", "tag"),
            "place_token": lambda: {"who": self.ref(self.actors), "at": self.cell()},
            "walk_token": lambda: {"token": self.ref(self.tokens), "to": self.cell()},
        }

    def playing(self):
        who, actor = {"who": self.ref(self.crew)}, {"who": self.ref(self.actors)}
        hit = (
            {"telegraph": self.ref(self.telegraphs)}
            if self.chance(0.7)
            else {"target": self.ref(self.threats)}
        )
        return dict.fromkeys(("hold", "take_breath", "take_hurt"), lambda: who) | {
            "roll": self.roll,
            "defend": lambda: who | {"pull": self.maybe(self.ref(self.threats), 0.6)},
            "take_hit": lambda: actor | hit,
            "extra_action": lambda: who | {"by": self.one(("resolve", "hiding", "confidence"))},
            "open_bag": lambda: who | {"item": "kit"},
            "use_trait": lambda: self.part(self.crew, "traits", "who", "trait"),
            "consequence": lambda: who | {"against": self.one(("armour", "confidence"))},
            "quick_heal": lambda: who | {"by": self.one((None, "aura", "kit", "confidence", "blood"))},
            "catch_bites": lambda: who | {"big": self.chance()},
            "downtime": lambda: who | {"slot": self.one(("catch", "armour", "crew"))},
            "add_condition": lambda: (
                actor
                | {
                    "name": self.one(CONDITIONS),
                    "die": self.one(DICE),
                    "by": self.maybe(self.ref(self.actors), 0.6),
                }
            ),
            "spend_condition": lambda: self.part(self.actors, "conditions", "who", "name"),
        }

    def exploring(self):
        place, who = {"place": self.ref(self.boxes)}, {"who": self.ref(self.crew)}
        box, thing = {"box": self.ref(self.boxes)}, {"thing": self.ref(self.things)}
        trap = {"trap": self.ref([stake for stake in self.stakes if stake.trap])}
        laid = {"dice": [self.one(DICE)], "runs": self.maybe(self.one(DICE))}
        return {
            "add_site": lambda: {"name": self.name("Site")},
            "generate_site": lambda: {"places": 2, "seed": self.random.randrange(1000)},
            "add_scene": lambda: {"name": self.name("Map")},
            "add_box": lambda: {"name": self.name("Box"), "from_box": self.maybe(box["box"], 0.8)},
            "link_boxes": lambda: (
                {"a": box["box"], "b": self.ref(self.boxes), "cost": self.maybe("A drop")}
                | {flag: self.chance() for flag in ("hidden", "one_way")}
            ),
            "put_in_box": lambda: box | {"who": self.ref(self.actors)},
            "attach_map": lambda: box | {"map": self.maybe(self.ref(self.maps), 0.8)},
            "open_map": lambda: box,
            "close_map": dict,
            "edit_site": lambda: {
                "secret": self.name("Secret"),
                "secret_known": self.chance(),
                "waiting": "Dogs",
            },
            "stock_place": lambda: place,
            "go": lambda: {"to": self.ref(self.boxes), "who": [each.id for each in self.some(self.crew)]},
            "stir_alarm": lambda: {"cause": self.one(("time", "noise"))},
            "add_trap": lambda: place | laid | {"name": self.name("Trap")},
            "edit_trap": lambda: trap | laid | place,
            "spring_trap": lambda: trap | who,
            "add_thing": lambda: place | {"name": self.name("Thing"), "item": "bell", "loud": self.chance()},
            "edit_thing": lambda: thing | {"hidden": self.chance(), "remove": self.chance()},
            "take_thing": lambda: thing | who,
        }

    def editing(self):
        who, threat = {"who": self.ref(self.crew)}, {"threat": self.ref(self.threats)}
        stake, clock = {"stake": self.ref(self.stakes)}, {"clock": self.ref(self.clocks)}
        made, die, tagged = (
            {"telegraph": self.ref(self.telegraphs)},
            self.one(DICE),
            self.threats + self.stakes,
        )
        x, y = self.cell()
        square = [[x, y], [x + 3, y], [x + 3, y + 3], [x, y + 3]]
        return {
            "add_character": lambda: (
                self.sheet() | {"name": self.name("Hero"), "at": self.maybe([x, y], 0.6)}
            ),
            "edit_character": lambda: who | self.sheet() | {"aura": 3, "resolve": 2},
            "remove_character": lambda: who,
            "edit_turn": lambda: who | {"actions": self.random.randrange(4)},
            "edit_party": lambda: {"goal_die": die},
            "edit_scene": lambda: {"pace": self.one(("breather", "usual", "hard"))},
            "add_threat": lambda: self.threat() | {"name": self.name("Foe"), "at": self.maybe([x, y], 0.6)},
            "edit_threat": lambda: threat | self.threat() | {"fallen": self.chance()},
            "remove_threat": lambda: threat,
            "add_tags": lambda: {"target": self.ref(tagged), "tags": [self.name("Tag")]},
            "edit_tag": lambda: (
                self.part(tagged, "tags", "target", "tag")
                | {self.one(("stripped", "hidden", "weak", "remove")): self.chance(0.7)}
            ),
            "add_stake": lambda: {
                "name": self.name("Stake"),
                "challenge": 3,
                "tags": self.tags(),
                "clock": self.maybe(die),
            },
            "edit_stake": lambda: (
                stake | {"state": self.one(("open", "open", "won", "lost")), "hidden": self.chance()}
            ),
            "remove_stake": lambda: stake,
            "add_clock": lambda: {
                "name": self.name("Clock"),
                "die": die,
                "kind": self.one(("event", "alarm", "campaign")),
            },
            "edit_clock": lambda: clock | {"die": die, "hidden": self.chance()},
            "remove_clock": lambda: clock,
            "add_zone": lambda: {"name": self.name("Place"), "outline": square if self.chance(0.7) else []},
            "remove_zone": lambda: {"zone": self.ref(self.zones)},
            "edit_telegraph": lambda: made | self.telegraph(),
            "remove_telegraph": lambda: made,
            "edit_condition": lambda: (
                self.part(self.actors, "conditions", "who", "name") | {"announced": True}
            ),
            "define_condition": lambda: {
                "name": "Frozen",
                "fits": self.one(get_args(Fits)),
                "lever": self.one(get_args(Lever)),
            },
            "forget_condition": lambda: {"name": "Frozen"},
        }
