"""Two tables that differ only in a secret must look the same to the players, even in mid-roll."""

import re
from contextlib import closing

import pytest

from tests.rules.zidara.game import Game, seat_the_crew, table_in_memory, to

SQUARE = [[0, 0], [3, 0], [3, 3], [0, 3]]
OGRE = ["Hide", "Bulk", "Reach"]
SECRETS = {
    "threat": {"do": "add_threat", "name": "Spy", "challenge": 2, "hidden": True, "at": [1, 1], "tags": OGRE},
    "tags": {"do": "add_tags", "target": "Ogre", "tags": [{"name": n, "hidden": True} for n in "XY"]},
    "weak point": {"do": "edit_tag", "target": "Ogre", "tag": "Bulk", "weak": True},
    "stake": {"do": "add_stake", "name": "Plot", "challenge": 2, "clock": "d2", "hidden": True},
    "clock": {"do": "add_clock", "name": "Doom", "die": "d2", "kind": "scene", "hidden": True},
    "zone": {"do": "add_zone", "name": "Crypt", "tags": ["Bones"], "hidden": True},
    "draft": {"do": "telegraph", "source": "Ogre", "intent": "Ambush", "targets": ["Ash"], "draft": True},
}
PLAY = [
    {"do": "telegraph", "intent": "Fire", "targets": ["Stair"], "dice": ["d6"]},
    {"do": "telegraph", "source": "Ogre", "intent": "Club", "targets": ["Ash"]},
    {"do": "roll", "who": "Ash", "intents": [to("strip", "Ogre", "d8", tag="Hide")]},
    {"do": "roll", "who": "Cal", "intents": [to("truth", None, "d8", what="Old Mine")]},
    {"do": "land", "target": "Stair"},
    {"do": "end_round"},
]


def seen(game):
    view = game.table.player_view()
    return re.sub(r"\b(id|key)=\d+", "", repr((view.game, view.log))), getattr(
        game.table.prompt, "public", ""
    )


def watch(*secrets):
    """Each different thing that the players see, with the crew rolling 5 and all else 2."""
    with closing(table_in_memory()) as table:
        game = seat_the_crew(Game(table))
        table.set_setting("real_dice", True)
        game.do("edit_threat", threat="Ogre", layered=True)
        game.do("add_zone", name="Stair", outline=SQUARE)
        game.sheet("Cal", archetypes=["Scholar"])
        game.place(Ash=[8, 8], Bex=[9, 8], Cal=[9, 9])
        sights = [seen(game)]
        for fields in (*secrets, *PLAY):
            table.submit(table.codec.action(fields))
            while prompt := table.prompt:
                sights.append(seen(game))
                hands = getattr(prompt, "hands", None)
                faces = hands and tuple(5 if hand.side == "crew" else 2 for hand in hands for _ in hand.sides)
                table.answer(faces or prompt.options[0].value)
            sights.append(seen(game))
        return list(dict.fromkeys(sights))


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_changes_nothing_that_the_players_see(secret):
    assert watch(SECRETS[secret]) == watch()


def test_an_unseen_source_reads_like_none():  # 8
    dart = {"do": "telegraph", "intent": "Dart", "targets": ["Ash"], "dice": ["d4"]}
    assert watch(dart | {"source": "Ogre", "unseen": True}) == watch(dart)


@pytest.mark.parametrize("aim", [{"source": "Bone pit", "targets": ["Ash"]}, {"targets": ["Bone pit"]}])
def test_a_telegraph_gives_away_neither_the_name_nor_the_place_of_a_zone_under_fog(aim):
    with closing(table_in_memory()) as table:
        game = seat_the_crew(Game(table))
        game.place(Ash=[1, 1], Bex=[2, 1], Cal=[2, 2])
        game.do("reveal_area", polygon=SQUARE)
        game.do("add_zone", name="Bone pit", outline=[[10, 2], [13, 2], [13, 5]])
        game.do("telegraph", intent="Fumes", dice=["d6"], **aim)
        view = table.player_view()
        assert "Fumes" in repr(view) and "Bone" not in repr(view)
        assert all(arrow.start is None and arrow.end.at[0] < 3 for arrow in view.canvas.arrows)
        game.do("reveal_all")
        assert "Bone pit" in table.player_view().game.telegraphs[0].route
        game.do("cover_all")
        game.do("end_round")
        assert "Bone" not in repr(table.player_view())


def test_a_zone_under_fog_can_be_neither_brought_in_nor_studied(game):
    game.do("add_zone", name="Vestry", outline=SQUARE, tags=["Oil Jars"])
    game.do("reveal_area", rectangle=[[5, 5], [9, 9]])
    bring = {"who": "Ash", "set_action": "Fight", "bring": ["Oil Jars"], "intents": [to("other")]}
    game.refuses("doesn't know of Oil Jars", "roll", **bring)
    game.refuses("doesn't know of Vestry", "roll", who="Ash", intents=[to("study", "Vestry", "d6")])
    game.do("reveal_all")
    game.do("roll", **bring)
    assert "Oil Jars" in game.heard
