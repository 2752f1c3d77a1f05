from random import Random

import pytest
from msgspec.structs import replace

from zidara_vtt.render.marks import Style
from zidara_vtt.render.names import NamePlates, name_plates
from zidara_vtt.views.canvas import Badge, TokenView


@pytest.mark.parametrize("style", [Style(30, False), Style(60, True, turn=1), Style(14, True)])
def test_plates_kept_through_changes_lie_as_fresh_ones_do(qapp, style):
    random, plates = Random(1), NamePlates(style)

    def somewhere():
        return random.randrange(14), random.randrange(9)

    def token(number):
        badges = (Badge("Prone", 0, False),) * (number % 4 == 0)
        return TokenView(number, "Warden" + "s" * (number % 7), somewhere(), 1, "", badges=badges)

    tokens = [token(number) for number in range(30)]
    for number in range(30, 90):
        one = tokens.pop(place := random.randrange(len(tokens)))
        changes = (place, replace(one, at=somewhere())), (place, token(number)), (random.randrange(29), one)
        tokens.insert(*changes[number % 3])
        assert plates.of(tokens) == name_plates(tokens, style)


def test_a_move_leaves_the_plates_of_distant_tokens_alone(qapp):
    tokens, plates = [TokenView(n, "Rat", (9 * n, 0), 1, "") for n in range(4)], NamePlates(Style(50, False))
    before = plates.of(tokens)
    after = plates.of([replace(tokens[0], at=(0, 1)), *tokens[1:]])
    assert [a is b for a, b in zip(before, after, strict=True)] == [False, True, True, True]


@pytest.mark.parametrize("for_players", [False, True])
def test_from_far_out_the_crew_is_named_and_others_where_there_is_room(qapp, for_players):
    def named(tokens):
        return [plate.lines[0].text for plate in name_plates(tokens, Style(12, for_players))]

    rats = [TokenView(n, "Giant rat", (n % 6, n // 6), 1, "") for n in range(60)]
    bram, maid = TokenView(70, "Bram", (6, 2), 1, "", side="crew"), TokenView(71, "Maid", (30, 2), 1, "")
    names = named([*rats[:30], maid, bram])
    assert (names[0], names[-1]) == ("Bram", "Maid") and 0 < names.count("Giant rat") < 15
    assert named([*rats, maid, bram]) == ["Bram"]
