"""Damage, defences, Staggers and Wounds."""

import pytest

from tests.rules.limitless.game import BODY, HEAD, LEGS


def blow(game, *faces, **fields):
    return game.do("strike", who="Orc", target="Ash", faces=faces, **fields)


@pytest.mark.parametrize(("power", "agility", "dice"), [(2, 18, 2), (5, 11, 3)])
def test_damage_dice_are_the_lower_of_attack_power_and_rank(game, power, agility, dice):
    game.sheet("Ash", agility=agility, weapons=[{"name": "maul", "power": power}])
    assert game.prompt("strike", who="Ash", target="Orc").sides == (*[10] * dice, 20)


def test_a_weapon_can_name_the_stat_whose_rank_limits_it(game):
    maul = {"name": "maul", "power": 6, "stat": "Might"}
    game.refuses('no Stat called "Might"', "edit_character", who="Ash", weapons=[maul], overrulable=False)
    game.sheet("Ash", other_stats=[{"name": "Might", "score": 16}], weapons=[maul])
    assert game.prompt("strike", who="Ash", target="Orc").sides.count(10) == 5


def test_the_best_die_counts_and_top_faces_add_more_again_and_again(game):
    game.sheet("Orc", armour={"body": 2})
    told = game.do("strike", who="Ash", target="Orc", faces=[4, 10, BODY, 10, 3, 6, 2, 6, 1])
    assert "damage 23 (best of 4, 10, then + 10, then + 3)" in told
    assert "Orc takes 10 damage (23 − 13 Defense)" in told


def test_the_location_die(game):
    parts = [blow(game, 1, face).split("in the ")[1].split()[0] for face in range(1, 20)]
    assert parts == ["legs"] * 5 + ["arms"] * 4 + ["body"] * 8 + ["head"] * 2


def test_a_20_lands_anywhere_and_the_barest_part_is_offered_first(game):
    game.sheet("Ash", armour={"head": 1, "body": 1, "legs": 1})
    assert "in the arms (20)" in blow(game, 1, 20)
    assert "in the legs (20)" in blow(game, 1, 20, 1, choose={"location": "legs"})


@pytest.mark.parametrize(
    ("rule", "defense", "left"), [("dice", [2, 3, 4], 5), ("separate", [2, 3, 4], 2), ("flat", [4], 3)]
)
def test_armour_is_dice_with_the_shields_dice_of_its_own_or_a_number(game, rule, defense, left):
    game.do("set_house_rules", armour=rule)
    game.sheet("Ash", armour={"body": 2}, shield=1)
    assert f"takes {left} damage" in blow(game, 9, BODY, *defense, defended=True)


def test_armour_defends_only_its_own_part_but_even_when_staggered(game):
    game.sheet("Ash", armour={"body": 1}, shield=2, staggered=True)
    assert "takes 2 damage (2" not in blow(game, 2, LEGS)
    told = blow(game, 2, BODY, 5, defended=True)
    assert "has no active defence" in told
    assert "takes no damage" in told


def test_declared_cover_defends_the_covered_part_whatever_the_outcome(game):
    game.refuses("no shield", "declare", who="Ash", cover=["head"])
    game.sheet("Ash", weapons=[{"name": "staff", "defense": 1}])
    game.do("declare", who="Ash", cover=["head"])
    assert "staff 1 as cover: Defense 5. Ash takes no damage" in blow(game, 4, HEAD, 5)
    assert "Ash takes 4 damage" in blow(game, 4, LEGS)


def test_the_gm_may_allow_a_shield_on_a_failure_or_against_a_full_success(game):
    game.sheet("Ash", shield=1)
    game.sheet("Orc", shield=1)
    game.attack("Ash", "Orc", 1, 20)
    assert "takes no damage" in game.do("resolve", choose={"defend": "yes"}, faces=[4, BODY, 5])
    game.table.undo(2)
    game.do("roll_checks", faces=[5, 6])
    assert "takes no damage" in game.do("resolve", defend=["Orc"], faces=[4, 1, BODY, 5])


@pytest.mark.parametrize(("amount", "wounds"), [(1, 0), (2, 0), (3, 1), (8, 2), (9, 3), (30, 3)])
def test_any_damage_staggers_and_each_full_rank_is_a_wound_worth_2_burden(game, amount, wounds):
    game.do("damage", who="Ash", amount=amount, part="arms")
    assert (game["Ash"].staggered, game["Ash"].wounds.arms, game["Ash"].burden) == (True, wounds, 2 * wounds)


def test_no_damage_is_no_stagger_and_the_limit_on_wounds_can_be_lifted(game):
    game.do("damage", who="Ash", amount=0)
    assert not game["Ash"].staggered
    game.do("set_house_rules", most_wounds=0)
    game.do("damage", who="Ash", amount=30)
    assert game["Ash"].wounds.total == 10


@pytest.mark.parametrize(
    ("vigor", "states", "blow"),
    [([1, 15], ("Staggered",), []), ([5, 15], ("Reeling",), []), ([5, 6], (), [4, 1, BODY])],
)
def test_the_vigor_check_decides_whether_the_staggered_act(game, vigor, states, blow):
    game.sheet("Ash", staggered=True)
    game.attack("Ash", "Orc", *vigor, 5, 6)
    game.do("resolve", faces=blow)
    assert (game.seen("Ash").states, game["Orc"].staggered) == (states, bool(blow))


def test_the_staggered_cannot_move_nor_can_those_who_only_just_recovered(game):
    game.place(Ash=[5, 5])
    game.sheet("Ash", staggered=True)
    game.refuses("Staggered, and can't move", "walk_token", token="Ash", to=[6, 5])
    game.do("recover", who="Ash", faces=[5, 15])
    game.refuses("only just recovered", "walk_token", token="Ash", to=[6, 5])
    game.refuses("can't attack", "declare", who="Ash", target="Orc")


def test_a_stagger_stops_a_foes_attack_unless_the_table_says_otherwise(game):
    game.attack("Ash", "Orc", 1, 20)
    game.sheet("Orc", staggered=True)
    assert "Orc is Staggered, and can't attack" in game.do("resolve", faces=[])
    game.table.undo()
    game.do("set_house_rules", stagger_stops_attacks=False)
    assert "Orc hits Ash" in game.do("resolve", faces=[1, BODY])


def test_foes_recover_when_the_round_starts_or_when_the_gm_says(game):
    game.sheet("Orc", staggered=True)
    game.do("roll_checks")
    game.do("start_round")
    assert not game["Orc"].staggered
    game.table.undo()
    game.do("set_house_rules", foes_recover="ask")
    game.do("start_round", choose={"recovers": "stays"})
    assert game["Orc"].staggered
