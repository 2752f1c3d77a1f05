"""Each limit refuses by name, and the manual states it."""

import json
from base64 import b64encode
from pathlib import Path

import pytest

from tests.formats.samples import RED_PAGE, colour, line, pdf, uvtt
from tests.strangers import seeds
from tests.strangers.using import use_map
from tests.strangers.worst import (
    WORST,
    as_json,
    blank_png,
    blurred_svg,
    nested_pdf,
    packed_layer,
    rect,
    rescanned_jpeg,
    svg,
    tangle,
    tmx,
    with_entity,
)
from zidara_vtt import limits
from zidara_vtt.errors import FileError, Refusal
from zidara_vtt.formats import read_map_bytes
from zidara_vtt.formats.markup import read_xml
from zidara_vtt.formats.progress import Cancelled, Progress, reporting_to
from zidara_vtt.formats.reading import read_json
from zidara_vtt.geometry.sight import Sightlines
from zidara_vtt.lending import Folder
from zidara_vtt.model.scene import Token
from zidara_vtt.render.markdown import blocks, document
from zidara_vtt.rules.zidara.shorthand import parse_tags, parse_telegraph
from zidara_vtt.script import play_file, play_line

REFUSED = {
    "400 million pixels": lambda: blank_png(30_000, 30_000, whole=False),
    "1,100 MB unpacked": WORST["png-deep-interlaced"],
    "100 scans": lambda: rescanned_jpeg(16, 200),
    "entities that swell": lambda: with_entity("a" * 9_000, 9_000),
    "made of other entities": lambda: with_entity("&f;&f;", 1),
    "defaults that swell": WORST["svg-defaults"],
    "1,000,000 tags": lambda: svg("<g/>" * 1_000_000),
    "4,000,000 attributes": lambda: svg("=" * 4_000_000),
    "namespace past": lambda: svg(f'<g xmlns:a="{"a" * 2_000}"/>'),
    "limit is 200 levels": lambda: svg("<g>" * 200 + "</g>" * 200),
    "limit of 200 levels": lambda: b'{"a":' * 201 + b"1" + b"}" * 201,
    "10,000,000 values": lambda: b'{"a":[' + b"0," * 10_000_001,
    "3,000,000 lists": lambda: b'{"a":' + b"[" * 3_000_000,
    "not a number that can be used": lambda: uvtt(line_of_sight=[line((0, 0), (float("nan"), 1))]),
    "longer in all": lambda: uvtt(line_of_sight=[line((-90_000, 0), (90_000, 0))] * 6),
    "cross more than": lambda: tangle(600),
    "pairs overlap": lambda: uvtt(line_of_sight=[line((0, 0), (1, 0))] * 2_100),
    "heaped up": lambda: as_json(rects=[rect(0, 0, 2, 2)] * 700),
    "2,000 rooms": lambda: as_json(rects=[rect(0, 0, 2, 2)] * 2_001),
    "cells of water": lambda: as_json(rects=[rect(0, 0)], water=[rect(n, 0) for n in range(10_001)]),
    "characters of notes": WORST["donjon-notes"],
    "5,000,000 characters": WORST["donjon-heading"],
    "1,000 cells a side": WORST["tsv-lines"],
    "2,000,000 tiles": lambda: tmx(packed_layer(1_500**2), 1_500),
    "1,000 layers": lambda: tmx("<group/>" * 1_001),
    "50,000 objects": lambda: tmx(f"<objectgroup>{'<object/>' * 50_001}</objectgroup>"),
    "2,000 million pixels": lambda: tmx(packed_layer(200**2) * 20, 200, 64),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_past_a_limit_is_refused_by_name(tmp_path, cause):
    (tmp_path / "tile.png").write_bytes(seeds.sheet())
    with pytest.raises(FileError, match=f"theirs .*{cause}"):
        read_map_bytes(REFUSED[cause](), str(tmp_path / "theirs"))


def test_the_manual_states_every_limit():
    manual = (
        (Path(__file__).parents[2] / "docs" / "importing.md").read_text("utf-8").partition("## Limits")[2]
    )
    for name, value in vars(limits).items():
        if name.isupper():
            assert f"{value:,}" in manual or (value >= 10**6 and f"{value // 10**6:,} million" in manual), (
                name
            )


def test_thousands_of_walls_are_no_excess():
    walls = [line((x, y), (x + 1, y), (x + 1, y + 1)) for x in range(70) for y in range(70)]
    assert "9800 walls" in read_map_bytes(uvtt(line_of_sight=walls), "maze").summary.replace(",", "")


def test_an_svg_may_name_its_styles_by_entities():
    drawing = svg('<rect width="400" height="300" style="&st;"/>', '<!DOCTYPE svg [<!ENTITY st "fill:red">]>')
    assert colour(read_map_bytes(drawing, "a.svg").picture, 9, 9) == [255, 0, 0]


@pytest.mark.parametrize(
    ("limit", "value", "made", "cause"),
    [
        ("DRAWING_SECONDS", 0.5, lambda: blurred_svg(500), "0.5 seconds"),
        ("SKETCH_SECONDS", 0.1, lambda: nested_pdf(12), "0.1 seconds to draw even as a thumbnail"),
        ("DRAWING_MB", 100, lambda: nested_pdf(12), "100 MB of memory"),
    ],
)
def test_a_drawing_is_stopped_at_its_limit(monkeypatch, limit, value, made, cause):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(FileError, match=f"theirs takes more than the limit of {cause}"):
        read_map_bytes(made(), "theirs")


def test_a_large_universal_vtt_file_may_pass_the_limit_by_its_picture_alone(monkeypatch):
    data = uvtt(image=b64encode(blank_png(256, 256) + bytes(9_000)).decode())
    usual = read_map_bytes(data, "theirs")
    monkeypatch.setattr(limits, "JSON_MB", 0.005)
    monkeypatch.setattr("zidara_vtt.formats.reading._BULKY", 0)
    monkeypatch.setattr("zidara_vtt.formats.reading.AT_ONCE", 101)
    for saved in (data, b"\xef\xbb\xbf" + data, data.replace(b"AAAAAAA", b"AAA\\r\\nAAAA")):
        assert read_map_bytes(saved, "theirs") == usual
    with pytest.raises(FileError, match="cut short: it ends in the middle of its picture"):
        read_map_bytes(data[:-3_000], "theirs")
    with pytest.raises(FileError, match=r"the limit of 0\.005 MB of JSON"):
        read_map_bytes(data.replace(b'"image"', b'"other"'), "theirs")


@pytest.mark.parametrize(("parse", "data"), [(read_json, b'{"a": {}}'), (read_xml, svg(""))])
def test_cancelling_stops_parsing(parse, data):
    (progress := Progress()).cancelled.set()
    with reporting_to(progress), pytest.raises(Cancelled):
        parse(data, "theirs")


def test_among_very_many_posts_sight_ends_early_and_shows_nothing_more(monkeypatch):
    posts = Sightlines([(x, y, x + 0.3, y) for x in range(1, 20, 2) for y in range(1, 20, 2)], (0, 0, 20, 20))
    whole = posts.seen_from((0.5, 0.4))
    monkeypatch.setattr(limits, "SHADOW_EDGES", 20)
    near = posts.seen_from((0.5, 0.4))
    assert 20 < near.area < whole.area / 2 and (near - whole).area < 1e-6


def test_fog_refuses_too_many_walls(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FOG_WALLS", 1)
    walls = [line((1, 1), (2, 1.25), (3, 4.75))]
    with pytest.raises(Refusal, match="the limit of 1 walls and doors"):
        use_map(read_map_bytes(uvtt(line_of_sight=walls), "theirs"), tmp_path)


def test_cancelling_stops_a_drawing():
    class Impatient(Progress):
        def __setattr__(self, name, value):
            super().__setattr__(name, value)
            if value == "drawing":
                self.cancelled.set()

    with reporting_to(Impatient()), pytest.raises(Cancelled):
        read_map_bytes(blurred_svg(500), "theirs")


def test_a_page_of_an_odd_width_is_not_sheared():
    imported = read_map_bytes(pdf(RED_PAGE).replace(b"[0 0 400 300]", b"[0 0 401 701]"), "tall.pdf")
    assert imported.map.image_px[0] % 4 and colour(imported.picture, 600, 1_990) == [255, 0, 0]


def test_a_librarys_portraits_are_counted_together(plain_table, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PORTRAITS_PIXELS", 5_000)
    folder = Folder(plain_table, tmp_path)
    folder.portrait(seeds.sheet(), "The first")
    with pytest.raises(FileError, match="The second takes the portraits past the limit"):
        folder.portrait(seeds.sheet(), "The second")


def test_a_line_that_is_too_long_stops_a_list(plain_table, tmp_path):
    (tmp_path / "list").write_text('{"do": "add_token", "name": "Rat", "at": [1, 1]}\n' + " " * 5_000_001)
    with pytest.raises(FileError, match="line 2: It is longer than the limit of 5,000,000 characters"):
        list(play_file(plain_table, tmp_path / "list"))


@pytest.mark.parametrize(
    "action",
    [
        {"do": "add_token", "name": "Bat", "at": [130, 0]},
        {"do": "move_token", "token": "Rat", "to": [0, -101]},
        {"do": "walk_token", "token": "Rat", "to": [9_999, 9_999]},
        {"do": "shift_tokens", "tokens": ["Rat"], "by": [-1, 0]},
        {"do": "copy_tokens", "tokens": ["Rat"], "by": [0, 1]},
    ],
)
def test_a_token_may_stand_beside_the_map_but_not_far_off(plain_table, tmp_path, action):
    play_line(plain_table, '{"do": "add_token", "name": "Rat", "at": [-100, 119]}', tmp_path)
    with pytest.raises(Refusal, match="more than 100 cells off the map, which is 30 × 20"):
        play_line(plain_table, json.dumps(action), tmp_path)
    scene = plain_table.state.campaign.showing
    assert [token.at for token in plain_table.state.all(Token, scene)] == [(-100, 119)]


def test_a_note_of_too_many_marks_is_shown_as_typed(qapp):
    assert document("*a* " * 9, 14).toPlainText().startswith("a a")
    assert document("*a* " * 20_000, 14).toPlainText().startswith("*a* *a*")


def test_an_endless_paragraph_is_broken_between_words(qapp):
    text = "word😀 " * 2_000
    lines = [block.text() for block in blocks(document(text, 14))]
    assert len(lines) == 4 and " ".join(lines).split() == text.split()
    assert "".join(block.text() for block in blocks(document("a" + "😀" * 5_000, 14))).count("😀") == 5_000


def test_the_longest_typed_line_is_read():
    """With a pattern that backtracks, this would not end."""
    (tag,) = parse_tags(f"?a{' ' * 15_000}{'?' * 15_000}b 7")
    assert (tag.hidden, tag.tough, tag.name[:3]) == (True, 7, "a ?")
    assert parse_telegraph(f"Bite{', ' * 15_000}hard d8").dice == (8,)
