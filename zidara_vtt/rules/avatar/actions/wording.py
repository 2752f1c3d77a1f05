"""What the log says of each field that the GM edits. Each phrase follows the character's name."""

from zidara_vtt.model.sheets import FreeText, Listed, Phrasing
from zidara_vtt.rules.avatar.terms import TIERS

SHEET: dict[str, Phrasing] = {
    "trainings": Listed("training"),
    "specialities": Listed("speciality", "specialities"),
    "techniques": Listed("technique"),
    "conditions": Listed("condition"),
    "statuses": Listed("status", "statuses"),
    "bonuses": Listed("bonus", "bonuses"),
    "advancements": Listed("advancement"),
    "fatigue": {0: "has no fatigue", ...: "now has {} fatigue"},
    "most_fatigue": "has room for {} fatigue",
    "most_conditions": {1: "has room for 1 condition", ...: "has room for {} conditions"},
    "balance": {0: "has their balance at 0", ...: "has their balance at {:+}"},
    "most_balance": "has a balance track that ends at {:+}",
    "center": {0: "has their center at 0", ...: "has their center at {:+}"},
    "known": {True: "has their principle known", False: "has their principle unknown"},
    "out": {"no": "is no longer taken out", "due": "will be taken out", "yes": "is taken out"},
    "lost": {
        "no": "has their balance back",
        "due": "will lose their balance",
        "yes": "has lost their balance",
    },
    "exceeded": {1: "went past the first principle", -1: "went past the second principle"},
    "playbook": FreeText("playbook"),
    **{stat: f"now has {stat.title()} {{:+}}" for stat in ("creativity", "focus", "harmony", "passion")},
    "principles": "is torn between {}",
    "committed": {"": "has no commitment", ...: "is committed to {}"},
    "growth": "now has {} growth",
    "growth_question": FreeText("growth question"),
    "advancements_due": {1: "has 1 advancement to take", ...: "has {} advancements to take"},
    "present": {True: "is present", False: "is absent"},
    "tier": "is now of {} tier",
    "group": {True: "is now a group", False: "is no longer a group"},
    "ally": {True: "is now on the companions' side", False: "is no longer on the companions' side"},
    "principle": {"": "has no principle", ...: "lives by {}"},
    "track_known": {True: "has their fatigue track shown", False: "has their fatigue track kept secret"},
    "drive": FreeText("drive"),
}

_TRACKS = "has tracks of {0.fatigue} for fatigue, {0.conditions} for conditions and {0.balance} for balance"
# Each of these follows "At this table,".
HOUSE_RULES: dict[str, Phrasing] = {
    "character": f"a companion {_TRACKS}",
    **{tier: f"a {tier} character {_TRACKS}" for tier in TIERS},
    "full_track_pays": {True: "a full fatigue track can pay costs", False: "a cost needs empty boxes"},
    "overflow_is_conditions": {
        True: "fatigue past the track is conditions",
        False: "fatigue past the track is ignored",
    },
    "least_modifier": "the least total modifier is {:+}",
    "most_modifier": "the greatest total modifier is {:+}",
    "guilty_denial": "Guilty gives {:+} to deny a callout",
    "repeat_techniques": {
        True: "a technique may be used twice in an exchange",
        False: "no technique is used twice in an exchange",
    },
    "use_makes_practiced": {
        True: "a learned technique is practiced once used",
        False: "a learned technique stays so when used",
    },
}
