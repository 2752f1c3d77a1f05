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
