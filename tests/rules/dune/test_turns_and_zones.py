"""Turn order, the layouts, and moving."""

import pytest

from zidara_vtt.rules.dune.terms import KINDS


def test_sides_alternate_with_one_turn_each_a_round(game):
    game.do("start_conflict")
    game.refuses("It is the players' turn", "pass_turn", who="Count")
    game.do("pass_turn", who="Ana")
    game.do("pass_turn", who="Count")
    game.refuses("already had a turn", "pass_turn", who="Ana")
    assert game.seen.turn.waiting_for == "Bel to act"
    game.do("pass_turn", who="Bel")
    game.do("pass_turn", who="Guard")
    assert (game.seen.turn.heading, game.seen.turn.waiting_for) == ("Skirmish, round 2", "Ana or Bel to act")


def test_keeping_the_initiative_costs_two_and_is_harder_for_the_same_character(game):
    game.do("start_conflict")
    game.do("move", who="Ana", to="Cover")
    game.refuses("costs 2 Momentum", "keep_initiative")
    game.do("keep_initiative", pay="threat")
    assert (game.pools, game.seen.turn.waiting_for) == ((0, 6), "Ana or Bel to act")
    assert "Difficulty 2 (1 + 1 for acting again)" in game.do("test", who="Ana", faces=[5, 5])
    game.refuses("twice before an enemy", "keep_initiative", pay="threat")
    game.do("test", who="Count", faces=[15, 15])
    game.refuses("Count failed", "keep_initiative")
    game.do("pass_turn", who="Bel")
    game.do("set_house_rules", same_character_again=False)
    game.refuses("no ally left", "keep_initiative", pay="threat")


@pytest.mark.parametrize("kind", KINDS)
def test_every_layout_seats_both_sides_in_linked_zones_that_do_not_overlap(game, kind):
    game.do("lay_out", kind=kind, who=["Ana", "Count"], replace=True)
    zones = game.gm.zones
    assert len({zone.outline for zone in zones}) == len(zones) >= 5
    assert {end for link in game.gm.links for end in (link.a, link.b)} == {zone.id for zone in zones}
    assert "" != game.where("Ana") != game.where("Count") != ""


def test_a_move_goes_one_link_and_momentum_buys_another_or_a_second_asset(game):
    reach = game["Ana"].reach
    assert (game.zones(reach.near), game.zones(reach.far)) == (
        {"High ground", "Open ground", "Cover"},
        {"Far side"},
    )
    game.refuses("costs 2 Momentum", "move", who="Ana", to="Far side")
    game.do("add_box", name="Tower", hidden=False)
    game.refuses("Tower isn't linked to Near side", "move", who="Ana", to="Tower")
    game.do("edit_pools", momentum=4)
    game.do("move", who="Bel", to="Far side")
    game.do("move", who="Ana", asset="Knife", to="Cover", second={"to": "High ground"})
    assert [game.where(name) for name in ("Bel", "Knife", "Ana")] == ["Far side", "Cover", "High ground"]
    assert game.pools == (0, 4)
    game.do("edit_asset", asset="Knife", movable=False)
    game.refuses("can't be moved", "move", who="Ana", asset="Knife", to="Far side")


def test_a_subtle_move_keeps_the_initiative_free_and_a_bold_one_provokes(game):
    game.do("start_conflict")
    game.do("move", who="Ana", to="Cover", manner="subtle", faces=[5, 11])
    assert "pays nothing" in game.do("keep_initiative")
    game.do(
        "move",
        who="Bel",
        to="Cover",
        manner="bold",
        faces=[5, 11],
        choose={"provoke": "Guard", "to": "Cover"},
    )
    assert game.where("Guard") == "Cover"


def test_a_failed_ploy_brings_all_three_penalties(game):
    game.do("edit_pools", momentum=6)
    game.do("start_conflict")
    answers = {"react": "Count", "to": "High ground"}
    game.do("move", who="Ana", to="Far side", via="Cover", manner="subtle", faces=[5, 12], choose=answers)
    assert (game.where("Ana"), game.where("Count"), game.pools) == ("Cover", "High ground", (6, 4))
    game.refuses("Ana failed", "keep_initiative")
    game.do("set_house_rules", failed_move_goes=False)
    game.do("move", who="Guard", to="Cover", manner="bold", faces=[15, 15])
    assert game.where("Guard") == "Far side"


