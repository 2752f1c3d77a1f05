"""The files that a map names. Each is read when first needed, and only as the kind of file it should be."""

from bisect import bisect_left
from pathlib import Path
from typing import TypeVar

import msgspec

from zidara_vtt import limits
from zidara_vtt.formats.imported import Unreadable, read_as
from zidara_vtt.formats.markup import read_xml
from zidara_vtt.formats.picture import decoding, open_picture
from zidara_vtt.formats.reading import lenient_text, read_file, read_json
from zidara_vtt.formats.tiled import sprites
from zidara_vtt.formats.tiled.folder import Folder
from zidara_vtt.formats.tiled.schema import Template, Tileset
from zidara_vtt.formats.tiled.sprites import Pixels
from zidara_vtt.formats.tiled.tmx import fields_of

T = TypeVar("T")
ID_BITS = 0x0FFF_FFFF


class Shelf:
    def __init__(self, name: str) -> None:
        self._name = name
        self._pictures: dict[tuple[Path, str], Pixels] = {}
        self._documents: dict[tuple[Path, type], object] = {}
        self._pixels = self._bytes = 0
        self.folder = Folder(name)

    def _read(self, path: Path) -> bytes:
        data = read_file(path)
        self._bytes += len(data)
        if self._bytes > limits.FILE_MB * 10**6:
            raise Unreadable(f"the files that it names are larger than the limit of {limits.FILE_MB} MB")
        return data

    def document(self, path: Path, kind: type[T]) -> T:
        if not isinstance(known := self._documents.get((path, kind)), kind):
            data, noun = self._read(path), kind.__name__.lower()
            name = f"The {noun} {path} of {self._name}"
            with read_as(f"a Tiled {noun}", name):
                if lenient_text(data[:256]).lstrip().startswith("{"):
                    fields = read_json(data, name)
                elif (root := read_xml(data, name)).tag == noun:
                    fields = fields_of(root)
                else:
                    raise Unreadable("it is another kind of file")
                known = self._documents[path, kind] = msgspec.convert(fields, kind, strict=False)
        return known

    def picture(self, link: str, beside: Path, transparent: str = "") -> Pixels:
        path = self.folder.find(link, beside, "picture")
        if (path, transparent) not in self._pictures:
            name = f"The picture {path} of {self._name}"
            with decoding(name):
                image = open_picture(self._read(path), name)
                self._pixels += image.width * image.height
                if self._pixels > limits.TILESET_PIXELS:
                    raise Unreadable(
                        f"its pictures pass the limit of {limits.TILESET_PIXELS // 10**6} million pixels"
                    )
                image = image if image.hasalpha() else image.bandjoin(255)
                if transparent:
                    image = (image[:3] == list(sprites.rgba(transparent)[:3])).bandand().ifthenelse(0, image)
                self._pictures[path, transparent] = sprites.from_vips(image.premultiply().rint())
        return self._pictures[path, transparent]

    def template(self, link: str, beside: Path) -> tuple[Template, "Tilesets"]:
        path = self.folder.find(link, beside, "template")
        template = self.document(path, Template)
        return template, Tilesets(self, [template.tileset] if template.tileset else [], path)


class Tilesets:
    """Those that one file lists."""

    def __init__(self, shelf: Shelf, listed: list[Tileset], file: Path) -> None:
        self._shelf = shelf
        self._listed = sorted(listed, key=lambda each: -each.firstgid)
        self.file = file

    def tile(self, gid: int) -> tuple[Pixels, Tileset] | None:
        """None if no tileset has it."""
        gid &= ID_BITS
        place = bisect_left(self._listed, -gid, key=lambda each: -each.firstgid)
        if place == len(self._listed):
            return None
        tileset = self._listed[place]
        index, file = gid - tileset.firstgid, self.file
        if tileset.source:
            file = self._shelf.folder.find(tileset.source, file, "tileset")
            tileset = self._shelf.document(file, Tileset)
        pixels = (self._cut if tileset.image else self._collected)(tileset, index, file)
        return (pixels, tileset) if pixels is not None and pixels.size else None

    def _cut(self, tileset: Tileset, index: int, file: Path) -> Pixels | None:
        width, height, margin, gap = tileset.tilewidth, tileset.tileheight, tileset.margin, tileset.spacing
        if not width or not height:
            raise Unreadable(f'the tileset of "{tileset.image}" gives no size for its tiles')
        sheet = self._shelf.picture(tileset.image, file, tileset.transparentcolor)
        row, column = divmod(
            index, tileset.columns or max((sheet.shape[1] - margin + gap) // (width + gap), 1)
        )
        x, y = margin + column * (width + gap), margin + row * (height + gap)
        pixels = sheet[y : y + height, x : x + width]
        return pixels if pixels.shape[:2] == (height, width) else None

    def _collected(self, tileset: Tileset, index: int, file: Path) -> Pixels | None:
        if (tile := tileset.pictures.get(index)) is None:
            return None
        return self._shelf.picture(tile.image, file)[tile.y :, tile.x :][
            : tile.height or None, : tile.width or None
        ]
