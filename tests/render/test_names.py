from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from tests.render.scenes import name_plates
from zidara_vtt.render.marks import Style, around, grown
from zidara_vtt.render.names import NamePlates
from zidara_vtt.render.tokens import TokenMark
from zidara_vtt.views.canvas import Badge, TokenView
from zidara_vtt.views.heaps import fanned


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


@pytest.mark.parametrize("for_players", [False, True])
@pytest.mark.parametrize("cell", [6, 14, 24, 40, 60, 130])
def test_no_plate_hides_a_face_or_another_plate(qapp, cell, for_players):
    random, style = Random(cell), Style(cell, for_players)
    tokens = fanned(
        [
            TokenView(
                n,
                random.choice(["Rat", "Captain of the Watch"]),
                (random.randrange(8), random.randrange(8)),
                1,
                "",
                side="crew" if n < 9 else "foe",
                badges=(Badge("Prone", 0, False),) * (n % 4 == 0),
            )
            for n in range(45)
        ]
    )
    boxes = [grown(plate.box(), -1) for plate in name_plates(tokens, style)]
    faces = [around(mark.middle, mark.radius * 0.6) for mark in (TokenMark(style, t) for t in tokens)]
    assert boxes and not any(box.intersects(face) for box in boxes for face in faces)
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))


def test_in_close_ranks_a_long_name_is_cut_short_and_alone_it_hangs_whole_below(qapp):
    style, name = Style(70, True), "Captain of the Watch"
    plates = name_plates([TokenView(n, name, (n % 5, n // 5), 1, "") for n in range(25)], style)
    assert len(plates) > 15 and any(plate.box().width() <= 75 for plate in plates)
    (alone,) = name_plates([TokenView(1, name, (0, 0), 1, "")], style)
    assert alone.box().width() > 140 and alone.top[0] == 35 < alone.top[1]
