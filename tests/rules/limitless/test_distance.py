"""Bands, engagement and moving, on a map and without one."""

from itertools import combinations
from math import dist

import pytest

from zidara_vtt.console.info import describe
from zidara_vtt.model.actions.maps import AddMaps
from zidara_vtt.model.map_source import Map
from zidara_vtt.model.scene import Grid, Scene
from zidara_vtt.model.tokens import token_of
from zidara_vtt.render.pointers import route_text
from zidara_vtt.rules.limitless.system import Limitless
from zidara_vtt.views.measuring import Measurer


def band(game, who="Ash", foe="Orc"):
    turns = describe(game.table, public=False)["scenes"][0]["turns"]
    return next(turn["distances"][foe] for turn in turns if turn["who"] == who)


@pytest.mark.parametrize(
    ("boundary", "bands"),
    [("nearer", "close near near far far distant"), ("farther", "near near far far distant distant")],
)
def test_the_bands_in_paces_and_whose_the_boundaries_are(game, boundary, bands):
    game.do("set_grid", scale=1, unit="paces", size=[60, 5])
    game.do("set_house_rules", boundary=boundary)
    found = []
    for paces in (10, 11, 20, 21, 50, 51):
        game.place(Ash=[0, 0], Orc=[paces, 0])
        found.append(band(game))
    assert found == bands.split()


def test_the_rings_follow_the_scenes_scale_or_else_the_tables(game):
    def rings():
        token = game.table.gm_view(game.scene).canvas.tokens[0]
        return [(b.name, int(b.limit)) for b in game.table.gm_view(game.scene, token.id).overlay.bands]

    game.place(Ash=[5, 5])
    assert rings() == [("Close", 2), ("Near", 4), ("Far", 10)]
    game.do("set_grid", scale=10, unit="paces")
    assert rings() == [("Close", 1), ("Near", 2), ("Far", 5)]


def test_close_is_engaged_unless_a_wall_is_between(game):
    game.place(Ash=[5, 5], Orc=[7, 5], Rat=[8, 5])
    assert game.seen("Ash").engaged == ("Orc",)
    game.do("add_wall", points=[[6, 0], [6, 20]])
    assert game.seen("Ash").engaged == ()


def test_a_near_move_comes_with_an_action_at_any_stage(game):
    game.place(Ash=[5, 5])
    game.do("walk_token", token="Ash", to=[7, 5])
    game.do("declare", who="Ash", text="shouts")
    game.do("walk_token", token="Ash", to=[9, 5])
    game.refuses("25 paces, which is Far", "walk_token", token="Ash", to=[10, 5])


def test_a_far_move_takes_the_turn_and_no_move_goes_further(game):
    game.place(Ash=[5, 5])
    assert "takes the turn" in game.do("walk_token", token="Ash", to=[15, 5])
    game.refuses("takes the whole turn", "declare", who="Ash", target="Orc")
    game.refuses("only goes Far", "walk_token", token="Ash", to=[16, 5])
    assert "Ash hesitates" not in game.do("call_time")


@pytest.mark.parametrize("kind", ["square", "hex", "none"])
def test_a_melee_attack_brings_its_near_move_with_it(game, kind):
    game.do("set_grid", kind=kind)
    game.place(Ash=[5, 5], Orc=[11, 5], Rat=[13, 5])
    game.refuses("is a Far move", "declare", who="Ash", target="Rat")
    assert "Ash closes on Orc (20 paces)" in game.attack("Ash", "Orc", 5, 6)
    assert game.at("Ash") == (9, 5)


def test_without_a_map_the_table_says_the_distance_and_moves_cost_the_same(game):
    game.do("set_distance", who="Ash", targets=["Orc"], paces=35)
    game.refuses("is a Far move", "declare", who="Ash", target="Orc")
    assert "takes the turn" in game.do("move", who="Ash", target="Orc", band="close")
    assert game.seen("Ash").engaged == ("Orc",)
    game.do("set_distance", who="Bex", targets=["Orc"], band="close")
    game.do("move", who="Bex", target="Orc", band="near")
    game.do("declare", who="Bex", target="Orc", weapon="bow")
    assert band(game, "Bex") == "near"


@pytest.mark.parametrize(("faces", "then"), [([1, 20], "distant"), ([5, 20], "far"), ([5, 6], "near")])
@pytest.mark.parametrize("on_a_map", [True, False])
def test_the_distant_have_left_the_fight_and_take_a_check_to_catch(game, faces, then, on_a_map):
    if on_a_map:
        game.place(Ash=[0, 5], Bex=[0, 6], Orc=[20, 5])
    else:
        game.sheet("Orc", status="distant")
    assert game.seen("Orc").states == ("Distant",)
    game.refuses("Distant", "declare", who="Bex", target="Orc", weapon="bow")
    game.attack("Ash", "Orc", *faces, kind="chase")
    game.do("resolve")
    assert band(game) == then


def test_an_attack_is_lost_if_its_target_has_since_gone_out_of_reach(game):
    game.place(Ash=[5, 5], Orc=[11, 5])
    game.do("plan", who="Orc", target="Ash")
    game.do("declare", who="Ash", text="backs away")
    game.do("walk_token", token="Ash", to=[2, 5])
    assert "Orc can't get Close" in game.do("roll_checks", faces=[])
    assert game.at("Orc") == (11, 5)


