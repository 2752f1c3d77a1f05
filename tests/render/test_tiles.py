from msgspec.structs import replace
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from tests.render.scenes import PAPER, Album, pictured, pixels, quarters
from zidara_vtt.render.ground import Ground
from zidara_vtt.render.pictures import Pyramid
from zidara_vtt.render.tiles import Tiles

VIEW = QRect(-30, -20, 1100, 700)


def painted(tiles):
    image = QImage(VIEW.size(), QImage.Format.Format_RGB32)
    painter = QPainter(image)
    painter.translate(-VIEW.topLeft())
    sharp = tiles.paint(painter, VIEW)
    painter.end()
    return sharp, pixels(image)


def test_tiles_join_without_seams(qapp):
    ground = Ground(PAPER, None, for_players=False)
    tiles = Tiles(ground, 51.3, 1)
    assert tiles.bake(VIEW, 60)
    assert abs(painted(tiles)[1] - pixels(ground.bake(VIEW, 51.3, 1, None))).max() <= 2


def test_a_stand_in_looks_like_the_tiles_that_replace_it(qapp):
    art = quarters(2000, 1200)
    tiles = Tiles(Ground(pictured(Album(), art, (2000, 1200), 100.0), Pyramid(art), for_players=True), 90, 1)
    tiles.bake(VIEW, 60)
    tiles.zoom(50, 1)
    was_sharp, rough = painted(tiles)
    tiles.bake(VIEW, 60)
    assert len(tiles.sharpened()) == 4
    is_sharp, sharp = painted(tiles)
    assert (was_sharp, is_sharp) == (False, True)
    assert (abs(rough - sharp) > 20).mean() < 0.01


def test_a_long_pan_keeps_only_so_many_tiles(qapp):
    tiles = Tiles(Ground(replace(PAPER, size=(500, 5)), None, for_players=False), 100, 1)
    for left in range(0, 49_000, 1000):
        tiles.bake(VIEW.translated(left, 0), 60, ahead=VIEW.translated(left + 500, 0))
        assert tiles.is_sharp(VIEW.translated(left, 0)) and len(tiles) <= 30
