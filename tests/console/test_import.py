import json
from pathlib import Path

import pytest

from tests.formats.samples import BLUE_PAGE, RED_PAGE, SHARED_MAPS, pdf, photo

MANIFEST = SHARED_MAPS / "manifest.json"


def samples(folder, key):
    entries = json.loads(MANIFEST.read_text()) if MANIFEST.is_file() else []
    chosen = [each for each in entries if each["path"].startswith(folder) and key in each["expected"]]
    cases = [pytest.param(str(SHARED_MAPS / e["path"]), e["expected"], id=e["path"]) for e in chosen]
    return pytest.mark.parametrize(("path", "known"), cases)


def imported(shell, *arguments):
    shell.ok("import", "c.zidara", *arguments)
    return shell.info()["scenes"][-1]


def test_a_page_of_a_pdf_is_chosen_by_number(shell):
    Path("Keep.pdf").write_bytes(pdf(RED_PAGE, BLUE_PAGE))
    assert "no page 3" in shell.fails("import", "c.zidara", "Keep.pdf", "--page", "3")
    assert imported(shell, "Keep.pdf", "--page", "2")["name"] == "Keep, page 2"


@pytest.mark.parametrize("options", ["auto", "80,60,720,60,720,540,80,540 --cells 16x12"])
def test_a_photo_is_straightened_onto_its_grid(shell, options):
    Path("sheet.jpg").write_bytes(photo())
    assert imported(shell, "sheet.jpg", "--corners", *options.split())["size"] == [16, 12]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--corners 1,2,3", "eight numbers"),
        ("--corners 80,60,720,540,720,60,80,540", "sheet.jpg: The outline crosses itself"),
        ("--cells 16x12", "needs --corners"),
        ("--corners auto --cells 16", "two whole numbers"),
        ("--corners auto --page 2", "one or the other"),
    ],
)
def test_impossible_corners_are_refused(shell, options, cause):
    Path("sheet.jpg").write_bytes(photo())
    assert cause in shell.fails("import", "c.zidara", "sheet.jpg", *options.split())


@samples("watabou", "floor_cells")
def test_a_real_watabou_dungeon_has_its_known_contents(shell, path, known):
    scene, types = imported(shell, path), known["door_types"]
    # A circle leaves out the corners of its square, which is at most 7 cells wide.
    assert known["floor_cells"] - 11 * known["rotundas"] <= scene["floor_cells"] <= known["floor_cells"]
    assert len(scene["doors"]) == sum(types.get(code, 0) for code in "14567")
    assert sum(door["secret"] for door in scene["doors"]) == types.get("6", 0)
    assert len([note for note in scene["notes"] if note["name"] != known["title"]]) == known["notes"]


@samples("donjon", "floor_cells")
def test_a_real_donjon_dungeon_has_its_known_contents(shell, path, known):
    scene = imported(shell, path)
    assert scene["size"] == [known["cols"], known["rows"]]
    assert known["floor_cells"] * 0.96 <= scene["floor_cells"] <= known["floor_cells"]
    assert len(scene["doors"]) == sum(known["door_cells"].values())
    assert sum(door["secret"] for door in scene["doors"]) == known["door_cells"]["secret"]
    notes = [note for note in scene["notes"] if note["name"] != known["name"]]
    assert len(notes) == known["rooms"] + known["corridor_features"]
    assert shell.info("--view", "player", "--scene", known["name"])["scenes"][0]["notes"] == []


@samples("tiled", "size_tiles")
def test_a_real_tiled_map_has_its_known_cells(shell, path, known):
    scene = imported(shell, path)
    assert scene["size"] == known["size_tiles"]
    assert scene["grid"]["kind"] == {"hexagonal": "hex", "orthogonal": "square"}[known["orientation"]]


@samples("images", "grid_printed")
def test_a_real_picture_has_its_known_grid_or_none(shell, path, known):
    grid = imported(shell, path)["grid"]
    assert grid["detected"] == known["grid_printed"]
    assert not grid["detected"] or grid["cell_px"] == pytest.approx(known["cell_px"], rel=0.005)
