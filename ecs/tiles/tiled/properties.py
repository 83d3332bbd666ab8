"""Custom properties, as Python values."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from ecs.tiles.errors import within
from ecs.tiles.tiled.schema import Property

T = TypeVar("T")

_SCALARS = {"int": int, "float": float, "bool": bool}
_COLOR = re.compile(r"#?([0-9a-f]{2})?([0-9a-f]{6})", re.I)


class Reference(NamedTuple):
    """Stands for an object until they have all been read."""

    id: int


def read_properties(properties: list[Property], folder: Path) -> dict[str, Any]:
    values = {}
    for each in properties:
        with within(f"the property {each.name!r}"):
            values[each.name] = _value(each, folder)
    return values


def setting(properties: Mapping[str, Any], name: str, kind: type[T]) -> T | None:
    """A property that the engine reads. Tiled makes a new one a string, so text will do."""
    if name not in properties:
        return None
    with within(f"the property {name!r}"):
        return msgspec.convert(properties[name], kind, strict=False)


def parse_color(text: str) -> tuple[int, ...]:
    """Alpha, red, green and blue."""
    if not (match := _COLOR.fullmatch(text)):
        raise ValueError(f"{text!r} is not a colour, such as #ff8800")
    return tuple(bytes.fromhex((match[1] or "ff") + match[2]))


def rgb(text: str) -> int | None:
    return int.from_bytes(parse_color(text)[1:]) if text else None


def _value(raw: Property, folder: Path) -> Any:
    match raw.type:
        case "class" if isinstance(raw.value, list):  # JSON has a plain dict, without the types
            return read_properties(msgspec.convert(raw.value, list[Property]), folder)
        case "list":
            return [_value(item, folder) for item in msgspec.convert(raw.value, list[Property])]
        case "color":
            return rgb(str(raw.value))
        case "file":
            return folder / str(raw.value) if raw.value else None
        case "object":
            return Reference(msgspec.convert(raw.value or 0, int, strict=False))
        case kind if kind in _SCALARS:
            return msgspec.convert(raw.value, _SCALARS[kind], strict=False)
    return raw.value
