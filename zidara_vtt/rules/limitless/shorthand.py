"""Characters, foes and weapons from one typed line."""

import re
from typing import Any

import msgspec

from zidara_vtt.errors import Refusal
from zidara_vtt.model.codec import plainly
from zidara_vtt.rules.limitless.records import MOST_WOUNDS, STATS, Weapon
from zidara_vtt.rules.limitless.views import PARTS

_NUMBERED = re.compile(r"(.*?)\s*(\d{1,3})?")
_USAGE = re.compile(r"(?<!\S)d(\d+)(?!\S)", re.IGNORECASE)
_RANGED = re.compile(r"(?<!\S)ranged(?!\S)", re.IGNORECASE)
_SHOOTS = re.compile(r"(bow|\b(sling|pistol|rifle|musket|blowgun|gun|blaster))s?$(?<!elbow)", re.IGNORECASE)
_DEFENSE = re.compile(r"(?<!\S)def(?:en[cs]e)?\s*(\d{1,3})(?!\S)", re.IGNORECASE)
_LEADING = re.compile(r"\s*([^\W\d]+)\s*\d{1,3}\s+(?=[^\W\d])")
_PAIR = re.compile(r"(?<![^\s,])([^\W\d]+) ?[:=+]? ?\+?(\d{1,3})(?![^\s,])")
_NUMBER = re.compile(r"(?<!\S)\d+(?!\S)")
_NUMBER_FIRST = re.compile(r"\s*(\d{1,3})\s+([^\W\d]+)\s*")
_MOST_RATING = 12
# No Rank is higher, so no more Attack Power is of any use. A larger number is a Stat.
_HIGHEST_RANK = 6
_FIELDS = {"armor": "armour", "armour": "armour", "burden": "load", "shield": "shield"}


def _split(text: str) -> tuple[str, int | None]:
    """Its words, and the number that ends it."""
    match = _NUMBERED.fullmatch(" ".join(text.split()))
    assert match
    return match[1], int(match[2]) if match[2] else None


def _within(what: str, number: int, least: int, most: int) -> int:
    if not least <= number <= most:
        raise Refusal(f"{what} can't be {number}: it runs from {least} to {most}.")
    return number


def _score(stat: str, number: int) -> int:
    if not 3 <= number <= 18:
        raise Refusal(f"{stat} can't be {number}: Stats run from 3 to 18.")
    return number


def weapon(text: str) -> Weapon:
    """Like "sword 3", "staff 2 def 1", "bow 2 d8" or "javelin 1 ranged".

    A Usage die makes it ranged, and so does the name of a bow, a sling or a gun.
    """
    usage, defense = _USAGE.search(text), _DEFENSE.search(text)
    name, power = _split(_DEFENSE.sub("", _RANGED.sub("", _USAGE.sub("", text))))
    if not name:
        raise Refusal(f"“{text.strip()}” needs a name before it, like “bow 2 d8”.")
    if stray := _NUMBER.search(name):
        raise Refusal(f"In “{text.strip()}”, put a comma after the {stray[0]}, or the name before it.")
    if usage and usage[1] not in ("20", "12", "10", "8", "6", "4"):
        raise Refusal(f"A Usage die is a d20, d12, d10, d8, d6 or d4, and not a d{usage[1]}.")
    fields = {
        "name": name,
        "power": _within("Attack Power", 1 if power is None else power, 1, _MOST_RATING),
        "defense": _within("Defense", int(defense[1]) if defense else 0, 0, _MOST_RATING),
        "ranged": bool(usage or _RANGED.search(text) or _SHOOTS.search(name)),
        "usage": usage and usage[0].lower(),
    }
    try:
        return msgspec.convert(fields, Weapon)
    except msgspec.ValidationError as error:
        raise Refusal(f"That is not a weapon: {plainly(error)}.") from None


def _field(words: str) -> str:
    """What the words stand for on every sheet, if anything."""
    words = words.casefold().replace("vigour", "vigor")
    *before, last = words.split() or [""]
    if before and all(map(str.isalpha, before)) and _FIELDS.get(last) in ("armour", "shield"):
        # As in "leather armour" and "head armour".
        words = before[-1] if before[-1] in PARTS and last != "shield" else last
    stat = next((s.lower() for s in STATS if len(words) >= 3 and s.lower().startswith(words)), "")
    return stat or _FIELDS.get(words, words if words in PARTS else "")


def _items(text: str) -> list[str]:
    """Between commas, which may be left out after a Stat or a piece of armour."""
    items = []
    for item in filter(str.strip, text.split(",")):
        turned = _NUMBER_FIRST.fullmatch(item)
        rest = f"{turned[2]} {turned[1]}" if turned and _field(turned[2]) else item
        while (first := _LEADING.match(rest)) and _field(first[1]):
            items.append(first[0])
            rest = rest[first.end() :]
        items.append(rest)
    return items


def _name_and_rest(text: str) -> tuple[str, str]:
    """The name ends at a colon or a Stat; with no colon, also at a comma that numbers follow."""
    text = " ".join(text.split())
    ends = [pair.start() for pair in _PAIR.finditer(text) if pair.start() and _field(pair[1])][:1]
    if ":" in text:
        ends.append(text.index(":"))
    elif re.search(r"\d", text.partition(",")[2]):
        ends.append(text.index(","))
    end = min(ends, default=len(text))
    rest = re.sub(r" ?[:=+][ +]*(?=\d)", " ", text[end:].lstrip(":, ")).replace(":", ",")
    return text[:end].strip(", "), rest


def _fill(fields: dict[str, Any], field: str, words: str, number: int | None) -> None:
    if number is None:
        raise Refusal(f"“{words}” needs a number after it.")
    if field == "armour":
        fields[field] = dict.fromkeys(PARTS, _within("Armour", number, 0, _MOST_RATING)) | fields[field]
    elif field in PARTS:
        fields["armour"][field] = _within("Armour", number, 0, _MOST_RATING)
    elif field in ("shield", "load"):
        fields[field] = _within(words.title(), number, 0, MOST_WOUNDS if field == "load" else _MOST_RATING)
    else:
        fields[field] = _score(field.title(), number)


def sheet(text: str) -> dict[str, Any]:
    """The fields of "Bandit: agi 12, Presence 14, sword 3, armour 1, head 0, shield 2, burden 1"."""
    name, rest = _name_and_rest(text)
    fields: dict[str, Any] = {"name": name, "armour": {}, "weapons": [], "other_stats": []}
    for item in _items(rest):
        words, number = _split(item)
        field, stat = _field(words), re.sub(r"(?i)^stat ", "", words)
        arms = any(mark.search(item) for mark in (_USAGE, _RANGED, _DEFENSE))
        if field:
            _fill(fields, field, words, number)
        elif (
            words
            and number is not None
            and not arms
            and not _NUMBER.search(words)
            and (stat != words or number > _HIGHEST_RANK)
        ):
            stat = stat[0].upper() + stat[1:]
            fields["other_stats"].append({"name": stat, "score": _score(stat, number)})
        else:
            fields["weapons"].append(msgspec.to_builtins(weapon(item)))
    return fields
