"""SVG, PDF, and the grid of any plain picture."""

import gzip
from base64 import b64encode

import pytest
import pyvips

from tests.formats.samples import BLUE_PAGE, RED, RED_PAGE, colour, flat, noise, pdf, ruled
from zidara_vtt.errors import FileError
from zidara_vtt.formats import read_map, read_map_bytes
from zidara_vtt.formats.grid_fit import fit_hexes, fit_squares
from zidara_vtt.formats.progress import Cancelled, Progress, reporting_to

WHITE = [255, 255, 255]


def svg(body, size='width="400" height="300"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'


def test_the_printed_grid_outranks_the_name_and_is_not_drawn_over():
    imported = read_map_bytes(ruled(cell=45.5, offset=(12, 30)).write_to_buffer(".jpg"), "inn 32x24.png")
    grid = imported.map.grid
    assert (grid.cell_px, grid.offset_px) == (pytest.approx(45.5, rel=0.005), pytest.approx((12, 30), abs=1))
    assert (grid.detected, grid.drawn, imported.grid_guessed) == (True, False, False)


@pytest.mark.parametrize(("name", "words"), [("a.png", "a guess"), ("a 32x24.png", "its name gives 32 × 24")])
def test_a_picture_without_a_grid_says_so(name, words):
    imported = read_map_bytes(ruled(ink=0).write_to_buffer(".png"), name)
    assert f"no grid found, so {words}" in imported.summary
    assert (imported.map.grid.detected, imported.map.grid.drawn, imported.grid_guessed) == (False, True, True)


def test_the_later_pages_of_a_tiff_are_reported_as_skipped():
    imported = read_map_bytes(flat(40, 90).write_to_buffer(".tif", page_height=30), "floors.tif")
    assert imported.map.image_px == (40, 30) and "first of its 3 pages" in imported.summary


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: gzip.compress(text.encode()),
        lambda text: f'\n<?xml version="1.0" encoding="UTF-8"?>\n<!-- é -->{text}'.encode("utf-16"),
        lambda text: text.replace(' xmlns="http://www.w3.org/2000/svg"', "").encode(),
        lambda text: text.replace('width="400" height="300"', 'viewBox="0 0 400 300"').encode(),
    ],
    ids=["plain", "zipped", "UTF-16", "no namespace", "no size"],
)
def test_an_svg_is_drawn_large_on_white_and_its_grid_found(saved):
    lines = "".join(f"M{at} 0V300M0 {at}H400" for at in range(0, 401, 25))
    imported = read_map_bytes(saved(svg(f'<path d="{lines}" stroke="black" stroke-width="0.5"/>')), "a.txt")
    assert imported.map.image_px == (2000, 1500) and colour(imported.picture, 60, 60) == WHITE
    assert imported.map.grid.cell_px == pytest.approx(125, rel=0.002)


def test_an_svg_draws_what_is_embedded_and_reads_no_other_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    red = flat(10, 10).write_to_buffer(".png")
    (tmp_path / "red.png").write_bytes(red)
    links = f"data:image/png;base64,{b64encode(red).decode()}", "red.png", (tmp_path / "red.png").as_uri()
    body = "".join(
        f'<image x="{n * 100}" width="90" height="90" href="{link}"/>' for n, link in enumerate(links)
    )
    (tmp_path / "a.svg").write_text(svg(body))
    imported = read_map(tmp_path / "a.svg")
    assert [colour(imported.picture, x, 200) for x in (200, 700, 1200)] == [RED, WHITE, WHITE]
    assert "Skipped 2 linked files" in imported.summary


def test_an_svg_takes_no_entity_from_another_file(tmp_path):
    (tmp_path / "part.xml").write_text("<g/>")
    text = f'<!DOCTYPE svg [<!ENTITY part SYSTEM "{(tmp_path / "part.xml").as_uri()}">]>{svg("&part;")}'
    with pytest.raises(FileError, match="undefined entity"):
        read_map_bytes(text.encode(), "a.svg")


