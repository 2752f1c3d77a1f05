"""Characters, foes and weapons from one typed line."""

import re
from typing import Any

import msgspec

from zidara_vtt.errors import Refusal
from zidara_vtt.model.codec import plainly
from zidara_vtt.rules.limitless.records import STATS, Weapon
from zidara_vtt.rules.limitless.views import PARTS

_NUMBERED = re.compile(r"(.*?)\s*(\d{1,3})?")
_USAGE = re.compile(r"(?<!\S)d(?:20|12|10|8|6|4)(?!\S)", re.IGNORECASE)
_RANGED = re.compile(r"(?<!\S)ranged(?!\S)", re.IGNORECASE)


def _split(text: str) -> tuple[str, int | None]:
    """Its words, and the number that ends it."""
    match = _NUMBERED.fullmatch(" ".join(text.split()))
    assert match
    return match[1], int(match[2]) if match[2] else None


def weapon(text: str) -> Weapon:
    """Like "sword 3", "bow 2 d8" or "sling 1 ranged". A Usage die makes it ranged."""
    usage = _USAGE.search(text)
    name, power = _split(_RANGED.sub("", _USAGE.sub("", text)))
    fields = {"name": name, "power": 1 if power is None else power, "usage": usage and usage[0].lower()}
    try:
        return msgspec.convert(fields | {"ranged": bool(usage or _RANGED.search(text))}, Weapon)
    except msgspec.ValidationError as error:
        raise Refusal(f"That is not a weapon: {plainly(error)}.") from None


def sheet(text: str) -> dict[str, Any]:
    """The fields of "Bandit: agi 12, sword 3, armour 1, head 0, shield 2"."""
    name, _, rest = text.partition(":")
    fields: dict[str, Any] = {"name": name.strip(), "armour": {}, "weapons": []}
    for item in filter(str.strip, rest.split(",")):
        words, number = _split(item.casefold())
        stat = next((s.lower() for s in STATS if len(words) >= 3 and s.lower().startswith(words)), None)
        if stat and number is not None and not 3 <= number <= 18:
            raise Refusal(f"{stat.title()} can't be {number}: Stats run from 3 to 18.")
        if number is not None and (stat or words == "shield"):
            fields[stat or words] = number
        elif number is not None and words in ("armour", "armor"):
            fields["armour"] = dict.fromkeys(PARTS, number) | fields["armour"]
        elif number is not None and words in PARTS:
            fields["armour"][words] = number
        else:
            fields["weapons"].append(msgspec.to_builtins(weapon(item)))
    return fields


def counted_name(name: str) -> tuple[int, str]:
    """How many of whom "3 bandit" means."""
    count, _, rest = name.partition(" ")
    return (int(count), rest.strip()) if re.fullmatch(r"\d{1,3}", count) and rest.strip() else (1, name)
