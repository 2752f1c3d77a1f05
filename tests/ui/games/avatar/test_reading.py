import pytest

from zidara_vtt.ui.games.avatar.sheets.reading import stated_effects


@pytest.mark.parametrize(
    ("summary", "meanings"),
    [
        ("For 1 fatigue, inflict 2 and Impaired.", "Costs 1 fatigue; Inflicts 2 fatigue; Inflicts Impaired"),
        (
            "Mark 2-fatigue to deal 3 fatigue or a condition",
            "Costs 2 fatigue; Inflicts 3 fatigue or 1 condition",
        ),
        ("Clear two conditions and become Favored.", "Clears 2 conditions; The user is Favored"),
        ("Inflict 1; if they are Impaired, inflict 4.", "Inflicts 1 fatigue"),
        ("Inflict Trapped or Stunned, for 2 exchanges.", ""),
        ("Inflict 1 fatigue for each flame.", ""),
        ("For 1 fatigue, inflict 2 if the foe is Impaired.", "Costs 1 fatigue"),
        ("Hurl a stone.", ""),
    ],
)
def test_only_what_a_summary_states_outright_becomes_effects(summary, meanings):
    assert "; ".join(meaning for _, meaning in stated_effects(summary)) == meanings
