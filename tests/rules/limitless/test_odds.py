from fractions import Fraction

import pytest

from tests.rules.every_way import awaited, every_way, said, shares
from tests.rules.limitless.game import BODY, BOW
from zidara_vtt.model.terms import Terms
from zidara_vtt.rules.limitless.actions.rounds import Resolve
from zidara_vtt.rules.limitless.odds import reckon
from zidara_vtt.rules.limitless.odds.blows import getting_past
from zidara_vtt.rules.limitless.play.table import current
from zidara_vtt.rules.limitless.preview import blows_ahead, checks_ahead

LOCATIONS = {20: (5, 9, 17, 19)}


def claim(roll):
    return shares(roll.wager.odds(public=False))


def successes(draft):
    return [f": {count} Success" in said(draft) for count in (2, 1, 0)]


def ahead(game, focus="", *, public=False):
    return checks_ahead(game.table.state, game.table.system, game.scene, focus).odds(public=public)


@pytest.mark.parametrize(
    ("equal", "load", "more", "terms"),
    [
        ("fails", 0, 2, "difficulty=3"),
        ("succeeds", 4, 0, "burden=4"),
        ("succeeds", 0, -1, "difficulty=0"),
        ("fails", 0, 14, "difficulty=15"),
    ],
)
def test_a_checks_odds_are_what_every_face_comes_to(game, equal, load, more, terms):
    game.do("set_house_rules", equal_fails=equal == "fails")
    game.sheet("Ash", load=load)
    line = {"do": "check", "who": "Ash", "stat": "Agility", "difficulty": more}
    counted = every_way(game.table, line, successes, claim=claim)
    assert tuple(reckon(Terms(f"stat=14 equal={equal} {terms}".split())).values()) == counted[::-1]


def test_a_usage_die_holds_as_often_as_it_says(game):
    def holds(draft):
        return ["holds" in said(draft), "steps down" in said(draft)]

    assert every_way(game.table, {"do": "roll_usage", "who": "Bex"}, holds, claim=claim)[1] == Fraction(1, 4)


def test_the_rounds_odds_count_a_foe_who_will_break_cover_but_not_for_the_players(game):
    game.do("plan", who="Orc", target="Ash")
    game.do("start_countdown")
    game.do("declare", who="Ash", target="Orc")
    players = ahead(game, public=True)
    game.do("add_foe", name="Lurker", hidden=True)
    game.do("plan", who="Lurker", target="Ash")

    def rung(draft):
        return [current(draft).ladder[0].successes == count for count in (2, 1, 0)]

    assert (
        shares(ahead(game))
        == every_way(game.table, {"do": "roll_checks"}, rung, claim=claim)
        != shares(players)
    )
    assert ahead(game, public=True) == players


def test_a_check_against_an_unseen_shot_is_not_in_the_players_odds(game):
    game.do("start_countdown")
    game.do("declare", who="Ash", kind="move")
    assert ahead(game) is ahead(game, public=True) is None
    game.do("add_foe", name="Sniper", hidden=True, weapons=[BOW])
    game.do("plan", who="Sniper", target="Ash", kind="ranged")
    assert (ahead(game).caption, ahead(game, public=True)) == ("Agility to avoid", None)


def test_everyones_checks_give_each_characters_chance_or_one_in_full(game):
    game.do("declare", who="Ash", target="Orc")
    game.do("declare", who="Bex", target="Rat", kind="ranged", difficulty=2)
    assert (
        ahead(game).headline
        == awaited(game.table, {"do": "roll_checks"})[1]
        == "A Success: 84% Ash · 75% Bex"
    )
    assert str(ahead(game, "Bex")) == "Bex, Dexterity. Successes: 25% two · 50% one · 25% none"


def harmed(name):
    def judge(draft):
        who = next(each for each in draft.everything_in(0) if getattr(each, "name", "") == name)
        return [who.staggered, who.wounds.total > 0]

    return judge


@pytest.mark.parametrize(("rule", "shield", "power"), [("flat", 0, 2), ("dice", 1, 1), ("separate", 1, 1)])
def test_each_roll_of_a_blow_has_the_odds_from_there_on(game, rule, shield, power):
    game.do("set_house_rules", armour=rule)
    game.sheet("Ash", armour={"body": 1, "head": 12 * (rule == "flat")}, shield=shield, endurance=15)
    game.sheet("Orc", weapons=[{"name": "axe", "power": power}])
    game.do("set_distance", who="Ash", targets=["Orc", "Rat"], band="close")
    line = {"do": "strike", "who": "Orc", "target": "Ash", "defended": True}
    staggers, wounds = every_way(game.table, line, harmed("Ash"), cuts=LOCATIONS, claim=claim, deepest=3)
    assert 0 < wounds < staggers < 1


def test_the_endless_sum_agrees_with_one_worked_by_hand():
    """Both sides' dice are summed far enough that what is left is below a billionth."""

    def totals(sides):
        return {sides * tops + face: sides ** -(tops + 1) for tops in range(14) for face in range(1, sides)}

    counted = sum(p * q for a, p in totals(10).items() for b, q in totals(6).items() if a - b >= 3)
    assert float(getting_past(1, (1,), 3)) == pytest.approx(counted, abs=1e-9)


def test_the_players_get_a_blows_odds_only_when_their_own_defense_is_all_that_is_left(game):
    game.sheet("Ash", armour={"body": 1})
    game.sheet("Orc", armour={"body": 1})
    theirs, ours = ({"do": "strike", "who": a, "target": b} for a, b in (("Orc", "Ash"), ("Ash", "Orc")))
    assert awaited(game.table, theirs)[1] == awaited(game.table, ours)[1] == ""
    assert awaited(game.table, ours, (5, 5, BODY))[1] == ""
    assert awaited(game.table, theirs, (5, BODY))[1] == "67% Staggers · 33% Wounds"


def test_the_next_rung_has_the_odds_of_its_blow(game):
    game.attack("Ash", "Orc", 10, 11)
    wager = blows_ahead(game.table.state, game.table.system, game.scene, Resolve())
    assert shares(wager.odds(public=False)) == claim(game.prompt("resolve")) == (1, Fraction(24, 25))
    assert wager.odds(public=True) is None


def test_blows_of_one_moment_give_each_targets_chance_of_a_wound(game):
    game.do("declare", who="Bex", target="Orc", kind="ranged")
    game.attack("Ash", "Orc", 10, 11, 10, 11, 5)
    odds = blows_ahead(game.table.state, game.table.system, game.scene, Resolve()).odds(public=False)
    # Neither Wounds if Ash's two dice and Bex's one all show 1 or 2.
    assert [(each.label, each.share) for each in odds.chances] == [("Orc", 1 - Fraction(1, 5) ** 3)]
