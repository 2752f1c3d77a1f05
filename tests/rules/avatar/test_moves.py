import pytest

from tests.rules.avatar.game import MISS, STRONG, WEAK


@pytest.mark.parametrize(
    ("faces", "band"), [([3, 3], "miss"), ([3, 4], "weak"), ([4, 5], "weak"), ([5, 5], "strong")]
)
def test_the_bands_are_six_seven_to_nine_and_ten(game, faces, band):
    assert f"= {sum(faces)}. A {band}" in game.move("plead", faces)


def test_each_modifier_is_named_and_forward_is_used_up(game):
    game.set("Ash", conditions=["Guilty"])
    game.do("add_bonus", who="Ash", name="Luck")
    game.do("add_bonus", who="Ash", name="Map", ongoing=True)
    assert "4 + 3, Passion +2, Guilty −2, Luck (forward) +1, Map (ongoing) +1 = 9" in game.move("push", WEAK)
    assert "Guilty −2, Map (ongoing) +1 = 8" in game.move("push", WEAK)


def test_the_modifier_is_held_between_minus_three_and_four(game):
    assert "(held to +4) = 11" in game.move("push", WEAK, modifier=5)
    assert "(held to −3) = 4" in game.move("plead", WEAK, modifier=-5)


def test_guilt_hinders_a_denial_unless_the_table_has_it_help(game):
    game.set("Ash", conditions=["Guilty"])
    assert "Guilty −2" in game.move("deny", STRONG)
    game.do("set_house_rules", guilty_denial=2)
    assert "Guilty +2" in game.move("deny", STRONG)


def test_help_comes_after_the_roll_and_never_in_an_exchange(game):
    assert "Bex's help +1 = 7" in game.move("plead", [3, 3], choose={"after": "help Bex"})
    game.shows(Bex="1")
    game.exchange("defend")
    game.refuses("Nobody can help in an exchange", "stance", who="Ash", helpers=["Bex"])


def test_assessing_asks_two_questions_on_a_ten_and_gives_one_ongoing(game):
    assert game.move("assess", STRONG).count("Ash asks") == 2
    assert game.move("assess", WEAK).count("Ash asks") == 1
    assert [(bonus.amount, bonus.ongoing) for bonus in game["Ash"].bonuses] == [(1, True)]


def test_a_trick_that_makes_them_stumble_counts_only_against_them(game):
    game.move("trick", WEAK, target="Foe")
    assert "forward" not in game.move("plead", WEAK, target="Goon")
    assert "They stumbled (forward) +1" in game.move("plead", WEAK, target="Foe")


@pytest.mark.parametrize(
    ("move", "faces", "fields", "choose", "marks"),
    [
        ("guide", WEAK, {"target": "Bex"}, {}, {"Bex": "1"}),
        ("guide", STRONG, {"target": "Bex"}, {"toward": "Freedom"}, {"Bex": "1 -1"}),
        ("guide", WEAK, {"target": "Bex"}, {"response": "shut down"}, {"Ash": "0 Afraid", "Bex": "3 +1"}),
        ("intimidate", WEAK, {"target": "Foe"}, {"response": "attack"}, {"Foe": "0 Afraid"}),
        ("rely", WEAK, {}, {"outcome": "fatigue"}, {"Ash": "1"}),
        ("rely", WEAK, {"principle": "Care"}, {}, {"Ash": "1"}),
        (
            "call_out",
            STRONG,
            {"target": "Foe"},
            {"response": "condition"},
            {"Ash": "0 +1", "Foe": "0 Afraid"},
        ),
        ("call_out", WEAK, {"target": "Foe"}, {"outcome": "fatigue"}, {"Ash": "1 +1", "Foe": "0"}),
        ("call_out", MISS, {"target": "Foe"}, {"response": "condition"}, {"Ash": "0 Afraid +1"}),
        ("deny", STRONG, {"principle": "Force"}, {"outcome": "fatigue"}, {"Ash": "1 -1"}),
        ("deny", MISS, {"principle": "Force"}, {"relief": "shift"}, {"Ash": "0 +1"}),
        ("resist", WEAK, {"principle": "Force"}, {"outcome": "shift"}, {"Ash": "0 +1"}),
        ("resist", MISS, {"principle": "Force"}, {}, {"Ash": "0 Afraid -2"}),
    ],
)
def test_a_move_applies_what_is_chosen_for_its_band(game, move, faces, fields, choose, marks):
    game.set("Bex", fatigue=3)
    game.move(move, faces, choose=choose, **fields)
    game.shows(**marks)


def test_a_strong_intimidation_rules_one_answer_out(game):
    fields = {
        "who": "Ash",
        "move": "intimidate",
        "faces": STRONG,
        "choose": {"forbid": "run", "response": "run"},
    }
    game.refuses("is not one of", "move", overrulable=False, **fields)


def test_resisting_well_can_mark_growth_and_learn_a_principle(game):
    assert "Order" not in game.heard + str(game.table.player_view())
    game.move("resist", STRONG, target="Foe", choose={"outcome": ["prove", "learn"]})
    assert (game["Ash"].growth, game.table.player_view().game.npcs[0].principle) == (1, "Order")


def test_a_move_on_nobody_named_still_reads_as_sentences(game):
    assert "The other falls for it. The other stumbles." in game.move("trick", [6, 6])
