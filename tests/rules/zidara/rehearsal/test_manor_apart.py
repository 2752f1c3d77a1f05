"""The manor's rehearsal against a model of its race that shares no code with the rules."""

from collections import Counter
from random import Random

import pytest

from tests.rules.zidara.rehearsal.scenes import example, rehearsed

SET_ACTIONS = ((10, 8, 8), (8, 10), (8, 6), (8, 6, 6))
CHALLENGES = {"maid": 4, "trace": 6, "paintings": 8}
BLOCKS_THE_DOOR = 0.7


def rounds_to_win(dice, resolve):
    """0 if the household wakes first. Ties are paid for, and nobody combos."""
    left, rerolls, clock, blocked = {"maid": 1, "trace": 2, "paintings": 2}, [resolve] * 4, 4, False
    for number in range(1, 5):
        stands = {}
        for who, sizes in enumerate(SET_ACTIONS):
            live = [key for key in left if left[key]]
            urgent = [key for key in live if key == "maid" or (key == "trace" and key not in stands)]
            key = urgent[0] if urgent else min(live, key=lambda k: stands.get(k, CHALLENGES[k] / 2 + 0.5))
            against, die = stands.setdefault(key, dice.randint(1, CHALLENGES[key])), dice.choice(sizes)
            while not (won := dice.randint(1, die) >= against) and rerolls[who] and die > against:
                rerolls[who] -= 1
            left[key] -= won
            blocked &= not (won and key == "paintings")
            if not any(left.values()):
                return number
        if left["paintings"] and not blocked and dice.random() < BLOCKS_THE_DOOR:
            left["paintings"], blocked = left["paintings"] + 1, True
        if (clock := clock - 1 - 2 * left["maid"]) <= 0:
            break
    return 0


def modelled(resolve):
    dice = Random(1)
    return {
        n: count / 4000 for n, count in Counter(rounds_to_win(dice, resolve) for _ in range(4000)).items()
    }


def test_the_manor_is_as_easy_as_its_arithmetic(empty):
    result, model = rehearsed(example(empty, "vane-manor"), 100), modelled(resolve=2)
    assert 1 - model[0] == pytest.approx(0.985, abs=0.01)
    assert result.endings["won"] == pytest.approx(1 - model[0], abs=0.03)
    assert result.rounds[2] / 100 == pytest.approx(model[2], abs=0.12)
    assert 1 - modelled(resolve=0)[0] == pytest.approx(0.91, abs=0.015)
