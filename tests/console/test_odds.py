import json

import pytest

from zidara_vtt.cli import main


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        ("dune target=12 focus=6 dice=3 difficulty=2", {"pass": "99/125", "complication": "1141/8000"}),
        ("avatar modifier=1", {"miss": "5/18", "weak": "4/9", "strong": "5/18"}),
        ("avatar modifier=5 most=9", {"miss": "0", "weak": "1/6", "strong": "5/6"}),
        ("limitless stat=14 difficulty=3", {"0": "1/4", "1": "1/2", "2": "1/4"}),
        ("limitless stat=14 enemies=3", {"0": "1/4", "1": "1/2", "2": "1/4"}),
    ],
)
def test_it_prints_exact_fractions(capsys, words, printed):
    assert main(["odds", *words.split(), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == printed


def test_without_json_it_prints_a_table(capsys):
    assert main(["odds", "avatar", "modifier=-1"]) == 0
    assert capsys.readouterr().out.splitlines()[0].split() == ["miss", "58.33%", "7/12"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("dune", "target=… is missing"),
        ("dune taget=12", 'Was "taget" meant for it?'),
        ("dune target=12 dice=1000000", "dice is a whole number from 1 to 5"),
        ("dune target=12 difficulty=-1", "difficulty is a whole number from 0 to 20"),
        ("dune target=12 luck=3", 'There is no key "luck"'),
        ("dune target=12 target=13", "given twice"),
        ("dune target=12 helpers=12,,9", "helpers is a list"),
        ("dune target=12 helpers=12:", "helpers is a list"),
        ("dune target=12 helpers=x", "a helper's target is a whole number"),
        ("dune target=12 determination=lots", "die or reroll"),
        ("dune target=12 against_dice=3", "against=… is missing"),
        ("avatar modifier=1.5", "modifier is a whole number"),
        ("avatar modifier=1 least=5", "more than most"),
        ("avatar 1", "not KEY=VALUE"),
        ("limitless stat=99", "stat is a whole number"),
        ("limitless stat=9 equal=fails,succeeds", "one word"),
        ("chess stat=9", "chess"),
    ],
)
def test_what_makes_no_sense_is_refused_in_a_line(capsys, words, cause):
    assert main(["odds", *words.split()]) != 0
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert cause in err
