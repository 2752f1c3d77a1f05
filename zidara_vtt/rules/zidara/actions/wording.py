"""What the log says of each field that the GM edits. Each phrase follows the thing's name."""

from zidara_vtt.model.sheets import FreeText, Listed, Phrasing

Wordings = dict[str, Phrasing]

CHARACTER: Wordings = {
    "titles": Listed("Title"),
    "archetypes": Listed("archetype"),
    "lines": Listed("line"),
    "set_actions": Listed("set action"),
    "traits": Listed("trait"),
    "items": Listed("item"),
    "animal_tags": Listed("animal tag"),
    "catches": Listed("Catch", "Catches"),
    "aura": "now has {} Aura",
    "resolve": "now has {} Resolve",
    "armour": "now has {} Armour",
    "full_armour": "has {} Armour when it is whole",
    "confidence": "now has {} Confidence",
    "starting_confidence": "starts with {} Confidence",
    "stride": "has a stride of {}",
    "hurt": {0: "has no Hurt", ...: "now has {} Hurt"},
    "bars": {1: "has 1 bar of Hurt", ...: "has {} bars of Hurt"},
    "scars": {0: "has no scars", 1: "has 1 scarred box", ...: "has {} scarred boxes"},
    "aspiration": FreeText("aspiration"),
    "aspiration_die": "has a {} for the aspiration",
    "status": {"blazed": "has Blazed", ...: "is {}"},
}
TURN: Wordings = {
    "actions": {0: "has no action left", 1: "has 1 action left", ...: "has {} actions left"},
    "walked": {0: "has yet to walk", 1: "has walked 1 square", ...: "has walked {} squares"},
}
PARTY: Wordings = {
    "goal": FreeText("goal"),
    "goal_die": "has a {} for its goal",
    "near": "counts {} squares as Near",
    "far": "counts {} squares as Far",
}
_OPPOSITION: Wordings = {
    "challenge": "is now Challenge {}",
    "tags": Listed("tag"),
    "stands": {0: "has no standing roll", ...: "stands at {}"},
}
THREAT: Wordings = _OPPOSITION | {
    "rank": {"named": "is now a named threat", ...: "is now a {}"},
    "allegiance": {"ally": "is now an ally", ...: "is now a {}"},
    "layered": {True: "is Layered", False: "is no longer Layered"},
    "kin": {"": "has no kin", ...: "is of the kin {}"},
    "stride": CHARACTER["stride"],
    "stock": {(): "has no stock telegraphs", ...: "has other stock telegraphs"},
    "asleep": {True: "is asleep", False: "is awake"},
    "fallen": {True: "is marked as fallen", False: "is back up"},
}
TAG: Wordings = {
    "kind": {"attack": "is now an attack", "going": "now keeps it going", "drive": "is now a drive"},
    "weak": {True: "is a weak point", False: "is no longer a weak point"},
    "weak_known": {True: "is known to be weak", False: "is not known to be weak"},
    "stripped": {True: "is stripped", False: "is back in play"},
    "tough": {0: "is not Tough", ...: "has Tough {} left"},
    "first": {True: "must be stripped first", False: "no longer shields the other tags"},
    "place": {"": "lies in no place", ...: "lies in another place"},
}
STAKE: Wordings = _OPPOSITION | {
    "clock": {"none": "has no clock", ...: "has its clock at {}"},
    "sentence": FreeText("sentence"),
    "state": "is marked as {}",
    "zone": {"": "is taken off the map", ...: "is placed on the map"},
}
CLOCK: Wordings = {
    "die": "stands at {}",
    "start": "starts at {}",
    "kind": {"scene": "is now a scene clock", ...: "is now an {}"},
    "sentence": FreeText("sentence"),
}
TELEGRAPH: Wordings = {
    "intent": "is now called {}",
    "targets": "is aimed anew",
    "source": "has another source",
    "dice": "now rolls {}",
    "against": {"armour": "goes against Armour", "confidence": "goes against Confidence"},
    "one_answer": {True: "is stopped by one answer", False: "needs an answer for each target"},
    "effect": "has a new effect",
    "no_effect": {True: "has no effect of its own"},
    "from_tag": {"": "comes from no tag", ...: "comes from the tag {}"},
    "unseen": {True: "is unseen", False: "is no longer unseen"},
}
SCENE: Wordings = {
    "pace": {"breather": "is a breather", "usual": "has the usual pace", "hard": "is a hard one"},
    "challenge": _OPPOSITION["challenge"],
}
SITE: Wordings = {
    "secret": FreeText("secret"),
    "secret_known": {True: "has given up its secret", False: "keeps its secret"},
    "way_out": FreeText("way out"),
    "waiting": {"": "has nothing waiting at its way out", ...: "has something new waiting at its way out"},
    "entrance": "has another way in",
    "visits": {0: "has had no visit", 1: "has had 1 visit", ...: "has had {} visits"},
}
