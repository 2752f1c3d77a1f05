import pytest

from zidara_vtt.errors import Refusal
from zidara_vtt.model.typed import counted_name, hiding


@pytest.mark.parametrize(
    ("line", "rest"),
    [
        ("? Ghoul", "Ghoul"),
        ("Ghoul?", "Ghoul"),
        ("2 ?Ghouls", "2 Ghouls"),
        ("2 hidden Ghouls", "2 Ghouls"),
        ("Ghoul secret d6: Claws", "Ghoul d6: Claws"),
        ("Ghoul d6, Secret: Claws", "Ghoul d6: Claws"),
        ("Ghoul d6 major hidden", "Ghoul d6 major"),
        ("Ghoul: hidden, claws 3", "Ghoul: claws 3"),
        ("Ghoul: claws 3 hidden", "Ghoul: claws 3"),
        ("Ghoul, hidden major", "Ghoul, major"),
        ("Ghoul (hidden)", "Ghoul"),
        ("Ghoul (major, secret), Spy", "Ghoul (major), Spy"),
        ("Hidden Blade", "Hidden Blade"),
    ],
)
def test_the_ways_of_hiding(line, rest):
    assert hiding(line, figure=True, beside=["major"]) == (rest, True)


@pytest.mark.parametrize(
    "line",
    [
        "",
        "2 secret agents",
        "Kara, with Dart (Q1, hidden), Secretive, Secrecy, secret lover",
        "Kara, duty 7 (I keep it hidden, always)",
        "Ghoul d6: ?Hidden, Hide, Armour 40 ?",
        "Ghoul: hidden blade 2",
    ],
)
def test_other_uses_of_the_words_are_left_alone(line):
    assert hiding(line, figure=True) == (line, False)


@pytest.mark.parametrize("word", ["hiden", "hiddne", "hidded", "secert", "secrt", "hide"])
@pytest.mark.parametrize("line", ["Ghoul, major, {}, battle 8", "Ghoul {}", "Ghoul d6 {}", "Ghoul ({})"])
def test_a_near_miss_is_refused_by_name(line, word):
    with pytest.raises(Refusal, match=word):
        hiding(line.format(word), figure=True, beside=["major"])


def test_a_count_makes_the_name_singular():
    names = ("2 Skeletons", "3 x Wolves", "4 Fremen", "Cerberus")
    assert [counted_name(name) for name in names] == [
        (2, "Skeleton"),
        (3, "Wolf"),
        (4, "Fremen"),
        (1, "Cerberus"),
    ]
    with pytest.raises(Refusal, match="not 99"):
        counted_name("99 Rats")
