"""The odds of what is coming equal what the real rules do over every face of every die."""

import pytest

from tests.rules.zidara.every_way import action, by_count, chance, every_way, spent, told, wager_at
from tests.rules.zidara.game import to
from zidara_vtt.rules.zidara.actions.rounds import Land
from zidara_vtt.rules.zidara.actions.turns import Defend
from zidara_vtt.rules.zidara.odds import blocking
from zidara_vtt.rules.zidara.odds.choices import courses
from zidara_vtt.rules.zidara.odds.faces import mean
from zidara_vtt.rules.zidara.play.landing import land_all
from zidara_vtt.rules.zidara.play.table import open_telegraphs

LAND, HURT = Land(all=True), ("hurt", "bury")
SQUARE = [[0, 0], [3, 0], [3, 3], [0, 3]]


def volley(game, target="Cal"):
    game.aim("Jab", target, dice=["d2"])
    game.aim("Club", target, dice=["d4"])


def defending(game):
    game.aim("Flurry", "Bex", dice=["d2", "d4"])
    game.aim("Jab", "Bex", dice=["d2"])
    game.aim("Club", "Bex", dice=["d4"])
    game.do("defend", who="Bex")


def guarded(game):
    game.sheet("Cal", archetypes=["Guardian"])
    game.aim("Sweep", "Ash", "Cal", dice=["d4"])
    game.do("defend", who="Cal")


def standing(game):
    game.aim("Dart", "Cal", dice=["d2"])
    game.do("land", telegraph="Dart", faces=[3, 1])
    game.aim("Club", "Cal")


def fire(game):
    game.do("add_zone", name="Stair", outline=SQUARE)
    game.place(Ash=[8, 8], Bex=[1, 1], Cal=[9, 9])
    game.aim("Fire", "Stair", dice=["d4"])
    game.aim("Club", "Bex", dice=["d4"])
    game.do("defend", who="Bex")


def at_an_ally(game):
    game.do("add_threat", name="Hound", challenge=1, allegiance="ally", layered=True, tags=["A", "B", "C"])
    game.aim("Kick", "Hound", dice=["d4", "d2"])


def breaking(game):
    game.give("Ogre", "Pinned", "d4")
    game.aim("Heave", "Ogre", dice=["d4", "d2"], effect={"kind": "break", "name": "Pinned"})


TABLES = {
    "one roll for all": volley,
    "two targets": lambda game: game.aim("Sweep", "Bex", "Cal", dice=["d4"]),
    "Armour and Confidence": lambda game: (
        game.aim("Jab", "Bex", dice=["d4"]),
        game.fear("Roar", "Bex", dice=["d4"]),
    ),
    "Warded": lambda game: (game.give("Cal", "Warded"), volley(game)),
    "Prone": lambda game: (game.give("Cal", "Prone"), volley(game)),
    "a standing defence": standing,
    "a Defend": defending,
    "a Guardian's pull": guarded,
    "a hit taken": lambda game: (volley(game), game.do("take_hit", who="Ash", telegraph="Jab")),
    "a place": fire,
}


def shown(game):
    found = {view.telegraph.name: view.forecast for view in game.gm.telegraphs if view.forecast}
    return {name: forecast.odds(public=False).chances[0].share for name, forecast in found.items()}


def hurt(game, who):
    before = game[who]
    return lambda draft: draft.fresh(before).hurt - before.hurt


@pytest.mark.parametrize("table", TABLES)
def test_each_telegraphs_chance_of_getting_through(game, table):
    TABLES[table](game)
    coming = open_telegraphs(game.table.state, game.scene)
    found = every_way(
        game, LAND, lambda draft: tuple(t.name for t in coming if happened(draft, t)), ("intent",)
    )
    assert shown(game) == {t.name: chance(found, lambda names, t=t: t.name in names) for t in coming}


def happened(draft, telegraph):
    told = (event.gm.text for event in draft.events)
    return any(text.startswith("It happens to") and text.endswith(f"{telegraph.name}.") for text in told)


