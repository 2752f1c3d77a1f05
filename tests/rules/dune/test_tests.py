"""Sheets, skill tests, Determination, the pools and contests."""

import pytest

from zidara_vtt.console.info import describe
from zidara_vtt.errors import Refusal
from zidara_vtt.rules.dune.actions.attacks import Attack
from zidara_vtt.rules.dune.preview import preview
from zidara_vtt.table import REAL_DICE


def test_a_sheet_is_edited_a_number_at_a_time_and_shown_as_a_page(game):
    game.do("edit_character", who="Ana", skills={"understand": 8}, traits=["<b>&"])
    sheet = describe(game.table, public=True)["characters"][0]["sheet"]
    assert (sheet["battle"], sheet["understand"], sheet["duty"], sheet["determination"]) == (6, 8, 6, 1)
    assert r"\<b\>\&" in game.table.system.page(game.table.state, game["Ana"].id).text
    assert game.table.system.page(game.table.state, game["Count"].id).text == ""
    game.refuses("more than 3 Determination", "edit_character", who="Ana", determination=4)


@pytest.mark.parametrize(
    ("faces", "focus", "momentum"),
    [
        ([12, 13], False, 1),
        ([1, 13], False, 2),
        ([6, 7], False, 2),
        ([6, 7], "Blades", 3),
        ([13, 19], True, 0),
    ],
)
def test_dice_score_under_the_target_and_twice_on_a_one_or_within_a_focus(game, faces, focus, momentum):
    game.do("test", who="Ana", focus=focus, difficulty=0, faces=faces)
    assert game.pools == (momentum, 4)


def test_a_plain_test_asks_for_nothing_but_its_dice(game):
    game.table.set_setting(REAL_DICE, True)
    game.table.submit(game.table.codec.action({"do": "test", "who": "Ana"}))
    assert "Battle 6 + Duty 6 = 12" in game.table.answer((5, 15)).events[1].public.text


def test_complications_widen_and_are_bought_off_with_threat(game):
    answers = {"complication": ["buy off", "Sprained wrist"]}
    game.do("test", who="Ana", complication_range=2, faces=[19, 20], choose=answers)
    assert (game.pools, [trait.name for trait in game.seen.traits]) == ((0, 6), ["Sprained wrist"])
    game.do("test", who="Count", faces=[20, 19], choose={"complication": "buy off"})
    assert game.pools == (0, 4)


def test_extra_dice_cost_one_two_and_three_up_to_five(game):
    game.refuses("costs 3 Momentum, and there is none", "test", who="Ana", dice=4)
    game.refuses("5 dice at most", "test", who="Ana", dice=6, pay="threat")
    game.refuses("costs 6 Threat, and there is only 4", "test", who="Count", dice=5)
    game.do("edit_pools", momentum=2)
    game.do("test", who="Ana", dice=5, pay="both", faces=[15] * 5)
    assert game.pools == (0, 8)


def test_help_counts_only_if_the_leader_scores(game):
    assert "failed" in game.do("test", who="Ana", helpers=["Bel"], faces=[15, 15, 1])
    assert "for 2 Momentum" in game.do("test", who="Ana", helpers=["Bel"], faces=[15, 9, 1])


def test_determination_sets_a_die_or_rerolls_given_a_statement(game):
    game.refuses("has none for Faith", "test", who="Ana", drive="faith", determination=["die"])
    assert "rolls 1 and 15 (Battle 6 + Duty 6 = 12)" in game.do(
        "test", who="Ana", determination=["die"], faces=[15]
    )
    game.refuses("no Determination left", "test", who="Ana", determination=["die"])
    told = game.do("test", who="Bel", difficulty=2, faces=[9, 18, 3], choose={"reroll": "misses"})
    assert "now has 9 and 3" in told
    assert game["Bel"].determination == 0


def test_determination_buys_a_trait_or_an_action_out_of_turn(game):
    game.do("spend_determination", who="Bel", trait="Old friend")
    game.do("start_conflict")
    game.do("pass_turn", who="Ana")
    game.do("spend_determination", who="Ana")
    game.do("move", who="Ana", to="Cover")
    assert (game.seen.traits[0].name, game["Ana"].status, game.seen.turn.up) == (
        "Old friend",
        "acted",
        "opposition",
    )


def test_momentum_over_six_is_spent_at_once_or_lost_and_fades_with_the_scene(game):
    game.do("edit_pools", momentum=6)
    game.do("gain_information", who="Ana", faces=[1, 1], choose={"questions": "3"})
    assert (game.pools, game.seen.pools.spare) == ((6, 4), 1)
    game.do("end_scene")
    assert (game.pools, game.seen.pools.spare) == ((5, 4), 0)
    game.do("set_house_rules", momentum_fades=False)
    game.do("end_scene")
    assert game.pools == (5, 4)
    game.refuses("only 5", "spend", points=6)


def test_the_defender_rolls_first_meeting_wins_and_a_shortfall_is_theirs(game):
    assert "is won" in game.do("test", who="Ana", against="Count", faces=[5, 15, 5, 15])
    game.do("test", who="Count", against="Ana", faces=[1, 5, 5, 15])
    assert game.pools == (2, 4)
    game.do("set_house_rules", meeting_wins=False)
    assert "is lost" in game.do("test", who="Ana", against="Count", faces=[5, 15, 5, 15])


def test_defences_and_traits_shift_a_contest_but_not_the_asset_that_allows_it(melee):
    melee.do("add_asset", name="Wall", defensive=True, zone="Cover")
    melee.do("add_asset", name="Far wall", defensive=True, zone="Far side")
    melee.do("add_trait", name="Glare")
    told = melee.do("attack", who="Ana", target="Count", easier=["Glare"], faces=[5, 15, 15, 15])
    assert "Difficulty 1 (1 + 1 for Wall − 1 for Glare)" in told
    melee.refuses(
        "makes the contest possible", "attack", who="Ana", target="Count", asset="Knife", easier=["Knife"]
    )
    with pytest.raises(Refusal, match="sets the Difficulty"):
        melee.do("attack", who="Ana", target="Count", difficulty=2)


def test_a_hidden_defence_counts_only_if_it_is_revealed(melee):
    melee.do("add_asset", name="Mail", owner="Count", defensive=True, hidden=True)
    blow = {"who": "Ana", "target": "Count", "faces": [5, 15, 15, 15]}
    assert "Mail" not in melee.do("attack", **blow, choose={"reveal": "no"})
    assert melee["Mail"] is None
    assert "+ 1 for Mail" in melee.do("attack", **blow)
    assert melee["Mail"]


def test_a_preview_gives_the_sums_and_objections_and_changes_nothing(melee):
    melee.do("add_asset", name="Shield", owner="Count", defensive=True)
    built = Attack(who="Ana", target="Count", focus="Blades", dice=4)
    seen = preview(melee.table.state, melee.table.system, melee.scene, built)
    assert (seen.hand.target, seen.hand.critical, seen.difficulty, seen.shifts) == (
        12,
        6,
        1,
        (("Shield", 1),),
    )
    assert "costs 3 Momentum" in seen.objections[0]
    assert melee.pools == (0, 4)
