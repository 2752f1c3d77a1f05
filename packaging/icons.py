"""The program's icon in each system's format, from its one drawing."""

import struct
from pathlib import Path

import pyvips
from product import ROOT

SVG = ROOT / "resources" / "icons" / "app.svg"
_ICO_SIZES = (16, 24, 32, 48, 64, 256)
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def write_icons(folder: Path) -> None:
    (folder / "app.png").write_bytes(png(256))
    (folder / "app.ico").write_bytes(ico())
    (folder / "app.icns").write_bytes(icns())


def png(size: int) -> bytes:
    return bytes(pyvips.Image.thumbnail_buffer(SVG.read_bytes(), size).write_to_buffer(".png"))


def ico() -> bytes:
    index, pictures = struct.pack("<3H", 0, 1, len(_ICO_SIZES)), b""
    for size in _ICO_SIZES:
        picture, offset = png(size), 6 + 16 * len(_ICO_SIZES) + len(pictures)
        index += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        pictures += picture
    return index + pictures


def icns() -> bytes:
    def block(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    return block(b"icns", b"".join(block(kind, png(size)) for kind, size in _ICNS_SIZES.items()))
