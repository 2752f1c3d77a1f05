import pytest

from zidara_vtt.errors import Refusal
from zidara_vtt.rules.dune.actions.assets import NewAsset
from zidara_vtt.rules.dune.shorthand import asset_fields, character_fields


def test_a_line_gives_scores_lists_and_assets():
    fields = character_fields(
        "Kara, BAT 6, skills 5, duty 7, focus Short blades, with Knife (Q1, in hand), Spy"
    )
    assert fields["skills"] == {"battle": 6, "communicate": 5, "discipline": 5, "move": 5, "understand": 5}
    assert (fields["drives"], fields["focuses"], fields["traits"]) == (
        {"duty": 7},
        ("Short blades",),
        ("Spy",),
    )
    assert fields["assets"] == (NewAsset(name="Knife", quality=1, in_hand=True),)


def test_an_asset_is_known_by_its_brackets_without_a_with():
    fields = character_fields("Kara, Shield (Q1, defensive), Dart (hidden), Mentat (twisted), Major domo")
    assert [asset.name for asset in fields["assets"]] == ["Shield", "Dart"]
    assert fields["traits"] == ("Mentat (twisted)", "Major domo")


@pytest.mark.parametrize(
    ("read", "line", "reason"),
    [
        (character_fields, " , ", "needs a name"),
        (character_fields, "Kara, battle 21", "from 0 to 20"),
        (character_fields, "Kara, brawn 5", "not a skill"),
        (character_fields, "Kara, focus Stealth battle 6", "comma before"),
        (character_fields, "Kara, 6 7 4 5 4", "is for"),
        (asset_fields, "Knife, shiny", "not a Quality"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(read, line, reason):
    with pytest.raises(Refusal, match=reason):
        read(line)


def test_a_line_gives_a_role_and_drive_statements():
    fields = character_fields("Hale, Supporting, duty 7 (First, do no harm), tru 6(Ask)")
    assert (fields["role"], fields["traits"], fields["drives"]) == ("supporting", (), {"duty": 7, "truth": 6})
    assert fields["statements"] == {"duty": "First, do no harm", "truth": "Ask"}


@pytest.mark.parametrize(
    "line",
    [
        "Kara Molay battle 6 duty 7 focus Stealth",
        "Kara Molay: battle 6, duty 7, focus: Stealth",
        "Kara Molay, Battle: 6, duty=7, focuses Stealth",
        "Kara Molay, 6 battle, duty7, focus Stealth",
        "Kara Molay (battle 6, duty 7), focus Stealth",
    ],
)
def test_other_natural_wordings_mean_the_same(line):
    assert character_fields(line) == character_fields("Kara Molay, battle 6, duty 7, focus Stealth")
