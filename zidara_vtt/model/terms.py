"""The KEY=VALUE terms in which the command line describes a roll."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from zidara_vtt.errors import Refusal
from zidara_vtt.model.naming import listing


class Terms:
    """A game takes the keys that it knows, and `finish` refuses any other."""

    def __init__(self, words: Sequence[str]) -> None:
        self._given: dict[str, str] = {}
        self._known: list[str] = []
        for word in words:
            key, equals, value = word.partition("=")
            key = key.strip().lower()
            if not (key and equals and value.strip()):
                raise Refusal(f'"{word[:40]}" is not KEY=VALUE.')
            if key in self._given:
                raise Refusal(f'"{key[:40]}" is given twice.')
            self._given[key] = value.strip()

    def has(self, key: str) -> bool:
        self._known.append(key)
        return key in self._given

    def text(self, key: str) -> str:
        if not self.has(key):
            typed = get_close_matches(key, self._given.keys() - self._known, 1)
            raise Refusal(
                f"{key}=… is missing." + "".join(f' Was "{each[:40]}" meant for it?' for each in typed)
            )
        return self._given[key]

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        if default is not None and not self.has(key):
            return default
        text = self.text(key).replace("−", "-")
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", text) or not least <= int(text) <= most:
            raise Refusal(f'{key} is a whole number from {least} to {most}, not "{text[:40]}".')
        return int(text)

    def words(self, key: str, allowed: Sequence[str]) -> list[str]:
        """Any of these, with commas between."""
        words = [word.strip().lower() for word in self.text(key).split(",")] if self.has(key) else []
        for word in (word for word in words if word not in allowed):
            raise Refusal(f'{key} is {" or ".join(allowed)}, not "{word[:40]}".')
        return words

    def word(self, key: str, allowed: Sequence[str]) -> str:
        """One of these, by default the first."""
        word, *more = self.words(key, allowed) or allowed[:1]
        if more:
            raise Refusal(f"{key} takes one word: {' or '.join(allowed)}.")
        return word

    def finish(self) -> None:
        for key in (key for key in self._given if key not in self._known):
            known = listing(list(dict.fromkeys(self._known)))
            raise Refusal(f'There is no key "{key[:40]}". The keys are {known}.')
