"""A roll's odds equal what the real rules do over every face of every die."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from tests.rules.zidara.every_way import action, by_count, chance, every_way, spent, told, wager_at
from tests.rules.zidara.game import to
from zidara_vtt.errors import Refusal
from zidara_vtt.rules.zidara.odds.contest import verdict, wins
from zidara_vtt.rules.zidara.odds.faces import mean
from zidara_vtt.rules.zidara.odds.splits import ranked
from zidara_vtt.rules.zidara.play.preview import preview
from zidara_vtt.rules.zidara.play.table import round_of
from zidara_vtt.rules.zidara.records.threats import Stake, Threat

PAY = ("tie",)


@pytest.fixture
def game(game):
    """Small dice, so that every way can be tried. No roll here strips all of a threat's tags."""
    game.do("edit_threat", threat="Ogre", challenge=2)
    game.do("add_threat", name="Imp", challenge=1, tags=["Wings", "Claws", "Spite"])
    return game


def roll(game, *intents, **fields):
    return action(game, who="Ash", intents=intents, **fields)


def worked(game, build):
    return preview(game.table.state, game.table.system, game.scene, build)


def stripped(draft):
    holders = (*draft.all(Threat, draft.scene), *draft.all(Stake, draft.scene))
    return tuple(tag.name for holder in holders for tag in holder.tags if tag.stripped)


def count(draft):
    return len(stripped(draft))


def stand(game):
    game.roll("Bex", to("other", "Ogre", "d2"), faces=[1, 3])


def layer(game):
    game.do("edit_threat", threat="Ogre", challenge=1, layered=True)


SETUPS = {
    "plain": lambda game: None,
    "a standing roll": stand,
    "Layered": layer,
    "Marked": lambda game: game.give("Ogre", "Marked", "d4"),
    "Stunned": lambda game: game.give("Ash", "Stunned"),
    "an Exposed foe": lambda game: game.give("Ogre", "Exposed"),
    "no Aura": lambda game: game.sheet("Ash", aura=0),
    "1 Aura": lambda game: game.sheet("Ash", aura=1),
    "Fortunate": lambda game: (game.sheet("Ash", aura=0), game.give("Ash", "Fortunate")),
    "Hexed": lambda game: spent(game, "Hexed"),
    "Hexed, with no Aura": lambda game: (game.sheet("Ash", aura=0), spent(game, "Hexed")),
    "Blinded": lambda game: spent(game, "Blinded"),
    "Surging": lambda game: (stand(game), spent(game, "Surging")),
    "a guard": lambda game: game.do("take_hit", who="Imp", target="Ogre"),
}
ROLLS = {
    "one die": [to("strip", "Ogre", tag="Hide")],
    "a split at one foe": [to("strip", "Ogre", "d2", tag="Hide"), to("strip", "Ogre", tag="Bulk")],
    "a split at two": [to("strip", "Imp", "d2", tag="Wings"), to("strip", "Ogre", "d2", tag="Bulk")],
    "a sweep": [to("strip", "Ogre", "d4", sweep=True, also=["Imp"])],
}


@pytest.mark.parametrize("shape", ROLLS)
@pytest.mark.parametrize("setup", SETUPS)
def test_the_number_of_wins(game, setup, shape):
    SETUPS[setup](game)
    build = roll(game, *ROLLS[shape], set_action="Sneak")
    wager = worked(game, build).wager
    found, most = wins(wager.contest), len(wager.labels)
    assert found.rolled == by_count(every_way(game, build, count), most)
    assert found.paid == by_count(every_way(game, build, count, PAY), most)
    assert wager_at(game, build) == wager


@pytest.mark.parametrize("setup", ["Marked", "no Aura", "Hexed", "Hexed, with no Aura"])
def test_each_intent_of_a_split(game, setup):
    SETUPS[setup](game)
    build = roll(game, to("strip", "Ogre", "d2", tag="Hide"), to("strip", "Ogre", "d4", tag="Bulk"))
    contest, rolled = worked(game, build).wager.contest, every_way(game, build, stripped)
    for index, (tag, pay) in enumerate((("Hide", ("tie",)), ("Bulk", ("tie 2", "tie")))):
        paid = every_way(game, build, stripped, pay)
        assert verdict(contest, index).win == chance(rolled, lambda tags, tag=tag: tag in tags)
        assert verdict(contest, index).paid == chance(paid, lambda tags, tag=tag: tag in tags)


