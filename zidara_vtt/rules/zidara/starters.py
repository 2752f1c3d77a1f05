"""The conditions that every campaign starts with."""

from zidara_vtt.model.naming import same
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.zidara.records.conditions import ConditionKind, Fits, Lever, OwnCondition

MARKED = "Marked"
# These work on the mind, so another player defends against them with Confidence.
OF_THE_MIND = ("frightened", "shaken", "taunted", "charmed")
_Row = tuple[str, str, str, Fits, Lever]
_AGAINST: tuple[_Row, ...] = (
    ("Burning", "physical acts", "1 Hurt", "judged", "hurt"),
    ("Bleeding", "exertion", "1 Hurt", "judged", "hurt"),
    ("Poisoned", "a steady hand or eye", "Armour drops a size", "judged", "armour_down"),
    ("Exposed", "Armour", "the next action is lost", "armour", "lose_action"),
    ("Pinned", "movement", "no movement for the round", "movement", "no_movement"),
    ("Prone", "Armour, against those above", "the stride goes on standing up", "armour", "no_movement"),
    ("Staggered", "footing", "becomes Prone, at the same die", "judged", "prone"),
    ("Grabbed", "all but escape", "dragged a stride", "judged", "story"),
    ("Disarmed", "fighting with the item", "the item is lost", "judged", "lose_item"),
    ("Blinded", "sight", "one die is void", "judged", "void_die"),
    ("Deafened", "hearing", "no combos for the round", "judged", "no_combos"),
    ("Silenced", "speech", "no speech for the round", "judged", "no_speech"),
    ("Frightened", "nearing the source", "the next action is retreat", "judged", "retreat"),
    ("Shaken", "Confidence", "Confidence drops a size", "confidence", "confidence_down"),
    ("Stunned", "everything", "no answers for the round", "everything", "no_answers"),
    ("Taunted", "acts not at the taunter", "the next action goes at the taunter", "judged", "taunted"),
    ("Charmed", "acts against the charmer", "obey once, or Confidence drops", "judged", "obey"),
    ("Spotted", "hiding and escape", "their location or a hidden tag is known", "judged", "exposed_secret"),
    ("Hexed", "one named activity", "a win becomes a tie", "judged", "hexed"),
    ("Hunted", "hiding and rest", "a clock ticks", "judged", "tick_clock"),
    (MARKED, "nothing: whoever goes at it rolls this die too", "it can't be spent", "nothing", "nothing"),
)
_FOR: tuple[_Row, ...] = (
    ("Warded", "Armour", "absorbs a Hurt", "armour", "absorb"),
    (
        "Heartened",
        "Confidence",
        "Confidence rises, to its starting size at most",
        "confidence",
        "confidence_up",
    ),
    ("Covered", "Armour, with the coverer close", "the coverer takes a blow", "armour", "cover"),
    ("Braced", "holding ground", "not moved, pinned or floored for the round", "judged", "braced"),
    ("Unseen", "unnoticed acts", "an extra action", "judged", "extra_action"),
    ("Fleet", "movement", "a second stride", "movement", "second_stride"),
    ("Blessed", "the blessed action", "a reroll after a failure", "judged", "reroll"),
    ("Inspired", "a named set action", "1 Aura", "judged", "aura"),
    ("Rallied", "answering", "a free answer", "answering", "free_answer"),
    ("Sighted", "acts at one target", "a hidden tag", "judged", "reveal"),
    ("Guided", "wayfinding", "a ground tag for no Aura", "judged", "free_ground_tag"),
    ("Disguised", "impersonation", "one person is convinced", "judged", "story"),
    ("Fortunate", "chance", "a tie is won for free", "judged", "free_tie"),
    ("Surging", "a named set action", "one die becomes a d12", "judged", "surge"),
)
STARTERS = tuple(
    ConditionKind(
        name=name,
        good=good,
        passive=passive,
        active=active,
        fits=fits,
        if_it_fits=name in ("Prone", "Covered"),
        lever=lever,
    )
    for good, rows in ((False, _AGAINST), (True, _FOR))
    for name, passive, active, fits, lever in rows
)


def kinds(state: Reader) -> list[ConditionKind]:
    """The GM's own come first, and replace a starter of the same name."""
    own = [record.kind for record in state.all(OwnCondition)]
    return own + [kind for kind in STARTERS if not any(same(kind.name, mine.name) for mine in own)]


def kind_of(state: Reader, name: str, *, good: bool = False) -> ConditionKind:
    """A name that nobody has defined is a condition all the same, which the table judges."""
    return next((kind for kind in kinds(state) if same(kind.name, name)), ConditionKind(name=name, good=good))
