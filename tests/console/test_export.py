"""Universal VTT, PDF and Markdown, as the command line writes them."""

import json
import re
import shutil
import subprocess
from base64 import b64decode
from pathlib import Path

import numpy as np
import pytest
import pyvips
import shapely

from tests.render.scenes import BLUE, GREEN, RED, WHITE, quarters
from zidara_vtt.locate import sample_map

pytestmark = pytest.mark.usefixtures("qapp")
needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="poppler is not installed")
SAMPLES = sorted((Path(__file__).parents[3] / "shared" / "maps" / "uvtt").glob("*vtt"))
ROOM = {"do": "draw_shape", "form": "rectangle", "points": [[2, 2], [9, 7]]}
ROUND = {"do": "draw_shape", "form": "round", "points": [[12, 2], [19, 9]]}


def again(shell, *options, campaign="c.zidara"):
    shell.ok("export", campaign, "out.uvtt", "--cell", "20", *options)
    shell.ok("import", "again.zidara", "out.uvtt")
    return shell.info(campaign="again.zidara")["scenes"][-1]


def lines(scene):
    return shapely.MultiLineString([(wall[:2], wall[2:]) for wall in scene["walls"]])


@pytest.mark.parametrize("source", [sample_map("vane-manor.uvtt"), *SAMPLES[::4]], ids=lambda path: path.name)
def test_a_universal_vtt_imports_again_to_the_same_geometry(shell, source):
    shell.ok("import", "first.zidara", str(source))
    (first,), second = shell.info(campaign="first.zidara")["scenes"], again(shell, campaign="first.zidara")
    for key in ("size", "walls", "doors", "lights"):
        assert second[key] == first[key]


def test_furniture_and_windows_stay_what_they_are(shell):
    def line(*points):
        return [{"x": x, "y": y} for x, y in points]

    source = {
        "resolution": {"map_size": {"x": 6, "y": 6}, "pixels_per_grid": 10},
        "line_of_sight": [line((0, 1), (2, 1))],
        "objects_line_of_sight": [line((3, 3), (4, 3), (4, 4))],
        "portals": [{"bounds": line((2, 1), (3, 1)), "closed": False}],
    }
    Path("in.uvtt").write_text(json.dumps(source))
    shell.ok("import", "c.zidara", "in.uvtt")
    assert again(shell, "--scene", "in")["doors"][0]["kind"] == "window"
    assert (
        json.loads(Path("out.uvtt").read_text())["objects_line_of_sight"] == source["objects_line_of_sight"]
    )


def test_a_drawn_floor_exports_its_walls(shell):
    shell.play(ROOM, ROUND, {"do": "fit_door", "at": [4.5, 2]})
    (first,), second = shell.info()["scenes"], again(shell)
    assert lines(second).hausdorff_distance(lines(first)) < 1e-6
    assert lines(second).length == pytest.approx(lines(first).length)
    assert (len(first["doors"]), second["doors"]) == (1, first["doors"])


def test_with_an_offset_grid_the_walls_stay_on_the_art(shell):
    Path("art.png").write_bytes(quarters(440, 440))
    shell.ok("import", "art.zidara", "art.png")
    shell.play({"do": "set_grid", "cell_px": 100, "offset_px": [20, 20]}, campaign="art.zidara")
    assert again(shell, campaign="art.zidara")["grid"]["offset_px"] == [0, 0]
    art = pyvips.Image.new_from_buffer(b64decode(json.loads(Path("out.uvtt").read_text())["image"]), "")
    # The four colours met at the corner of cell 2, 2.
    around = [art.numpy()[y, x] for y in (36, 43) for x in (36, 43)]
    assert np.abs(np.array(around, dtype=int) - [RED, GREEN, BLUE, WHITE]).max() < 30


@pytest.mark.parametrize("name", ["out.dd2vtt", "out.md"])
def test_no_secret_changes_a_byte_of_the_players_file(shell, name):
    def exported(view):
        shell.ok("export", "c.zidara", name, "--view", view, "--cell", "20")
        return Path(name).read_bytes()

    shell.play(ROOM, ROUND, {"do": "add_wall", "points": [[1, 12], [9, 12], [9, 15]]})
    players, gm = exported("player"), exported("gm")
    shell.play(
        {"do": "fit_door", "at": [4.5, 2], "secret": True},
        {"do": "fit_door", "at": [13, 3], "secret": True},
        {"do": "add_door", "ends": [5, 12, 4, 12], "secret": True},
        {"do": "add_token", "name": "Rat", "at": [3, 3], "hidden": True},
        {"do": "add_note", "name": "Plot", "text": "The butler"},
        {"do": "add_note", "name": "Pit", "at": [3, 3]},
        {"do": "add_scene", "name": "Lair"},
        {"do": "add_note", "name": "Later", "at": [3, 3], "shown": True, "scene": "Lair"},
    )
    assert exported("gm") != gm
    assert exported("player") == players


