"""The players' odds are the same at tables that differ only in a secret, though the GM's are not."""

from contextlib import closing
from functools import cache

import pytest

from tests.rules.zidara.every_way import action, wager_at
from tests.rules.zidara.game import Game, seat_the_crew, table_in_memory, to
from zidara_vtt.model.runner import Script
from zidara_vtt.rules.zidara.actions.turns import Defend
from zidara_vtt.rules.zidara.odds.pondering import Pondering

SQUARE = [[0, 0], [3, 0], [3, 3], [0, 3]]
SPY = {"do": "add_threat", "name": "Spy", "challenge": 2, "hidden": True, "at": [1, 1], "tags": ["Sly"]}
HIDDEN = {"name": "Runes", "hidden": True, "tough": 9, "first": True}
# Whether the GM's own odds change with it.
SECRETS = {
    "a layer": ([{"do": "add_tags", "target": "Ogre", "tags": [HIDDEN]}], True),
    "an ally's layer": ([{"do": "add_tags", "target": "Hound", "tags": [HIDDEN]}], True),
    "a lurker in the fire": ([SPY], True),
    "a guard": ([SPY, {"do": "take_hit", "who": "Spy", "target": "Ogre", "overrule": True}], True),
    "the place's Challenge": ([{"do": "edit_scene", "challenge": 1}], True),
    "a draft": ([{"do": "telegraph", "intent": "Ambush", "targets": ["Ash"], "draft": True}], True),
    "an unseen source": (
        [{"do": "edit_telegraph", "telegraph": "Dart", "source": "Ogre", "unseen": True}],
        True,
    ),
    "a weak point": ([{"do": "edit_tag", "target": "Ogre", "tag": "Bulk", "weak": True}], False),
}


def seat(table, secrets=()):
    game = seat_the_crew(Game(table))
    table.set_setting("players_see_odds", True)
    game.do("edit_threat", threat="Ogre", layered=True)
    game.do("add_threat", name="Hound", challenge=2, allegiance="ally", layered=True, tags=["Pelt"])
    game.do("add_zone", name="Stair", outline=SQUARE)
    game.place(Ash=[8, 8], Bex=[9, 8], Cal=[1, 2])
    game.aim("Club", "Ash")
    game.aim("Kick", "Hound")
    game.aim("Dart", "Bex", source=None)
    game.aim("Fire", "Stair", source=None)
    for fields in secrets:
        table.play(table.codec.action(fields), Script())
    return game


def pondered(game, *intents, defend=None, public=True):
    build = action(game, who=game["Ash"].id, intents=intents, set_action="Fight")
    return Pondering(game.table.state, game.table.system, game.scene, build, defend).odds(public=public)


def all_odds(game, public):
    table, ash, ogre = game.table, game["Ash"].id, game["Ogre"].id
    found = [
        pondered(game, to("strip"), public=public),
        pondered(game, to("strip", ogre), public=public),
        pondered(game, to("strip", ogre, tag="Hide"), to("study"), public=public),
        pondered(game, to("answer", game["Club"].id), public=public),
        pondered(game, to("strip"), defend=Defend(who=ash, pull=ogre), public=public),
    ]
    if not public:
        return [*found, *(view.forecast.odds(public=False) for view in game.gm.telegraphs)]
    found.append([telegraph.odds for telegraph in table.player_view().game.telegraphs])
    table.set_setting("real_dice", True)
    for waiting in (
        action(game, who="Bex", intents=[to("study", "Ogre", "d6"), to("study", None, "d4")]),
        action(game, "land", target="Hound"),
    ):
        table.submit(waiting)
        found.append(table.player_view().odds)
        table.cancel()
    return found


@cache
def both(secret=None):
    with closing(table_in_memory()) as table:
        game = seat(table, SECRETS[secret][0] if secret else ())
        return all_odds(game, public=True), all_odds(game, public=False)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_changes_none_of_the_players_odds(secret):
    (players, gm), (plain, plain_gm) = both(secret), both()
    assert players == plain and all(plain) and all(plain[5])
    assert (gm != plain_gm) == SECRETS[secret][1]


def test_aiming_at_a_secret_looks_like_not_aiming_at_it():
    with closing(table_in_memory()) as table:
        game = seat(table, [SPY, *SECRETS["a layer"][0]])
        ogre, spy = game["Ogre"].id, game["Spy"].id
        assert pondered(game, to("strip", spy)) == pondered(game, to("strip"))
        assert pondered(game, to("strip", ogre, tag="Runes")) == pondered(game, to("strip", ogre))
        assert pondered(game, to("strip", ogre, sweep=True, also=[spy])) == pondered(game, to("strip", ogre))


def test_the_players_see_no_odds_until_the_gm_says_so(game):
    game.aim("Club", "Ash")
    game.table.set_setting("real_dice", True)
    game.table.submit(action(game, "land"))
    for shared, odds in ((False, ("", "")), (True, ("44% stopped · 56% gets through", "56% through"))):
        game.table.set_setting("players_see_odds", shared)
        view = game.table.player_view()
        assert (view.odds, view.game.telegraphs[0].odds) == odds


def test_an_area_that_catches_a_hidden_threat_leaves_it_out():
    found = []
    for secrets in ([], [SPY, {"do": "add_condition", "who": "Spy", "name": "Marked", "die": "d4"}]):
        with closing(table_in_memory()) as table:
            game = seat(table, secrets)
            game.place(Ogre=[2, 1])
            burst = [to("area", None, "d2", at=[1, 1]), to("strip", None, "d6")]
            wager = wager_at(game, action(game, who="Ash", intents=burst, overrule=True), (1,))
            found.append((wager.odds(public=True), wager.odds(public=False)))
    (players, gm), (players_too, gm_too) = found
    assert players == players_too == gm != gm_too
