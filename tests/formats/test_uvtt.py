import json
from base64 import b64encode
from itertools import permutations

import pytest

from tests.formats.samples import SHARED_MAPS, halves, line, png, point, portal, uvtt
from zidara_vtt.errors import FileError
from zidara_vtt.formats import read_map, read_map_bytes
from zidara_vtt.storage.store import picture_hash

MANIFEST = SHARED_MAPS / "manifest.json"
ENTRIES = json.loads(MANIFEST.read_text("utf-8")) if MANIFEST.exists() else []


def read(**fields):
    return read_map_bytes(uvtt(**fields), "room.dd2vtt")


def light(colour="ffeccd8b", **fields):
    return {"position": point(3, 2), "range": 5, "intensity": 1, "color": colour, **fields}


def leaf(left, right, y=2):
    corners = [(left, y - 0.05), (right, y - 0.05), (right, y + 0.05), (left, y + 0.05)]
    return [portal(corners[index - 1], corners[index]) for index in range(4)]


def doors_of(imported):
    return [(sorted([door.ends[:2], door.ends[2:]]), door.kind) for door in imported.map.doors]


def test_a_map_keeps_its_name_grid_and_picture():
    imported = read()
    assert (imported.map.name, imported.map.size, imported.map.image_px) == ("room", (4, 3), (80, 60))
    assert (imported.map.grid.cell_px, imported.map.grid.drawn, imported.map.grid.detected) == (
        20,
        True,
        False,
    )
    assert imported.picture == png()
    assert imported.map.picture == picture_hash(png())
    assert imported.summary == "4 × 3 cells, with 1 wall."


def test_the_origin_is_taken_from_walls_objects_doors_and_lights():
    found = read(
        origin=(2, 1),
        line_of_sight=[line((2, 1), (5.1, 1))],
        objects_line_of_sight=[line((3, 3), (4, 3))],
        portals=[portal((3, 1), (4, 1))],
        lights=[light()],
    ).map
    assert found.walls == (((0, 0), (3.1, 0)),)
    assert found.furniture == (((1, 2), (2, 2)),)
    assert found.doors[0].ends == (1, 0, 2, 0)
    assert found.lights[0].at == (1, 1)


def test_geometry_off_a_cropped_picture_is_kept():
    assert read(origin=(10, 10)).map.walls == (((-10, -10), (-6, -10)),)


@pytest.mark.parametrize("written", ["ffeccd8b", "80ECcd8B", "eccd8b", "#eccd8b"])
def test_alpha_comes_first_in_a_colour(written):
    assert read(lights=[light(written)]).map.lights[0].colour == "#eccd8b"


def test_a_colour_that_cannot_be_read_is_white_and_reported():
    imported = read(lights=[light("amber")])
    assert imported.map.lights[0].colour == "#ffffff"
    assert "1 light white" in imported.summary


def test_intensity_may_pass_one():
    assert read(lights=[light(intensity=4.5)]).map.lights[0].intensity == 4.5


def test_a_portal_that_is_not_closed_is_a_shut_window():
    (window,) = read(portals=[portal((1, 0), (2, 0), closed=False)]).map.doors
    assert (window.kind, window.open) == ("window", False)


def test_what_has_no_length_is_skipped_and_reported():
    walls = [line((0, 0), (1, 0), (1, 0), (1, 1), (0, 0)), line((2, 2), (2, 2)), line((3, 3)), []]
    imported = read(line_of_sight=walls, portals=[portal((1, 1), (1, 1))])
    assert imported.map.walls == (((0, 0), (1, 0), (1, 1), (0, 0)),)
    assert imported.map.doors == ()
    assert "Skipped 2 walls of no length. Skipped 1 door of no length." in imported.summary


def test_arkenforge_keeps_its_real_walls_among_the_objects():
    found = read(software="Arkenforge", line_of_sight=[], objects_line_of_sight=[line((0, 0), (1, 0))]).map
    assert (found.walls, found.furniture) == ((((0, 0), (1, 0)),), ())


def test_four_portals_round_a_leaf_are_one_door_in_any_order():
    for portals in permutations(leaf(1, 2)):
        assert doors_of(read(portals=portals, image="")) == [([(1, 2), (2, 2)], "door")]


def test_the_two_leaves_of_a_double_door_stay_two():
    found = doors_of(read(portals=[*leaf(1, 2), *leaf(2, 3)]))
    assert found == [([(1, 2), (2, 2)], "door"), ([(2, 2), (3, 2)], "door")]