def test_markdown_holds_notes_and_log_with_names_as_typed_and_nothing_active(shell):
    text = "# Top\n**bold** <script>x</script> ![a](http://example.invalid/a.png)\n```\n<kept>"
    shell.play(
        {"do": "add_note", "name": "<b>& *co*", "text": text, "shown": True},
        {"do": "add_scene", "name": "Lair"},
        {"do": "add_note", "name": "Pit", "at": [3, 3], "scene": "Lair"},
    )
    shell.ok("export", "c.zidara", "out.md")
    written = Path("out.md").read_text("utf-8")
    assert "### \\<b\\>\\& \\*co\\*\n" in written
    assert "#### Top\n**bold** &lt;script>x&lt;/script> \\![a]" in written
    assert "```\n<kept>\n```\n\n## Scene 1" in written
    assert "## Lair\n\n### Pit\n\n*Secret. Pinned at 3, 3.*" in written
    assert "- Added the note Pit. *(GM only)*" in written
    shell.ok("export", "c.zidara", "out.md", "--view", "player")
    assert re.findall("^### .*", Path("out.md").read_text("utf-8"), re.M) == [
        "### \\<b\\>\\& \\*co\\*",
        "### Log",
    ]


@needs_poppler
@pytest.mark.parametrize(("paper", "inches"), [("a4", (8.27, 11.69)), ("letter", (8.5, 11))])
def test_a_printed_cell_is_an_inch_and_sheets_overlap_by_a_quarter(shell, paper, inches):
    walls = [{"do": "add_wall", "points": [[x, 0], [x, 9]], "scene": "Hall"} for x in (1, 7, 8, 13)]
    shell.play({"do": "add_scene", "name": "Hall", "size": [14, 9]}, *walls)
    shell.ok("export", "c.zidara", "out.pdf", "--scene", "Hall", "--paper", paper)
    subprocess.run(["pdftoppm", "-r", "254", "-png", "-l", "2", "out.pdf", "page"], check=True)
    first, second = (pyvips.Image.new_from_buffer(p.read_bytes(), "") for p in sorted(Path().glob("page*")))

    def walls_at(page):
        """In inches from the left of the paper."""
        dark = np.flatnonzero(page.numpy()[900:1000, :, 0].max(axis=0) < 90)
        runs = np.split(dark, np.flatnonzero(np.diff(dark) > 1) + 1)
        return [(run.mean() + 0.5) / 254 for run in runs if len(run) > 10]

    assert (first.width / 254, first.height / 254) == pytest.approx(inches, abs=0.02)
    (one, seven), (eight, thirteen) = walls_at(first), walls_at(second)[-2:]
    assert (seven - one, thirteen - eight) == pytest.approx((6, 5), abs=0.008)
    assert seven + 1 - eight == pytest.approx(inches[0] - 2 * 0.45 - 0.25, abs=0.01)
    words = subprocess.run(["pdftotext", "out.pdf", "-"], check=True, capture_output=True, text=True).stdout
    assert words.count("overlap: A2") == 1
    assert re.findall(r"\w+(?= · row)|Overview", words) == ["A1", "A2", "Overview"]


def test_a_map_too_large_to_print_is_refused(shell):
    shell.play({"do": "add_scene", "name": "World", "size": [900, 900]})
    assert "The limit is 500" in shell.fails("export", "c.zidara", "out.pdf", "--scene", "World")


@pytest.mark.parametrize("name", ["out.pdf", "out.uvtt", "out.md"])
def test_a_missing_folder_is_named(shell, name):
    assert f"{name} can't be written" in shell.fails("export", "c.zidara", f"nowhere/{name}")


def test_info_and_import_follow_the_order_of_scenes(shell):
    shell.play({"do": "add_scene", "name": "Roof"}, {"do": "move_scene", "scene": "Roof", "to": 1})
    Path("art.png").write_bytes(quarters(200, 200))
    shell.ok("import", "c.zidara", "art.png")
    assert [scene["name"] for scene in shell.info()["scenes"]] == ["Roof", "Scene 1", "art"]


@needs_poppler
@pytest.mark.parametrize(("view", "secrets"), [("gm", 1), ("player", 0)])
def test_one_page_has_a_key_to_the_pins_that_its_reader_knows(shell, view, secrets):
    shell.play(
        {"do": "add_note", "name": "Well", "text": "It is **dry**.", "at": [2, 2], "shown": True},
        {"do": "add_note", "name": "Altar", "text": "A trapdoor.", "at": [5, 5]},
    )
    shell.ok("export", "c.zidara", "out.pdf", "--one-page", "--plain", "--view", view)
    words = subprocess.run(["pdftotext", "out.pdf", "-"], check=True, capture_output=True, text=True).stdout
    assert "A. Well\nIt is dry." in words and words.count("trapdoor") == secrets
    assert "row 1" not in words


def test_without_fog_the_players_get_all_the_ground_and_nobody_whom_it_hid(shell):
    def picture(*options):
        shell.ok("export", "c.zidara", "out.png", "--view", "player", "--cell", "10", *options)
        return pyvips.Image.new_from_buffer(Path("out.png").read_bytes(), "").numpy()

    shell.play(ROOM)
    bare = picture()
    shell.play({"do": "add_token", "name": "Rat", "at": [4, 4]}, {"do": "cover_all"})
    assert not picture().any()
    assert np.array_equal(picture("--no-fog"), bare)
