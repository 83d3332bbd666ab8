"""Opens a map, a tileset or a template."""

import json
from pathlib import Path
from typing import TypeVar
from xml.etree import ElementTree

import msgspec

from ecs.tiles.tiled.xml_format import as_json

T = TypeVar("T")

MOST_BYTES = 128 * 2**20
_XML = ".tmx", ".tsx", ".tx", ".xml"


def read_document(file: Path, kind: type[T]) -> T:
    """A map, a tileset or a template, in either format. The caller names the file in errors."""
    check_is_file(file)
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


def check_is_file(file: Path) -> None:
    if not file.is_file():
        raise ValueError("it is not a file" if file.exists() else "there is no such file")
