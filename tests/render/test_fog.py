import numpy as np
import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from tests.fog import pixels
from zidara_vtt.geometry.grid import rectangle
from zidara_vtt.render.fog import Mask, bleed
from zidara_vtt.views.canvas import MapView
from zidara_vtt.views.fog import FogView

FOG = FogView(clear=((rectangle((2, 2), (10, 10)),),), dim=((rectangle((2, 2), (16, 10)),),))


def art(cell_px):
    return MapView((20, 12), "picture", (20 * cell_px, 12 * cell_px), cell_px, (0, 0), False, ())


def across(map, cell, baked_at, *, for_players=True):
    """The brightness of white under the mask, along the middle of the map."""
    image = QImage(20 * cell, 1, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        painter.translate(0, -6 * cell)
        mask = Mask(FOG, map, for_players=for_players)
        mask.paint(painter, QRect(0, 6 * cell, 20 * cell, 1), cell, lambda _: baked_at)
    return pixels(image)[0, :, 1].astype(int)


@pytest.mark.parametrize("cell_px", [13, 100, 400])
@pytest.mark.parametrize(("cell", "baked_at"), [(9, 9), (57, 57), (256, 256), (256, 5)])
def test_the_mask_is_opaque_as_far_as_art_can_bleed_and_only_then_fades(qapp, cell_px, cell, baked_at):
    line, margin = across(art(cell_px), cell, baked_at), bleed(art(cell_px), baked_at)
    assert not line[: int((2 + margin) * cell)].any() and not line[int((16 - margin) * cell) + 1 :].any()
    assert line[6 * cell] == 255 and 60 < line[13 * cell] < 160
    rising = line[: 6 * cell]
    assert (np.diff(rising) >= 0).all() and ((rising > 0) & (rising < 255)).any()


def test_the_gm_sees_through_the_veil(qapp):
    clear, remembered, unknown = across(art(100), 40, 40, for_players=False)[[240, 520, 760]]
    assert clear == 255 and 255 > remembered > unknown > 100
