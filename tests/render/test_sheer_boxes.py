"""Boxes that lie over a map."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage, QPainter

from tests.render.scenes import BLUE, PAPER, Album, bare, is_near, pixels
from zidara_vtt.render.boxes import BoxHalo, BoxMark
from zidara_vtt.render.composition import compose, paint_mark
from zidara_vtt.render.marks import Style
from zidara_vtt.render.pictures import Portraits
from zidara_vtt.views.canvas import BoxView

pytestmark = pytest.mark.usefixtures("qapp")
YARD, STYLE = BoxView(1, "Yard", (1, 1), (8, 5), "", (), (), ()), Style(20, False)


def over_blue(map):
    """The colours in a selected box's body, and beside its name."""
    marks = compose(replace(bare(map), boxes=(YARD,)), STYLE, Portraits(Album(), print))
    image = QImage(200, 140, QImage.Format.Format_RGB32)
    image.fill(QColor(*BLUE))
    with QPainter(image) as painter:
        paint_mark(painter, BoxHalo(STYLE, YARD))
        paint_mark(painter, next(mark for mark in marks if isinstance(mark, BoxMark)))
    return pixels(image)[[90, 32], 150]


def test_a_picture_shows_through_a_box_except_behind_its_name():
    body, heading = over_blue(replace(PAPER, picture="art"))
    assert is_near(body, BLUE, 50) and heading.min() > 240


def test_on_bare_paper_a_box_is_a_solid_card():
    assert over_blue(PAPER).min() > 240
