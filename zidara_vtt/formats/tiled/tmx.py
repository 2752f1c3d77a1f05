"""Tiled's XML (maps, tilesets and templates) in the shape of its JSON."""

from typing import Any
from xml.etree.ElementTree import Element

from zidara_vtt import limits
from zidara_vtt.formats.imported import Unreadable

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
Fields = dict[str, Any]


def fields_of(root: Element) -> Fields:
    # As in JSON, before each becomes a string of its own.
    if sum(text.count(",") for text in root.itertext()) > limits.JSON_VALUES:
        raise Unreadable(f"it has more than the limit of {limits.JSON_VALUES:,} values")
    fields = _own(root)
    if root.tag == "map":
        fields |= {"tilesets": [fields_of(each) for each in root.findall("tileset")], "layers": _layers(root)}
    elif root.tag == "template":
        fields |= {child.tag: _own(child) for child in root}
    else:
        fields["tiles"] = [_own(tile) for tile in root.findall("tile")]
        if (offset := root.find("tileoffset")) is not None:
            fields["tileoffset"] = offset.attrib
    return fields


def _own(element: Element) -> Fields:
    fields: Fields = dict(element.attrib)
    if (image := element.find("image")) is not None:
        fields |= {"image": image.get("source", ""), "transparentcolor": image.get("trans", "")}
    return fields


def _layers(parent: Element, depth: int = 0) -> list[Fields]:
    if depth > limits.TILED_GROUPS:
        raise Unreadable(f"its groups are nested more than {limits.TILED_GROUPS} deep")
    layers = []
    for element in (child for child in parent if child.tag in _LAYERS):
        layer = _own(element) | {
            "type": _LAYERS[element.tag],
            "layers": _layers(element, depth + 1),
            "objects": [_own(each) for each in element.findall("object")],
        }
        if (data := element.find("data")) is not None:
            encoding = data.get("encoding", "")
            layer["compression"] = data.get("compression", "")
            if chunks := data.findall("chunk"):
                layer["chunks"] = [chunk.attrib | {"data": _gids(chunk, encoding)} for chunk in chunks]
            elif len(data) or (data.text or "").strip():
                layer["data"] = _gids(data, encoding)
        layers.append(layer)
    return layers


def _gids(data: Element, encoding: str) -> list[str] | str:
    match encoding:
        case "base64":
            return data.text or ""
        case "csv":
            text = data.text or ""
            # What is left over past one value for each comma and line is refused as no number.
            return text.replace(",", " ").split(
                maxsplit=text.count(",") + min(text.count("\n"), limits.MAP_CELLS)
            )
        case "":
            return [tile.get("gid", "0") for tile in data.findall("tile")]
    raise Unreadable(f'a layer has the unknown encoding "{encoding[:20]}"')