def test_a_telegraph_at_a_threat_a_condition_or_a_stake(game):
    at_an_ally(game)
    hound, wager = game["Hound"], wager_at(game, LAND)
    lost = every_way(game, LAND, lambda draft: sum(tag.stripped for tag in draft.fresh(hound).tags))
    assert (shown(game), blocking.counts(wager.stand)) == ({"Kick": chance(lost)}, by_count(lost, 2))
    game.do("remove_telegraph", telegraph="Kick")
    breaking(game)
    ogre, wager = game["Ogre"], wager_at(game, LAND)
    broken = chance(every_way(game, LAND, lambda draft: not draft.fresh(ogre).conditions))
    assert shown(game)["Heave"] == wager.odds(public=False).chances[1].share == broken
    game.do("add_stake", name="Door", challenge=2)
    game.aim("Bar it", "Door")
    assert shown(game)["Bar it"] == 1


def test_a_draft_has_the_chance_that_it_will_have_face_up(game):
    game.aim("Jab", "Cal", dice=["d6"], draft=True)
    game.aim("Club", "Cal")
    game.do("defend", who="Cal")
    drafted = shown(game)["Jab"]
    game.do("turn_up_telegraphs")
    assert shown(game)["Jab"] == drafted


def test_off_the_map_a_place_is_supposed_to_hold_the_crew(game):
    game.do("add_zone", name="Stair")
    for who in ("Ash", "Cal"):
        game.sheet(who, armour="d2")
    game.aim("Fire", "Stair", dice=["d2"])
    fire, odds = game["Fire"], game.gm.telegraphs[0].forecast.odds(public=False)
    assert odds.chances[0].share == chance(
        every_way(game, LAND, lambda d: happened(d, fire), ("yes", "intent"))
    )
    assert odds.headline.endswith("if there")


@pytest.mark.parametrize(("how", "words"), [(None, "defence=ride"), ("defend", "defence=defend")])
def test_a_defence_roll_and_its_rerolls(game, how, words):
    volley(game)
    if how:
        game.do("defend", who="Cal")
    first = (1, 1, 2, 3) if how else (1, 2, 3)
    for given in ((), (first, "reroll"), *[(first, "reroll 2")] * bool(how)):
        real = by_count(every_way(game, LAND, hurt(game, "Cal"), HURT, given), 2)
        assert blocking.counts(wager_at(game, LAND, *given).stand) == real
        assert given or tuple(told(f"dice=d4 against=d2,d4 {words}").values()) == real


class Then:
    """An action, and then everything lands."""

    scene, overrule = None, False

    def __init__(self, first):
        self.first = first

    def apply(self, draft):
        yield from self.first.apply(draft) if self.first else ()
        yield from land_all(draft)


@pytest.mark.parametrize("setup", ["plain", "Hexed", "Guardian"])
def test_answering_defending_and_letting_it_ride(game, setup):
    game.sheet("Ash", armour="d2", archetypes=["Guardian"] * (setup == "Guardian"))
    game.aim("Flurry", "Ash", dice=["d2", "d4"])
    game.aim("Jab", "Bex" if setup == "Guardian" else "Ash", dice=["d2"])
    if setup == "Hexed":
        spent(game, "Hexed")
    ash, table = game["Ash"].id, game.table
    build = action(game, who=ash, intents=[to("strip")], set_action="Sneak")
    found = courses(table.state, table.system, game.scene, build, Defend(who=ash))
    answers = ["Flurry"] if setup == "Guardian" else ["Flurry", "Jab"]
    plays = [
        None,
        Defend(who=ash),
        *(action(game, who=ash, intents=[to("answer", t)], set_action="Sneak") for t in answers),
    ]
    for course, play in zip(found, plays, strict=True):
        real = every_way(game, Then(play), hurt(game, "Ash"), HURT)
        assert (course.safe, course.blows) == (real[0], mean(by_count(real, 3))), course.name
        if course.kind == "answer":
            assert course.paid == every_way(game, Then(play), hurt(game, "Ash"), ("tie", *HURT))[0]
    assert found[1].name == ("Defend, pulling Jab" if setup == "Guardian" else "Defend")
