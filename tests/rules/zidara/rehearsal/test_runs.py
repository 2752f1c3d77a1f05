"""What happens in a run, on whatever scene a GM has left."""

from collections import Counter
from random import Random

import pytest

from tests.rules.zidara.game import everything
from tests.rules.zidara.rehearsal.scenes import example, lone_thief, rehearsed, stage
from tests.rules.zidara.test_random_play import accepted
from zidara_vtt.errors import Refusal
from zidara_vtt.model.runner import Script
from zidara_vtt.rules.zidara.actions.rolling import Roll
from zidara_vtt.rules.zidara.play.intents import Intent
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Round, Telegraph
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Threat
from zidara_vtt.rules.zidara.rehearsal import report
from zidara_vtt.rules.zidara.rehearsal.calls import Calls
from zidara_vtt.rules.zidara.rehearsal.floor import Floor
from zidara_vtt.rules.zidara.rehearsal.run import play
from zidara_vtt.rules.zidara.rehearsal.stage import MOST_ROUNDS, PLANS, Setup, changed


class Recorded(Floor):
    """Keeps each action that the rules took, with its faces and choices."""

    def __init__(self, stage, plan, random):
        super().__init__(stage, Calls(plan, random))
        self.script = []

    def play(self, action):
        self.faces, self.choices = [], {}
        if taken := super().play(action):
            self.script.append((action, self.faces, self.choices))
        return taken

    def roll(self, *asked):
        hands = yield from super().roll(*asked)
        self.faces += [face for hand in hands for face in hand]
        return hands

    def choose(self, topic, *asked, **more):
        value = yield from super().choose(topic, *asked, **more)
        self.choices.setdefault(topic, []).append(value)
        return value


def recorded(game, seed=1, **setup):
    setup, random = Setup(**setup), Random(seed)
    played = changed(stage(game), setup)
    floor = Recorded(played, setup.plan, random)
    play(played, setup, random, floor)
    return floor


def first_telegraphs(floor):
    made = []
    for action, _, _ in floor.script:
        if action.key() == "end_round":
            break
        made += [action] if action.key() == "telegraph" else []
    return made


@pytest.mark.parametrize("plan", PLANS)
@pytest.mark.parametrize("name", ["vane-manor", "library-vaults"])
def test_a_run_played_again_at_a_real_table_ends_the_same(empty, name, plan):
    game = example(empty, name)
    floor = recorded(game, plan=plan, fit="half")
    for action, faces, choices in floor.script:
        game.table.play(action, Script(faces, choices))
    assert len(floor.script) > 5
    for kind, scene in [
        (Character, 0),
        *((kind, game.scene) for kind in (Threat, Stake, Clock, Telegraph, Round)),
    ]:
        assert game.table.state.all(kind, scene) == floor.all(kind, scene)


def test_a_refused_action_leaves_nothing_behind(game):
    floor = Recorded(stage(game), "stakes", Random(1))
    before = floor.everything_in(0), floor.everything_in(game.scene)
    too_many = Intent(to="strip", target="Ogre", dice=("d12", "d12"))
    assert not floor.play(Roll(who="Ash", set_action="Fight", beyond=True, intents=(too_many,)))
    assert (floor.everything_in(0), floor.everything_in(game.scene)) == before


@pytest.mark.parametrize(("pace", "steps"), [("breather", 10), ("usual", 20), ("hard", 30)])
def test_the_gm_spends_her_budget_on_stock_telegraphs(empty, pace, steps):
    made = first_telegraphs(recorded(example(empty, "vane-manor"), pace=pace))
    assert sum(int(die[1:]) for each in made for die in each.dice) == 2 * steps
    stock = {kept.intent for foe in stage(empty).foes for kept in foe.stock}
    assert {each.intent for each in made} <= stock


def test_a_threat_without_stock_strikes_with_its_challenge_die_and_spreads_its_blows(game):
    made = first_telegraphs(recorded(game))
    assert [each.dice for each in made] == [("d8",)] * 3
    assert len({each.targets for each in made}) == 3


