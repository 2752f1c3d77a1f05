"""One order for several foes, and what the table hears of things done together."""

import pytest

from tests.rules.limitless.game import BODY, BOW


def targets(game, *names):
    plans = (game.fight.plan(game[name].id) for name in names)
    return [plan and (plan.kind, game.table.state.lookup(plan.target).name) for plan in plans]


@pytest.fixture
def field(game):
    game.sheet("Imp", weapons=[BOW])
    game.place(Ash=[2, 2], Bex=[2, 8], Orc=[4, 2], Rat=[4, 6], Imp=[10, 2], Elk=[11, 2])
    return game


def test_each_of_a_group_attacks_as_it_can_and_one_undo_takes_it_all_back(field):
    everyone = ["Orc", "Rat", "Imp", "Elk"]
    said = field.do("plan_group", foes=everyone, target="Ash")
    assert targets(field, *everyone) == [("melee", "Ash"), ("melee", "Ash"), ("ranged", "Ash"), None]
    assert "Orc and Rat attack Ash with club." in said and "Left out: Elk. Getting Close" in said
    assert "Orc" not in field.heard
    field.table.undo()
    assert targets(field, *everyone) == [None] * 4


def test_with_no_target_each_attacks_the_nearest(field):
    field.do("plan_group", foes=["Orc", "Rat"])
    assert targets(field, "Orc", "Rat") == [("melee", "Ash"), ("melee", "Bex")]


def test_an_order_that_none_can_follow_is_refused(field):
    field.refuses("Far move for Elk", "plan_group", foes=["Elk"], target="Ash")
    field.refuses("at least one foe", "plan_group", foes=[], overrulable=False)
    field.refuses("on one side", "plan_group", foes=["Orc"], target="Rat", overrulable=False)


def test_a_hidden_foe_is_not_named_with_the_rest_of_its_group(game):
    game.sheet("Rat", hidden=True)
    game.do("plan_group", foes=["Orc", "Rat", "Imp"], target="Ash")
    game.do("start_countdown")
    assert "Orc and Imp attack Ash with club." in game.heard and "Rat" not in game.heard


def test_checks_rolled_together_are_summed_up_together(game):
    game.do("add_character", name="Cy")
    game.sheet("Ash", staggered=True)
    game.do("plan", who="Orc", target="Bex")
    game.do("declare", who="Ash", target="Rat")
    game.attack("Bex", "Imp", 5, 6, 5, 19, 4, 5, 1, 18, 19, weapon="bow")
    last = game.table.player_view().log[-1]
    assert last.summary and last.text == (
        "Ash: recovered, 1 Success. Bex: 2 Successes, a low Usage die, 0 Successes to avoid. Cy hesitates."
    )


@pytest.mark.parametrize(("vigor", "closes"), [((5, 6), True), ((5, 19), False), ((18, 19), False)])
def test_only_two_successes_let_the_staggered_close_in_and_strike(game, vigor, closes):
    game.place(Ash=[2, 2], Orc=[6, 2])
    game.sheet("Ash", staggered=True)
    game.attack("Ash", "Orc", *vigor, 5, 6)
    game.do("resolve", faces=[4, 2, BODY] * closes)
    assert (game.at("Ash") != (2, 2), game["Orc"].staggered) == (closes, closes)


def test_a_move_is_said_to_be_under_its_boundary_where_that_is_the_farther_band(game):
    game.place(Ash=[2, 2])
    game.do("set_house_rules", boundary="farther")
    game.do("declare", who="Ash", text="waits")
    game.refuses("moves Near: under 20 paces", "walk_token", token="Ash", to=[6, 2])
