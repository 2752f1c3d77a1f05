from itertools import combinations
from math import dist

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage, QPainter

from tests.render.scenes import Album, bare, end, fight, name_plates, pixels
from tests.render.test_boxes import site
from zidara_vtt.render.arrows import ArrowDice
from zidara_vtt.render.composition import compose, paint_mark
from zidara_vtt.render.marks import Style, grown
from zidara_vtt.render.names import NamePlate
from zidara_vtt.render.overlays import OverlayLabel, overlay_marks
from zidara_vtt.render.pictures import Portraits
from zidara_vtt.render.pointers import Ping, route_marks, route_text, ruler_marks
from zidara_vtt.render.tokens import AimHandle, Halo, TokenMark, initials
from zidara_vtt.views.canvas import ArrowView, BandView, OverlayView, RouteView, RulerView, TokenView
from zidara_vtt.views.fog import FogView

pytestmark = pytest.mark.usefixtures("qapp")
A, B = TokenView(1, "Left Warden", (5, 5), 1, ""), TokenView(2, "Right Warden", (6, 5), 1, "")


def courses(arrows, tokens):
    marks = compose(bare(tokens=tokens, arrows=arrows), Style(50, False), Portraits(Album(), pytest.fail))
    return [mark.course for mark in marks if isinstance(mark, ArrowDice)]


@pytest.mark.parametrize("style", [Style(9, False), Style(47.3, False), Style(110, True)])
def test_no_mark_paints_outside_its_bounds(style):
    """Or it would be cut off in its cached pixmap, and leave a trail when it moved."""
    canvas, cells = fight(), ((9, 5), (10, 5), (10, 6))
    overlay = OverlayView(10, 3, True, cells[:2], (BandView("Near", 6, cells),))
    marks = compose(canvas, style, Portraits(Album(), pytest.fail))
    marks += [
        *overlay_marks(overlay, marks, style, with_range=True),
        *route_marks(RouteView(cells, 1, 2, 3, True), style),
        *ruler_marks(RulerView((1, 1), (4, 3), 3, "Near", False), style),
        *(kind(style, canvas.tokens[6]) for kind in (Halo, AimHandle)),
        Ping(style, (3, 3), 0.55),
        *compose(site(), style, Portraits(Album(), pytest.fail)),
    ]
    for mark in marks:
        box = mark.bounds().toAlignedRect().adjusted(-20, -20, 20, 20)
        image = QImage(box.size(), QImage.Format.Format_RGB32)
        image.fill(0xFF00FF)
        painter = QPainter(image)
        painter.translate(-box.topLeft())
        paint_mark(painter, mark)
        painter.end()
        touched = (pixels(image) != (255, 0, 255)).any(axis=2)
        assert 0 < touched.sum() == touched[20:-20, 20:-20].sum(), mark


@pytest.mark.parametrize("far", [(6, 5), (12, 7)])
def test_arrows_between_the_same_ends_fan_out(far):
    target = replace(B, at=far)
    there, back = ArrowView(1, end(A), end(target), (8,), ""), ArrowView(2, end(target), end(A), (8,), "")
    dice = [course.dice_at for course in courses((there, there, back, there), (A, target))]
    assert min(dist(a, b) for a, b in combinations(dice, 2)) > 0.5
    assert min(dist(at, end(token).at) for at in dice for token in (A, target)) > 0.7


@pytest.mark.parametrize("style", [Style(28, False), Style(40, False), Style(75, True)])
def test_dice_keep_clear_of_tokens_and_names_in_a_crowd(style):
    others = [TokenView(n, "Isolde", at, 1, "") for n, at in enumerate([(3, 6), (10, 7), (6, 7), (2, 7)], 2)]
    arrows = tuple(ArrowView(other.id, end(A), end(other), (10,), "") for other in others)
    marks = compose(bare(tokens=(A, *others), arrows=arrows), style, Portraits(Album(), pytest.fail))
    dice = [grown(mark.bounds(), -3) for mark in marks if isinstance(mark, ArrowDice)]
    assert not any(
        die.intersects(m.bounds()) for die in dice for m in marks if isinstance(m, NamePlate | TokenMark)
    )


def test_an_arrow_from_nowhere_is_a_stub_that_points_at_its_target():
    (course,) = courses((ArrowView(1, None, end(A), (8,), ""),), (A,))
    assert dist(course.points[-1], end(A).at) == pytest.approx(0.5)
    assert 1 < dist(course.points[0], end(A).at) < 2


def test_a_hidden_arrow_does_not_bend_a_face_up_one():
    shown = ArrowView(2, end(A), end(B), (8,), "")
    both = courses((replace(shown, of=1, hidden=True), shown), (A, B))
    assert both[1] == courses((shown,), (A, B))[0]


def test_neighbours_name_plates_do_not_overlap():
    left, right = name_plates((A, B), Style(50, False))
    assert not left.box().intersects(right.box())


def test_only_the_players_plates_name_conditions():
    vesk = fight().tokens[2]
    texts = [[line.text for line in name_plates([vesk], Style(60, who))[0].lines] for who in (False, True)]
    assert texts == [["Vesk"], ["Vesk", "Inspired d6", "Prone"]]


@pytest.mark.parametrize(
    ("name", "letters"),
    [("Bram", "B"), ("left warden", "LW"), ("Rat 12", "R12"), ("“Émile”", "É"), ("?", "?")],
)
def test_initials(name, letters):
    assert initials(name) == letters


@pytest.mark.parametrize(
    ("cost", "counted", "text"),
    [
        (2, True, "2 of 3"),
        (5, True, "5 of 3 · 2 too far"),
        (1, False, "1 square"),
        (None, True, "No way through"),
    ],
)
def test_a_route_tells_its_cost_against_the_stride_left(cost, counted, text):
    assert route_text(RouteView((), 1, cost, 3, counted)) == text


def test_a_ring_keeps_its_name_when_a_laptop_shows_the_whole_map():
    style, overlay = Style(21, False), OverlayView(1, 0, False, (), (BandView("Near", 1, ((5, 5), (6, 5))),))
    marks = compose(bare(tokens=(A,)), style, Portraits(Album(), pytest.fail))
    assert any(isinstance(m, OverlayLabel) for m in overlay_marks(overlay, marks, style, with_range=True))


@pytest.mark.parametrize(("for_players", "column"), [(True, 7), (False, 12)])
def test_a_rings_name_does_not_float_over_the_players_fog(for_players, column):
    style, fog = Style(80, for_players), FogView(((((0, 0), (8, 0), (8, 9), (0, 9)),),))
    overlay = OverlayView(1, 0, False, (), (BandView("Far", 24, tuple((x, 5) for x in range(5, 13))),))
    marks = compose(bare(tokens=(A,)), style, Portraits(Album(), pytest.fail))
    (label,) = (
        m for m in overlay_marks(overlay, marks, style, fog, with_range=True) if isinstance(m, OverlayLabel)
    )
    assert label.box().center().x() // style.cell == column
