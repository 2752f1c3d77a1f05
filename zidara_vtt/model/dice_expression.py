"""Reads dice expressions such as `2d6+1`, `4d6kh3` and `(d4 + 1) * 10`."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec import Struct

from zidara_vtt.errors import Refusal
from zidara_vtt.model.naming import counted

LONGEST = 100
MOST_DICE = 100
MOST_SIDES = 1000
_DEEPEST = 5
_LARGEST = 1_000_000
_TOKEN = re.compile(
    r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)?(?: ?(?P<rule>kh|kl|dh|dl|k)(?P<many>[0-9]*))?|[0-9]+|\S"
)
_SPELLINGS = str.maketrans("*x−–", "××--")
_EXAMPLES = "such as 2d6+1 or 4d6kh3"


class Pool(Struct, frozen=True):
    """Like dice, of which the `keep` highest, or lowest, are added up."""

    text: str
    count: int
    sides: int
    keep: int
    lowest: bool = False

    def __str__(self) -> str:
        return self.text

    def split(self, faces: Sequence[int]) -> tuple[list[int], list[int]]:
        """The faces kept and those dropped, each in the order thrown."""
        best = sorted(range(self.count), key=faces.__getitem__, reverse=not self.lowest)
        kept, dropped = sorted(best[: self.keep]), sorted(best[self.keep :])
        return [faces[place] for place in kept], [faces[place] for place in dropped]


Token = Pool | int | str


class Sum(Struct, frozen=True):
    """An expression with its brackets multiplied out: each pool times its weight, and a constant."""

    terms: tuple[tuple[int, Pool], ...] = ()
    constant: int = 0

    def plus(self, other: "Sum") -> "Sum":
        return Sum(self.terms + other.terms, self.constant + other.constant)

    def times(self, factor: int) -> "Sum":
        return Sum(tuple((weight * factor, pool) for weight, pool in self.terms), self.constant * factor)

    @property
    def span(self) -> tuple[int, int]:
        """The least and the most that it can come to."""
        ends = [sorted((weight * pool.keep, weight * pool.keep * pool.sides)) for weight, pool in self.terms]
        return self.constant + sum(low for low, _ in ends), self.constant + sum(high for _, high in ends)


class Expression(Struct, frozen=True):
    """`kept` gives the faces that count, for each of the `pools`."""

    tokens: tuple[Token, ...]
    sum: Sum

    def __str__(self) -> str:
        return _written(self.tokens)

    @property
    def pools(self) -> list[Pool]:
        return [pool for _, pool in self.sum.terms]

    def split(self, faces: Iterable[int]) -> list[tuple[list[int], list[int]]]:
        """Deals the faces out to the pools, from left to right, and gives what each keeps and drops."""
        left = iter(faces)
        return [pool.split(list(islice(left, pool.count))) for pool in self.pools]

    def total(self, kept: Sequence[Sequence[int]]) -> int:
        weighed = (weight * sum(faces) for (weight, _), faces in zip(self.sum.terms, kept, strict=True))
        return self.sum.constant + sum(weighed)

    def arithmetic(self, kept: Sequence[Sequence[int]]) -> str:
        """As it was typed, with faces in place of dice."""
        sums = iter(" + ".join(map(str, faces)) for faces in kept)
        tokens: list[Token] = []
        for before, token, after in zip(
            ("", *self.tokens), self.tokens, (*self.tokens[1:], ""), strict=False
        ):
            if not isinstance(token, Pool):
                tokens.append(token)
            elif token.keep > 1 and (before in ("-", "×") or after == "×"):
                tokens.append(f"({next(sums)})")
            else:
                tokens.append(next(sums))
        return _written(tokens)


def parse(text: str) -> Expression:
    """Raises `Refusal` with the cause. Whatever it lets through is quick to roll."""
    if len(text) > LONGEST:
        raise Refusal(f"That is too long for dice: {len(text):,} characters, and the most is {LONGEST}.")
    tokens = tuple(map(_token, _TOKEN.finditer(text.lower().translate(_SPELLINGS))))
    pools = [token for token in tokens if isinstance(token, Pool)]
    if not pools:
        raise Refusal(f"There are no dice in that. Give some, {_EXAMPLES}.")
    _limit_dice(sum(pool.count for pool in pools))
    whole = _Reader(tokens).whole()
    if max(map(abs, whole.span)) > _LARGEST:
        raise Refusal(f"That could come to more than {_LARGEST:,}.")
    return Expression(tokens, whole)


def _token(found: re.Match[str]) -> Token:
    text = found[0]
    if found["count"] is not None:
        return _pool(found)
    if text in "+-×()":
        return text
    if not (text.isascii() and text.isdecimal()):
        shown = text if text.isprintable() else text.encode("unicode_escape").decode()
        raise Refusal(
            f'"{shown}" has no meaning in dice, which are written with d, kh, kl, dh, dl, + - * ( ).'
        )
    if int(text) > _LARGEST:
        raise Refusal(f"{text} is too large: the most is {_LARGEST:,}.")
    return int(text)


def _pool(found: re.Match[str]) -> Pool:
    text, rule = found[0].replace(" ", ""), found["rule"]
    if not found["sides"]:
        raise Refusal('A "d" needs its sides after it, as in d6 or d%.')
    count, sides = int(found["count"] or 1), 100 if found["sides"] == "%" else int(found["sides"])
    _limit_dice(count)
    if not count:
        raise Refusal(f"{text} rolls no dice.")
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal(f"A die has from 1 to {MOST_SIDES:,} sides, not {sides:,}.")
    if not rule:
        return Pool(text, count, sides, count)
    many = int(found["many"] or 1)
    keep = many if rule.startswith("k") else count - many
    if keep > count:
        raise Refusal(f"{text} keeps {many:,}, but rolls only {counted(count, 'die', 'dice')}.")
    if keep < 1:
        raise Refusal(f"{text} leaves no dice to count.")
    return Pool(text, count, sides, keep, lowest=rule in ("kl", "dh"))


def _limit_dice(count: int) -> None:
    if count > MOST_DICE:
        raise Refusal(f"That is too many dice: {count:,}, and the most is {MOST_DICE}.")


class _Reader:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._left = list(reversed(tokens))

    def whole(self) -> Sum:
        return self._sum(0)

    def _take(self, *signs: str) -> Token | None:
        return self._left.pop() if self._left and self._left[-1] in signs else None

    def _sum(self, depth: int) -> Sum:
        if depth > _DEEPEST:
            raise Refusal(f"The brackets are nested too deeply: the most is {_DEEPEST}.")
        total = self._product(depth)
        while sign := self._take("+", "-"):
            total = total.plus(self._product(depth).times(-1 if sign == "-" else 1))
        if self._left and self._left[-1] != ")":
            raise Refusal(f'Put + or - or * before "{self._left[-1]}".')
        if bool(self._take(")")) != bool(depth):
            raise Refusal(
                "A bracket is never closed." if depth else "A bracket is closed that was never opened."
            )
        return total

    def _product(self, depth: int) -> Sum:
        product = self._factor(depth)
        while self._take("×"):
            other = self._factor(depth)
            if product.terms and other.terms:
                raise Refusal("Dice can be multiplied by a number, but not by other dice.")
            product = other.times(product.constant) if other.terms else product.times(other.constant)
        return product

    def _factor(self, depth: int) -> Sum:
        sign = -1 if self._take("+", "-") == "-" else 1
        if not self._left:
            raise Refusal("It stops short: dice or a number must come last.")
        match token := self._left.pop():
            case Pool():
                return Sum(((sign, token),))
            case int():
                return Sum(constant=sign * token)
            case "(":
                return self._sum(depth + 1).times(sign)
        raise Refusal(f'Dice or a number must come before "{token}".')


def _written(tokens: Sequence[Token]) -> str:
    """With spaces round each sign that joins two things."""
    text = ""
    for before, token in zip(("(", *tokens), tokens, strict=False):
        joins = token in ("+", "-", "×") and before not in ("+", "-", "×", "(")
        text += f" {token} " if joins else str(token)
    return text.replace("-", "−")