def test_what_the_gm_overrules_in_a_declaration_does_not_stop_it_later(game):
    game.place(Ash=[5, 5], Orc=[14, 5])
    game.do("edit_turn", who="Ash", reeling=True)
    game.attack("Ash", "Orc", 5, 6, overrule=True)
    assert "Ash hits Orc" in game.do("resolve", faces=[1, 1, 10])


def test_one_who_closes_in_goes_round_a_friend_who_took_the_straight_way(game):
    game.do("set_grid", diagonals="one")
    game.place(Ash=[5, 5], Orc=[9, 5], Rat=[11, 5])
    for foe in ("Orc", "Rat"):
        game.do("plan", who=foe, target="Ash")
    assert "Rat closes on Ash (20 paces)" in game.attack("Ash", "Orc", 5, 6)
    assert game.seen("Ash").engaged == ("Orc", "Rat")


def test_one_who_closes_in_keeps_clear_of_others_so_that_their_difficulty_is_as_declared(game):
    game.place(Ash=[5, 5], Bex=[7, 3], Orc=[9, 5])
    game.do("plan", who="Orc", target="Ash")
    game.attack("Ash", "Orc", 5, 6)
    assert (game.seen("Ash").engaged, game.seen("Bex").engaged) == (("Orc",), ())


@pytest.mark.parametrize("kind", ["square", "hex", "none"])
def test_a_file_of_attackers_spreads_round_its_target(game, kind):
    foes = {"Orc": [8, 5], "Rat": [9, 5], "Imp": [10, 5], "Elk": [11, 5]}
    game.do("set_grid", kind=kind, diagonals="true")
    game.place(Ash=[5, 5], **foes)
    for foe in foes:
        game.do("plan", who=foe, target="Ash")
    assert "Difficulty 4" in game.attack("Ash", "Orc", 5, 6)
    assert all(dist(a, b) > 0.94 for a, b in combinations(map(game.at, ["Ash", *foes]), 2))


def test_without_a_grid_an_attacker_keeps_clear_of_others_too(game):
    game.do("set_grid", kind="none")
    game.place(Ash=[5, 5], Bex=[7, 3.5], Orc=[9, 5])
    game.do("plan", who="Orc", target="Ash")
    game.attack("Ash", "Orc", 5, 6)
    assert (game.seen("Ash").engaged, game.seen("Bex").engaged) == (("Orc",), ())


def test_the_difficulty_on_a_card_is_the_one_that_will_be_rolled_in_a_crowd(game):
    game.place(Ash=[5, 5], Bex=[6, 5], Orc=[11, 5], Rat=[4, 5])
    game.do("plan", who="Orc", target="Ash")
    game.do("declare", who="Bex", target="Rat", weapon="bow")
    assert (game.seen("Bex").engaged, game.seen("Bex").check.difficulty) == (("Orc", "Rat"), 2)
    assert game.at("Orc") == (11, 5)
    assert "Dexterity 14 against Difficulty 2" in game.do("roll_checks", faces=[5, 6, 7])


def test_only_the_gm_s_card_counts_a_foe_who_will_break_cover(game):
    game.place(Ash=[5, 5], Orc=[6, 5], Rat=[9, 5])
    game.sheet("Rat", hidden=True)
    game.do("plan", who="Rat", target="Ash")
    game.do("declare", who="Ash", target="Orc")
    card = game.table.gm_view(game.scene).game.seen.crew[0]
    assert (card.check.difficulty, game.seen("Ash").check.difficulty) == (2, 1)


def test_whoever_only_moved_near_has_not_hesitated(game):
    game.place(Ash=[5, 5])
    game.do("walk_token", token="Ash", to=[7, 5])
    told = game.do("call_time")
    assert ("Ash only moves" in told, "Ash hesitates" in told, "Bex hesitates" in told) == (True, False, True)


def grid(game):
    found = game.table.state.all(Scene)[-1].grid
    return found.diagonals, found.scale, found.unit


def test_a_new_scene_is_in_paces_with_round_rings_and_follows_the_tables_scale(game):
    game.do("add_scene", name="Ford")
    assert grid(game) == ("true", 5, "paces")
    game.do("set_house_rules", paces_a_square=2)
    assert grid(game) == ("true", 2, "paces")
    game.do("set_grid", scale=10, scene="Ford")
    game.do("set_house_rules", paces_a_square=4)
    assert grid(game) == ("true", 10, "paces")


@pytest.mark.parametrize(
    ("given", "made"), [(Grid(), ("true", 5, "paces")), (Grid(scale=10, unit="ft"), ("true", 10, "ft"))]
)
def test_an_imported_map_gets_round_rings_and_keeps_any_scale_of_its_own(game, given, made):
    game.table.play(AddMaps(maps=(Map(name="Inn", size=(9, 9), grid=given),)))
    assert grid(game) == made


def test_a_drag_is_captioned_in_paces(game):
    def caption(name, to):
        state = game.table.state
        token = token_of(state, game.scene, game[name].id)
        return route_text(Measurer(state, Limitless(), game.scene, public=False).route(token.id, to))

    game.place(Ash=[5, 5], Orc=[5, 9])
    assert [caption("Ash", (8, 5)), caption("Ash", (10, 5)), caption("Orc", (7, 9))] == [
        "15 of 20 paces",
        "25 of 20 paces · 5 too far",
        "10 paces",
    ]