def test_aura_that_the_roll_itself_spends_pays_for_no_tie(game):
    game.sheet("Ash", aura=1)
    build = roll(game, to("strip", "Ogre"), set_action="Sneak", bring=["luck"])
    win, _, paid = verdict(worked(game, build).wager.contest, 0)
    assert paid == win == chance(every_way(game, build, count, PAY))


def test_a_stake_an_answer_and_another_player(game):
    game.do("add_stake", name="Door", challenge=2, tags=["Bar", "Lock"])
    game.aim("Club", "Bex", dice=["d2", "d4"])
    club, cal = game["Club"], game["Cal"]
    for intent, won in (
        (to("strip", "Door", "d4", "d2"), count),
        (to("answer", "Club", "d4"), lambda draft: draft.fresh(club).state == "stopped"),
        (to("strike", "Cal", "d6"), lambda draft: draft.fresh(cal).armour < cal.armour),
    ):
        build = roll(game, intent)
        odds = worked(game, build).odds(public=False)
        assert [each.share for each in odds.chances] == [
            chance(every_way(game, build, won, prefer)) for prefer in ((), PAY)
        ]


@pytest.mark.parametrize("again", ["reroll", "reroll 1", "reroll 2"])
def test_a_reroll_meets_the_number_already_rolled(game, again):
    game.sheet("Ash", aura=0)
    build = roll(game, to("strip", "Ogre", "d6", tag="Hide"), to("strip", "Ogre", "d4", tag="Bulk"))
    given = ((5, 1, 4), again)
    found = wins(wager_at(game, build, *given).contest)
    assert found.rolled == by_count(every_way(game, build, count, given=given), 2)
    assert found.paid == by_count(every_way(game, build, count, PAY, given), 2)


def test_the_choice_to_reroll_comes_with_its_odds(game):
    build, given = roll(game, to("strip", "Ogre", "d6")), (1, 4)
    (first, *_) = wager_at(game, build, given).odds(public=False).chances
    assert first.share == chance(every_way(game, build, count, given=(given, "reroll"))) == Fraction(1, 3)
    game.sheet("Ash", resolve=0)
    assert wager_at(game, build, given) is None


def test_a_move_sums_its_dice(game):
    build = roll(game, to("move", None, "d4", "d2"))
    found = every_way(
        game, build, lambda draft: round_of(draft, draft.scene).turn(game["Ash"].id).more_stride
    )
    odds = worked(game, build).odds(public=False)
    assert odds.plots[0].series[0].values == (None, *(float(found[n]) for n in range(2, 7)))
    assert odds.headline == "63% for 4+ squares"


def test_an_area_has_odds_for_its_size_and_for_those_it_may_catch(game):
    game.sheet("Ash", archetypes=["Elementalist"])
    build = roll(game, to("area", None, "d2"), to("strip", None, "d4"))
    assert wins(worked(game, build).wager.contest).rolled == by_count(every_way(game, build, count), 2)
    assert wager_at(game, build).odds(public=True).headline == "50% for size 2+"
    assert wager_at(game, build, (1,)) == worked(game, build).wager


