"""What stands in the zones of each kind of conflict, and what stays hidden as they change."""

import pytest


def drawn(game):
    boxes = game.table.player_view().canvas.boxes
    return {content.text for box in boxes for content in box.contents}


@pytest.mark.parametrize(
    ("kind", "pieces"),
    [("skirmish", {"Knife"}), ("espionage", {"Knife", "Favour"}), ("intrigue", {"Favour"})],
)
def test_carried_assets_are_drawn_where_they_suit_the_conflict(game, kind, pieces):
    game.do("edit_asset", asset="Knife", in_hand=True)
    game.do("add_asset", name="Favour", owner="Ana", tangible=False)
    game.do("edit_conflict", kind=kind)
    assert drawn(game) - {"Count", "Guard"} == pieces


def test_an_obstacle_says_who_is_past_it(game):
    game.do("add_trait", name="Gate", kind="obstacle", on="Cover")
    game.do("add_character", name="Spy", role="npc", hidden=True)
    for who in ("Ana", "Spy"):
        game.do("overcome", who=who, obstacle="Gate", faces=[2, 2])
    assert "Gate (Difficulty 1; passed by Ana)" in drawn(game)


def test_what_a_hidden_zone_concealed_stays_hidden_when_the_zone_goes(game):
    game.do("add_box", name="Cellar", hidden=True)
    game.do("add_asset", name="Cache", zone="Cellar")
    game.do("edit_character", who="Count", zone="Cellar")
    game.do("lay_out", kind="intrigue", who=["Ana", "Count"], replace=True)
    assert [asset.name for asset in game.seen.assets] == ["Knife"]


def test_a_person_who_is_a_zone_is_hidden_and_revealed_with_it(game):
    game.do("lay_out", kind="intrigue", who=["Ana", "Count"], replace=True)
    for hidden in (True, False):
        game.do("edit_character", who="Count", hidden=hidden)
        assert ("Count" in {box.name for box in game.table.player_view().canvas.boxes}) != hidden


def test_the_players_hear_what_they_lost_but_not_to_whom(game):
    game.do("add_character", name="Spy", role="npc", hidden=True)
    game.do("target_asset", who="Spy", target="Knife", faces=[2, 2])
    assert [line.text for line in game.table.player_view().log] == ["Knife is set aside."]
