"""Extra actions, movement, range, and the start and end of a scene."""

import pytest

from tests.rules.zidara.game import to
from zidara_vtt.errors import Refusal
from zidara_vtt.rules.zidara.play.preview import preview


def test_resolve_buys_an_extra_action(game):  # 23
    game.do("extra_action", who="Ash")
    game.do("extra_action", who="Ash")
    assert (game.turn("Ash").actions, game["Ash"].resolve) == (3, 0)
    game.refuses("1 Resolve", "extra_action", who="Ash")


def test_stride_comes_in_pieces_and_a_move_adds_the_sum_of_its_dice(game):  # 24
    game.place(Ash=[1, 1])
    game.do("walk_token", token="Ash", to=[3, 3])
    game.do("walk_token", token="Ash", to=[4, 3])
    game.refuses("0 of stride left", "walk_token", token="Ash", to=[5, 3])
    game.roll("Ash", to("move", None, "d4", "d4"), faces=[2, 3])
    game.refuses("5 of stride left", "walk_token", token="Ash", to=[10, 3])
    game.do("end_round")
    game.refuses("3 of stride left", "walk_token", token="Ash", to=[8, 3])


def test_difficult_ground_costs_two(game):  # 24
    game.do("add_zone", name="Mud", outline=[[2, 0], [9, 0], [9, 9], [2, 9]], difficult=True)
    game.place(Ash=[1, 1])
    game.refuses("4 squares", "walk_token", token="Ash", to=[3, 1])


def range_of(game):
    roll = game.table.codec.action({"do": "roll", "who": "Ash", "intents": [to("strip", "Ogre", "d4")]})
    return preview(game.table.state, game.table.system, game.scene, roll).aims[0].range


@pytest.mark.parametrize(("x", "band"), [(1, "Close"), (2, "Reach"), (6, "Near"), (7, "Far"), (25, "Beyond")])
def test_range_is_read_from_the_map(game, x, band):  # 25
    assert range_of(game) == ""
    game.place(Ash=[0, 1], Ogre=[x, 1])
    assert range_of(game) == band


def test_the_bands_can_be_edited_and_walls_block_fire(game):  # 25
    game.place(Ash=[0, 1], Ogre=[7, 1])
    game.do("edit_party", near=8)
    game.do("add_wall", points=[[4, 0], [4, 9]])
    assert range_of(game) == "Near, no line of fire"


def test_a_scenes_end_and_start_reset_the_sheet(game):  # 26
    game.sheet("Ash", hurt=5, catches=["Limp"], aura=1, resolve=0, confidence="d12", starting_confidence="d8")
    game.sheet("Bex", hurt=1, catches=["Cough"])
    game.do("add_scene", name="Yard")
    game.refuses("only once in a scene", "start_scene", scene="Hall")
    game.do("end_scene", scene="Hall")
    ash = game["Ash"]
    assert (ash.hurt, ash.confidence, ash.resolve, ash.aura) == (3, 6, 1, 1)
    assert (game["Bex"].hurt, game["Bex"].resolve) == (3, 2)
    game.do("start_scene")
    assert (game["Ash"].aura, game["Ash"].confidence) == (5, 8)


def test_holding_is_doing_nothing_for_two_actions_next_round(game):  # 27
    game.do("hold", who="Ash")
    game.refuses("is holding", "extra_action", who="Ash")
    game.do("end_round")
    assert game.turn("Ash").actions == 2
    game.do("defend", who="Ash")
    game.refuses("holding means doing nothing", "hold", who="Ash")
    game.do("end_round")
    assert game.turn("Ash").actions == 1


def test_coming_out_of_hiding_is_one_action_even_with_unseen(game):  # 27
    game.give("Ash", "Unseen")
    game.do("extra_action", who="Ash", by="hiding")
    game.refuses("one extra action", "spend_condition", who="Ash", name="Unseen")
    assert (game.turn("Ash").actions, game["Ash"].resolve) == (2, 2)


def test_d12_confidence_cashes_in_for_an_action_or_a_box(game):  # 27
    game.refuses("Only d12", "extra_action", who="Ash", by="confidence")
    game.sheet("Ash", confidence="d12")
    game.sheet("Bex", confidence="d12", hurt=1)
    game.do("extra_action", who="Ash", by="confidence")
    game.do("quick_heal", who="Bex", by="confidence")
    assert [(game[w].confidence, game[w].hurt, game.turn(w).actions) for w in ("Ash", "Bex")] == [
        (6, 0, 2),
        (6, 0, 1),
    ]


def test_traits_work_once_a_scene(game):  # 27
    game.sheet(
        "Ash", traits=[{"name": "Wind", "gives": "extra_action"}, {"name": "Fast", "gives": "free_move"}]
    )
    game.do("use_trait", who="Ash", trait="Wind")
    game.do("use_trait", who="Ash", trait="Fast")
    game.roll("Ash", to("move"), set_action="Move", faces=[1])
    assert game.turn("Ash").actions == 2
    game.refuses("has used Wind", "use_trait", who="Ash", trait="Wind")


def test_the_bag_and_a_breath_each_take_the_action(game):  # 27
    game.sheet("Ash", items=[{"name": "rope", "in_bag": True}])
    game.sheet("Bex", confidence="d4")
    game.do("open_bag", who="Ash", item="rope")
    game.do("take_breath", who="Bex")
    assert (game["Ash"].items[0].in_bag, game["Bex"].confidence) == (False, 6)
    assert (game.turn("Ash").actions, game.turn("Bex").actions) == (0, 0)
    game.refuses("as far as d6", "take_breath", who="Cal")


def test_overruling_a_refusal_in_mid_action_keeps_the_answers_so_far(game):
    game.aim("Roar", "Bex", "Cal")
    hit = {"do": "take_hit", "who": "Ash", "telegraph": "Roar"}
    game.table.submit(game.table.codec.action(hit))
    game.table.answer("Cal")
    with pytest.raises(Refusal, match="not within Ash's stride"):
        game.table.answer("no")
    game.table.submit(game.table.codec.action(hit | {"overrule": True}))
    game.table.answer("no")
    assert game["Roar"].taken == ((game["Cal"].id, game["Ash"].id),)


def test_a_refusal_names_every_rule_that_overruling_would_waive(game):
    game.do("hold", who="Ash")
    game.do("edit_threat", threat="Ogre", hidden=True)
    game.refuses(
        "doesn't know of Ogre.* Ash has no action left",
        "roll",
        who="Ash",
        intents=[to("strip", "Ogre", "d6")],
    )


def test_a_scene_being_prepared_does_not_reset_the_crew_in_the_one_on_show(game):
    game.do("add_scene", name="Later")
    game.refuses("in the middle of Hall", "start_scene", scene="Later")


def test_the_log_says_how_far_a_walk_goes_and_names_no_cell(game):
    game.do("place_token", who="Ash", at=[1, 1])
    assert game.do("walk_token", token="Ash", to=[3, 1]).label == "Ash walks 2 squares."
