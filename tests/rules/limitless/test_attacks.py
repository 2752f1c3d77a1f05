"""Melee and ranged attacks."""

import pytest

from tests.rules.limitless.game import BODY, BOW


def hurt(game):
    return game["Orc"].staggered, game["Ash"].staggered


def test_two_successes_attack_and_none_defends(game):
    game.attack("Ash", "Orc", 5, 6)
    game.do("resolve", faces=[1, 2, BODY])
    assert hurt(game) == (True, False)
    game.table.undo(2)
    game.do("roll_checks", faces=[1, 20])
    game.do("resolve", faces=[2, BODY])
    assert hurt(game) == (False, True)


@pytest.mark.parametrize(
    ("stance", "first"), [("even", "guarded"), ("aggressive", "both"), ("defensive", "neither")]
)
def test_one_success_is_the_gms_choice_with_the_stances_reading_first(game, stance, first):
    game.attack("Ash", "Orc", 5, 20, stance=stance)
    offered = [option.value for option in game.prompt("resolve").options]
    assert offered[0] == first
    assert {"both", "exposed", "neither", "shielded"} <= set(offered)


@pytest.mark.parametrize(
    ("reading", "faces", "staggered"),
    [
        ("both", [1, 2, BODY, 2, BODY, 5], (True, False)),
        ("exposed", [1, 2, BODY, 2, BODY], (True, True)),
        ("neither", [], (False, False)),
        ("guarded", [1, 2, BODY, 5], (False, False)),
        ("shielded", [6, BODY, 5], (False, True)),
    ],
)
def test_each_reading_decides_who_is_hit_and_whose_shield_counts(game, reading, faces, staggered):
    game.sheet("Ash", shield=1)
    game.sheet("Orc", shield=1)
    game.attack("Ash", "Orc", 5, 20)
    game.do("resolve", choose={"partial": reading}, faces=faces)
    assert hurt(game) == staggered


def test_three_enemies_on_the_map_make_difficulty_3_for_shots_too(game):
    game.place(Ash=[5, 5], Bex=[5, 6], Orc=[6, 5], Rat=[6, 6], Imp=[4, 5], Elk=[8, 5])
    game.do("declare", who="Ash", target="Orc")
    game.do("declare", who="Bex", target="Elk", weapon="bow")
    assert [game.seen(name).check.difficulty for name in ("Ash", "Bex")] == [3, 3]
    assert "Difficulty 3 (1 + 2 for 3 enemies): 1 Success" in game.do("roll_checks", faces=[3, 4, 5, 6, 7])


def test_four_enemies_make_5_melee_damage_8(game):
    game.do("set_distance", who="Ash", targets=["Orc", "Rat", "Imp", "Elk"], band="close")
    game.attack("Ash", "Orc", 1, 4)
    assert "Ash takes 8 damage (5 + 3 for 4 enemies)" in game.do("resolve", faces=[5, BODY])
    assert "Ash takes 8 damage" in game.do("damage", who="Ash", amount=5, melee=True)
    assert "Ash takes 5 damage" in game.do("damage", who="Ash", amount=5)


def test_outnumbered_foes_take_more_only_if_the_table_says_so(game):
    game.do("set_distance", who="Orc", targets=["Ash", "Bex"], band="close")
    assert "takes 1 damage" in game.do("damage", who="Orc", amount=1, melee=True)
    game.do("set_house_rules", foes_outnumbered=True)
    assert "takes 2 damage" in game.do("damage", who="Orc", amount=1, melee=True)


def test_the_gm_can_add_difficulty_and_count_the_enemies(game):
    game.do("declare", who="Ash", target="Orc", difficulty=2, enemies=2)
    assert game.seen("Ash").check.reasons == "1 + 1 for 2 enemies + 2 from the GM"


def test_a_hidden_foe_counts_once_it_attacks(game):
    game.place(Ash=[5, 5], Orc=[6, 5], Rat=[4, 5])
    game.sheet("Rat", hidden=True)
    game.do("plan", who="Rat", target="Ash")
    game.do("declare", who="Ash", target="Orc")
    assert (game.seen("Ash").check.difficulty, "Rat" in game.heard) == (1, False)
    assert "Difficulty 2" in game.do("roll_checks", faces=[5, 6])
    assert "Rat breaks cover" in game.heard


@pytest.mark.parametrize(
    ("check", "faces", "told"),
    [
        ([1, 20], [], "Bex misses Orc"),
        ([5, 20], [7, BODY, 4], "Orc takes 3 damage (7 − 4 Defense)"),
        ([5, 6], [7, BODY], "Orc takes 7 damage"),
    ],
)
def test_a_shot_misses_can_be_defended_or_cannot(game, check, faces, told):
    game.sheet("Orc", shield=1)
    game.attack("Bex", "Orc", *check, 5, weapon="bow")
    assert told in game.do("resolve", faces=faces)


