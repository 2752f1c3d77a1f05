"""SVG drawings. They are drawn from memory, where the renderer can follow no link to a file or a host."""

import re
import zlib
from math import ceil
from xml.etree.ElementTree import Element

import pyvips

from zidara_vtt.errors import FileError
from zidara_vtt.formats import plain
from zidara_vtt.formats.imported import Imported, name_from
from zidara_vtt.formats.picture import decoding, drawn_picture
from zidara_vtt.formats.reading import LARGEST_XML_MB, inflate, lenient_text
from zidara_vtt.model.naming import counted

LEAST_SIDE_PX = 2_000
LONGEST_SIDE_PX = 8_000
LARGEST_STATED = 1_000_000
_NUMBER = re.compile(r"\d+(?:\.\d+)?(?:[eE][+-]?\d+)?")
_NAMESPACE = "http://www.w3.org/2000/svg"
_DECLARATION = re.compile(r"\A\s*(<\?xml[^>]*>)?")


def is_svg(root: Element) -> bool:
    return _local(root.tag) == "svg"


def unzipped(data: bytes, name: str) -> bytes:
    """The drawing in an .svgz."""
    try:
        return inflate(data, LARGEST_XML_MB * 10**6)
    except OverflowError:
        raise FileError(f"{name} unpacks to more than the limit of {LARGEST_XML_MB} MB.") from None
    except zlib.error:
        raise FileError(f"{name} is damaged or cut short, and can't be unpacked.") from None


def read(root: Element, data: bytes, name: str) -> Imported:
    stated = f"{root.get('width')} {root.get('height')}" if root.get("width") else root.get("viewBox", "")
    if any(float(number) > LARGEST_STATED for number in _NUMBER.findall(stated)):
        raise FileError(f"{name} states a size past the limit of {LARGEST_STATED:,} units a side.")
    text = _DECLARATION.sub("", lenient_text(data))
    if root.tag == "svg":
        # As copied out of a web page.
        text = text.replace("<svg", f'<svg xmlns="{_NAMESPACE}"', 1)

    def load(scale: float) -> pyvips.Image:
        # The parser's limits would refuse a large embedded picture, but they also hold entities in check.
        return pyvips.Image.svgload_buffer(text.encode(), scale=scale, unlimited="<!ENTITY" not in text)

    with decoding(name):
        natural = load(1)
        side = max(natural.width, natural.height)
        # A whole multiple keeps lines that were sharp on pixels sharp.
        image = load(min(ceil(LEAST_SIDE_PX / side), LONGEST_SIDE_PX / side))
        picture = drawn_picture(image.flatten(background=255).cast("uchar"))
    links = sum(map(_links_outside, root.iter()))
    skipped = [f"Skipped {counted(links, 'linked file')}: only what is embedded is drawn."] if links else []
    return plain.with_grid(picture, name_from(name, "Map"), skipped, drawn=True)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _links_outside(element: Element) -> bool:
    links = (value.strip() for key, value in element.attrib.items() if _local(key) == "href")
    return _local(element.tag) != "a" and any(link and not link.startswith(("#", "data:")) for link in links)
