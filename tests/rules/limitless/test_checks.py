"""Checks, and the round that rolls them together."""

import pytest

from tests.rules.limitless.game import BODY
from zidara_vtt.rules.limitless.dice import rank


def test_a_rank_is_a_third_rounded_down_and_stats_run_from_3_to_18(game):
    assert [rank(score) for score in (3, 5, 6, 14, 18)] == [1, 1, 2, 4, 6]
    game.refuses("at most 18", "edit_character", who="Ash", agility=19, overrulable=False)
    game.refuses("at least 3", "edit_character", who="Ash", agility=2, overrulable=False)


@pytest.mark.parametrize(
    ("faces", "told"),
    [
        ([2, 13], "2 Successes, Intensity 13"),
        ([1, 13], "1 Success, Intensity 13"),
        ([14, 5], "1 Success, Intensity 14"),
        ([1, 20], "0 Successes, Intensity 20"),
    ],
)
def test_a_success_is_below_the_stat_and_above_the_difficulty(game, faces, told):
    assert told in game.do("check", who="Ash", stat="agility", faces=faces)


def test_burden_adds_to_the_difficulty_and_a_table_may_let_an_equal_die_succeed(game):
    game.sheet("Ash", load=2)
    line = {"who": "Ash", "stat": "Agility", "faces": [3, 4]}
    assert "Difficulty 3 (1 + 2 Burden): 1 Success" in game.do("check", **line)
    game.do("set_house_rules", equal_fails=False)
    assert "2 Successes" in game.do("check", **line)


def test_only_players_roll_checks(game):
    game.refuses("only players", "check", who="Orc", stat="Agility", overrulable=False)


def test_the_foes_plans_are_told_when_the_countdown_starts(game):
    game.do("plan", who="Orc", target="Ash")
    assert (game.seen("Orc").plan, "Orc" in game.heard) == ("", False)
    game.do("start_countdown")
    assert game.seen("Orc").plan == "Attacks Ash with club"
    assert "60 seconds to declare. Orc attacks Ash" in game.heard


def test_whoever_declared_nothing_hesitates_and_gets_no_action(game):
    game.do("declare", who="Ash", target="Orc")
    assert "Bex hesitates" in game.do("call_time")
    game.refuses("too late", "declare", who="Bex", target="Orc", weapon="bow")
    game.do("roll_checks", faces=[5, 6])
    assert [entry.who for entry in game.fight.ladder] == [game["Ash"].id]


def test_an_attack_on_whoever_hesitates_comes_last_and_is_the_gms_call(game):
    game.do("plan", who="Orc", target="Bex")
    game.attack("Ash", "Rat", 2, 3)
    game.do("resolve", faces=[1, 1, BODY])
    assert game.prompt("resolve").topic == "hesitated"
    assert "Bex takes 4 damage" in game.do("resolve", faces=[4, BODY])


def test_everyones_dice_are_one_prompt_in_the_documented_order(game):
    game.sheet("Bex", staggered=True)
    game.do("plan", who="Orc", target="Bex")
    game.do("declare", who="Bex", target="Rat", weapon="bow")
    game.do("declare", who="Ash", target="Rat")
    assert [(hand.label, hand.sides) for hand in game.prompt("roll_checks").hands] == [
        ("Ash: Agility, needs 2–13", (20, 20)),
        ("Bex: Vigor to recover, needs 2–9", (20, 20)),
        ("Bex: Dexterity, needs 2–13", (20, 20)),
        ("Bex: bow's Usage", (8,)),
        ("Bex: Agility to avoid, needs 2–9", (20, 20)),
    ]


def race(game, ash, bex):
    """Ash is the Orc's defender, and Bex's shot will fell it."""
    game.do("declare", who="Ash", target="Orc")
    game.attack("Bex", "Orc", *ash, *bex, 5, weapon="bow")


def test_the_higher_intensity_goes_first_and_can_cancel_the_lower(game):
    race(game, (1, 1), (13, 2))
    assert "Orc is down" in game.do("resolve", faces=[6, BODY])
    assert "Orc is down, and can't attack" in game.do("resolve", faces=[])
    assert (game["Ash"].staggered, game.fight.phase) == (False, "done")


def test_a_tie_happens_at_one_moment_so_neither_cancels_the_other(game):
    race(game, (1, 1), (13, 2))
    game.do("edit_check", who="Bex", intensity=1)
    assert "all at the same moment" in game.do("resolve", faces=[3, BODY, 6, BODY])
    assert (game["Ash"].wounds.total, game["Orc"].status) == (1, "down")


def test_a_tie_is_as_fair_when_the_felling_blow_is_rolled_first(game):
    game.do("declare", who="Ash", target="Orc")
    game.attack("Bex", "Orc", 12, 2, 12, 11)
    game.do("resolve", faces=[6, 1, BODY, 3, BODY])
    assert (game["Bex"].wounds.total, game["Orc"].status) == (1, "down")


def test_the_round_keeps_its_order(game):
    game.refuses("Roll the Checks first", "resolve", overrulable=False)
    game.attack("Ash", "Orc", 5, 6)
    game.refuses("not resolved yet", "start_round")
    game.refuses("already rolled", "declare", who="Bex", text="hides", overrulable=False)


def test_foes_can_keep_last_rounds_attacks(game):
    game.do("plan", who="Orc", target="Ash")
    game.attack("Ash", "Rat", 5, 6)
    game.do("resolve", faces=[1, 1, BODY])
    game.do("start_round", repeat=True)
    assert (game.fight.number, game.fight.plan(game["Orc"].id).target) == (2, game["Ash"].id)


def test_removing_a_target_in_mid_round_leaves_a_round_that_can_be_finished(game):
    game.attack("Ash", "Orc", 5, 6)
    game.do("remove_foe", who="Orc")
    assert "no longer in the fight" in game.do("resolve", faces=[])
