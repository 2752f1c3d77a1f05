"""XML that takes nothing from another file, and can't swell as it is read."""

import re
from contextlib import suppress
from xml.etree import ElementTree
from xml.parsers import expat

from zidara_vtt import limits
from zidara_vtt.errors import FileError
from zidara_vtt.formats.progress import check
from zidara_vtt.formats.reading import AT_ONCE, lenient_text

_TOO_MANY = limits.XML_NAMESPACE_LETTERS + 1
# Its address is copied into the name of every tag.
_LONG_NAMESPACE = re.compile(
    rf"""xmlns(?<=\sxmlns)[^\s=]*+\s*+=\s*+(?:"[^"]{{{_TOO_MANY}}}|'[^']{{{_TOO_MANY}}})"""
)


class _Declared(Exception):
    """The declarations are at an end."""


def read_xml(data: bytes, name: str) -> ElementTree.Element:
    if len(data) > limits.XML_MB * 10**6:
        raise FileError(f"{name} is larger than the limit of {limits.XML_MB} MB for XML.")
    # Parsed as text, because editors change the encoding and leave its declaration.
    text = lenient_text(data).lstrip()
    _check_counts(text, name)
    try:
        if "<!ENTITY" in text or "<!ATTLIST" in text:
            _check_declarations(text, name)
        root = _parsed(text)
    except ElementTree.ParseError as error:
        where = f"line {error.position[0]}, column {error.position[1] + 1}"
        cause = f"it is not valid XML at {where} ({expat.ErrorString(error.code)})"
        raise FileError(f"{name} is damaged or cut short: {cause}.") from None
    level = [root]
    for _ in range(limits.NESTING):
        level = [child for element in level for child in element]
    if level:
        raise FileError(f"{name} is nested too deeply: the limit is {limits.NESTING} levels.")
    return root


def _parsed(text: str) -> ElementTree.Element:
    """In pieces, since Python does nothing else during each."""
    # Few enough that a long attribute, which older parsers read again for each piece, stays quick.
    parser, piece = ElementTree.XMLParser(), max(AT_ONCE // 4, len(text) // 32)
    for start in range(0, len(text), piece):
        check()
        parser.feed(text[start : start + piece])
    root: ElementTree.Element = parser.close()
    return root


def _check_counts(text: str, name: str) -> None:
    if text.count("<") - text.count("</") > limits.XML_TAGS:
        raise FileError(f"{name} has more than the limit of {limits.XML_TAGS:,} tags.")
    if text.count("=") > limits.XML_ATTRIBUTES:
        raise FileError(f"{name} has more than the limit of {limits.XML_ATTRIBUTES:,} attributes.")
    if _LONG_NAMESPACE.search(text):
        raise FileError(f"{name} has a namespace past the limit of {limits.XML_NAMESPACE_LETTERS:,} letters.")


def _check_declarations(text: str, name: str) -> None:
    """Illustrator names its namespaces and styles by entities, so plain ones are let through."""
    uses = text.count("&") - text.count("&#")

    def entity(_: str, is_parameter: bool, value: str | None, *rest: object) -> None:
        if is_parameter or "&" in (value or "") or "<" in (value or ""):
            raise FileError(f"{name} has an entity made of other entities or of tags, which is not read.")
        if len(value or "") * uses > limits.XML_ENTITIES_MB * 10**6:
            raise FileError(f"{name} has entities that swell past the limit of {limits.XML_ENTITIES_MB} MB.")

    def attribute(tag: str, key: str, kind: str, default: str | None, required: bool) -> None:
        defaults.append(len(default or "") + 50)
        if sum(defaults) * tags > limits.XML_ENTITIES_MB * 10**6:
            raise FileError(f"{name} has defaults that swell past the limit of {limits.XML_ENTITIES_MB} MB.")

    def end(*_: object) -> None:
        raise _Declared

    tags, defaults = text.count("<"), list[int]()
    parser = expat.ParserCreate()
    parser.EntityDeclHandler, parser.AttlistDeclHandler = entity, attribute
    parser.EndDoctypeDeclHandler = parser.StartElementHandler = end
    # Damage stops the real reading at the same place.
    with suppress(_Declared, expat.ExpatError):
        parser.Parse(text, True)
