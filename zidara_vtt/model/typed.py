"""What a typed line says in the same way in every game: that something is hidden, and how many there are."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher

from zidara_vtt.errors import Refusal

HOW_TO_HIDE = "A ? in front hides it, and so does “hidden” or “secret”."
MOST_AT_ONCE = 30
_HIDING = ("hidden", "secret")
_MEANT_TO_HIDE = ("hid", "hide", "hiding", "unseen", "concealed")
# "hiden" and "secert" are above it; "Secrecy" and "Secretive" are below.
_NEAR = 0.82
_ITEM = re.compile(r"([,:]?)((?:\([^)]*\)?|[^,:(])*)")
_WORD = re.compile(r"(?:\([^)]*\)?|[^\s(])+")
_PLURALS = (
    (r"(?<=[lr])ves$", "f"),
    (r"ieves$", "ief"),
    (r"(?<=[^b])ies$", "y"),
    (r"(?<![Ff]re)men$", "man"),
)


def hiding(text: str, *, figure: bool = False, beside: Collection[str] = ()) -> tuple[str, bool]:
    """The line without whatever says that it is hidden, and whether anything did. A near miss is refused,
    because it would otherwise be put on the shared screen.

    The word stands between commas, after a number, or among the game's words that it may be `beside`.
    It may also be next to the name of a `figure`, which unlike a task's is seldom a phrase.
    """
    line = re.sub(r"^(\d+ )?[? ]*\?[? ]*", r"\1", text := " ".join(text.split()))
    (_, head), *items = _ITEM.findall(line)
    head, in_head = _in_the_head(head, figure, beside)
    rest, in_rest = _in_the_items(items, beside)
    return (head + rest).strip(), line != text or in_head or in_rest


def _hides(word: str) -> bool:
    low = word.casefold().rstrip(".!;")
    if low in _HIDING:
        return True
    alike = (each for each in _HIDING if low[:1] == each[0] and len(low) <= len(each) + 2)
    if word in _MEANT_TO_HIDE or any(SequenceMatcher(None, low, each).ratio() >= _NEAR for each in alike):
        raise Refusal(f"Is “{word}” meant to hide it? Write “hidden” or “secret”, or put a ? in front.")
    return False


def _in_the_items(items: list[tuple[str, str]], beside: Collection[str]) -> tuple[str, bool]:
    line, hidden, colon = "", False, ""
    for mark, item in items:
        words = _WORD.findall(item)
        alone = sum(word.casefold() not in (*beside, *_HIDING) for word in words) == 0
        plain = [word for word in words if word.casefold() not in beside]
        kept = [
            word
            for before, word in zip([" ", *words], words, strict=False)
            if not ((alone or plain == [word] or before[-1].isdigit()) and _hides(word)) and words != ["?"]
        ]
        hidden |= kept != words
        if kept or not words:
            line, colon = line + (colon or mark) + (item if kept == words else " " + " ".join(kept)), ""
        elif mark == ":":
            colon = mark
    return line, hidden


def _in_the_head(head: str, figure: bool, beside: Collection[str]) -> tuple[str, bool]:
    hidden = False
    # After "with", the bracket is about something that they have.
    if (bracket := re.fullmatch(r"([^(]+)\(([^)]*)\)?(.*)", head)) and " with " not in bracket[1]:
        inside, hidden = _in_the_items(_ITEM.findall(bracket[2]), beside)
        if hidden:
            head = bracket[1] + (f"({inside})" if (inside := inside.strip(", ")) else "") + bracket[3]
    words = _WORD.findall(head)
    first = int(bool(words) and words[0].isdigit())
    if len(words) <= first + 1 and not (figure and head.endswith("?")):
        return head, hidden
    kept = []
    for place, word in enumerate(words):
        numbered = place > first and any(each[-1].isdigit() for each in words[first:place])
        follows = numbered and (words[place - 1][-1].isdigit() or words[place - 1].casefold() in beside)
        ends = place > first and (place == len(words) - 1 or words[place + 1][-1].isdigit())
        loose = figure and (word == "hidden" or (ends and (word.islower() or word.casefold() == "hidden")))
        if (follows or loose) and _hides(word):
            hidden = True
            continue
        # "Hidden Blade" may be a name or a wish, so it is taken as both.
        hidden |= figure and (word.endswith("?") or (place == first and word.casefold() == "hidden"))
        kept.append(word.rstrip("?") if figure else word)
    return " ".join(filter(None, kept)), hidden


def counted_name(name: str) -> tuple[int, str]:
    """How many of whom "3 bandits" means."""
    if not (found := re.fullmatch(r"([0-9]{1,3}) ?[x×]? (.+)", " ".join(name.split()))):
        return 1, name
    if not 1 <= (count := int(found[1])) <= MOST_AT_ONCE:
        raise Refusal(f"Add from 1 to {MOST_AT_ONCE} at once, and not {count}.")
    return count, singular(found[2]) if count > 1 else found[2]


def singular(name: str) -> str:
    for plural, one in _PLURALS:
        if re.search(plural, name):
            return re.sub(plural, one, name)
    return re.sub(r"(?<=ss|ch|sh)es$|(?<=x)es$|(?<![su])(?<!Atreide)s$", "", name)
