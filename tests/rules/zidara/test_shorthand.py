import pytest

from zidara_vtt.errors import Refusal
from zidara_vtt.rules.zidara.shorthand import TypedCharacter, parse_character, parse_threat


@pytest.mark.parametrize(
    "line",
    [
        "Quill d4 Hunter: Gossip",
        "quill, d4, hunter: Gossip",
        "Quill, Hunter, 1d4: Gossip",
        "Quill (Hunter, Armour d4): Gossip",
        "Quill armor d4, a Hunter: Gossip",
        "Quill - D4 Armour - Hunter: Gossip",
    ],
)
def test_a_character_is_read_from_any_natural_wording(line):
    assert parse_character(line) == TypedCharacter("Quill", 4, 0, ("Hunter",), " Gossip")


@pytest.mark.parametrize(
    "dice", ["d4 d8", "Confidence d8, Armour d4", "d8 confidence, d4 armour", "d4 conf d8"]
)
def test_a_second_die_is_confidence(dice):
    assert parse_character(f"R2-D2 {dice}") == TypedCharacter("R2-D2", 4, 8, (), "")


@pytest.mark.parametrize(
    ("read", "line", "reason"),
    [
        (parse_character, "Quill d4 Bard: Gossip, Forger", "“Bard” is not an archetype: Guardian"),
        (parse_character, "Quill d4 Hunter, Gossip", "A Title goes after a colon"),
        (parse_character, "Quill: d4, Gossip", "before the colon"),
        (parse_character, "Quill armour 4", "like d4"),
        (parse_character, "Quill d5 Hunter", "no d5"),
        (parse_character, "Quill d4 d6 d8", "one die for Armour"),
        (parse_character, "d4 Quill", "Start with their name"),
        (parse_threat, "Ogre d8 big: Club", "End the name with its d8"),
        (parse_threat, "Ogre: d8, Club", "before the colon"),
    ],
)
def test_what_would_be_misread_is_refused(read, line, reason):
    with pytest.raises(Refusal, match=reason):
        read(line)
