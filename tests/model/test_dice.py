import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.dice import RollDice
from zidara_vtt.model.dice_expression import parse
from zidara_vtt.model.dice_spread import mean, spread, spread_plot
from zidara_vtt.script import play_line
from zidara_vtt.table import REAL_DICE


def roll(table, dice, faces=None, **fields):
    line = json.dumps({"do": "roll_dice", "dice": dice, "faces": faces, **fields})
    return play_line(table, line, table.path.parent)


def log(table):
    return [line.text for line in table.gm_view(table.state.campaign.showing).log]


@pytest.mark.parametrize(
    ("dice", "faces", "told"),
    [
        ("d20", [14], "d20 rolls 14."),
        ("D%", [100], "d% rolls 100."),
        ("2d6+1", [3, 5], "2d6 + 1 rolls 9 = 3 + 5 + 1."),
        ("4d6kh3", [6, 1, 5, 3], "4d6kh3 rolls 14 = 6 + 5 + 3, dropping 1."),
        ("4d6 dl1", [2, 2, 2, 3], "4d6dl1 rolls 7 = 2 + 2 + 3, dropping 2."),
        ("2d20kl", [17, 4], "2d20kl rolls 4, dropping 17."),
        ("3d6dh2", [4, 1, 6], "3d6dh2 rolls 1, dropping 4 and 6."),
        ("d4 - 2d6", [1, 3, 4], "d4 − 2d6 rolls −6 = 1 − (3 + 4)."),
        ("2d6*10+1", [1, 2], "2d6 × 10 + 1 rolls 31 = (1 + 2) × 10 + 1."),
        ("-2x(d4+1)", [3], "−2 × (d4 + 1) rolls −8 = −2 × (3 + 1)."),
        ("9d2+d8", [1] * 9 + [8], f"9d2 + d8 rolls 17 = {'1 + ' * 9}8."),
    ],
)
def test_a_roll_is_logged_with_its_arithmetic(plain_table, dice, faces, told):
    roll(plain_table, dice, faces, reason="Loot")
    assert log(plain_table)[-1] == plain_table.player_view().log[-1].text == f"Loot: {told}"


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("9999999d9999999", "too many dice"),
        ("60d6+60d6", "too many dice: 120"),
        ("d0", "from 1 to 1,000 sides"),
        ("d1001", "from 1 to 1,000 sides"),
        ("0d6", "no dice"),
        ("", "no dice"),
        ("1+1", "no dice"),
        pytest.param("d6+" * 100_000, "too long", id="long"),
        ("(" * 40 + "d6" + ")" * 40, "too deeply"),
        ("(d6", "never closed"),
        ("d6)", "never opened"),
        ("d6+", "stops short"),
        ("*d6", "must come before"),
        ("d6 d6", 'before "d6"'),
        ("2d", "needs its sides"),
        ("d6*d6", "not by other dice"),
        ("2d6kh3", "rolls only 2 dice"),
        ("2d6dl2", "no dice to count"),
        ("d6/2", '"/" has no meaning'),
        ("d6+²", '"²" has no meaning'),
        ("d6\x01", r'"\\x01" has no meaning'),
        ("d6*99999999", "too large"),
        ("d6*1000*1000", "more than 1,000,000"),
    ],
)
def test_an_absurd_expression_is_refused_with_its_cause(plain_table, dice, cause):
    before = plain_table.path.read_bytes()
    with pytest.raises(Refusal, match=cause):
        roll(plain_table, dice)
    assert plain_table.path.read_bytes() == before


@given(st.lists(st.sampled_from([*"d2106%+-*() ", "d6", "2d4", "kh", "dl"]), max_size=9).map("".join))
def test_whatever_is_typed_is_refused_or_reads_back_the_same(text):
    try:
        expression = parse(text)
    except Refusal:
        return
    assert parse(str(expression)) == expression


def test_impossible_faces_are_refused(plain_table):
    with pytest.raises(Refusal, match="d6 can't show 7"):
        roll(plain_table, "2d6", [7, 1])


def test_redo_never_rerolls(plain_table):
    before = log(plain_table)
    roll(plain_table, "20d1000")
    after = log(plain_table)
    plain_table.undo()
    assert log(plain_table) == before != after
    plain_table.redo()
    assert log(plain_table) == after


def test_a_secret_roll_waits_for_real_dice_and_never_changes_the_players_view(plain_table):
    before = plain_table.player_view()
    plain_table.set_setting(REAL_DICE, True)
    assert plain_table.submit(RollDice(dice="2d6", reason="Ambush", secret=True)) is None
    assert (plain_table.prompt.sides, plain_table.player_view()) == ((6, 6), before)
    plain_table.answer((2, 6))
    assert (log(plain_table)[-1], plain_table.player_view()) == ("Ambush: 2d6 rolls 8 = 2 + 6.", before)


@pytest.mark.parametrize(
    ("dice", "sides", "total"),
    [
        ("3d6+1", [6] * 3, lambda *f: sum(f) + 1),
        ("d%", [100], lambda f: f),
        ("4d6kh3", [6] * 4, lambda *f: sum(f) - min(f)),
        ("4d4dh1", [4] * 4, lambda *f: sum(f) - max(f)),
        ("5d3dl2", [3] * 5, lambda *f: sum(sorted(f)[2:])),
        ("2d20kl1-d4", [20, 20, 4], lambda a, b, c: min(a, b) - c),
        (
            "10*(d4-2d3k)-d6*3+2d1",
            [4, 3, 3, 6, 1, 1],
            lambda a, b, c, d, *_: 10 * (a - max(b, c)) - d * 3 + 2,
        ),
        ("0*d6+d2", [6, 2], lambda _, b: b),
    ],
)
def test_the_distribution_and_the_roller_agree_with_brute_force(dice, sides, total):
    expression = parse(dice)
    throws = list(product(*(range(1, each + 1) for each in sides)))
    totals = [total(*faces) for faces in throws]
    assert [expression.total([kept for kept, _ in expression.split(faces)]) for faces in throws] == totals
    ways = spread(expression)
    shares = {value: Fraction(times, sum(ways.values())) for value, times in ways.items()}
    assert shares == {value: Fraction(times, len(totals)) for value, times in Counter(totals).items()}
    assert (expression.sum.span, mean(ways)) == (
        (min(totals), max(totals)),
        Fraction(sum(totals), len(totals)),
    )


def test_many_totals_are_grouped_and_the_rolled_one_is_marked():
    ways = spread(parse("50d100"))
    assert (sum(ways.values()), mean(ways)) == (100**50, 2525)
    plot = spread_plot(ways, rolled=2525)
    assert len(plot.labels) <= 60
    assert sum(plot.series[0].values) == pytest.approx(1, abs=1e-4)
    marked = plot.series[0].inks.index("gold")
    assert int(plot.labels[marked]) <= 2525 < int(plot.labels[marked + 1])


@pytest.mark.parametrize("dice", ["100d1000", "100d100kh50", "2d1000kh1", "50d100+50d100"])
def test_slow_distributions_are_not_attempted(dice):
    assert spread(parse(dice)) is None