def test_a_vast_svg_is_drawn_smaller():
    assert read_map_bytes(svg("", 'width="400000" height="1000"').encode(), "a").map.image_px == (8000, 20)


def test_a_page_is_chosen_by_number_and_is_the_first_by_default():
    book = pdf(RED_PAGE, BLUE_PAGE)
    first, second = read_map_bytes(book, "Keep.pdf"), read_map_bytes(book, "Keep.pdf", page=2)
    assert (colour(first.picture, 9, 9), colour(second.picture, 9, 9)) == ([255, 0, 0], [0, 0, 255])
    assert (first.map.image_px, first.map.name, second.map.name) == ((2000, 1500), "Keep", "Keep, page 2")
    assert "page 1 of 2" in first.summary


def test_a_page_that_is_a_fine_picture_keeps_its_pixels():
    stripe = f"400 0 0 300 0 0 cm BI /W 2400 /H 1800 /BPC 1 /CS /G /F /AHx ID {'f' * 600 * 1800}> EI"
    assert read_map_bytes(pdf(stripe), "scan.pdf").map.image_px == (2400, 1800)


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"


@pytest.mark.parametrize(
    ("data", "page", "cause"),
    [
        (pdf(RED_PAGE), 2, "has 1 page, so there is no page 2"),
        (pdf(RED_PAGE, trailer=LOCK), None, "is an encrypted PDF"),
        (pdf(RED_PAGE)[:-60], None, "is a PDF that has been cut short"),
        (b"%PDF-1.4\nnothing\n%%EOF", None, "is a damaged PDF"),
        (svg("<g/>").encode()[:-9], None, "is damaged or cut short: it is not valid XML at line 1"),
        (gzip.compress(svg("").encode())[:-9], None, "is damaged or cut short"),
        (svg("").encode(), 2, "is not a PDF"),
        (svg("", 'width="1e9" height="9"').encode(), None, "states a size past the limit"),
    ],
    ids=[
        "no such page",
        "encrypted",
        "half a PDF",
        "no PDF",
        "half an SVG",
        "half an SVGZ",
        "no pages",
        "vast",
    ],
)
def test_a_refusal_names_the_file_and_the_cause(data, page, cause):
    with pytest.raises(FileError, match=f"^map {cause}"):
        read_map_bytes(data, "map", page)


def test_cancelling_stops_a_picture_in_mid_decoding_and_spoils_no_later_reading():
    shares = []

    class Impatient(Progress):
        def __setattr__(self, name, value):
            super().__setattr__(name, value)
            if name == "done" and value:
                shares.append(value)
                self.cancelled.set()

    data = noise(100).replicate(2, 200).write_to_buffer(".png", compression=1)
    with reporting_to(Impatient()), pytest.raises(Cancelled):
        read_map_bytes(data, "long.png")
    assert max(shares) < 0.9
    assert pyvips.Image.new_from_buffer(read_map_bytes(data, "long.png").picture, "").height == 20_000


@pytest.mark.parametrize("ink", [90, 3, -20], ids=["bold", "faint", "light"])
def test_a_rough_drag_is_fitted_to_the_lines(ink):
    picture = ruled(1200, 900, cell=52.24, offset=(17, 5), ink=ink).write_to_buffer(".png")
    fit = fit_squares(picture, (17 + 52.24 * 4 + 5, 5 + 52.24 * 3 - 4), 50, 3)
    assert (fit.cell_px, fit.offset_px) == (pytest.approx(52.24, rel=0.002), pytest.approx((17, 5), abs=1))


def test_a_drag_over_no_lines_is_taken_as_it_is():
    picture = ruled(1200, 900, ink=0).write_to_buffer(".png")
    fit = fit_squares(picture, (110, 220), 50, 3)
    assert (fit.cell_px, fit.offset_px, fit.refined) == (50, (10, 20), False)
    hexes = fit_hexes(picture, (100, 100), (100, 340), 4)
    assert (hexes.cell_px, hexes.flat_top, hexes.offset_px[1]) == (60, True, 70)
