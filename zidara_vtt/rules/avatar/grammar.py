"""Sentences are written for one person. A group like "Mine guards" takes their verbs in the plural."""

import re

from zidara_vtt.rules.avatar.records import Actor, Npc

_REGULAR = (
    "acts adds avoids blocks chooses clears earns engages escapes falls fights flees foils gains gives "
    "invokes keeps lives loses makes marks recovers resolves shifts spends stays takes turns uses changes"
)
_PLURALS = {verb: verb[:-1] for verb in _REGULAR.split()} | {
    "is": "are",
    "was": "were",
    "has": "have",
    "does": "do",
    "doesn't": "don't",
    "goes": "go",
    "steadies": "steady",
}
# A verb that opens what is said of them, or a further clause of it.
_VERB = re.compile(rf"(^ |, | and )((?:no longer |now |secretly )?)({'|'.join(_PLURALS)})(?![\w'])")
_AFTER_THE_NOUN = re.compile(r" (?:\d+$|\(|(?:of|from|in|at|on|with) )")
_PLURAL_NOUN = re.compile(r"(?:[^su]s|men|people|police)$", re.IGNORECASE)


def agreed(who: Actor, sentence: str) -> str:
    """`sentence` is about them from where it first names them."""
    if not (isinstance(who, Npc) and who.group and _PLURAL_NOUN.search(_AFTER_THE_NOUN.split(who.name)[0])):
        return sentence
    lead, name, rest = sentence.partition(who.name)
    rest = _VERB.sub(lambda found: found[1] + found[2] + _PLURALS[found[3]], rest)
    return lead + name + rest.replace("themself", "themselves")
