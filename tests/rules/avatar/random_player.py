"""Plays Avatar Legends at random: mostly what the moment calls for, and sometimes anything at all."""

import msgspec

from zidara_vtt.rules.avatar.actions import ACTIONS
from zidara_vtt.rules.avatar.play import picker
from zidara_vtt.rules.avatar.play.moves import MOVES
from zidara_vtt.rules.avatar.play.table import actor, actors, fight_of, is_down
from zidara_vtt.rules.avatar.records import Character
from zidara_vtt.rules.avatar.techniques import rulebook
from zidara_vtt.rules.avatar.terms import APPROACHES, STATUSES

_KINDS = {kind.key(): kind for kind in ACTIONS}


def next_action(state, scene, random):
    fight, everyone = fight_of(state, scene), actors(state, scene)
    fields = _due(state, fight, everyone, random) if random.random() < 0.75 else _any(fight, everyone, random)
    return msgspec.convert(fields | {"overrule": random.random() < 0.06}, _KINDS[fields["do"]])


def _due(state, fight, everyone, random):
    if fight.step == "none":
        down = [who for who in everyone if is_down(who)]
        return {"do": "recover", "who": down[0].id} if down else {"do": "start_exchange"}
    if fight.step == "choosing":
        if late := [part.who for part in fight.combatants if part.approach is None]:
            return {
                "do": "choose_approach",
                "who": random.choice(late),
                "approach": random.choice([*APPROACHES]),
            }
        return {"do": "reveal_approaches"}
    now = [(part, actor(state, part.who)) for part in fight.combatants if part.approach == fight.step]
    random.shuffle(now)
    for part, who in now:
        if picker.out_of_turn(state, fight, who):
            continue
        if isinstance(who, Character) and not part.resolved:
            return {"do": "stance", "who": who.id}
        offer = picker.offer(state, fight, who, random.choice([*rulebook().values()]))
        for technique in random.sample([t for t in rulebook().values() if t.approach == part.approach], 6):
            offer = picker.offer(state, fight, who, technique) if offer.reasons else offer
        if not offer.reasons:
            return {"do": "use_technique", "who": who.id, "technique": offer.technique.name}
    return {"do": "end_exchange" if fight.step == "results" else "next_step"}


def _any(fight, everyone, random):
    who, other = random.choice(everyone).id, random.choice(everyone).id
    lasting = random.choice(fight.lasting) if fight.lasting else None
    effect = {"who": lasting.owner, "effect": lasting.number} if lasting else {"who": who, "effect": "Gears"}
    technique = random.choice([*rulebook().values()]).name
    extra = {"do": "add_npc", "name": f"Extra {random.randrange(3)}", "hidden": random.random() < 0.5}
    return random.choice(
        [
            *[{"do": "move", "who": who, "move": random.choice([*MOVES]), "target": other}] * 5,
            *[{"do": "clear", "who": who, "fatigue": 9}] * 3,
            *[{"do": "invoke", **effect}] * 2,
            *(
                {"do": do, "who": who}
                for do in ("break_free", "steady", "use_inspired", "disengage", "stance", "end_turn")
            ),
            {"do": "edit_effect", **effect, "hold": random.randrange(3)},
            {"do": "use_technique", "who": who, "technique": technique, "targets": [other]},
            {"do": "engage", "who": who, "targets": [other]},
            {"do": "inflict", "who": who, "fatigue": random.randrange(4), "conditions": random.randrange(2)},
            {"do": "add_status", "who": who, "status": random.choice(STATUSES)},
            {"do": "clear_status", "who": who, "status": random.choice(STATUSES)},
            {"do": random.choice(["shift_balance", "lose_balance", "mark_growth"]), "who": who},
            {"do": "mark_condition", "who": who, "condition": "Angry"},
            {"do": "choose_approach", "who": who, "approach": "evade"},
            {"do": "set_house_rules", "full_track_pays": random.random() < 0.3},
            {"do": "remove_character", "who": everyone[-1].id} if len(everyone) > 4 else extra,
            {"do": random.choice(["end_session", "end_fight", "next_step", "end_exchange"])},
        ]
    )
