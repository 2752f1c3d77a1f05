import pytest
import pyvips
from PySide6.QtCore import QRect

from tests.render.scenes import GREEN, RED, is_near, pixels, quarters
from zidara_vtt.folders import folder
from zidara_vtt.render.pictures import Pyramid

WIDE = 9000, 600


def seam(pyramid, level):
    """The colours either side of the middle of the top half."""
    middle = WIDE[0] // 2 >> level
    image, where = pyramid.patch(level, QRect(middle - 20, 0, 40, 4))
    row = pixels(image)[1]
    return is_near(row[middle - 9 - where.x()], RED, 12), is_near(row[middle + 9 - where.x()], GREEN, 12)


def test_every_level_of_a_picture_too_wide_for_qt_is_in_register():
    pyramid = Pyramid(quarters(*WIDE))
    assert [pyramid.level_for(scale) for scale in (3, 1, 0.6, 0.5, 0.2, 0.0001)] == [0, 0, 0, 1, 2, 6]
    assert not pyramid.is_resident(0) and pyramid.is_resident(2)
    assert [seam(pyramid, level) for level in range(5)] == [(True, True)] * 5


def test_a_large_picture_is_packed_once_and_again_if_the_cache_is_damaged(monkeypatch):
    data = quarters(*WIDE)
    Pyramid(data)
    (cached,) = (folder("cache") / "pyramids").iterdir()
    whole = cached.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(pyvips.Image, "tiffsave", lambda *_, **__: pytest.fail("packed again"), False)
        assert seam(Pyramid(data), 0) == (True, True)
    cached.write_bytes(whole[:500])
    assert seam(Pyramid(data), 0) == (True, True)
    assert cached.read_bytes() == whole


def test_a_cache_that_cannot_be_written_is_done_without():
    folder("cache").parent.mkdir()
    folder("cache").write_text("a file in the way")
    assert seam(Pyramid(quarters(*WIDE)), 0) == (True, True)


@pytest.mark.parametrize(("bands", "expected"), [([90], (90, 90, 90)), ([9, 9, 9, 0], (246, 241, 228))])
def test_grey_is_shown_as_it_is_and_transparency_as_paper(bands, expected):
    image = pyvips.Image.black(7, 5).new_from_image(bands).copy(interpretation="srgb" if bands[1:] else "b-w")
    patch, _ = Pyramid(image.write_to_buffer(".png")).patch(0, QRect(0, 0, 7, 5))
    assert is_near(pixels(patch)[2, 2], expected, 1)
