"""Brute force: an action run by the real rules once for every way that its dice can fall."""

import json
from collections import Counter
from fractions import Fraction
from math import prod

from zidara_vtt.model.prompts import Choice
from zidara_vtt.model.runner import run
from zidara_vtt.model.terms import Terms
from zidara_vtt.rules.zidara.odds import reckon


class Odometer:
    """Answers each die with the next face not yet tried. A choice takes the first of `prefer` on offer."""

    def __init__(self, prefer, given):
        self.prefer, self.given, self.wheels = prefer, given, []
        self.at, self.script = 0, list(given)

    def answer(self, prompt):
        if self.script and isinstance(prompt, Choice) == isinstance(self.script[0], str):
            return self.script.pop(0)
        if isinstance(prompt, Choice):
            values = [option.value for option in prompt.options]
            return next((value for value in self.prefer if value in values), values[0])
        start, self.at = self.at, self.at + len(prompt.sides)
        self.wheels += [[1, sides] for sides in prompt.sides[len(self.wheels) - start :]]
        return tuple(face for face, _ in self.wheels[start : self.at])

    def turn(self):
        while self.wheels and self.wheels[-1][0] == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        self.at, self.script = 0, list(self.given)
        return bool(self.wheels)


def every_way(game, action, outcome, prefer=(), given=()):
    """The chance of each `outcome(draft)`. `given` are the answers that come before any is varied."""
    table, found, dice = game.table, Counter(), Odometer(prefer, given)
    while True:
        draft = run(action, table.state, table.system, dice).draft
        found[outcome(draft)] += Fraction(1, prod(sides for _, sides in dice.wheels))
        if not dice.turn():
            assert found.total() == 1
            return found


def chance(found, holds=bool):
    return sum((share for outcome, share in found.items() if holds(outcome)), Fraction())


def by_count(found, most):
    return tuple(found[count] for count in range(most + 1))


def waiting_at(game, action, *answers):
    """The prompt that the action stops at after these answers, with the likeliest for other choices."""
    script = list(answers)

    class Answers:
        def answer(self, prompt):
            if script and isinstance(prompt, Choice) == isinstance(script[0], str):
                return script.pop(0)
            return prompt.options[0].value if isinstance(prompt, Choice) and prompt.topic != "after" else None

    return run(action, game.table.state, game.table.system, Answers()).waiting


def action(game, do="roll", **fields):
    return game.table.codec.action(json.loads(json.dumps({"do": do, **fields})))


def spent(game, name):
    game.give("Ash", name)
    game.do("spend_condition", who="Ash", name=name, overrule=True)


def told(words):
    terms = Terms(words.split())
    found = reckon(terms)
    terms.finish()
    return found


def wager_at(game, action, *answers):
    wager = waiting_at(game, action, *answers).wager
    return getattr(wager, "made", wager)