def test_a_duel_from_its_layout(game):
    game.do("remove_character", who="Guard")
    game.do("edit_character", who="Bel", present=False)
    game.do("lay_out", kind="duel", who=["Ana", "Count"], replace=True)
    game.do("edit_asset", asset="Knife", zone="Ana's right guard", quality=1)
    game.do("edit_asset", asset="Sword", zone="Count's left guard", parries=True)
    assert game.zones(game["Knife"].reach.near) == {"Ana", "Count's left guard"}
    game.do("start_conflict")
    blow = {"who": "Ana", "asset": "Knife", "target": "Count"}
    game.refuses("out of reach", "attack", **blow)
    game.do("move", who="Ana", asset="Knife", to="Count's left guard")
    game.do("pass_turn", who="Count")
    assert "+ 1 for Sword" in game.do("attack", **blow, faces=[15, 15, 5, 15])
    game.do("move", who="Count", asset="Sword", to="Ana's right guard")
    assert "Sword" not in game.do("attack", **blow, faces=[5, 15, 5, 15])
    assert (game["Count"].defeated, game.tracks) == (True, {"Defeat Count": (6, 6)})


def test_an_intrigue_from_its_layout(game):
    game.do("lay_out", kind="intrigue", who=["Ana", "Count"], replace=True)
    game.do("create_asset", who="Ana", name="Rumour", zone="The servants", faces=[5, 5])
    rumour = {"who": "Ana", "asset": "Rumour"}
    assert game.zones(game["Rumour"].reach.near) == {"The floor"}
    assert len(game.table.player_view().canvas.links) == len(game.gm.links) - 1
    game.do("link_boxes", a="The servants", b="The host's circle", hidden=False)
    game.do("move", **rumour, to="The host's circle")
    assert "Communicate 4" in game.do("attack", **rumour, target="Count", faces=[5, 15, 1, 5])
    game.do("attack", **rumour, target="Count", faces=[15, 15, 15, 15], choose={"lasting": "Disgraced"})
    assert game["Count"].status == "defeated: Disgraced"


def test_a_round_ends_when_the_last_one_yet_to_act_is_defeated_out_of_turn(melee):
    melee.do("start_conflict")
    for who in ("Ana", "Count", "Bel"):
        melee.do("pass_turn", who=who)
    melee.do("attack", who="Ana", target="Guard", free=True, faces=[15, 15, 5, 15])
    assert melee.seen.turn.round == 2


@pytest.mark.parametrize("kind", ["espionage", "intrigue"])
def test_a_large_cast_is_seated_beside_what_it_is_linked_to_and_on_no_link(game, kind):
    names = ["Ana", "Bel", "Count", "Guard", *(f"Guest {n}" for n in range(5))]
    for name in names[4:]:
        game.do("add_character", name=name)
    game.do("add_character", name="Mole", role="npc", side="players", hidden=True)

    def laid_out(*more):
        game.do("lay_out", kind=kind, who=[*more, *names], replace=True)
        return {box.name: box.at for box in game.table.player_view().canvas.boxes}

    assert laid_out() == laid_out("Mole")
    at = {box.id: box.at for box in game.table.gm_view(game.scene).canvas.boxes}
    middles = {
        tuple((a + b) / 2 for a, b in zip(at[link.a], at[link.b], strict=True)) for link in game.gm.links
    }
    assert len(set(at.values())) == len(at) and not middles & set(at.values())
    assert min(x for x, _ in at.values()) >= 0


def test_a_duel_doesnt_wait_for_those_who_watch(game):
    game.do("lay_out", kind="duel", who=["Ana", "Count"], replace=True)
    game.do("start_conflict")
    assert (game.seen.turn.waiting_for, game["Bel"].status) == ("Ana to act", "watching")
    game.refuses("only watches", "pass_turn", who="Bel")
    game.do("pass_turn", who="Ana")
    assert "Round 2" in game.do("pass_turn", who="Count")
