"""One typed line for what would otherwise be a form."""

import re
from typing import get_args

from msgspec import Struct

from zidara_vtt.errors import Refusal
from zidara_vtt.model.typed import singular
from zidara_vtt.rules.zidara.actions.threats import kind_by_name
from zidara_vtt.rules.zidara.dice import SIZES
from zidara_vtt.rules.zidara.records.crew import Archetype
from zidara_vtt.rules.zidara.records.threats import Against, Tag

TAG_HELP = "? hidden   * weak point   > how it attacks   ~ what drives it   Tough 20"
_DIE = r"d(2|4|6|8|10|12)"
# Each lookbehind keeps a long run of marks or spaces from being tried again at each of its letters.
_TAG = re.compile(r"([?*>~\s]*+)(.*?)(?:\s(\d{1,4}))?\s?(\(first\))?((?<![?*\s])[?*\s]*+|)", re.IGNORECASE)
_TRAILING_DICE = re.compile(rf"(?<![\s,])[\s,]++([1-9])?{_DIE}(?:\s*[x×]\s*([1-9]))?$", re.IGNORECASE)
_TRAILING_AGAINST = re.compile(
    r"(?<![\s,])[\s,]++(?:vs\.?|against)\s+(armou?r|conf(?:idence)?)$", re.IGNORECASE
)
_ANY_DIE = re.compile(r"(?<![^\s,(])1?d(\d{1,3})(?![^\s,).])", re.IGNORECASE)
_LABEL = r"(?:armou?r|conf(?:idence)?)"
_PAST_THE_NAME = re.compile(rf"[,(]|(?<!\S){_LABEL}\s+d?\d|{_ANY_DIE.pattern}", re.IGNORECASE)
_FILLERS = ("a", "an", "and", "the", "with", "die", "archetype")
_ARCHETYPES: dict[str, Archetype] = {each.lower(): each for each in get_args(Archetype)}
_MOST_DICE = 50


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


class TypedCharacter(Struct, frozen=True):
    """A die that isn't given is 0."""

    name: str
    armour: int
    confidence: int
    archetypes: tuple[Archetype, ...]
    titles: str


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
    if not dice and (stray := _ANY_DIE.search(name)) and stray.end() < len(name):
        raise Refusal(f"End the name with its {stray[0]}, and put anything else after a colon.")
    _no_dice_among(tags)
    count = 1
    if groups and (group := re.fullmatch(r"([1-9]\d?)\s*[x×]?\s+(.+)", name)):
        count, name = int(group[1]), group[2]
        name = singular(name) if count > 1 else name
    return Typed(name[:1].upper() + name[1:], count, dice, parse_tags(tags))


def parse_character(text: str) -> TypedCharacter:
    """As in "Wren d4 Hunter: Poacher" or "Wren, Hunter, Armour d4, Confidence d8". The name ends at a die,
    a comma or a bracket, and each word from there to the colon must be understood."""
    head, _, titles = " ".join(text.split()).partition(":")
    end = found.start() if (found := _PAST_THE_NAME.search(head)) else len(head)
    name, words = head[:end].strip(" -–"), re.findall(r"[^\s,()/&+.–-]+", head[end:])
    if not name and (words or titles):
        raise Refusal("Start with their name.")
    _no_dice_among(titles)
    said: list[str | int] = []
    archetypes: list[Archetype] = []
    for word in words:
        if die := _ANY_DIE.fullmatch(word):
            if int(die[1]) not in SIZES:
                raise Refusal(f"There is no d{die[1]}: dice go from d2 to d12, in twos.")
            said.append(int(die[1]))
        elif re.fullmatch(_LABEL, word, re.IGNORECASE):
            said.append("armour" if word.lower().startswith("arm") else "confidence")
        elif word.lower() in _ARCHETYPES:
            archetypes.append(_ARCHETYPES[word.lower()])
        elif word.isdecimal():
            raise Refusal(f"Write a die with its d, like d4, and not as {word}.")
        elif word.lower() not in _FILLERS:
            known = ", ".join(_ARCHETYPES.values())
            raise Refusal(f"“{word}” is not an archetype: {known}. A Title goes after a colon.")
    armour, confidence = _armour_and_confidence(said)
    name = name[:1].upper() + name[1:]
    return TypedCharacter(name, armour, confidence, tuple(dict.fromkeys(archetypes)), titles)


def _armour_and_confidence(said: list[str | int]) -> tuple[int, int]:
    """From dice, each perhaps with its name before it or after it. Those without one come in that order."""
    step = 1 if said and isinstance(said[-1], str) else -1
    labels = {place - step: word for place, word in enumerate(said) if isinstance(word, str)}
    dice = {place: sides for place, sides in enumerate(said) if isinstance(sides, int)}
    named = {word: dice.pop(place) for place, word in labels.items() if place in dice}
    free = [word for word in ("armour", "confidence") if word not in named]
    if len(named) < len(labels) or len(dice) > len(free):
        raise Refusal("Give one die for Armour and perhaps one for Confidence: Armour d4, Confidence d8.")
    named |= dict(zip(free, dice.values(), strict=False))
    return named.get("armour", 0), named.get("confidence", 0)


def _no_dice_among(listed: str) -> None:
    for part in listed.split(","):
        if re.fullmatch(rf"(?:{_LABEL} )?d\d+(?: {_LABEL})?", " ".join(part.split()), re.IGNORECASE):
            raise Refusal(f"“{part.strip()}” goes before the colon.")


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
