import gzip
import json
import struct
import zlib
from base64 import b64encode

import pytest

from tests.formats.samples import BLUE, RED, colour, flat
from zidara_vtt.errors import FileError
from zidara_vtt.formats import read_map

GREEN, YELLOW, PINK = [30, 200, 30], [230, 230, 30], [255, 0, 255]
MIRRORED, FLIPPED, DIAGONAL, THIRD_TURN = (1 << bit for bit in (31, 30, 29, 28))
SHEET = '<image source="../art/sheet.png" trans="ff00ff"/>'
SIZES = 'tilewidth="32" tileheight="32" margin="2" spacing="1"'


@pytest.fixture
def folder(tmp_path):
    """Tiles 1 and 2 are red and blue. 3 is yellow with a green top right quarter, and 4 is see-through."""
    marked = flat(32, 32, YELLOW).insert(flat(16, 16, GREEN), 16, 0)
    sheet = flat(69, 69, [0, 0, 0])
    for index, tile in enumerate((flat(32, 32, RED), flat(32, 32, BLUE), marked, flat(32, 32, PINK))):
        sheet = sheet.insert(tile, 2 + index % 2 * 33, 2 + index // 2 * 33)
    for name in ("art", "maps", "sets"):
        (tmp_path / name).mkdir()
    sheet.write_to_file(tmp_path / "art" / "sheet.png")
    flat(32, 64, GREEN).write_to_file(tmp_path / "art" / "tree.png")
    (tmp_path / "sets" / "ground.tsx").write_text(f"<tileset {SIZES}>{SHEET}</tileset>")
    return tmp_path


@pytest.fixture
def tmx(folder):
    def read(body, tilesets='<tileset firstgid="1" source="../sets/ground.tsx"/>', **fields):
        fields = {
            "orientation": "orthogonal",
            "width": 2,
            "height": 2,
            "tilewidth": 32,
            "tileheight": 32,
        } | fields
        attributes = " ".join(f'{key}="{value}"' for key, value in fields.items())
        (folder / "maps" / "inn.tmx").write_text(f"<map {attributes}>{tilesets}{body}</map>")
        return read_map(folder / "maps" / "inn.tmx")

    return read


def layer(*gids, more=""):
    return f'<layer name="Ground" {more}><data encoding="csv">\n{",".join(map(str, gids))}\n</data></layer>'


def packed(compress=bytes, gids=(1, 2, 2, 1)):
    return b64encode(compress(struct.pack(f"<{len(gids)}I", *gids))).decode()


def seen(imported, *points):
    """The colours at points given in cells, and None where nothing is drawn."""
    grid = imported.map.grid
    places = [[point[n] * grid.cell_px + grid.offset_px[n] for n in (0, 1)] for point in points]
    return [
        None if each[3:] == [0] else each[:3] for each in (colour(imported.picture, *at) for at in places)
    ]


def cells(imported):
    (across, down), centre = imported.map.size, imported.map.grid.lattice.centre
    return seen(imported, *(centre((x, y)) for y in range(down) for x in range(across)))


@pytest.mark.parametrize(
    "data",
    [
        '<data encoding="csv">1,2,\n2,1</data>',
        f'<data encoding="base64">\n {packed()}\n</data>',
        f'<data encoding="base64" compression="zlib">{packed(zlib.compress)}</data>',
        f'<data encoding="base64" compression="gzip">{packed(gzip.compress)}</data>',
        '<data><tile gid="1"/><tile gid="2"/><tile gid="2"/><tile gid="1"/></data>',
    ],
    ids=["csv", "base64", "zlib", "gzip", "xml"],
)
def test_every_encoding_gives_the_same_map(tmx, data):
    imported = tmx(f"<layer>{data}</layer>")
    assert cells(imported) == [RED, BLUE, BLUE, RED]
    assert (imported.map.image_px, imported.map.grid.cell_px) == ((64, 64), 32)


@pytest.mark.parametrize(
    "data", [{"data": [5, 6, 6, 5]}, {"data": packed(zlib.compress, (5, 6, 6, 5)), "compression": "zlib"}]
)
def test_json_is_told_by_its_keys_and_may_embed_its_tileset(folder, data):
    tileset = {
        "firstgid": 5,
        "image": "..\\art\\sheet.png",
        "tilewidth": 32,
        "tileheight": 32,
        "margin": 2,
        "spacing": 1,
    }
    sizes = {"width": 2, "height": 2, "tilewidth": 32, "tileheight": 32}
    fields = {
        "orientation": "orthogonal",
        **sizes,
        "tilesets": [tileset],
        "layers": [{"type": "tilelayer", **data}],
    }
    (folder / "maps" / "inn.json").write_text(json.dumps(fields))
    assert cells(read_map(folder / "maps" / "inn.json")) == [RED, BLUE, BLUE, RED]


@pytest.mark.parametrize(
    ("flags", "green"),
    [
        (0, (0.75, 0.25)),
        (THIRD_TURN, (0.75, 0.25)),
        (MIRRORED, (0.25, 0.25)),
        (FLIPPED, (0.75, 0.75)),
        (DIAGONAL, (0.25, 0.75)),
        (DIAGONAL | MIRRORED, (0.75, 0.75)),
        (DIAGONAL | FLIPPED, (0.25, 0.25)),
    ],
)
def test_flags_flip_and_turn_a_square_tile(tmx, flags, green):
    assert seen(tmx(layer(3 | flags, 0, 0, 0)), green, (1 - green[0], green[1])) == [GREEN, YELLOW]


@pytest.mark.parametrize(
    ("flags", "green"),
    [(DIAGONAL, (0.25, 0.07)), (THIRD_TURN, (0.07, 0.25)), (DIAGONAL | THIRD_TURN, (-0.2, 0.2))],
)
def test_flags_turn_a_hex_by_sixths(tmx, flags, green):
    imported = tmx(layer(3 | flags, 0, 0, 0), orientation="hexagonal", hexsidelength=16)
    x, y = imported.map.grid.lattice.centre((0, 0))
    assert seen(imported, (x + green[0], y + green[1]), (x - green[0], y - green[1])) == [GREEN, YELLOW]


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("index", ["odd", "even"])
@pytest.mark.parametrize("side", [0, 6, 14])
def test_our_regular_hexes_lie_on_irregular_ones(tmx, folder, axis, index, side):
    flat(28, 20, [0, 0, 0]).bandjoin(0).insert(flat(4, 4).bandjoin(255), 12, 8).write_to_file(
        folder / "maps/dot.png"
    )
    imported = tmx(
        layer(*[1] * 30),
        '<tileset firstgid="1" tilewidth="28" tileheight="20"><image source="dot.png"/></tileset>',
        **{"orientation": "hexagonal", "width": 6, "height": 5, "tilewidth": 28, "tileheight": 20},
        **{"hexsidelength": side, "staggeraxis": axis, "staggerindex": index},
    )
    grid = imported.map.grid
    assert (grid.kind, grid.flat_top) == ("hex", axis == "x")
    assert all(0 <= offset < grid.cell_px for offset in grid.offset_px)
    assert [each for each in cells(imported) if each] == [RED] * 30


def test_small_oblong_tiles_are_enlarged_into_squares(tmx):
    own = f'<tileset firstgid="1" {SIZES} tilerendersize="grid">{SHEET}</tileset>'
    imported = tmx(layer(1, 2, 2, 1), own, tilewidth=16, tileheight=8)
    assert (imported.map.image_px, cells(imported)) == ((128, 128), [RED, BLUE, BLUE, RED])


def test_a_tall_tile_stands_on_its_cell_and_is_moved_by_its_offset(tmx):
    tree = '<tile id="4"><image source="../art/tree.png"/></tile>'
    trees = f'<tileset firstgid="9"><tileoffset x="16" y="0"/>{tree}</tileset>'
    assert seen(tmx(layer(0, 0, 13, 0), trees), (0.25, 1.5), (0.75, 0.1), (1.25, 1.9)) == [None, GREEN, GREEN]


def test_groups_pass_on_their_offset_and_opacity_and_hidden_layers_are_skipped(tmx):
    over = layer(2, 0, 0, 0, more='offsety="32"')
    hidden = f'<group visible="0">{layer(3, 3, 3, 3)}</group>'
    imported = tmx(
        f'{layer(1, 1, 1, 1)}{layer(4, 99, 0, 0)}<group offsetx="32" opacity="0.5">{over}</group>{hidden}'
    )
    assert cells(imported) == [RED, RED, RED, pytest.approx([125, 30, 125], abs=1)]
    assert "Skipped 1 hidden layer and 1 tile that is in no tileset." in imported.summary


def test_an_infinite_map_is_cropped_to_its_tiles(tmx):
    chunks = '<chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>'
    chunks += '<chunk x="0" y="0" width="2" height="2">2,0,0,0</chunk>'
    imported = tmx(f'<layer><data encoding="csv">{chunks}</data></layer>', infinite=1, width=30, height=20)
    assert cells(imported) == [RED, None, None, BLUE]


def test_an_image_layer_is_placed_and_repeated_over_the_background(tmx):
    body = '<imagelayer offsety="32" repeatx="1"><image source="../art/tree.png"/></imagelayer>'
    assert cells(tmx(body, backgroundcolor="#ff00ff")) == [PINK, PINK, GREEN, GREEN]


def test_tile_objects_are_sized_turned_and_taken_from_templates(tmx, folder):
    template = '<template><tileset firstgid="7" source="ground.tsx"/><object gid="8"/></template>'
    (folder / "sets" / "pool.tx").write_text(template)
    turned = '<object gid="1" x="0" y="0" width="64" height="32" rotation="90"/>'
    imported = tmx(
        f'<objectgroup>{turned}<object template="../sets/pool.tx" x="32" y="64"/><object/></objectgroup>'
    )
    assert cells(imported) == [RED, None, RED, BLUE]
    assert "2 tile objects. Skipped 1 shape or text object." in imported.summary


@pytest.mark.parametrize(("gone", "what"), [("sets/ground.tsx", "tileset"), ("art/sheet.png", "picture")])
def test_a_missing_file_is_named(tmx, folder, gone, what):
    (folder / gone).unlink()
    with pytest.raises(FileError, match=rf'inn.tmx needs the {what} "../{gone}", which is missing'):
        tmx(layer(1, 1, 1, 1))


def test_a_full_path_is_looked_for_only_beside_the_map(tmx, folder):
    own = f'<tileset firstgid="1" {SIZES}><image source="{folder / "art" / "sheet.png"}"/></tileset>'
    with pytest.raises(FileError, match="which is missing"):
        tmx(layer(1, 1, 1, 1), own)
    (folder / "art" / "sheet.png").rename(folder / "maps" / "sheet.png")
    assert cells(tmx(layer(1, 1, 1, 1), own)) == [RED] * 4


def compressed(how, text):
    return f'<layer><data encoding="base64" compression="{how}">{text}</data></layer>'


@pytest.mark.parametrize(
    ("body", "fields", "cause"),
    [
        (layer(1, 1, 1), {}, '"Ground" has 3 tiles, and should have 2 × 2'),
        (layer(1, 1, 1, "x"), {}, "expected a whole number"),
        (compressed("zlib", packed(zlib.compress)[:-8]), {}, "is damaged"),
        (
            compressed("zlib", packed(zlib.compress, [0] * 9999)),
            {},
            "unpacks to more tiles than it has cells",
        ),
        (compressed("zstd", "AAAA"), {}, "set the tile layer format to CSV or zlib"),
        ("<group>" * 60 + "</group>" * 60, {}, "nested more than 50 deep"),
        ("", {"orientation": "isometric"}, "only square and hex"),
        ("", {"width": 2000}, "the limit is 32,000 px a side"),
        ("", {"width": 900, "height": 900}, "the limit is 200 million pixels"),
        (layer(1, 1, 1, 1), {"tilesets": '<tileset firstgid="1" source="inn.tmx"/>'}, "another kind of file"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_drawn_is_refused_with_its_cause(tmx, body, fields, cause):
    with pytest.raises(FileError, match=f"inn.tmx.*{cause}"):
        tmx(body, **fields)
