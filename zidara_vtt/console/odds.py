"""`odds`: the exact chances of a roll."""

import json
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from zidara_vtt.console.output import say
from zidara_vtt.model.terms import Terms

Reckoner = Callable[[Terms], Mapping[str, Fraction]]


def odds(reckon: Reckoner, words: Sequence[str], as_json: bool) -> None:
    terms = Terms(words)
    chances = reckon(terms)
    terms.finish()
    if as_json:
        say(json.dumps({name: str(chance) for name, chance in chances.items()}))
        return
    width = max(map(len, chances))
    for name, chance in chances.items():
        say(f"{name:{width}}  {float(chance):7.2%}  {chance}")
