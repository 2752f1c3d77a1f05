"""Nothing on the map hides a token."""

import pytest
from msgspec.structs import replace

from tests.fog import do
from zidara_vtt.render.areas import AreaLabel, template_marks
from zidara_vtt.render.composition import compose
from zidara_vtt.render.labels import Label
from zidara_vtt.render.marks import Style
from zidara_vtt.render.pictures import Portraits
from zidara_vtt.render.tokens import LiftedToken, TokenMark
from zidara_vtt.render.zones import ZoneLabel
from zidara_vtt.views.canvas import AreaView
from zidara_vtt.views.templates import TemplateView

STYLE = Style(50, True)


def token(at, **more):
    return {"do": "add_token", "name": "Rat", "at": at, **more}


def marks(table, kind, style=STYLE, **changes):
    canvas = replace(table.player_view().canvas, **changes)
    return [
        mark for mark in compose(canvas, style, Portraits(table.picture, print)) if isinstance(mark, kind)
    ]


def is_clear(label, tokens):
    return not any(label.upright().mapRect(label.box()).intersects(mark.disc) for mark in tokens)


@pytest.mark.parametrize("grid", ["square", "hex", "none"])
@pytest.mark.parametrize("count", [2, 3, 5])
def test_each_token_of_a_heap_is_the_one_picked_at_its_own_middle(qapp, plain_table, grid, count):
    apart = 0.05 * (grid == "none")
    do(plain_table, {"do": "set_grid", "kind": grid}, *(token([3 + n * apart, 3]) for n in range(count)))
    heap = marks(plain_table, TokenMark)
    assert [[other for other in heap if other.contains(mark.middle)] for mark in heap] == [[m] for m in heap]
    assert len(heap) == count and LiftedToken(STYLE, heap[0].token).radius == pytest.approx(21.5)


def test_a_hidden_token_in_a_heap_moves_nothing_for_the_players(plain_table):
    do(plain_table, token([3, 3]), token([5, 3]), token([5, 3]))
    before = plain_table.player_view().canvas
    do(plain_table, token([3, 3], hidden=True), token([5, 3], hidden=True))
    assert plain_table.player_view().canvas == before
    assert all(each.scale < 1 for each in plain_table.gm_view(before.scene).canvas.tokens)


def test_a_large_token_goes_under_a_small_one(qapp, plain_table):
    do(plain_table, token([3, 3]), token([3, 3], size=2))
    assert [(mark.token.size, mark.token.scale) for mark in marks(plain_table, TokenMark)] == [(2, 1), (1, 1)]


@pytest.mark.parametrize("turn", [0, 1])
def test_the_label_of_a_zone_that_fog_has_cut_keeps_off_its_tokens(qapp, plain_table, turn):
    zone = {"do": "add_zone", "name": "Altar steps", "outline": [[4, 4], [12, 4], [12, 9], [4, 9]]}
    do(plain_table, zone, token([4, 4]), token([5, 4]), {"do": "reveal_area", "rectangle": [[0, 0], [6, 5]]})
    label, *tokens = marks(plain_table, ZoneLabel | TokenMark, Style(50, True, turn=turn))
    assert len(tokens) == 2 and is_clear(label, tokens)


def test_the_labels_of_areas_keep_off_tokens_and_one_another(qapp, plain_table):
    do(plain_table, token([5, 4]), token([5, 5]))
    areas = tuple(AreaView(f"{who}'s burst", ((5, 5),)) for who in ("Ash", "Bex"))
    first, second, *tokens = marks(plain_table, AreaLabel | TokenMark, areas=areas)
    assert is_clear(first, tokens) and is_clear(second, tokens) and not first.box().intersects(second.box())
    measurer = plain_table.measurer(plain_table.state.campaign.showing, public=True)
    template = measurer.template("burst", (5, 6), (5, 6), 1)
    assert isinstance(template, TemplateView)
    dragged = template_marks(template, [mark.token for mark in tokens], STYLE)[-1]
    assert isinstance(dragged, Label) and is_clear(dragged, tokens)
