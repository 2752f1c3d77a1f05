"""Small samples that use most of what each reader reads. The first file of a set is the map."""

from base64 import b64encode
from functools import cache, partial
from pathlib import Path

import msgspec

from tests.formats.samples import RED_PAGE, halves, line, pdf, png, point, portal, uvtt
from tests.formats.test_dungeons import donjon
from tests.strangers.mutating import mutated_bytes, mutated_json, mutated_table, mutated_xml
from tests.strangers.worst import as_json, packed_layer, rect, svg, tmx
from zidara_vtt.locate import sample_map
from zidara_vtt.model import typed
from zidara_vtt.rules.dune import shorthand as dune
from zidara_vtt.rules.limitless import shorthand as limitless
from zidara_vtt.rules.zidara import shorthand as zidara
from zidara_vtt.rules.zidara.library.entries import shipped

LISTS = [Path(__file__).with_name("common.jsonl"), sample_map("crypt.jsonl"), sample_map("sea-cave.jsonl")]
TYPED = [
    (zidara.parse_threat, "3 bandits d6: Shield, ~Greedy, ?*A Person Inside, Natural Armour 40 (first)"),
    (zidara.parse_telegraph, "Two spears 2d8, d6 x2 vs Confidence"),
    (dune.character_fields, "Kara, major, hidden, battle 6, skills 5, focus Stealth, with Knife (Q1), Spy"),
    (dune.asset_fields, "Knife (Q1, in hand)"),
    (limitless.sheet, "Bandit: agi 12, sword 3, bow 2 d8, armour 1, head 0, shield 2"),
    (typed.counted_name, "3 bandit"),
    (partial(typed.hiding, figure=True), "2 ?Ghouls (secret) d6 hidden: hidden, with Dart (Q1)"),
]


@cache
def sheet():
    return halves(64, 64).bandjoin(200).write_to_buffer(".png")


@cache
def library():
    entries = [msgspec.to_builtins(entry) for entry in shipped()[:2]]
    entries[0] |= {"name": "Theirs", "portrait": b64encode(png()).decode()}
    entries[1] |= {"name": "Another"}
    conditions = [{"name": "Soaked", "passive": "keeping warm"}]
    return as_json(format="zidara-library", version=1, entries=entries, conditions=conditions)


def _uvtt():
    leaf = (1, 1), (2, 1), (2, 1.1), (1, 1.1), (1, 1)
    portals = [*map(portal, leaf, leaf[1:]), portal((3, 0), (4, 0), closed=False)]
    lights = [{"position": point(1, 2), "range": 3, "intensity": 1, "color": "ffeccd8b"}]
    table = [line((2, 2), (3, 2), (3, 2.5), (2, 2))]
    return {"map": uvtt(portals=portals, lights=lights, objects_line_of_sight=table)}, mutated_json


def _watabou():
    data = as_json(
        title="Halls",
        story="Long *ago*",
        rects=[rect(-4, -1, 3, 3), rect(0, -1, 3, 3, rotunda=True), rect(-1, 0), rect(1, 2), rect(3, 0)],
        doors=[point(*at) | {"dir": point(1, 0), "type": code} for at, code in (((-1, 0), 6), ((3, 0), 3))],
        notes=[{"text": "A chest", "ref": "1", "pos": point(1.5, 0.5)}],
        columns=[point(-3, 0)],
        water=[point(0, 0), point(1, 0), point(1, 1)],
    )
    return {"map": data}, mutated_json


def _tmx():
    layers = (
        packed_layer(4)
        + '<group offsetx="3" opacity="0.5" tintcolor="#80ff0000"><layer width="2" height="2">'
        '<data encoding="csv">1,2,0,2684354563</data></layer></group>'
        '<imagelayer repeatx="1" offsety="4"><image source="tile.png" trans="ff00ff"/></imagelayer>'
        '<objectgroup><object gid="2" x="9" y="40" width="20" height="9" rotation="30"/>'
        '<object template="thing.tx" x="3" y="30"/></objectgroup>'
    )
    used = '<tileset firstgid="1" source="set.tsx"/>'
    files = {
        "map": tmx(layers, 2, 32, used),
        "set.tsx": b'<tileset tilewidth="16" tileheight="16" margin="1" spacing="1" columns="3" '
        b'tilerendersize="grid"><tileoffset x="1" y="2"/><image source="tile.png"/></tileset>',
        "thing.tx": f'<template>{used}<object gid="1" width="9" height="9"/></template>'.encode(),
    }
    return files, mutated_xml


def _tiled_json():
    chunk = {"x": -2, "y": 1, "width": 2, "height": 2, "data": [1, 2, 0x2000_0001, 0]}
    tiles = [
        {"id": 0, "image": "tile.png"},
        {"id": 1, "image": "tile.png", "x": 8, "width": 20, "height": 20},
    ]
    data = as_json(
        **{"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "even", "hexsidelength": 16},
        **{"width": 2, "height": 2, "tilewidth": 32, "tileheight": 28, "infinite": True},
        backgroundcolor="#102030",
        tilesets=[{"firstgid": 1, "tiles": tiles, "tileoffset": point(0, 1)}],
        layers=[{"type": "tilelayer", "chunks": [chunk], "opacity": 1, "offsetx": 0}],
    )
    return {"map": data}, mutated_json


def _picture(suffix):
    return lambda: ({"map": halves().write_to_buffer(suffix)}, mutated_bytes)


_DRAWING = svg('<g transform="scale(2)"><rect id="a" width="9" height="9"/><use href="#a" x="20"/></g>')
MAPS = {
    "uvtt": _uvtt,
    "watabou": _watabou,
    "donjon": lambda: ({"map": as_json(**donjon(shape="polygon", polygon=6))}, mutated_json),
    "table": lambda: (
        {"map": b"\t\t\t\t\t\n\tF\tF\tDR\tSD\tSDD\n\tF\tF\t\t\t\n\tDSB\t\t\t\t\n"},
        mutated_table,
    ),
    "tmx": _tmx,
    "tiled": _tiled_json,
    "svg": lambda: ({"map": _DRAWING}, mutated_xml),
    "pdf": lambda: ({"map": pdf(RED_PAGE)}, mutated_table),
    **{kind: _picture(f".{kind}") for kind in ("png", "jpg", "webp", "tif", "gif")},
}
