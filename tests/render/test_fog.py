from random import Random

import numpy as np
import pytest
import shapely
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from tests.fog import pixels
from zidara_vtt.geometry.floor import islands
from zidara_vtt.geometry.grid import rectangle
from zidara_vtt.render.fog import Mask, bleed
from zidara_vtt.render.land import Land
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


def blots(random, count):
    points = (shapely.Point(random.uniform(0, 20), random.uniform(0, 12)) for _ in range(count))
    return shapely.union_all([point.buffer(random.uniform(0.2, 5), quad_segs=2) for point in points])


@pytest.mark.parametrize("seed", range(5))
def test_a_square_of_land_is_covered_as_shapely_has_it(qapp, seed):
    random = Random(seed)
    area = blots(random, 9) - blots(random, 2)
    land = Land(islands(area))
    for _ in range(20):
        left, top, step = random.uniform(-2, 18), random.uniform(-2, 10), random.uniform(0.02, 0.3)
        found = np.broadcast_to(land.coverage((left, top, left + 16 * step, top + 16 * step), 16), (16, 16))
        y, x = np.mgrid[:16, :16] * step + [[[top]], [[left]]]
        shares = shapely.area(shapely.intersection(shapely.box(x, y, x + step, y + step), area)) / step**2
        assert not found[shares < 0.97].any()
        assert found[
            shapely.contains(area, shapely.box(x - step, y - step, x + 2 * step, y + 2 * step))
        ].all()


def masked(mask):
    image = QImage(2600, 1560, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        mask.paint(painter, image.rect(), 130)
    return image


@pytest.mark.parametrize("for_players", [False, True])
def test_a_mask_that_takes_over_tiles_looks_like_a_new_one(qapp, for_players):
    random, area, mask, kept = Random(1), shapely.box(1, 1, 19, 11), None, 0
    for turn in range(8):
        area = area | blots(random, 1) if turn % 2 else area - blots(random, 1)
        # The last one swallows whole tiles, which none of its edges touches.
        fog = FogView(islands(area if turn < 7 else area - shapely.box(2, 2, 18, 10)))
        mask = Mask(fog, art(100), for_players=for_players, before=mask)
        kept += 24 - len(mask.missing(QRect(0, 0, 2600, 1560), 130))
        assert masked(mask) == masked(Mask(fog, art(100), for_players=for_players))
    assert kept > 60
