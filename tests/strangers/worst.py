"""The worst files that we can think of: small ones that swell, and ones that come just under the limits."""

import json
import struct
import zlib
from base64 import b64encode
from random import Random

from tests.formats.samples import flat, line, pdf, point, portal, uvtt


def blank_png(width, height, depth=1, kind=0, interlaced=False, whole=True):
    """All black. Unless it is `whole`, it only claims its size."""

    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    row, packer = bytes(3 + width * depth * {0: 1, 2: 3, 6: 4}[kind] // 8), zlib.compressobj(1)
    pixels = b"".join(packer.compress(row) for _ in range(height if whole else 1)) + packer.flush()
    head = struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, interlaced)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def rescanned_jpeg(side, scans):
    data = flat(side, side).jpegsave_buffer(interlace=True)
    return data[:-2] + data[data.rindex(b"\xff\xda") : -2] * scans + data[-2:]


def svg(body, before=""):
    return f'{before}<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300">{body}</svg>'.encode()


def blurred_svg(times):
    blur = '<filter id="f">' + '<feTurbulence baseFrequency="0.1" numOctaves="9"/>' * 50 + "</filter>"
    return svg(blur + '<rect width="400" height="300" filter="url(#f)"/>' * times)


def nested_pdf(depth):
    """Each form draws the next ten times."""
    forms = "".join(
        f"{n} 0 obj<</Subtype/Form/BBox[0 0 400 300]/Resources<</XObject<</X {n + 1} 0 R>>>>/Length 60>>"
        f"stream\n{'/X Do ' * 10}\nendstream\nendobj\n"
        for n in range(10, 10 + depth)
    )
    page = pdf("/X Do").replace(b"/Contents", b"/Resources<</XObject<</X 10 0 R>>>>/Contents")
    return page[: page.index(b"xref")] + forms.encode() + b"trailer<</Root 1 0 R>>\n%%EOF\n"


def tmx(body, side=2, tile=2, tileset=None):
    """Its picture is tile.png, beside it."""
    sizes = f'tilewidth="{tile}" tileheight="{tile}"'
    tileset = tileset or f'<tileset firstgid="1" {sizes}><image source="tile.png"/></tileset>'
    head = f'<map orientation="orthogonal" width="{side}" height="{side}" {sizes}>'
    return f"{head}{tileset}{body}</map>".encode()


def packed_layer(cells):
    data = b64encode(zlib.compress(b"\1\0\0\0" * cells)).decode()
    return f'<layer><data encoding="base64" compression="zlib">{data}</data></layer>'


def as_json(**fields):
    return json.dumps(fields).encode()


def rect(x, y, w=1, h=1, **more):
    return {"x": x, "y": y, "w": w, "h": h, **more}


def tangle(points, side=100):
    """One wall that crosses itself all over the map."""
    random = Random(1)
    walls = [line(*((random.uniform(0, side), random.uniform(0, side)) for _ in range(points)))]
    return uvtt(size=(side, side), image="", line_of_sight=walls)


def scattered(count):
    return [(n % 300 * 3, n // 300 * 3) for n in range(count)]


def with_entity(body, uses):
    return svg(f"<g>{'&e;' * uses}</g>", f'<!DOCTYPE svg [<!ENTITY e "{body}">]>')


def repeated_note(letters, marks):
    feature = {"detail": "a" * letters, "marks": [{"row": 0, "col": 0}] * marks}
    return as_json(cells=[[4]], corridor_features=[feature])


def long_heading(letters, lines):
    return as_json(cells=[[4]], details={"a": {"k" * letters: [1] * lines}})


_REPEATED = '<imagelayer repeatx="1" repeaty="1"><image source="tile.png"/></imagelayer>'
_TURNED = '<object gid="1" width="9" height="9" rotation="5" opacity="0.5"/>'
WORST = {
    "png-32000": lambda: blank_png(32_000, 32_000),
    "png-deep-interlaced": lambda: blank_png(20_000, 20_000, 16, 6, interlaced=True, whole=False),
    "png-16000": lambda: blank_png(16_000, 16_000, 8, 2),
    "png-20000-interlaced": lambda: blank_png(20_000, 20_000, 8, 6, interlaced=True),
    "jpeg-scans": lambda: rescanned_jpeg(4_000, 5_000),
    "svg-entities": lambda: with_entity("a" * 290, 9_000_000),
    "svg-defaults": lambda: svg("<g/>" * 50_000, f'<!DOCTYPE svg [<!ATTLIST g a CDATA "{"a" * 200_000}">]>'),
    "svg-tags": lambda: svg("<g/>" * 40_000_000),
    "svg-tags-under": lambda: svg("<g/>" * 990_000),
    "svg-deep": lambda: svg("<g>" * 900_000 + "</g>" * 900_000),
    "svg-filters": lambda: blurred_svg(500),
    "svg-picture": lambda: svg(
        f'<image width="9" height="9" href="data:;base64,{b64encode(blank_png(30_000, 30_000)).decode()}"/>'
    ),
    "pdf-forms": lambda: nested_pdf(12),
    "json-lists": lambda: b'{"a":[' + b"[]," * 60_000_000 + b"0]}",
    "json-under": lambda: b'{"a":[' + b"{}," * 1_900_000 + b"1.5," * 4_000_000 + b"0]}",
    "json-long": lambda: uvtt(image="ab " * 160_000_000),
    "uvtt-one-place": lambda: uvtt(portals=[portal((0, 0), (0.2, 0)), portal((0, 0), (0, 2))] * 2_500),
    "uvtt-doors": lambda: uvtt(
        size=(900, 60), image="", portals=[portal((x, y), (x + 1, y)) for x, y in scattered(5_000)]
    ),
    "uvtt-tangle": lambda: tangle(190_000),
    "uvtt-small-tangle": lambda: tangle(1_000),
    "uvtt-tangle-under": lambda: tangle(390),
    "uvtt-walls": lambda: uvtt(
        size=(900, 999), image="", line_of_sight=[line((x, y), (x + 1, y)) for x, y in scattered(99_000)]
    ),
    "uvtt-lights": lambda: uvtt(lights=[{"position": point(1, 1), "range": 90_000}] * 20_000),
    "watabou-rooms": lambda: as_json(rects=[rect(x, y, 2, 2, rotunda=True) for x, y in scattered(1_990)]),
    "watabou-heap": lambda: as_json(rects=[rect(n % 5, n % 7, 3, 3, rotunda=True) for n in range(1_990)]),
    "watabou-flood": lambda: as_json(
        rects=[rect(n, 0, 1, 490) for n in range(490)],
        water=[point(n % 220, n // 220) for n in range(9_900)],
    ),
    "donjon-notes": lambda: repeated_note(400_000, 19_000),
    "donjon-heading": lambda: long_heading(100_000, 100_000),
    "tsv-lines": lambda: b"F\tF\n" + b"\n" * 7_000_000 + b"F",
    "tsv-full": lambda: (b"F\t" * 499 + b"F\n") * 500,
    "tmx-csv": lambda: tmx(f'<layer><data encoding="csv">{"300," * 45_000_000}</data></layer>'),
    "tmx-tiles": lambda: tmx(packed_layer(4_000**2), 4_000),
    "tmx-tiles-under": lambda: tmx(packed_layer(990**2), 990),
    "tmx-repeats": lambda: tmx(_REPEATED * 200, 3_000, 4),
    "tmx-layers-under": lambda: tmx(packed_layer(218**2) * 5, 218, 64),
    "tmx-objects": lambda: tmx(f"<objectgroup>{_TURNED * 200_000}</objectgroup>"),
}