def test_four_doors_round_a_cell_stay_four():
    corners = [(1, 1), (2, 1), (2, 2), (1, 2)]
    assert len(read(portals=[portal(corners[at - 1], corners[at]) for at in range(4)]).map.doors) == 4


def test_a_door_in_its_frame_is_one_door():
    imported = read(portals=[portal((1, 0), (2, 0), closed=False), portal((2.00001, 0), (1, 0))])
    assert [door.kind for door in imported.map.doors] == ["door"]
    assert "Skipped 1 doubled door." in imported.summary


@pytest.mark.parametrize("image", ["", None])
def test_a_map_may_have_no_picture(image):
    imported = read(image=image)
    assert (imported.picture, imported.map.picture, imported.map.image_px) == (b"", "", None)
    assert imported.map.size == (4, 3)


@pytest.mark.parametrize("kind", [".webp", ".jpg"])
def test_the_kind_of_picture_is_told_from_its_bytes(kind):
    assert read(picture=halves().write_to_buffer(kind)).map.image_px == (80, 60)


def test_a_data_url_is_read_too():
    assert read(image=f"data:image/png;base64,{b64encode(png()).decode()}").picture == png()


def test_a_resized_picture_keeps_the_walls_on_the_art():
    imported = read(picture=png(40, 30))
    assert (imported.map.grid.cell_px, imported.map.size) == (10, (4, 3))
    assert "resized" in imported.summary


def test_a_picture_of_another_shape_sets_the_size_and_is_reported():
    imported = read(picture=png(120, 60))
    assert (imported.map.grid.cell_px, imported.map.size) == (20, (6, 3))
    assert "not the 4 × 3 cells" in imported.summary


def test_a_part_of_a_cell_counts_as_a_cell():
    assert read(size=(3.5, 3), picture=png(70, 60)).map.size == (4, 3)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_saved_again_on_windows_reads_the_same(encoding):
    assert read_map_bytes(uvtt().decode().encode(encoding), "room.txt") == read()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (uvtt()[:200], "damaged or cut short"),
        (uvtt(resolution=None), "resolution"),
        (b'{"line_of_sight": []}', '"resolution" is missing'),
        (uvtt(cell=0), "pixels_per_grid"),
        (uvtt(size=(0, 3)), "map_size.x"),
        (uvtt(line_of_sight=[[{"x": 1}]]), '"y" is missing'),
        (uvtt(line_of_sight=[line((float("nan"), 0), (1, 1))]), "NaN"),
        (uvtt(line_of_sight=[line(("nan", 0), (1, 1))]), "line_of_sight[0][0].x"),
        (uvtt(origin=(-99_999, 0)), "at most 100000"),
        (uvtt(portals=[{"bounds": line((1, 1))}]), "portals[0].bounds"),
        (uvtt(image="not base64!"), "not base64"),
        (uvtt(picture=b"words"), "not a picture"),
        (uvtt(picture=png()[:-40]), "damaged or cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused_by_name_and_cause(data, cause):
    with pytest.raises(FileError, match=r"room\.uvtt") as refusal:
        read_map_bytes(data, "room.uvtt")
    assert cause in str(refusal.value)


@pytest.mark.parametrize("entry", [e for e in ENTRIES if e["path"][:5] == "uvtt/"], ids=lambda e: e["path"])
def test_real_exports_match_their_manifest(entry):
    expected, found = entry["expected"], read_map(SHARED_MAPS / entry["path"]).map
    assert list(found.size) == expected["size_cells"]
    assert found.grid.cell_px == expected["pixels_per_grid"]
    assert (found.image_px and list(found.image_px)) == expected["image_px"]
    for lines, key in ((found.walls, "wall_segments"), (found.furniture, "object_wall_segments")):
        assert sum(len(each) - 1 for each in lines) == expected[key] - expected[f"{key}_zero_length"]
    assert len(found.doors) == expected["portals"]
    assert sum(door.kind == "door" for door in found.doors) == expected["portals_closed"]
    assert len(found.lights) == expected["lights"]
    assert {each.colour for each in found.lights} == {f"#{c[2:].lower()}" for c in expected["light_colors"]}
    points = [at for each in (*found.walls, *found.furniture) for at in each]
    points += [end for door in found.doors for end in (door.ends[:2], door.ends[2:])]
    if points:
        box = [
            edge(at[axis] for at in points) + expected["origin"][axis]
            for edge in (min, max)
            for axis in (0, 1)
        ]
        assert box == pytest.approx(expected["geometry_bbox_raw"])
