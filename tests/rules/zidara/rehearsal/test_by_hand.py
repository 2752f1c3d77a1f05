"""Scenes that are simple enough to solve on paper."""

from math import sqrt

import pytest

from tests.rules.zidara.rehearsal.scenes import example, lone_thief, rehearsed

RUNS = 800


def near(chance):
    """Within three and a half standard errors."""
    return pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / RUNS))


def at_the_vault(game, clock, tags=(), **sheet):
    lone_thief(game, **sheet).do("add_stake", name="Vault", challenge=3, tags=tags)
    game.do("add_clock", name="Dawn", die=clock, kind="scene")
    return game


def test_three_tries_with_a_d8_against_a_d6(empty):
    # The d8 beats a 1 in 7 ways, a 2 in 6, and so on to 2: that is 27 of the 48. A d6 clock lasts 3 rounds.
    hit, miss = 27 / 48, 21 / 48
    result = rehearsed(at_the_vault(empty, "d6"), RUNS)
    assert {rounds: count / RUNS for rounds, count in result.rounds.items()} == {
        1: near(hit),
        2: near(miss * hit),
        3: near(miss * miss),
    }
    assert result.stakes == {"Vault": near(1 - miss**3)}
    assert result.clocks == {"Dawn": pytest.approx(1 - result.stakes["Vault"])}
    assert list(result.clock_rounds["Dawn"]) == [3]
    assert (result.hurt, result.blaze) == ({"Ash": 0}, {"Ash": 0})


@pytest.mark.parametrize(
    ("sheet", "chance"),
    [
        # Aura wins the 6 ties too.
        ({"aura": 1}, 33 / 48),
        # Against a k, both the roll and the reroll miss with (k/8)², and the squares to 6 sum to 91.
        ({"resolve": 1}, 1 - 91 / 64 / 6),
    ],
)
def test_one_try_with_something_to_pay(empty, sheet, chance):
    assert rehearsed(at_the_vault(empty, "d2", **sheet), RUNS).stakes == {"Vault": near(chance)}


@pytest.mark.parametrize("hurt", [0, 9])
def test_one_d10_at_d2_armour_is_a_hurt_or_with_every_box_full_a_blaze(empty, hurt):
    # One player's budget is one d10, which a d2 stops in 3 ways of 20.
    at_the_vault(empty, "d2", ["Lock", "Bar"], hurt=hurt).do("add_threat", name="Ogre", challenge=5)
    result = rehearsed(empty, RUNS)
    assert (result.hurt["Ash"], result.blaze["Ash"]) == ((9, near(17 / 20)) if hurt else (near(17 / 20), 0))
    assert (result.rounds, result.stakes, result.budget_spent) == ({1: RUNS}, {"Vault": 0}, 1)


def test_each_harder_challenge_lowers_the_chance_of_winning(empty):
    vault = at_the_vault(empty, "d2")["Vault"].id
    chances = [rehearsed(empty, 300, challenges={vault: n}).stakes["Vault"] for n in (1, 2, 4, 6)]
    assert chances == sorted(set(chances), reverse=True)
    empty.do("edit_stake", stake="Vault", challenge=6)
    assert rehearsed(empty, 300).stakes["Vault"] == chances[-1]


def test_the_manor_is_harder_with_a_higher_challenge_and_with_a_shorter_clock(empty):
    manor = example(empty, "vane-manor")
    paintings, clock = manor["Get the paintings out"], manor["The household wakes"]

    def chance(challenge, die):
        return rehearsed(manor, 50, challenges={paintings.id: challenge}, clocks={clock.id: die}).endings[
            "won"
        ]

    assert chance(6, 4) < min(chance(2, 4), chance(6, 10))