def test_the_usage_die_is_rolled_with_the_shot_and_steps_down_to_empty(game):
    assert "steps down to d6 with the shot" in game.attack("Bex", "Orc", 1, 1, 2, weapon="bow")
    game.do("resolve")
    assert game["Bex"].weapons[0].usage == "d6"
    game.sheet("Bex", weapons=[BOW | {"usage": "d20"}])
    seen = []
    for face in (3, 1, 2, 1, 2, 1, 2):
        game.do("roll_usage", who="Bex", faces=[face])
        seen.append(game["Bex"].weapons[0].usage)
    assert seen == ["d20", "d12", "d10", "d8", "d6", "d4", "empty"]
    game.do("start_round")
    game.refuses("out of ammunition", "declare", who="Bex", target="Orc", weapon="bow")
    game.refuses("no ranged weapon", "declare", who="Ash", target="Orc", kind="ranged")


@pytest.mark.parametrize(
    ("check", "faces", "told"),
    [([5, 6], [], "Orc misses Ash"), ([5, 20], [7, BODY, 4], "takes 3"), ([1, 20], [7, BODY], "takes 7")],
)
def test_a_character_rolls_to_avoid_a_foes_shot(game, check, faces, told):
    game.sheet("Orc", weapons=[BOW])
    game.sheet("Ash", shield=1)
    game.do("plan", who="Orc", target="Ash", kind="ranged")
    game.do("declare", who="Ash", text="bars the door")
    game.do("roll_checks", faces=check)
    assert told in game.do("resolve", faces=[8, *faces])


@pytest.mark.parametrize(("who", "change"), [("Bex", {"staggered": True}), ("Orc", {"status": "down"})])
def test_a_shot_that_is_never_loosed_costs_no_ammunition(game, who, change):
    game.attack("Bex", "Orc", 5, 6, 1, weapon="bow")
    game.sheet(who, **change)
    assert "bow keeps its d8" in game.do("resolve", faces=[])
    assert game["Bex"].weapons[0].usage == "d8"


def test_a_foe_rolls_its_usage_die_in_secret_and_stops_shooting_when_it_is_empty(game):
    game.sheet("Orc", weapons=[BOW | {"usage": "d4"}])
    game.do("plan", who="Orc", target="Ash", kind="ranged")
    game.do("declare", who="Ash", text="ducks")
    game.do("roll_checks", faces=[5, 6])
    assert "Orc's bow rolls 2, and runs empty" in game.do("resolve", all=True, faces=[2])
    assert "Usage" not in game.heard
    assert "Orc needs a new plan: the bow is out of ammunition." in game.do("start_round", repeat=True)
    assert "new plan" not in game.heard
    assert game.fight.plan(game["Orc"].id) is None
    game.refuses("out of ammunition", "plan", who="Orc", target="Ash", kind="ranged")


@pytest.mark.parametrize(("shield", "words"), [(0, "and Orc has no active defence"), (1, "but Orc defends")])
def test_only_a_foe_with_something_to_defend_with_is_said_to_defend(game, shield, words):
    game.sheet("Orc", shield=shield)
    game.attack("Ash", "Orc", 5, 20)
    assert words in game.do("resolve", faces=[1, 2, BODY, *[1] * shield])


@pytest.mark.parametrize("overruled", [True, False])
def test_a_foe_keeps_a_distant_target_only_if_the_gm_ruled_so(game, overruled):
    game.sheet("Orc", weapons=[BOW | {"usage": None}])
    if overruled:
        game.do("set_distance", who="Ash", targets=["Orc"], band="distant")
    game.do("plan", who="Orc", target="Ash", kind="ranged", overrule=overruled)
    game.do("declare", who="Ash", text="ducks")
    game.do("roll_checks", faces=[5, 6])
    game.do("resolve", all=True)
    game.do("set_distance", who="Ash", targets=["Orc"], band="distant")
    told = game.do("start_round", repeat=True)
    assert bool(game.fight.plan(game["Orc"].id)) == overruled
    assert ("by your ruling" if overruled else "needs a new plan: Ash is Distant") in told


@pytest.mark.parametrize("hidden", [False, True])
def test_the_players_see_all_that_they_roll_except_against_the_unseen(game, hidden):
    game.sheet("Ash", weapons=[BOW])
    game.do("add_foe", name="Archer", weapons=[BOW], hidden=hidden)
    game.do("plan", who="Archer", target="Ash", kind="ranged")
    game.do("declare", who="Ash", target="Orc", kind="ranged")
    usage, *avoid = game.table.player_view().game.crew[0].also_rolls
    assert usage == "bow's Usage d8"
    assert [words.partition(": needs")[0] for words in avoid] == ["Agility to avoid"] * (not hidden)