@pytest.mark.parametrize(
    ("setup", "intents", "names"),
    [
        ("plain", [to("strip", "Ogre")], {"d8", "d6, d2", "d4, d4"}),
        ("a standing roll", [to("strip", "Ogre", tag="Hide")], {"d8", "d6, d2", "d4, d4"}),
        ("plain", [to("strip", "Ogre"), to("strip", "Imp")], {"d2, d6", "d4, d4", "d6, d2"}),
        ("plain", [to("ward", "Bex", "d2"), to("strip", "Imp")], {"d2, d6"}),
    ],
)
def test_splits_are_ranked_by_the_wins_that_they_really_get(game, setup, intents, names):
    SETUPS[setup](game)
    build = roll(game, *intents, set_action="Fight")
    splits, real = ranked(game.table.state, game.table.system, game.scene, build), []
    for split in splits:
        taken = replace(build, intents=split.intents)
        real.append(by_count(every_way(game, taken, count), len(split.wins.rolled) - 1))
    assert {split.name for split in splits} == names
    assert [split.wins.rolled for split in splits] == real == sorted(real, key=mean, reverse=True)
    assert sum(split.chosen for split in splits) == 1


def test_a_roll_with_too_many_ways_gives_each_chance_and_their_average(game):
    game.do("add_threat", name="Rat", challenge=6, tags=["A"], count=4)
    rats = [threat.id for threat in game.table.state.all(Threat, game.scene)][2:]
    sweeps = [to("strip", rats[0], "d12", sweep=True, also=rats[1:])] * 4
    odds = worked(game, roll(game, *sweeps)).odds(public=False)
    assert odds.headline == "46% of them, on average"
    assert odds.plots[0].series[0].values == (11 / 24,) * 16


def test_the_die_for_a_place_has_odds_for_the_gm_alone(game):
    for name in ("Crypt", "Well"):
        game.do("add_box", name=name)
    stock = action(game, "stock_place")
    odds = wager_at(game, stock).odds
    sleepers = every_way(game, stock, lambda draft: any(t.asleep for t in draft.all(Threat, draft.scene)))
    assert odds(public=False).chances[0].share == chance(sleepers) == Fraction(15, 64)
    assert odds(public=True) is None


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ("plain", "dice=d4,d2 against=d4 aura=5"),
        ("a standing roll", "dice=d4+d2 stands=3 aura=5"),
        ("Layered", "dice=d4,D2 against=d2 layered=2 aura=5"),
        ("Layered", "dice=d4,d2 against=2d2 aura=5"),
        ("Marked", "dice=d4,d2 against=d4 marked=d4 aura=5"),
        ("Hexed, with no Aura", "dice=d4,d2 against=d4 hexed=yes aura=0"),
    ],
)
def test_the_command_line(game, setup, words):
    SETUPS[setup](game)
    build, found = roll(game, to("strip", "Ogre", "d4", "d2")), told(words)
    assert found["win"] == chance(every_way(game, build, count))
    assert found["paid"] == chance(every_way(game, build, count, PAY))
    assert "aura=0" in words or found["tie"] == found["paid"] - found["win"]


def test_the_command_line_gives_a_win_and_a_tie():
    assert told("dice=d8,d4 against=d10") == {"win": Fraction(61, 160), "tie": Fraction(1, 10)}
    assert told("steps=7 against=d10") == told("dice=d12,d2 against=d10")


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("against=d8", "dice=… is missing"),
        ("dice=d8", "against=… is missing"),
        ("dice=d20 against=d8", '"d20" is not one of'),
        ("dice=d8, against=d8", '"" is not one of'),
        ("dice=d8 against=5", "give stands="),
        ("dice=d8 against=d8 stands=3", "not both"),
        ("dice=d8 stands=3 layered=2", "Leave layered out"),
        ("dice=d8 against=d8,d8 layered=2", "one die here"),
        ("dice=999d8 against=d8", "40 dice at most"),
        ("dice=d8 against=d8 hexed=maybe", "yes or no"),
        ("dice=d8 against=40d8 defence=defend", "too many ways"),
        ("dice=d8 against=d8 luck=1", 'no key "luck"'),
    ],
)
def test_the_command_line_says_what_is_wrong(words, error):
    with pytest.raises(Refusal, match=error):
        told(words)


def test_a_reroll_that_can_gain_nothing_is_not_credited_with_the_win_in_hand(game):
    build = roll(game, to("strip", "Imp", "d2"), to("strip", "Ogre", "d2"))
    assert wager_at(game, build, (2, 1, 1, 4)).odds(public=False).headline == "0% both on a reroll"
