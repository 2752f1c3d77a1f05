"""The files that a map names. Each is read when first needed, and only as the kind of file it should be."""

from pathlib import Path, PureWindowsPath
from typing import TypeVar

import msgspec

from zidara_vtt.errors import FileError
from zidara_vtt.formats.imported import Unreadable, read_as
from zidara_vtt.formats.picture import decoding, open_picture
from zidara_vtt.formats.reading import lenient_text, read_file, read_json, read_xml
from zidara_vtt.formats.tiled import sprites
from zidara_vtt.formats.tiled.schema import Template, Tileset
from zidara_vtt.formats.tiled.sprites import Pixels
from zidara_vtt.formats.tiled.tmx import fields_of

T = TypeVar("T")
ID_BITS = 0x0FFF_FFFF
MOST_PIXELS = 400_000_000


class Shelf:
    def __init__(self, name: str) -> None:
        self._name = name
        self._pictures: dict[tuple[Path, str], Pixels] = {}
        self._documents: dict[tuple[Path, type], object] = {}
        self._pixels = 0

    def find(self, link: str, beside: Path, what: str) -> Path:
        """A full path or an address belongs to another machine, so only its last part is looked for."""
        foreign = PureWindowsPath(link)
        places = [beside.parent / foreign.name]
        if not foreign.anchor and ":" not in link:
            places.insert(0, beside.parent.joinpath(*foreign.parts))
        for path in places:
            try:
                if path.is_file():
                    return path
            except OSError:
                continue
        raise FileError(f'{self._name} needs the {what} "{link[:200]}", which is missing.')

    def document(self, path: Path, kind: type[T]) -> T:
        if not isinstance(known := self._documents.get((path, kind)), kind):
            data, noun = read_file(path), kind.__name__.lower()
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
        path = self.find(link, beside, "picture")
        if (path, transparent) not in self._pictures:
            name = f"The picture {path} of {self._name}"
            with decoding(name):
                image = open_picture(read_file(path), name)
                self._pixels += image.width * image.height
                if self._pixels > MOST_PIXELS:
                    raise Unreadable(f"its pictures pass the limit of {MOST_PIXELS // 10**6} million pixels")
                image = image if image.hasalpha() else image.bandjoin(255)
                if transparent:
                    image = (image[:3] == list(sprites.rgba(transparent)[:3])).bandand().ifthenelse(0, image)
                self._pictures[path, transparent] = sprites.from_vips(image.premultiply().rint())
        return self._pictures[path, transparent]

    def template(self, link: str, beside: Path) -> tuple[Template, "Tilesets"]:
        path = self.find(link, beside, "template")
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
        tileset = next((each for each in self._listed if each.firstgid <= gid), None)
        if tileset is None:
            return None
        index, file = gid - tileset.firstgid, self.file
        if tileset.source:
            file = self._shelf.find(tileset.source, file, "tileset")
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
        tiles = tileset.tiles if isinstance(tileset.tiles, list) else []
        tile = next((each for each in tiles if each.id == index and each.image), None)
        if tile is None:
            return None
        return self._shelf.picture(tile.image, file)[tile.y :, tile.x :][
            : tile.height or None, : tile.width or None
        ]
