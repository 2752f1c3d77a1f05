"""The rulebook's techniques, from their data files, with the GM's own."""

from difflib import get_close_matches
from functools import cache
from typing import get_args

import msgspec

from zidara_vtt.errors import Refusal
from zidara_vtt.locate import resource
from zidara_vtt.model.naming import fold
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.avatar.records import Actor, Known, OwnTechnique
from zidara_vtt.rules.avatar.terms import Family
from zidara_vtt.rules.avatar.vocabulary import Choose, Lasts, Position, Remind, Technique, every_effect

MOVE_THE_TOKEN = "Move the token."


@cache
def rulebook() -> dict[str, Technique]:
    """By folded name."""
    return {
        fold(technique.name): msgspec.structs.replace(technique, family=family)
        for family in get_args(Family)
        for text in [resource("rules", "avatar", f"{family}.json").read_bytes()]
        for technique in msgspec.json.decode(text, type=list[Technique])
    }


def library(state: Reader) -> dict[str, Technique]:
    return rulebook() | {fold(own.name): own.technique for own in state.all(OwnTechnique)}


def pick_technique(state: Reader, name: str) -> Technique:
    known = library(state)
    if found := known.get(fold(name)):
        return found
    near = [key for key in known if key.startswith(fold(name))] or get_close_matches(
        fold(name), known, 1, 0.7
    )
    hint = f" Did you mean {known[near[0]].name}?" if near else ""
    raise Refusal(f'There is no technique called "{name}".{hint}')


def known_as(who: Actor, technique: Technique) -> Known | None:
    return next((known for known in who.techniques if fold(known.name) == fold(technique.name)), None)


def repertoire(state: Reader, who: Actor) -> list[Technique]:
    """The basic techniques, then their own."""
    every = library(state)
    own = [every[key] for known in who.techniques if (key := fold(known.name)) in every]
    return [t for t in every.values() if t.family == "basic"] + [t for t in own if t.family != "basic"]


def gm_part(technique: Technique) -> list[str]:
    """What the story must settle, each as a sentence."""
    parts = [technique.story]
    for effect in every_effect(technique.effects):
        match effect:
            case Remind(aloud=False):
                parts.append(effect.text)
            case Choose():
                parts.append(effect.story)
            case Position(to="move"):
                parts.append(MOVE_THE_TOKEN)
            case Lasts() if any(reaction.at == "invoked" for reaction in effect.reactions):
                parts.append("Invoke it when the moment comes.")
    return list(dict.fromkeys(filter(None, parts)))
