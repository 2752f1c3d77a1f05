"""Sentences that read one way to the GM and another to the players.

A veiled phrase is an ordinary string that holds both readings, so it can go into any f-string.
"""

import re

_VEILED = re.compile("\x01([^\x01\x02\x03]*)\x02([^\x01\x02\x03]*)\x03")


def veil(secret: str, public: str = "") -> str:
    return f"\x01{for_gm(secret)}\x02{for_players(public)}\x03"


def for_gm(text: str) -> str:
    return _VEILED.sub(r"\1", text)


def for_players(text: str) -> str:
    return _VEILED.sub(r"\2", text)