def test_a_new_challenge_moves_the_stock_telegraphs_with_it(empty):
    warden = example(empty, "vane-manor")["Left Warden"].id
    (foe,) = (f for f in changed(stage(empty), Setup(challenges={warden: 3})).foes if f.id == warden)
    assert [kept.dice for kept in foe.stock] == [(6,), (4,), (6,), (6,)]


def test_each_plan_does_what_it_says(empty):
    manor = example(empty, "vane-manor")
    stakes, fight, safe = (rehearsed(manor, 30, plan=plan) for plan in PLANS)
    assert fight.foes["Left Warden"] > 0.8 > 0.2 > stakes.foes["Left Warden"]
    assert stakes.endings["won"] > safe.endings["won"]
    assert sum(safe.hurt.values()) < sum(stakes.hurt.values())


def test_a_round_that_is_under_way_goes_on_from_there(empty):
    floor = recorded(example(empty, "vane-manor", played=12))
    assert floor.script[0][0].key() == "end_round"


def test_without_stakes_it_is_a_fight_and_a_hidden_foe_joins_it(game):
    game.do("add_threat", name="Lurker", challenge=1, hidden=True)
    result = rehearsed(game, 20)
    assert (result.stakes, result.foes) == ({}, {"Ogre": 1, "Lurker": 1})
    assert "fells every foe in 100%" in report.headline(result)


def test_a_stake_that_nobody_has_time_for_is_lost_to_its_clock(empty):
    for name in ("Gold", "gold"):
        empty.do("add_stake", name=name, challenge=1, clock="d2")
    result = rehearsed(lone_thief(empty), 20)
    assert (result.stakes["gold 2"], result.clocks["gold 2"], result.endings["lost"]) == (0, 1, 1)


def test_a_scene_that_cannot_end_is_cut_off(empty):
    lone_thief(empty).do("add_stake", name="Wall", challenge=6, tags=[f"Brick {n}" for n in range(40)])
    result = rehearsed(empty, 2)
    assert (result.rounds, result.endings["unfinished"]) == ({MOST_ROUNDS: 2}, 1)


def test_in_a_site_the_crew_walks_to_the_stake_past_the_sleeper(empty):
    floor = recorded(example(empty, "library-vaults"))
    places = [floor.lookup(action.to).name for action, _, _ in floor.script if action.key() == "go"]
    assert places == ["The scriptorium", "The bone room", "The archive"]
    assert floor.fresh(empty["Moor cat"]).asleep


def test_it_says_what_a_scene_lacks(empty):
    with pytest.raises(Refusal, match="no crew"):
        rehearsed(empty, 1)
    with pytest.raises(Refusal, match="Hall has no open stake and no foe"):
        rehearsed(lone_thief(empty), 1)


def test_whatever_state_play_leaves_can_be_rehearsed_and_is_left_as_it_was(game):
    random, endings = Random(5), Counter()
    for step, _ in enumerate(accepted(game, seed=12, count=240)):
        if step % 6 or not (stage(game).crew and (stage(game).foes or stage(game).open_stakes)):
            continue
        before = everything(game.table.state)
        result = rehearsed(game, 1, step, plan=random.choice(list(PLANS)), fit=random.choice(["any", "half"]))
        endings.update(run.ending for run in result.tally)
        assert report.as_json(result)["runs"] == 1 and report.as_lines(result, result)
        assert everything(game.table.state) == before
    assert endings.total() > 20 and len(endings) > 1


def test_the_gm_spends_a_costly_condition(empty):
    lone_thief(empty).do("add_stake", name="Vault", challenge=6, tags=["Lock", "Bar"])
    empty.do("add_clock", name="Dawn", die="d2", kind="scene")
    empty.give("Ash", "Burning")
    assert rehearsed(empty, 3).hurt == {"Ash": 1}
