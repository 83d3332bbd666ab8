"""Gives Tiled's XML the shape of its JSON. Numbers stay text, which the schema converts."""

from typing import Any
from xml.etree.ElementTree import Element

_LAYERS = "layer", "imagelayer", "objectgroup", "group"
_LISTS = {"tile": "tiles", "object": "objects", "tileset": "tilesets"}


def as_json(root: Element) -> dict[str, Any]:
    parts: dict[str, Any]
    if root.tag == "template":
        parts = {child.tag: _converted(child) for child in root}
    else:
        parts = {"layers": [], **_converted(root)}
    return {**parts, "type": root.tag}


def _converted(element: Element) -> dict[str, Any]:
    parts: dict[str, Any] = dict(element.attrib)
    for child in element:
        match tag := child.tag:
            case "objectgroup" if element.tag == "tile":
                parts[tag] = _converted(child)
            case _ if tag in _LAYERS:
                layer = {**_converted(child), "type": "tilelayer" if tag == "layer" else tag}
                parts.setdefault("layers", []).append(layer)
            case _ if tag in _LISTS:
                parts.setdefault(_LISTS[tag], []).append(_converted(child))
            case "properties":
                parts[tag] = list(map(_property, child))
            case "data":
                parts |= _data(child)
            case "image":
                parts |= _image(child)
            case "animation":
                parts[tag] = [frame.attrib for frame in child]
            case "tileoffset":
                parts[tag] = child.attrib
            case "polygon" | "polyline":
                points = (point.partition(",") for point in child.get("points", "").split())
                parts[tag] = [{"x": x, "y": y} for x, _, y in points]
            case "point" | "ellipse":
                parts[tag] = True
            case "text":
                parts[tag] = {"text": child.text or ""}
    return parts


def _property(element: Element) -> dict[str, Any]:
    value: object = element.get("value", element.text or "")  # several lines are its text
    if element.get("type") == "class":
        value = list(map(_property, element.iterfind("properties/property")))
    elif element.get("type") == "list":
        value = list(map(_property, element))
    return {**element.attrib, "value": value}


def _image(image: Element) -> dict[str, str]:
    if image.find("data") is not None:
        raise ValueError("it holds an image's own data. Save the image as a file, and use that")
    return {"image": image.get("source", ""), "transparentcolor": image.get("trans", "")}


def _data(data: Element) -> dict[str, Any]:
    def cells(holder: Element) -> str | list[str]:
        if "encoding" in data.attrib:
            return holder.text or ""
        return [tile.get("gid", "0") for tile in holder]

    chunks = [{**chunk.attrib, "data": cells(chunk)} for chunk in data.iterfind("chunk")]
    return {**data.attrib, "chunks": chunks, "data": None if chunks else cells(data)}
