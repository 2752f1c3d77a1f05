"""One typed line for what would otherwise be a form."""

import re

from msgspec import Struct

from zidara_vtt.rules.zidara.actions.threats import kind_by_name
from zidara_vtt.rules.zidara.records.threats import Against, Tag

TAG_HELP = "? hidden   * weak point   > how it attacks   ~ what drives it   Tough 20"
_DIE = r"d(2|4|6|8|10|12)"
# Each lookbehind keeps a long run of marks or spaces from being tried again at each of its letters.
_TAG = re.compile(r"([?*>~\s]*+)(.*?)(?:\s(\d{1,4}))?\s?(\(first\))?((?<![?*\s])[?*\s]*+|)", re.IGNORECASE)
_TRAILING_DICE = re.compile(rf"(?<![\s,])[\s,]++([1-9])?{_DIE}(?:\s*[x×]\s*([1-9]))?$", re.IGNORECASE)
_TRAILING_AGAINST = re.compile(
    r"(?<![\s,])[\s,]++(?:vs\.?|against)\s+(armou?r|conf(?:idence)?)$", re.IGNORECASE
)
_MOST_DICE = 50
_PLURALS = ((r"(?<=[lr])ves$", "f"), (r"ieves$", "ief"), (r"(?<=[^b])ies$", "y"), (r"men$", "man"))


class Typed(Struct, frozen=True):
    """A threat or a stake. `dice` are those named after it: its Challenge die, then a stake's clock."""

    name: str
    count: int
    dice: tuple[int, ...]
    tags: tuple[Tag, ...]


class TypedTelegraph(Struct, frozen=True):
    intent: str
    dice: tuple[int, ...]
    against: Against | None


def parse_tags(text: str) -> tuple[Tag, ...]:
    """As in "Armoured, >Reach, ~Loyal, ?*A Person Inside, Natural Armour 40 (first)"."""
    tags = []
    for match in filter(None, (_TAG.fullmatch(" ".join(part.split())) for part in text.split(","))):
        before, name, tough, first, after = match.groups()
        marks = before + after
        if name:
            kind = kind_by_name(name) if not tough else "going"
            tags.append(
                Tag(
                    name=name,
                    kind="attack" if ">" in marks else "drive" if "~" in marks else kind,
                    hidden="?" in marks,
                    weak="*" in marks,
                    tough=int(tough or 0),
                    first=bool(first),
                )
            )
    return tuple(tags)


def parse_threat(text: str, *, groups: bool = True) -> Typed:
    """As in "3 bandits d6: Shield, ~Greedy". For a stake, a leading number is part of its name."""
    head, _, tags = text.partition(":")
    name, dice = _take_dice(head)
    count = 1
    if groups and (group := re.fullmatch(r"([1-9]\d?)\s*[x×]?\s+(.+)", name)):
        count, name = int(group[1]), group[2]
        name = _singular(name) if count > 1 else name
    return Typed(name[:1].upper() + name[1:], count, dice, parse_tags(tags))


def parse_telegraph(text: str) -> TypedTelegraph:
    """As in "Low sweep d8", "Two spears 2d8" or "Roar d10 vs Confidence"."""
    against: Against | None = None
    text, dice = _take_dice(text)
    if match := _TRAILING_AGAINST.search(text):
        against = "armour" if match[1].lower().startswith("arm") else "confidence"
        text, earlier = _take_dice(text[: match.start()])
        dice = earlier + dice
    return TypedTelegraph(text, dice, against)


def _take_dice(text: str) -> tuple[str, tuple[int, ...]]:
    text, dice = text.strip(), list[int]()
    while len(dice) < _MOST_DICE and (match := _TRAILING_DICE.search(text)):
        dice[:0] = [int(match[2])] * int(match[1] or match[3] or 1)
        text = text[: match.start()]
    return text, tuple(dice)


def _singular(name: str) -> str:
    for plural, singular in _PLURALS:
        if re.search(plural, name):
            return re.sub(plural, singular, name)
    return re.sub(r"(?<=ss|ch|sh)es$|(?<=x)es$|(?<![su])s$", "", name)
