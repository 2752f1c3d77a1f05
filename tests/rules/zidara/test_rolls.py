"""Building, splitting and throwing a roll. The numbers in comments are those of the rules' checklist."""

import pytest

from tests.rules.zidara.game import to
from zidara_vtt.rules.zidara.dice import challenge_die, dice_of

HIDE = to("strip", "Ogre", tag="Hide")
FIGHT = {"who": "Ash", "set_action": "Fight"}


@pytest.mark.parametrize(
    ("steps", "dice"), [(1, (2,)), (6, (12,)), (7, (12, 2)), (12, (12, 12)), (15, (12, 12, 6))]
)
def test_each_six_steps_is_a_d12_and_the_rest_one_more_die(steps, dice):  # 1
    assert dice_of(steps) == dice


def test_challenge_stops_at_six(game):  # 1
    assert [challenge_die(n) for n in (1, 6)] == [2, 12]
    game.refuses("at most 6", "add_threat", name="God", challenge=7, overrulable=False)


def test_a_set_action_is_a_step_and_one_for_each_line(game):  # 2
    assert game.built("Ash", set_action="Fight") == (8,)
    assert game.built("Ash", set_action="Fight", leave_out=["sword"]) == (6,)
    assert game.built("Cal", set_action="Study") == (2,)
    game.sheet("Ash", items=[{"name": "sword", "broken": True}])
    assert game.built("Ash", set_action="Fight") == (6,)


def test_other_lines_cost_aura_and_going_beyond_resolve(game):  # 2
    game.roll("Ash", HIDE, set_action="Fight", bring=["tread softly", "Reach"], beyond=True, faces=[11, 1])
    assert (game["Ash"].aura, game["Ash"].resolve) == (3, 1)
    game.sheet("Bex", aura=0)
    game.refuses("1 Aura", "roll", who="Bex", set_action="Talk", bring=["Reach"], intents=[to("other")])
    game.refuses("stripped", "roll", who="Cal", set_action="Talk", bring=["Hide"], intents=[to("other")])


def test_a_split_is_bounded_by_steps_and_actions(game):  # 3
    assert game.built("Ash", to("other", None, "d6"), to("other"), set_action="Fight") == (6, 2)
    three = [to("other", None, "d2")] * 3
    game.refuses("2 dice at most", "roll", intents=three, **FIGHT)
    game.refuses("4 steps", "roll", intents=[to("other", None, "d10")], **FIGHT)
    assert game.built("Ash", *three, set_action="Fight", combo=[{"who": "Bex"}]) == (2, 2, 2)


def test_of_several_dice_on_one_intent_the_best_counts_once(game):  # 3
    game.roll("Ash", to("strip", "Ogre", "d4", "d4"), set_action="Fight", faces=[3, 3, 1])
    assert game.tags("Ogre") == ["Bulk", "Reach"]


@pytest.mark.parametrize(
    ("share", "dice"),
    [
        ({"who": "Ash", "set_action": "Fight"}, (10,)),
        ({"who": "Ash", "set_action": "Sneak"}, (12,)),
        ({"who": "Bex", "set_action": "Talk"}, (12, 2)),
        ({"who": "Cal"}, (10,)),
    ],
)
def test_a_combo_adds_set_actions_and_counts_shared_lines_once(game, share, dice):  # 4
    game.do("extra_action", who="Ash")
    assert game.built("Ash", set_action="Fight", combo=[share]) == dice


def test_a_combo_takes_everyones_action_and_a_tag_only_once(game):  # 4
    twice = {"bring": ["Reach"], "combo": [{"who": "Bex", "bring": ["Reach"]}]}
    game.refuses("already in the roll", "roll", intents=[HIDE], overrulable=False, **twice, **FIGHT)
    game.roll("Ash", HIDE, set_action="Fight", combo=[{"who": "Bex"}], faces=[5, 1])
    assert [game.turn(who).actions for who in ("Ash", "Bex", "Cal")] == [0, 0, 1]
    assert game["Bex"].aura == 5


@pytest.mark.parametrize(("after", "aura", "stripped"), [("stand", 5, False), ("tie", 4, True)])
def test_a_tie_goes_to_the_defender_unless_paid_for(game, after, aura, stripped):  # 5
    game.roll("Ash", HIDE, set_action="Fight", faces=[4, 4], choose={"after": after})
    assert (game["Ash"].aura, "Hide" not in game.tags("Ogre")) == (aura, stripped)


def test_each_top_face_returns_aura_even_in_a_miss_and_a_spare_goes_to_a_friend(game):  # 6
    game.sheet("Ash", aura=4)
    game.sheet("Cal", aura=1)
    game.roll("Ash", to("strip", "Ogre", "d4", "d4"), set_action="Fight", faces=[4, 4, 8])
    assert [game[who].aura for who in ("Ash", "Bex", "Cal")] == [5, 5, 2]


