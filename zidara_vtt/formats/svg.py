"""SVG drawings."""

import re
import zlib
from xml.etree.ElementTree import Element

from zidara_vtt import limits
from zidara_vtt.errors import FileError
from zidara_vtt.formats import apart, plain
from zidara_vtt.formats.imported import Imported, name_from
from zidara_vtt.formats.picture import decoding, drawn_picture
from zidara_vtt.formats.progress import report
from zidara_vtt.formats.reading import inflate, lenient_text
from zidara_vtt.model.naming import counted

_NUMBER = re.compile(r"\d+(?:\.\d+)?(?:[eE][+-]?\d+)?")
_NAMESPACE = "http://www.w3.org/2000/svg"
_DECLARATION = re.compile(r"\A\s*(<\?xml[^>]*>)?")


def is_svg(root: Element) -> bool:
    return _local(root.tag) == "svg"


def unzipped(data: bytes, name: str) -> bytes:
    """The drawing in an .svgz."""
    try:
        return inflate(data, limits.XML_MB * 10**6)
    except OverflowError:
        raise FileError(f"{name} unpacks to more than the limit of {limits.XML_MB} MB.") from None
    except zlib.error:
        raise FileError(f"{name} is damaged or cut short, and can't be unpacked.") from None


def read(root: Element, data: bytes, name: str) -> Imported:
    stated = f"{root.get('width')} {root.get('height')}" if root.get("width") else root.get("viewBox", "")
    if any(float(number[0]) > limits.SVG_UNITS for number in _NUMBER.finditer(stated)):
        raise FileError(f"{name} states a size past the limit of {limits.SVG_UNITS:,} units a side.")
    text = _DECLARATION.sub("", lenient_text(data))
    if root.tag == "svg":
        # As copied out of a web page.
        text = text.replace("<svg", f'<svg xmlns="{_NAMESPACE}"', 1)
    report("drawing")
    if (image := apart.draw("SVG", text.encode(), name).image) is None:
        raise FileError(f"{name} is damaged or cut short, and can't be decoded.")
    with decoding(name):
        picture = drawn_picture(image)
    links = sum(map(_links_outside, root.iter()))
    skipped = [f"Skipped {counted(links, 'linked file')}: only what is embedded is drawn."] if links else []
    return plain.with_grid(picture, name_from(name, "Map"), skipped, drawn=True)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _links_outside(element: Element) -> bool:
    links = (value.strip() for key, value in element.attrib.items() if _local(key) == "href")
    return _local(element.tag) != "a" and any(link and not link.startswith(("#", "data:")) for link in links)
