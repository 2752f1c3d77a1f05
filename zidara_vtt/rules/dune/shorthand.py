"""Characters and assets typed in one line."""

import re
from typing import Any, get_args

from zidara_vtt.errors import Refusal
from zidara_vtt.model.typed import counted_name, hiding
from zidara_vtt.rules.dune.actions.assets import NewAsset
from zidara_vtt.rules.dune.terms import DRIVES, SKILLS, Rank, Role

# Each word, and the field of an asset that it sets.
ASSET_WORDS = {
    "intangible": ("tangible", False),
    "defensive": ("defensive", True),
    "fixed": ("movable", False),
    "movable": ("movable", True),
    "temporary": ("temporary", True),
    "in hand": ("in_hand", True),
    "parries": ("parries", True),
    "ranged": ("ranged", True),
    "vehicle": ("vehicle", True),
    "military": ("military", True),
    "hidden": ("hidden", True),
}
_ROLES: dict[str, Role] = {"player": "player", "supporting": "supporting", "npc": "npc", "non-player": "npc"}
_KINDS = (*_ROLES, *get_args(Rank))
_HIGHEST = 20
_RATED = "|".join((*SKILLS, *DRIVES, "skills", "drives"))
_SHORT = "|".join(name[:3] for name in (*SKILLS, *DRIVES))
_SCORE = re.compile(rf"(?<!\S)({_RATED}|{_SHORT}) ?[:=]? ?([0-9]+)\b ?(\([^)]*\)?)?", re.IGNORECASE)
_SCORE_FIRST = re.compile(rf"([0-9]+) ({_RATED}|{_SHORT})", re.IGNORECASE)
_LISTED = re.compile(r"(focus|talent|trait|with|asset)(?:e?s)?(?: ?: ?| )(.+)", re.IGNORECASE)
_LISTS = {"focus": "focuses", "talent": "talents", "trait": "traits"}


def _parts(line: str) -> list[str]:
    """Split at the commas outside brackets."""
    return [part for found in re.findall(r"(?:\([^)]*\)?|[^,(])+", line) if (part := " ".join(found.split()))]


def _name_and_facts(line: str) -> list[str]:
    """A colon may follow the name, and the commas round scores may be left out."""
    first, *parts = _parts(line) or [""]
    name = re.split(rf"[:(]| (?={_SCORE.pattern})", first, maxsplit=1, flags=re.IGNORECASE)[0]
    after = first[len(name) :].strip(": ")
    facts = [name.strip()]
    for part in (*_parts(after[1:].removesuffix(")") if after.startswith("(") else after), *parts):
        rest = f"{turned[2]} {turned[1]}" if (turned := _SCORE_FIRST.fullmatch(part)) else part
        while score := _SCORE.match(rest):
            facts.append(f"{score[1]} {score[2]} {score[3] or ''}".strip())
            rest = rest[score.end() :].lstrip("; ")
        if buried := _SCORE.search(rest.partition("(")[0]):
            raise Refusal(f'Put a comma before "{buried[0].strip()}".')
        if re.fullmatch("[0-9 /]+", rest):
            raise Refusal(f'Say what "{rest}" is for, like "battle 6".')
        facts += [rest] if rest else []
    return facts


def _score(what: str, digits: str) -> int:
    if len(digits) > 2 or int(digits) > _HIGHEST:
        raise Refusal(f"{what} is a whole number from 0 to {_HIGHEST}.")
    return int(digits)


def asset_fields(line: str) -> dict[str, Any]:
    """From "Knife, Q1, in hand" or "Knife (Q1, in hand)"."""
    line, hidden = hiding(line.replace("(", ",").replace(")", ","))
    name, *words = _parts(line) or [""]
    if not name:
        raise Refusal("An asset needs a name.")
    fields: dict[str, Any] = {"name": name} | ({"hidden": True} if hidden else {})
    for word in map(str.casefold, words):
        if found := re.fullmatch(r"(?:q|quality)? ?([0-9]+)", word):
            fields["quality"] = _score("Quality", found[1])
        elif word in ASSET_WORDS:
            fields.update([ASSET_WORDS[word]])
        else:
            raise Refusal(f'"{word}" is not a Quality like Q1, nor any of: {", ".join(ASSET_WORDS)}.')
    return fields


def character_fields(line: str) -> dict[str, Any]:
    """From "Kara, npc, major, hidden, battle 6, duty 7 (I serve), focus Stealth, with Knife (Q1), Spy".
    Anything else is a trait."""
    line, hidden = hiding(line, figure=True, beside=_KINDS)
    name, *parts = _name_and_facts(line)
    count, name = counted_name(name)
    if not name:
        raise Refusal("A character needs a name.")
    fields: dict[str, Any] = {"name": name, "skills": {}, "drives": {}}
    fields |= ({"hidden": True} if hidden else {}) | ({"count": count} if count > 1 else {})
    lists: dict[str, list[object]] = {"focuses": [], "talents": [], "assets": [], "traits": []}
    for part in parts:
        word, _, rest = part.partition(" ")
        word = word.casefold()
        if re.fullmatch("[0-9]+", rest):
            fields = _rated(fields, word, _score(word.title(), rest))
        elif (drive := _among(DRIVES, word)) and (found := re.fullmatch(r"([0-9]+) ?\((.*?)\)?", rest)):
            fields = _rated(fields, drive, _score(drive.title(), found[1]))
            fields["statements"] = fields.get("statements", {}) | {drive: found[2].strip()}
        elif not rest and word in _ROLES:
            fields["role"] = _ROLES[word]
        elif not rest and word in get_args(Rank):
            fields["rank"] = word
        elif listed := _LISTED.fullmatch(part):
            kind = _LISTS.get(listed[1].casefold(), "assets")
            lists[kind].append(NewAsset(**asset_fields(listed[2])) if kind == "assets" else listed[2])
        elif _describes_an_asset(part):
            lists["assets"].append(NewAsset(**asset_fields(part)))
        else:
            lists["traits"].append(part)
    return fields | {key: tuple(things) for key, things in lists.items()}


def _describes_an_asset(part: str) -> bool:
    """Even without its "with", "Shield (Q1)" does, and "Mentat (twisted)" doesn't."""
    words = _parts(part.partition("(")[2].replace(")", "").casefold())
    if words and hiding(part)[1]:
        return True
    return any(word in ASSET_WORDS or re.fullmatch("(?:q|quality) ?[0-9]+", word) for word in words)


def _among(names: tuple[str, ...], word: str) -> str:
    """Three letters will do."""
    return next((name for name in names if len(word) >= 3 and name.startswith(word)), "")


def _rated(fields: dict[str, Any], word: str, score: int) -> dict[str, Any]:
    """With "skills 5", those that aren't named are set."""
    for group, names in (("skills", SKILLS), ("drives", DRIVES)):
        if word == group:
            return fields | {group: dict.fromkeys(names, score) | fields[group]}
        if name := _among(names, word):
            return fields | {group: fields[group] | {name: score}}
    raise Refusal(f'"{word}" is not a skill ({", ".join(SKILLS)}) or a drive ({", ".join(DRIVES)}).')
