"""What the technique editor calls each setting of the vocabulary, and each of its values."""

from zidara_vtt.rules.avatar import vocabulary as words
from zidara_vtt.rules.avatar.terms import APPROACHES

_SETTINGS = {
    "about": "Techniques concerned",
    "aim": "Aimed at",
    "ask": "Asks first",
    "at": "Set off when",
    "attack": "Counts as an attack",
    "by": "Blocked only if",
    "count": "How many",
    "either": "Fatigue or conditions",
    "exchanges": "Exchanges it lasts",
    "family": "Training",
    "hold": "Starting hold",
    "keeps": "Keeps them",
    "label": "Offered as",
    "least": "Fewest targets",
    "lock": "Can be cleared",
    "most": "Most targets",
    "name": "Called",
    "names": "The user names",
    "on": "Who",
    "only": "Favored for",
    "pays": "The hold pays for",
    "per": "Counted",
    "rule": "Special rule",
    "so_long": "For as long as",
    "stacks": "Holds add up",
    "story": "The GM settles",
    "terms": "Granted techniques are",
    "text": "Says",
    "times": "How often",
    "to": "What happens",
    "unstoppable": "Can't be stopped",
    "until": "Lasts",
    "up_to": "Or as much as",
    "upkeep": "Fatigue to keep it up",
    "way": "Which way",
    "when": "Only if",
    "why": "Refused with",
}
_VALUES: dict[str, dict[object, str]] = {
    "aim": {None: "nobody"},
    "approach": dict(APPROACHES.items()),
    "at": {
        "acting": "a foe begins a technique",
        "targeted": "they are targeted",
        "attacked": "they are attacked",
        "hurt": "harm is about to be marked",
        "harmed": "they have been harmed",
        "hit": "their attack lands",
        "harming": "they harm a foe",
        "engaged": "they become engaged",
        "moved": "they move",
        "reveal": "approaches are revealed",
        "end": "an exchange ends",
        "invoked": "it is invoked",
    },
    "attack": {None: "if its approach is"},
    "either": {"": "both", "self": "the user picks", "target": "the target picks"},
    "lock": {"": "as usual", "center": "only at center", "metal": "only by a metalbender"},
    "names": {
        "": "nothing",
        "approach": "an approach",
        "guess": "an approach, in secret",
        "plan": "a secret plan",
        "their attack": "one of the foe's attacks",
        "basic": "a basic technique",
        "status": "a negative status",
    },
    "on": {
        "self": "the user",
        "target": "the target",
        "aim": "whoever it was aimed at",
        "engaged": "all engaged foes",
        "attackers": "this exchange's attackers",
        "allies": "the allies",
        "a foe": "a foe, picked then",
        "an engaged foe": "an engaged foe, picked then",
        "an ally": "an ally, picked then",
        "anyone": "anyone, picked then",
    },
    "only": {"": "any technique"},
    "pays": {"": "nothing", "any": "any technique", "attack": "advance and attack"},
    "per": {
        "paid": "for each fatigue paid",
        "hold": "for each hold",
        "gears": "for each gear",
        "passion": "for each point of Passion",
        "own conditions": "for each of the user's conditions",
        "their conditions": "for each of their conditions",
    },
    "rule": {
        "barred": "bars the named approach",
        "disarmed": "takes away the named technique",
        "exposed": "shows their approach first",
        "extra": "a technique more for each hold",
        "grant": "grants techniques",
        "borrowed": "a gear buys the named technique",
        "planned": "the plan is free and sure",
        "steadfast": "no negative statuses",
        "untouchable": "the target can't aim at them",
        "pinned": "they can't move",
        "no gears": "they earn no gears",
    },
    "status": {"any": "one picked then", "negative": "a negative one", "positive": "all positive ones"},
    "terms": {
        "usual": "at their usual cost",
        "free in its approach": "free in their approach",
        "for a hold": "1 hold each",
    },
    "to": {
        "engage": "engages with the user",
        "disengage": "parts from the user",
        "part": "parts from everyone",
        "rearrange": "is engaged as the user says",
        "escape": "escapes the fight",
        "move": "goes somewhere new",
        "stop": "the attack is stopped",
        "spend": "1 hold is spent",
        "end": "this leaves play",
        "disclose": "what was named is shown",
        "learn": "their principle is learned",
        "rechoose": "they may change approach",
    },
    "until": {
        "exchange": "for this exchange",
        "through next": "through the next exchange",
        "next": "for the next exchange only",
        "fight": "for the fight",
    },
    "way": {"away": "away from center", "either": "as the user chooses", "commit": "as Commit does"},
}
ABOUT: dict[type, str] = {
    words.Cost: "Fatigue that is marked willingly, so it needs empty boxes.",
    words.Inflict: "Fatigue or conditions that are forced on someone.",
    words.Give: "One of the eight statuses, for good or for some exchanges.",
    words.Clear: "Takes away fatigue, conditions or a status.",
    words.Shift: "Moves someone's balance one step.",
    words.Position: "Engages, parts, escapes, or reminds you to move the token.",
    words.Choose: "Someone picks an option. Those that can't be paid for are left out.",
    words.Each: "The effects within it apply to each of them in turn.",
    words.Block: "The effects within it apply unless an engaged foe marks fatigue.",
    words.Lasts: "A hold, a stance or a trap, which can react to what happens later.",
    words.Gears: "Gaining 0 spends them all.",
    words.Borrow: "It costs nothing, and nobody can block it.",
    words.Remind: "A line in the log, for what only the story can settle.",
    words.Soften: "In a reaction, takes off fatigue or else conditions; with neither, all harm.",
    words.Then: "Stops an attack, spends a hold, ends what is in play, and the like.",
}


def setting_title(field: str) -> str:
    return _SETTINGS.get(field) or field.capitalize()


def said(field: str, value: object) -> str:
    if value in _VALUES.get(field, {}):
        return _VALUES[field][value]
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return "none" if value in (None, "") else str(value)
