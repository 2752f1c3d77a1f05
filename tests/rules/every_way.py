"""Brute force: every way that the dice can fall, played through the real action."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise, product
from math import factorial, prod

from tests.rules.conformance.games import as_action
from zidara_vtt.model.prompts import Choice
from zidara_vtt.model.runner import run


class _Answers:
    def __init__(self, answers):
        self._left = iter(answers)

    def answer(self, prompt):
        return next(self._left, None)


def _throws(sides, cuts):
    """Each set of faces for one hand, with its share. Of the faces between two `cuts`, the highest stands
    for all."""
    edges = [0, *cuts.get(sides[0], range(1, sides[0])), sides[0]]
    widths = {high: high - low for low, high in pairwise(edges)}
    for faces in combinations_with_replacement(widths, len(sides)):
        orders = factorial(len(sides)) // prod(map(factorial, Counter(faces).values()))
        yield faces, Fraction(orders * prod(widths[face] for face in faces), prod(sides))


def every_way(table, line, judge, *, choose=None, cuts=None, claim=None, deepest=99):
    """The share of each thing that `judge(draft)` counts at the end.

    `choose(prompt)` lists the answers to try, of which the best is taken. If `claim(prompt)` gives a roll's
    odds, they must equal what is counted beneath it. Dice that add dice never end, so past `deepest` rolls
    the claim stands in for the count.
    """
    action = as_action(table, line)

    def count(answers, rolls):
        outcome = run(action, table.state, table.system, _Answers(answers))
        if (prompt := outcome.waiting) is None:
            return tuple(judge(outcome.draft))
        if isinstance(prompt, Choice):
            values = (choose and choose(prompt)) or [prompt.options[0].value]
            return max(count([*answers, value], rolls) for value in values)
        if rolls == deepest:
            return claim(prompt)
        shares = Counter()
        for hands in product(*(_throws(hand.sides, cuts or {}) for hand in prompt.hands)):
            faces = tuple(face for faces, _ in hands for face in faces)
            for place, value in enumerate(count([*answers, faces], rolls + 1)):
                shares[place] += value * prod(share for _, share in hands)
        counted = tuple(shares.values())
        assert claim is None or claim(prompt) == counted, (prompt.title, answers)
        return counted

    return count([], 0)


def said(draft):
    return " ".join(event.gm.text for event in draft.events)


def shares(odds):
    return tuple(chance.share for chance in odds.chances)


def awaited(table, line, *answers):
    """The roll that waits, and what the players see of its odds."""
    table.set_setting("real_dice", True)
    table.set_setting("players_see_odds", True)
    table.submit(as_action(table, line))
    for answer in answers:
        table.answer(answer)
    prompt, seen = table.prompt, table.player_view().odds
    table.cancel()
    return prompt, seen
