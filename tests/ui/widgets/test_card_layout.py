from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPointF, QSizeF

from tests.storage.campaign import full_disk
from zidara_vtt.errors import FileError
from zidara_vtt.ui.widgets.cards.board import in_columns, largest
from zidara_vtt.ui.widgets.cards.card import Card, Laid
from zidara_vtt.ui.widgets.cards.layout import Column, Fit, Flow, Row
from zidara_vtt.ui.widgets.cards.paper import write_pdf
from zidara_vtt.ui.widgets.cards.parts import Chip, Die, Text

NAMES = st.text("abW <>&é😀", min_size=1, max_size=80)


@given(NAMES, st.lists(NAMES, max_size=8), st.integers(160, 500), st.sampled_from([0, 1, 2]))
def test_parts_stay_inside_their_card_and_off_each_other(name, tags, width, lines):
    head = Row([Die(8, size=30), Text(name, lines=lines, grow=True), Text("stands at 4")])
    laid = Laid(Card(Column([head, Flow([Chip(tag, lines=lines) for tag in tags])])), width)
    boxes = [placed.box.adjusted(0.1, 0.1, -0.1, -0.1) for placed in laid.placed]
    assert all(laid.box_of("").contains(box) for box in boxes)
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))


@given(NAMES, st.integers(40, 300))
def test_wrapping_loses_no_letter(text, width):
    lines = Text(text, lines=0).broken_at(width).lines
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_text_that_is_cut_short_is_whole_in_its_tooltip():
    text = Text("The household wakes at long last", tip="A clock")
    assert text.broken_at(90).lines[0].endswith("…")
    assert text.tip_at(90) == "The household wakes at long last\nA clock"
    assert text.tip_at(900) == "A clock"


def test_the_widest_part_of_a_row_gives_way_first():
    short = Text("Boss", key="short")
    laid = Laid(Card(Row([Text("long " * 30, key="long"), short])), 200)
    assert laid.box_of("short").width() == short.natural


def test_a_fit_takes_the_first_part_with_room():
    fit = Card(Fit([Text("A long way of saying it", key="long"), Text("Short", key="short")]))
    assert Laid(fit, 300).find("long")
    assert Laid(fit, 80).find("short")


def test_a_flow_kept_to_one_line_counts_what_it_leaves_out():
    dice = [Die(6, size=20) for _ in range(10)]
    laid = Laid(Card(Flow(dice, more=lambda count: Text(f"+{count}", key="more"))), 140)
    assert laid.leaf("more").text == f"+{10 - (len(laid.placed) - 1)}"
    assert laid.fits


def test_hits_follow_the_scale():
    laid = Laid(Card(Row([Die(6, key="die"), Text("Name", key="name")])), 400, scale=2)
    assert laid.box_of("die").width() == 40
    assert laid.hit(laid.box_of("name").center()).leaf.key == "name"
    assert laid.hit(QPointF(1, 1)) is None


def test_the_largest_scale_that_fits_is_found():
    cards, room = [[Card(Die(6, size=50))] * 6], QSizeF(300, 200)
    scale = largest(2, lambda scale: in_columns(cards, room, scale, 1))[0][1].scale
    assert in_columns(cards, room, scale / 0.96, 1) is None
    assert scale < 1


def test_a_pdf_runs_to_as_many_pages_as_it_needs(tmp_path):
    write_pdf(tmp_path / "a.pdf", "Many", [[Card(Die(6, size=400))]] * 6)
    assert b"/Count 2" in (tmp_path / "a.pdf").read_bytes()


def test_a_pdf_that_cannot_be_written_says_where(tmp_path):
    with pytest.raises(FileError, match="nowhere"):
        write_pdf(tmp_path / "nowhere" / "a.pdf", "", [[Card(Text("x"))]])


def test_a_full_disk_leaves_the_earlier_pdf_whole(tmp_path):
    path, cards = tmp_path / "a.pdf", [[Card(Text("The quick brown fox"))]] * 40
    write_pdf(path, "Earlier", cards)
    earlier = path.read_bytes()
    with pytest.raises(FileError, match=r"a\.pdf"), full_disk():
        write_pdf(path, "Later", cards)
    assert path.read_bytes() == earlier
    assert list(tmp_path.iterdir()) == [path]