def test_a_defence_roll_returns_aura_too(game):  # 6
    game.sheet("Bex", aura=0)
    game.aim("Club", "Bex")
    game.do("end_round", faces=[2, 1])
    assert game["Bex"].aura == 1


def test_resolve_rerolls_one_die_against_the_same_number(game):  # 6
    game.roll("Ash", to("strip", "Ogre", "d6", "d2"), faces=[1, 1, 4, 5], choose={"after": "reroll 1"})
    assert (game["Ash"].resolve, game["Ogre"].stands, len(game.tags("Ogre"))) == (1, 4, 2)


def test_a_mechanics_plus_two_costs_aura_and_is_no_top_face(game):  # 6, 23
    game.roll("Ash", HIDE, set_action="Fight", mechanic=True, faces=[6, 7], choose={"after": "boost"})
    assert (game["Ash"].aura, game.tags("Ogre")) == (4, ["Bulk", "Reach"])


def test_a_threats_roll_stands_for_everyone_until_the_round_ends(game):  # 15
    game.roll("Ash", HIDE, set_action="Fight", faces=[3, 4])
    game.roll("Bex", to("condition", "Ogre", what="Taunted"), set_action="Talk", faces=[5])
    assert game.conditions("Ogre") == {"Taunted": 6}
    game.do("end_round")
    assert game.dice("roll", intents=[HIDE], **FIGHT) == [(8,), (8,)]


def test_outside_rounds_it_rolls_afresh(game):  # 15
    game.do("leave_rounds")
    game.roll("Ash", HIDE, set_action="Fight", faces=[3, 7])
    game.roll("Ash", HIDE, set_action="Fight", faces=[3, 2])
    assert "Hide" not in game.tags("Ogre")


def test_a_miss_that_matters_can_cost_confidence(game):  # 18
    game.roll("Bex", HIDE, set_action="Talk", faces=[1, 5], choose={"after": "cost", "cost": "confidence"})
    assert game["Bex"].confidence == 4


def test_going_at_a_threat_while_shaken_costs_resolve_each_time(game):  # 28
    game.sheet("Ash", confidence="d2", resolve=1)
    game.roll("Ash", HIDE, set_action="Fight", faces=[1, 5])
    game.do("end_round")
    assert game["Ash"].resolve == 0
    game.refuses("while shaken", "roll", intents=[HIDE], **FIGHT)
    assert game.built("Ash", set_action="Fight") == (8,)


def test_a_leaders_steps_bring_no_split(game):  # 35
    lead = {"who": "Bex", "set_action": "Talk", "intents": [to("lead", "Ash")]}
    game.refuses("Only a Leader", "roll", **lead)
    game.sheet("Bex", archetypes=["Leader"])
    game.refuses("their friends", "roll", **lead | {"intents": [to("lead", "Bex")]})
    game.do("roll", **lead)
    assert game.built("Ash", set_action="Fight") == (12, 2)
    game.refuses("2 dice at most", "roll", intents=[to("other")] * 3, **FIGHT)


def test_a_scholars_truth_is_a_tag_and_never_replaces_one(game):  # 35
    game.sheet("Cal", archetypes=["Scholar"])
    truths = [to("truth", "Ogre", "d6", what=what) for what in ("Fears Bells", "Hide")]
    game.roll("Cal", *truths, faces=[5, 5, 1])
    kinds = {tag.name: tag.kind for tag in game["Ogre"].tags}
    assert (kinds["Fears Bells"], kinds["Hide"]) == ("drive", "going")


def test_a_sweep_puts_one_die_on_everyone_in_reach(game):  # 35
    game.do("add_threat", name="Rat", challenge=1, count=3, at=[6, 5])
    game.place(Ash=[5, 5])
    game.roll("Ash", to("strip", sweep=True), set_action="Fight", faces=[2, 1, 2])
    assert [game[f"Rat {n}"].fallen for n in (1, 2, 3)] == [True, False, False]


def test_against_another_player_the_one_defence_roll_stands_and_wins_ties(game):  # 36
    game.roll("Ash", to("strike", "Cal"), set_action="Fight", faces=[3, 3])
    assert (game["Cal"].armour, game["Cal"].hurt) == (2, 0)
    game.aim("Club", "Cal")
    game.do("end_round", faces=[4], choose={"cost": "hurt"})
    assert game["Cal"].hurt == 1


def test_a_friends_pressure_goes_against_confidence(game):  # 36
    game.roll("Bex", to("pressure", "Cal"), set_action="Talk", faces=[5, 2], choose={"cost": "hold"})
    assert game["Cal"].resolve == 1
    scare = to("condition", "Bex", what="Frightened")
    assert game.dice("roll", intents=[scare], **FIGHT) == [(8,), (6,)]


def test_shoving_a_friend_moves_them_and_costs_nothing_else(game):  # 36
    game.roll("Ash", to("push", "Cal", what="Off the pier"), set_action="Fight", faces=[5, 1])
    assert (game["Cal"].armour, game["Cal"].hurt) == (2, 0)
    assert "Off the pier" in game.heard
