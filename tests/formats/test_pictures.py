from concurrent.futures import ThreadPoolExecutor

import pytest
import pyvips

from tests.formats.samples import BLUE, RED, flat, halves, noise, png
from zidara_vtt.errors import FileError
from zidara_vtt.formats import read_map, read_map_bytes
from zidara_vtt.formats.picture import portrait_from
from zidara_vtt.limits import PICTURE_SIDE_PX

KINDS = [".png", ".jpg", ".webp", ".tif", ".gif"]


def decoded(data):
    return pyvips.Image.new_from_buffer(data, "")


def colour_at(data, x, y):
    return pytest.approx(decoded(data).colourspace("srgb")(x, y)[:3], abs=12)


def on_its_side():
    """Stored with red on the left, to be shown turned a quarter clockwise."""
    image = halves().copy()
    image.set_type(pyvips.GValue.gint_type, "orientation", 6)
    return image.write_to_buffer(".jpg")


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_is_told_by_content_whatever_its_name(kind):
    imported = read_map_bytes(halves().write_to_buffer(kind), "cave.uvtt")
    assert (imported.map.name, imported.map.image_px, imported.map.grid.detected) == ("cave", (80, 60), False)
    assert colour_at(imported.picture, 5, 5) == RED


def test_an_ordinary_picture_is_stored_untouched():
    assert read_map_bytes(png(), "a.png").picture == png()


def test_a_photograph_is_stored_upright():
    imported = read_map_bytes(on_its_side(), "photo.jpg")
    stored = decoded(imported.picture)
    assert imported.map.image_px == (stored.width, stored.height) == (60, 80)
    assert stored.autorot().width == 60
    assert colour_at(imported.picture, 55, 5) == RED


@pytest.mark.parametrize(
    ("make", "colour"),
    [
        (lambda: halves().write_to_buffer(".png", palette=True), RED),
        (lambda: flat(80, 60, [90] * 3).colourspace("b-w").write_to_buffer(".png"), [90] * 3),
        (lambda: flat(80, 60, [90] * 3).colourspace("grey16").write_to_buffer(".png", bitdepth=16), [90] * 3),
        (lambda: halves().colourspace("rgb16").write_to_buffer(".png", bitdepth=16), RED),
        (lambda: halves().bandjoin(255).colourspace("rgb16").write_to_buffer(".tif"), RED),
        (lambda: flat(80, 60, [170, 90, 70]).colourspace("cmyk").write_to_buffer(".jpg"), [170, 90, 70]),
        (lambda: flat(80, 60, [170, 90, 70]).colourspace("cmyk").write_to_buffer(".tif"), [170, 90, 70]),
    ],
    ids=["palette", "grey", "grey 16", "colour 16", "alpha 16", "CMYK JPEG", "CMYK TIFF"],
)
def test_any_kind_of_colour_comes_out_in_8_bits(make, colour):
    picture = read_map_bytes(make(), "a").picture
    assert decoded(picture).format == "uchar"
    assert decoded(picture).interpretation in ("srgb", "b-w")
    assert colour_at(picture, 5, 5) == colour
    assert colour_at(portrait_from(make(), "a"), 5, 5) == colour


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("kept", [0.001, 0.5, 0.95])
@pytest.mark.parametrize("read", [read_map_bytes, portrait_from])
def test_a_picture_cut_short_is_refused_without_a_word_on_stderr(kind, kept, read, capfd):
    data = noise().write_to_buffer(kind)
    with pytest.raises(FileError, match=r"^half is damaged or cut short"):
        read(data[: max(int(len(data) * kept), 16)], "half")
    assert capfd.readouterr().err == ""


def test_the_limit_on_a_side_is_stated():
    assert read_map_bytes(png(PICTURE_SIDE_PX, 2), "long.png").map.image_px == (PICTURE_SIDE_PX, 2)
    with pytest.raises(FileError, match="the limit is 32,000 px a side"):
        read_map_bytes(png(PICTURE_SIDE_PX + 2, 2), "long.png")


@pytest.mark.parametrize(
    ("name", "pixels", "cell", "size"),
    [
        ("Crypt 22x30.png", (726, 990), 33, (22, 30)),
        ("Crypt [30 × 22].png", (726, 990), 33, (22, 30)),
        ("crypt_22x30_140px.png", (1000, 1364), 1364 / 30, (22, 30)),
        ("inn-90ppi.png", (900, 630), 90, (10, 7)),
        ("inn 45px.png", (900, 630), 45, (20, 14)),
        ("wrong shape 10x10.png", (1400, 700), 140, (10, 5)),
        ("wallpaper 1400x700.png", (1400, 700), 140, (10, 5)),
        ("scan 300dpi.png", (1400, 700), 140, (10, 5)),
        ("odd.png", (902, 601), 30, (30, 20)),
        ("speck.png", (2, 1), 10, (1, 1)),
    ],
)
def test_the_cell_comes_from_the_name_if_that_fits_the_picture(name, pixels, cell, size):
    found = read_map_bytes(png(*pixels), name).map
    assert (found.grid.cell_px, found.size) == (cell, size)


def test_a_portrait_is_the_middle_square():
    wide = (
        flat(100, 100, BLUE).join(flat(100, 100, RED), "horizontal").join(flat(100, 100, BLUE), "horizontal")
    )
    portrait = portrait_from(wide.write_to_buffer(".png"), "face.png")
    assert portrait.startswith(b"\x89PNG")
    assert (decoded(portrait).width, decoded(portrait).height) == (256, 256)
    assert colour_at(portrait, 0, 0) == RED
    assert colour_at(portrait, 255, 255) == RED


def test_a_portrait_is_upright():
    assert colour_at(portrait_from(on_its_side(), "face.jpg"), 250, 5) == RED


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (b'{"header": {}, "world": {}}', "a Dungeondraft project"),
        (b'<?xml version="1.0"?>\n<tileset/>', "a Tiled tileset"),
        (b"<!DOCTYPE html><p>Not found", "a web page"),
        (b"\0\0\0\x18ftypheic", "a HEIC photo"),
        (b"name,hurt\nBram,1\n", "file is not"),
        (b"[1, 2]", "file is not"),
        (bytes(range(256)), "file is not"),
    ],
)
def test_another_format_is_named_beside_those_that_are_read(data, what):
    with pytest.raises(
        FileError, match=r"not a format that this version reads.*PNG.*Universal VTT"
    ) as refusal:
        read_map_bytes(data, "file")
    assert what in str(refusal.value)


def test_a_missing_file_an_empty_one_and_a_folder_are_told_apart(tmp_path):
    (tmp_path / "empty.png").touch()
    for name, cause in (("gone.png", "does not exist"), ("empty.png", "is empty"), ("", "is a folder")):
        with pytest.raises(FileError) as refusal:
            read_map(tmp_path / name)
        assert str(refusal.value) == f"{tmp_path / name} {cause}."


@pytest.mark.parametrize(
    ("file", "name"), [("a\tb\udcff.png", "a b"), (" .png", "Map"), ("é" * 300, "é" * 190)]
)
def test_any_file_name_makes_a_scene_name(file, name):
    assert read_map_bytes(png(), file).map.name == name


def test_threads_do_not_disturb_each_other():
    def width(wanted):
        try:
            return read_map_bytes(png(wanted, 50)[: None if wanted % 4 else -40], "a").map.image_px[0]
        except FileError:
            return None

    widths = range(100, 164, 2)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(width, widths)) == [each if each % 4 else None for each in widths]
