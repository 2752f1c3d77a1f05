from itertools import combinations

import pytest

from tests.render.scenes import name_plates
from zidara_vtt.render.marks import Style
from zidara_vtt.render.ties import tie_marks
from zidara_vtt.views.canvas import Badge, CanvasView, MapView, TokenView

MAP = MapView((9, 9), "", None, 70, (0, 0), True, ())


def test_a_tie_runs_between_the_middles_of_tokens_that_are_both_there():
    tokens = TokenView(1, "Ash", (1, 1), 1, ""), TokenView(2, "Ogre", (4, 1), 2, "")
    [tie] = tie_marks(CanvasView(1, MAP, (), (), tokens, (), ties=((1, 2), (1, 3))), Style(50, True))
    assert tie.line.toTuple() == (75, 75, 250, 100)


@pytest.mark.parametrize("turn", range(4))
def test_the_plates_of_a_huddle_with_conditions_keep_apart(qapp, turn):
    badges = Badge("Impaired", 0, False), Badge("Insecure", 0, False)
    places = (3, 3), (4, 3), (3, 4), (4, 4), (5, 4)
    tokens = [TokenView(n, f"Watchman {n}", at, 1, "", badges=badges) for n, at in enumerate(places, 1)]
    plates = name_plates(tokens, Style(60, True, turn=turn))
    boxes = [plate.reach().adjusted(3, 3, -3, -3) for plate in plates]
    assert len(boxes) == 5 and not any(a.intersects(b) for a, b in combinations(boxes, 2))
