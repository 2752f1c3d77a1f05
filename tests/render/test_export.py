from pathlib import Path

import pytest
import pyvips
from msgspec.structs import replace

from tests.render.scenes import (
    BLUE,
    GREEN,
    PAPER,
    RED,
    WHITE,
    Album,
    bare,
    fight,
    is_near,
    pictured,
    quarters,
)
from zidara_vtt.errors import UserError
from zidara_vtt.formats import read_map
from zidara_vtt.locate import sample_map
from zidara_vtt.render.export import export_picture
from zidara_vtt.views.canvas import DoorView, TokenView

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def export(out):
    def export(canvas, album=None, name="map.png", cell_px=None, for_players=False):
        export_picture(canvas, album or Album(), out / name, cell_px=cell_px, for_players=for_players)
        return pyvips.Image.new_from_buffer((out / name).read_bytes(), "").numpy()

    return export


@pytest.mark.parametrize(("name", "start"), [("map.png", b"\x89PNG"), ("map.JPG", b"\xff\xd8")])
def test_the_picture_is_exactly_its_cells_times_the_cell_size(export, out, name, start):
    assert export(fight(), name=name, cell_px=57).shape == (12 * 57, 20 * 57, 3)
    assert [path.name for path in out.iterdir()] == [name]
    assert (out / name).read_bytes().startswith(start)


def test_by_default_the_art_comes_out_pixel_for_pixel(export):
    album, art = Album(), read_map(sample_map("vane-manor.uvtt")).picture
    exported = export(bare(pictured(album, art, (2560, 1536), 128.0)), album)
    assert (exported == pyvips.Image.new_from_buffer(art, "").numpy()).all()


def test_the_art_is_cut_at_the_grids_origin(export):
    album = Album()
    image = export(bare(pictured(album, quarters(440, 440), (440, 440), 100.0, (40.0, 20.0))), album)
    assert image.shape == (400, 400, 3)
    assert [tuple(image[y, x]) for y in (198, 201) for x in (178, 181)] == [RED, GREEN, BLUE, WHITE]


def test_walls_lie_where_the_grid_says_and_stop_at_the_maps_edge(export):
    walled = replace(PAPER, grid_drawn=False, walls=((3, -9, 3, 30), (40, 0, 40, 9)))
    stray = DoorView(5, (-4, 2, -3, 2), "door", False)
    dark = export(bare(walled, doors=(stray,)), cell_px=40)[..., 0] < 100
    assert dark[:, 119:121].all()
    assert not dark[:, :116].any() and not dark[:, 124:].any()


def test_a_token_shows_its_portrait(export):
    album = Album()
    token = TokenView(5, "Rat", (2, 0), 2, album.add(quarters(256, 256)))
    image = export(bare(tokens=(token,)), album, cell_px=100)
    assert is_near(image[70, 270], RED) and is_near(image[130, 330], WHITE)


@pytest.mark.parametrize(("cell_px", "cause"), [(0, "1 or more"), (-5, "1 or more"), (90_000, "too large")])
def test_an_absurd_size_is_refused(export, out, cell_px, cause):
    with pytest.raises(UserError, match=cause):
        export(bare(), cell_px=cell_px)
    assert not list(out.iterdir())


def test_an_unknown_extension_or_missing_folder_is_named(export):
    with pytest.raises(UserError, match=r"map\.bmp.*\.png or \.jpg"):
        export(bare(), name="map.bmp")
    with pytest.raises(UserError, match=r"map\.png can't be written"):
        export(bare(), name="nowhere/map.png")


def test_a_failed_export_leaves_the_old_file_and_nothing_else(export, out, monkeypatch):
    def fill_the_disk(image, name, **options):
        Path(name).write_bytes(b"half")
        raise pyvips.Error("unable to write", "No space left on device")

    (out / "map.png").write_bytes(b"old")
    album = Album()
    with pytest.raises(UserError, match="damaged"):
        export(bare(pictured(album, quarters(400, 400)[:200], (400, 400), 100.0)), album)
    monkeypatch.setattr(pyvips.Image, "write_to_file", fill_the_disk)
    with pytest.raises(UserError, match="No space left"):
        export(bare(), cell_px=10)
    assert [(path.name, path.read_bytes()) for path in out.iterdir()] == [("map.png", b"old")]
