"""Coming to a site's map, with the others or late."""

import pytest

from tests.rules.zidara.game import to
from zidara_vtt.model.tokens import token_of


@pytest.fixture
def hall(game):
    """Ash and Bex are on the open map of the Hall, whose floor is far from its middle. Cal is absent."""
    game.do("end_scene")
    game.sheet("Cal", status="absent")
    for corners in ([[1, 1], [6, 5]], [[20, 1], [28, 9]]):
        game.do("draw_shape", form="rectangle", points=corners)
    game.do("reveal_area", room=[3, 3])
    game.do("add_site", name="Abbey")
    game.do("show_scene", scene="Abbey")
    game.scene = game.table.state.campaign.showing
    game.do("add_box", name="Nave")
    game.do("add_box", name="Crypt", from_box="Nave")
    game.do("add_threat", name="Crab", challenge=2, place="Crypt", asleep=True)
    game.do("attach_map", box="Nave", map="Hall")
    game.do("go", to="Nave")
    game.do("open_map", box="Nave")
    return game


def in_the_known_room(game, who):
    x, y = token_of(game.table.state, game.scene, game[who].id).at
    return 1 <= x < 6 and 1 <= y < 5


def test_the_crew_comes_onto_floor_that_it_can_see(hall):
    assert in_the_known_room(hall, "Ash") and in_the_known_room(hall, "Bex")


def test_a_latecomer_stands_with_the_others_and_wakes_nothing_elsewhere(hall):
    hall.sheet("Cal", status="present")
    assert hall["Cal"].id in hall["Nave"].holds and in_the_known_room(hall, "Cal")
    assert hall.heard.endswith("Cal is here.")
    hall.roll("Cal", to("strip", "Ogre", "d8", tag="Hide"), faces=[5, 1])
    assert hall["Crab"].asleep


def test_the_gm_is_told_where_a_threat_is_that_the_crew_is_not_with(hall):
    assert {view.threat.name: view.elsewhere for view in hall.gm.threats} == {"Ogre": "", "Crab": "Crypt"}


def test_a_new_character_is_where_the_crew_is(hall):
    hall.do("add_character", name="Dee")
    assert hall["Dee"].id in hall["Nave"].holds


def test_the_map_closes_behind_the_crew_though_one_who_is_absent_stays_in_its_place(hall):
    hall.do("put_in_box", who="Cal", box="Nave")
    hall.do("go", to="Crypt", who=["Ash"])
    view = hall.table.player_view()
    assert view.game.heading == "Nave" and "Ash" not in [token.name for token in view.canvas.tokens]
    hall.do("go", to="Crypt", who=["Bex"])
    view = hall.table.player_view()
    assert view.game.heading == "Crypt" and view.canvas.boxes


@pytest.fixture
def corner(game):
    """Beside the cell 4, 3, a passage runs east to the Ogre. Line of sight is on, and Cal is absent."""
    game.sheet("Cal", status="absent")
    for corners in ([[4, 3], [5, 5]], [[4, 4], [20, 5]]):
        game.do("draw_shape", form="rectangle", points=corners)
    game.do("set_fog", on=True, sight=True)
    game.place(Ogre=[18, 4])
    return game


def test_nobody_is_put_where_they_would_see_round_a_corner(corner):
    corner.do("place_crew", at=[4, 3])
    corner.sheet("Cal", status="present")
    assert {token.name for token in corner.table.player_view().canvas.tokens} == {"Ash", "Bex", "Cal"}
    corner.refuses("nobody left", "place_crew", at=[4, 3], overrulable=False)


def test_a_latecomer_does_not_join_a_friend_whom_the_gm_has_hidden(corner):
    corner.do("add_token", name="Chest", at=[17, 4])
    corner.place(Ash=[4, 3])
    corner.do("hide_tokens", tokens=["Ash"])
    corner.do("move_token", token="Ash", to=[16, 4])
    corner.sheet("Cal", status="present")
    assert not corner.table.player_view().canvas.tokens


def test_an_attached_map_is_prepared_in_private_and_its_place_tells_who_waits(hall):
    hall.do("add_scene", name="Vault")
    hall.do("attach_map", box="Crypt", map="Vault")
    before = hall.table.player_view()
    hall.do("add_threat", scene="Vault", name="Abbot", challenge=6, at=[2, 2])
    assert hall.table.player_view() == before
    assert [[threat.name for threat in place.waiting] for place in hall.gm.site.places] == [[], ["Abbot"]]
    scene_edits = {"show_scene": {}, "remove_scene": {}, "duplicate_scene": {}, "move_scene": {"to": 1}}
    for action, fields in (scene_edits | {"add_box": {"name": "Niche"}}).items():
        hall.refuses("is a map attached in Abbey", action, scene="Vault", overrulable=False, **fields)
