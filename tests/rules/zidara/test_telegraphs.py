"""Telegraphs: making, answering and landing them."""

import pytest

from tests.rules.zidara.game import to

PIN = {"kind": "condition", "name": "Pinned"}
SQUARE = [[0, 0], [3, 0], [3, 3], [0, 3]]
HURT = {"cost": "hurt"}


def test_one_action_each_and_no_telegraph_after_the_last(game):  # 7
    game.do("defend", who="Cal")
    game.refuses("no action left", "roll", who="Cal", intents=[to("other", None, "d4")])
    game.do("defend", who="Bex")
    game.aim("Shout", "Ash")
    game.do("defend", who="Ash")
    game.refuses("Nobody has an action", "telegraph", intent="Late", targets=["Ash"])


def test_nobody_acts_once_telegraphs_are_landing(game):  # 7
    game.aim("Club", "Ash", "Cal")
    game.do("land", target="Ash", faces=[3, 1])
    game.refuses("no last-moment reactions", "defend", who="Cal")


def test_telegraphs_land_before_conditions_step(game):  # 7, 8
    game.aim("Pin", "Ash", effect=PIN)
    game.do("end_round", faces=[1, 5])
    assert (game.conditions("Ash"), game.round.number) == ({"Pinned": 6}, 2)


def test_a_telegraph_is_its_threats_challenge_die_unless_told_otherwise(game):  # 8
    game.do("telegraph", source="Ogre", intent="Club", targets=["Ash"])
    assert (game["Club"].dice, game["Club"].against) == ((8,), "armour")


def test_an_effect_that_could_never_be_stored_is_refused_at_once(game):  # 8
    effect = {"kind": "condition", "name": "a\nb"}
    game.refuses("one line", "telegraph", intent="Hex", targets=["Ash"], effect=effect, overrulable=False)


@pytest.mark.parametrize(("pace", "advised"), [("usual", 15), ("breather", 8), ("hard", 23)])
def test_the_budget_counts_steps_for_each_target_and_never_blocks(game, pace, advised):  # 9
    game.do("edit_scene", pace=pace)
    game.fear("Roar", "Ash", "Bex", "Cal", dice=["d12", "d6"])
    game.roll("Ash", to("answer", "Roar", "d8"), faces=[5, 1, 1])
    assert (game.gm.spent, game.gm.budget) == (27, advised)


@pytest.mark.parametrize(("face", "state", "hurt"), [(5, "stopped", 0), (4, "landed", 1), (3, "landed", 1)])
def test_an_answer_stops_it_or_it_lands_at_once_with_no_defence(game, face, state, hurt):  # 10
    game.aim("Club", "Bex")
    game.roll("Ash", to("answer", "Club"), set_action="Fight", faces=[face, 4])
    game.do("end_round", faces=[])
    assert (game["Club"].state, game["Bex"].hurt) == (state, hurt)


def test_a_lost_answer_lands_on_whoever_stepped_in_the_way(game):  # 10
    game.aim("Club", "Bex")
    game.roll("Ash", to("answer", "Club", "d8", in_the_way=True), faces=[1, 4], choose=HURT)
    assert (game["Ash"].hurt, game["Bex"].hurt) == (1, 0)


def test_a_lost_answer_never_lands_if_the_same_roll_fells_its_source(game):  # 10, 16
    game.do("add_threat", name="Archer", challenge=2)
    game.aim("Arrow", "Bex", source="Archer")
    game.roll("Ash", to("answer", "Arrow", "d4"), to("strip", "Archer", "d4"), faces=[1, 3, 5, 1])
    assert (game["Arrow"].state, game["Bex"].hurt) == ("gone", 0)


def test_running_dodges_a_telegraph_at_a_place_but_not_one_at_you(game):  # 11
    game.do("add_zone", name="Stair", outline=SQUARE)
    game.place(Ash=[2, 2], Bex=[1, 1], Cal=[9, 9])
    game.aim("Fire", "Stair")
    game.aim("Club", "Ash")
    game.do("walk_token", token="Ash", to=[5, 2])
    game.do("end_round", faces=[1, 5, 1, 5], choose={"cost": ["hurt", "hurt"]})
    assert [game[who].hurt for who in ("Ash", "Bex", "Cal")] == [1, 1, 0]


def test_with_no_map_the_table_says_who_is_in_the_place(game):  # 11
    game.do("add_zone", name="Stair")
    game.aim("Fire", "Stair")
    game.do("end_round", faces=[1, 5], choose={"in_place": ["no", "yes", "no"]})
    assert [game[who].hurt for who in ("Ash", "Bex", "Cal")] == [0, 1, 0]


def test_one_at_a_stake_or_clock_just_happens(game):  # 11
    game.do("add_stake", name="Escape", challenge=2)
    game.do("add_clock", name="Bell", die="d10")
    game.aim("Bar it", "Escape", effect={"kind": "tag", "name": "Barred"})
    game.aim("Ring", "Bell", effect={"kind": "clock", "sizes": 2})
    game.do("end_round", faces=[])
    assert (game.tags("Escape"), game["Bell"].die) == (["Barred"], 4)


def test_letting_it_ride_is_one_roll_of_each_defence_and_wins_ties(game):  # 12
    game.aim("Jabs", "Ash", dice=["d8", "d8"])
    game.aim("Club", "Ash")
    game.fear("Roar", "Ash")
    game.do("end_round", faces=[4, 4, 5, 6, 3, 3], choose={"cost": ["hurt", "hurt"]})
    assert (game["Ash"].hurt, game["Ash"].confidence) == (2, 8)


