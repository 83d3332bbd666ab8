"""Opens a map and the files that it names."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TypeVar
from xml.etree import ElementTree

import msgspec
import numpy as np

from ecs.draw import Image
from ecs.tiles.tiled.properties import parse_color
from ecs.tiles.tiled.xml_format import as_json

T = TypeVar("T")

MOST_BYTES = 128 * 2**20
_XML = ".tmx", ".tsx", ".tx", ".xml"


def read_document(file: Path, kind: type[T]) -> T:
    """A map, a tileset or a template, in either format. The caller names the file in errors."""
    _check_is_file(file)
    if file.stat().st_size > MOST_BYTES:
        raise ValueError(f"it is over the limit of {MOST_BYTES >> 20} MiB. Compress its layers")
    wanted = kind.__name__.lower()
    try:
        data, is_xml = file.read_bytes(), file.suffix.lower() in _XML
        document = as_json(ElementTree.fromstring(data.lstrip())) if is_xml else json.loads(data)
        if isinstance(document, dict) and (found := document.get("type", wanted)) != wanted:
            raise ValueError(f"it holds a {found!r}, not a Tiled {wanted}")
        return msgspec.convert(document, kind, strict=False)
    except OSError as error:
        raise ValueError(f"it cannot be read: {error.strerror}") from None
    except (ElementTree.ParseError, json.JSONDecodeError, UnicodeError, LookupError) as error:
        raise ValueError(f"it is damaged, or is not a Tiled {wanted}: {error}") from None
    except msgspec.ValidationError as error:
        raise ValueError(f"it is not a {wanted} as Tiled 1.2 or later saves one: {error}") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def read_image(file: Path, color_key: str) -> Image:
    try:
        _check_is_file(file)
        image = Image.load(file.name, file)
    except (OSError, ValueError) as error:
        raise ValueError(f"the image {file}: {error}") from None
    if not color_key:
        return image
    pixels = image.pixels.copy()
    pixels[np.all(pixels[..., :3] == parse_color(color_key)[1:], axis=2)] = 0
    return replace(image, pixels=pixels)


def _check_is_file(file: Path) -> None:
    if not file.is_file():
        raise ValueError("it is not a file" if file.exists() else "there is no such file")
