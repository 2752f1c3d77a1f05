from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize

from tests.render.scenes import PAPER, Album, bare
from zidara_vtt.render.arrows import ArrowDice
from zidara_vtt.render.boxes import BoxMark, box_marks
from zidara_vtt.render.cards import card_for
from zidara_vtt.render.composition import compose
from zidara_vtt.render.links import Toll
from zidara_vtt.render.marks import Style, grown
from zidara_vtt.render.pictures import Portraits
from zidara_vtt.render.pins import pin_marks
from zidara_vtt.ui.canvas.camera import framed, in_use, known_to_players
from zidara_vtt.views.canvas import (
    AreaView,
    ArrowView,
    BoxView,
    Content,
    End,
    GroundTagView,
    LinkView,
    Marker,
    PinView,
)

pytestmark = pytest.mark.usefixtures("qapp")
THINGS = (
    Content(7, "Moor cat, asleep", "moon", 6, "foe", hidden=True),
    Content(8, "Door", "lock", done=True),
)
CREW = (Marker(3, "Vesk", ""), Marker(4, "Bram", ""))
STAIR = BoxView(1, "The stair", (1, 3), (8, 5), "Steps wind down.", (GroundTagView("Narrow"),), THINGS, CREW)
CRYPT = BoxView(2, "<b>&", (11, 3), (8, 5), "", (), (), (), has_map=True, hidden=True)
words = st.text("Wim ", min_size=1, max_size=120).filter(str.strip)


def site(*arrows):
    return replace(
        bare(arrows=arrows),
        boxes=(STAIR, CRYPT),
        links=(LinkView(5, 1, 2, True, "A long cold swim"),),
        pins=(PinView(6, "Well", "", (4, 11), hidden=True),),
        areas=(AreaView("A burst", ((12, 10), (13, 10))),),
    )


@settings(max_examples=40)
@given(
    words, words, st.lists(words, max_size=3), st.lists(words, max_size=5), st.sampled_from([(2, 2), (8, 5)])
)
def test_every_letter_is_on_the_card_and_none_over_another(name, sentence, tags, things, size):
    contents = tuple(Content(n, text, "gem", 8) for n, text in enumerate(things))
    card = card_for(BoxView(1, name, (0, 0), size, sentence, tuple(map(GroundTagView, tags)), contents, CREW))
    written = "".join(line for writing in card.writings for line in writing.lines)
    assert written.replace(" ", "") == "".join([name, sentence, *tags, *things]).replace(" ", "")
    assert all(
        QRectF(0, 0, size[0] / card.scale, size[1] / card.scale).contains(w.box) for w in card.writings
    )
    assert not any(a.box.intersects(b.box) for a, b in combinations(card.writings, 2))


@pytest.mark.parametrize("start", [None, End((5, 5.5), 0), End((15, 5.5), 0)])
def test_arrows_at_a_box_stop_at_its_edge_with_their_dice_off_its_words(start):
    arrows = [ArrowView(n, start, End((5, 5.5), 0), (8,), "Bolts") for n in range(3)]
    marks = compose(site(*arrows), Style(30, True), Portraits(Album(), pytest.fail))
    stair = next(mark.rect for mark in marks if isinstance(mark, BoxMark))
    dice = [mark for mark in marks if isinstance(mark, ArrowDice)]
    for mark in dice:
        assert grown(stair, 10).contains(mark.style.point(mark.course.points[-1]))
        assert not grown(stair, -4).intersects(mark.bounds())
    assert not any(grown(a.bounds(), -3).intersects(grown(b.bounds(), -3)) for a, b in combinations(dice, 2))


@pytest.mark.parametrize("at", [(11, 3), (1, 10), (11, 10)])
@pytest.mark.parametrize("cost", ["A drop", "A tight squeeze, and packs stay behind"])
def test_a_toll_between_tidied_boxes_covers_neither(at, cost):
    canvas = replace(site(), boxes=(STAIR, replace(CRYPT, at=at)), links=(LinkView(5, 1, 2, True, cost),))
    marks = compose(canvas, Style(40, True), Portraits(Album(), pytest.fail))
    (toll,) = [grown(mark.bounds(), -6) for mark in marks if isinstance(mark, Toll)]
    assert not any(toll.intersects(mark.rect) for mark in marks if isinstance(mark, BoxMark))


def test_pins_keep_their_numbers_and_secret_ones_leave_no_gap_in_the_letters():
    names = [("Trap", True), ("Well", False), ("12. Crypt", False), ("Altar", False)]
    pins = [PinView(n, name, "", (0, 0), hidden) for n, (name, hidden) in enumerate(names)]
    signs = {mark.pin.name: mark.sign for mark in pin_marks(pins, Style(30, False))}
    assert signs == {"Well": "A", "12. Crypt": "12", "Altar": "B", "Trap": "C"}


def test_the_shared_screen_frames_the_known_places_and_the_gm_the_whole_sheet():
    canvas, screen = replace(bare(replace(PAPER, size=(40, 21), walls=())), boxes=(STAIR,)), QSize(1600, 900)
    frame = framed(canvas, screen, known_to_players(canvas))
    assert frame.contains(QRectF(*STAIR.at, *STAIR.size))
    assert frame.width() < 24
    assert framed(canvas, screen, in_use(canvas)) == QRectF(0, 0, 40, 21)


def test_a_boxs_sentence_makes_way_for_a_crowd_of_pieces(qapp):
    def voices(count):
        pieces = tuple(Content(n, "Patrol ornithopter", "plane", piece=True) for n in range(count))
        box = BoxView(
            1, "Desert", (0, 0), (8, 7), "Dunes to the horizon, and nobody watching.", (), pieces, CREW
        )
        return [writing.voice for writing in card_for(box).writings]

    assert voices(1) == ["name", "sentence", "content"]
    assert voices(5) == ["name", *["content"] * 5]


def test_zones_are_lettered_alike_but_an_overfull_one_does_not_shrink_the_rest_to_nothing():
    def scales(count):
        pieces = tuple(Content(n, f"Ornithopter {n}", "plane", piece=True) for n in range(count))
        boxes = (
            BoxView(1, "Ridge", (0, 0), (8, 7), "", (), pieces, ()),
            BoxView(2, "Desert", (9, 0), (12, 9), "", (), (), ()),
        )
        return [mark.card.scale for mark in box_marks(boxes, Style(20, True), sheer=False)]

    (full, empty), (overfull, beside) = scales(5), scales(30)
    assert full <= empty < full * 1.15
    assert beside > overfull * 1.5