def test_defend_rolls_for_each_die_and_blocks_the_most(game):  # 13
    game.aim("Jabs", "Ash", dice=["d8", "d8", "d8"])
    game.do("defend", who="Ash")
    game.do("end_round", faces=[2, 5, 1, 5, 2, 7], choose=HURT)
    assert game["Ash"].hurt == 1


def test_the_defender_chooses_which_roll_blocks_which(game):  # 13
    game.aim("Pin", "Ash", effect=PIN)
    game.aim("Club", "Ash")
    game.do("defend", who="Ash")
    game.do("end_round", faces=[5, 1, 4, 4], choose={"through": "Pin"})
    assert (game.conditions("Ash"), game["Ash"].armour) == ({"Pinned": 6}, 3)


@pytest.mark.parametrize(("archetypes", "rolls"), [([], (6,)), (["Guardian"], (6, 6))])
def test_defend_pulls_one_enemy_within_stride_and_a_guardian_all(game, archetypes, rolls):  # 13, 35
    game.sheet("Ash", archetypes=archetypes)
    game.do("add_threat", name="Wolf", challenge=2)
    game.place(Ash=[1, 1], Bex=[4, 4], Cal=[5, 1])
    game.aim("Club", "Bex", "Cal")
    game.aim("Bite", "Bex", source="Wolf")
    game.do("defend", who="Ash", pull="Ogre")
    assert game.dice("land", target="Ash")[0] == rolls
    assert game.dice("land", target="Cal")[0] == (4,)


@pytest.mark.parametrize("how", [{"cover": ["Bex"]}, {"choose": {"within_stride": "yes"}}])
def test_with_no_map_the_table_says_who_is_within_stride(game, how):  # 13
    game.aim("Club", "Bex")
    game.do("defend", who="Ash", pull="Ogre", **how)
    assert game.dice("end_round") == [(6,), (8,)]


def test_taking_the_hit_is_free_unrolled_and_needs_a_stride(game):  # 14
    game.place(Ash=[1, 1], Bex=[4, 1], Cal=[8, 1])
    game.aim("Club", "Bex")
    game.refuses("not within Cal's stride", "take_hit", who="Cal", telegraph="Club")
    game.do("take_hit", who="Ash", telegraph="Club")
    assert game.turn("Ash").actions == 1
    game.do("end_round", faces=[], choose=HURT)
    assert (game["Ash"].hurt, game["Bex"].hurt) == (1, 0)


def test_a_bodyguard_takes_the_hit_for_a_threat(game):  # 14
    game.do("add_threat", name="Guard", challenge=6)
    game.do("take_hit", who="Guard", target="Ogre")
    game.roll("Ash", to("strip", "Ogre", "d8", tag="Hide"), faces=[1])
    assert (game["Guard"].fallen, len(game.tags("Ogre"))) == (True, 3)


@pytest.mark.parametrize("effect", [None, PIN])
def test_one_hit_takes_a_summon_out(game, effect):  # 35
    game.do("add_threat", name="Sprite", challenge=2, allegiance="summon", tags=["Flies", "Quick"])
    game.aim("Club", "Bex", effect=effect)
    game.do("take_hit", who="Sprite", telegraph="Club")
    game.do("end_round", faces=[])
    assert (game["Sprite"].fallen, game["Bex"].hurt) == (True, 0)


def test_the_boon_rolls_armour_against_a_taken_hit_and_the_burden_costs_aura(game):  # 36
    game.sheet("Ash", traits=[{"name": "Stalwart", "gives": "hit_boon"}])
    game.sheet("Cal", traits=[{"name": "Flinches", "gives": "hit_burden"}])
    game.aim("Club", "Bex")
    game.aim("Kick", "Bex")
    game.do("take_hit", who="Ash", telegraph="Club")
    game.do("take_hit", who="Cal", telegraph="Kick")
    game.do("end_round", faces=[4, 4], choose={"boon": "yes"})
    assert [(game[who].aura, game[who].armour) for who in ("Ash", "Cal")] == [(4, 3), (4, 1)]


def test_a_telegraph_shows_as_coming_until_the_defence_is_rolled_and_then_as_blocked_or_landed(game):
    game.aim("Club", "Ash")
    game.aim("Kick", "Ash")
    game.table.set_setting("real_dice", True)
    game.table.submit(game.table.codec.action({"do": "land"}))
    assert all(telegraph.open for telegraph in game.table.player_view().game.telegraphs)
    for answer in ((4, 2, 6), "stand", "armour"):
        game.table.answer(answer)
    assert [telegraph.remark for telegraph in game.table.player_view().game.telegraphs] == [
        "blocked",
        "landed",
    ]


@pytest.mark.parametrize(("face", "topic"), [(6, "after"), (7, "cost")])
def test_a_defence_is_offered_a_reroll_only_if_that_could_stop_something(game, face, topic):
    game.aim("Club", "Ash", dice=("d8", "d8"))
    game.table.set_setting("real_dice", True)
    game.table.submit(game.table.codec.action({"do": "land"}))
    assert game.table.prompt.title == "Club ×2 at Ash"
    game.table.answer((2, face, 8))
    assert game.table.prompt.topic == topic


def test_outside_rounds_the_budget_counts_only_what_is_pending(game):
    game.do("leave_rounds")
    game.aim("Club", "Ash")
    assert game.gm.spent == 4
    game.do("land", all=True)
    assert game.gm.spent == 0
