"""`mod.toml`: a mod's id, version and dependencies."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ecs.mods.disk.files import MANIFEST, nfc
from ecs.mods.problems import ModError, Problem, closest, quoted
from ecs.snapshots.migrations import ENGINE

_TEXTS = {
    "id": "The name that other mods know this one by.",
    "version": 'Any text, such as "1.0".',
    "name": "A title for players.",
    "description": "What the mod does.",
}
_LISTS = {
    "requires": "Mods that must be loaded before this one.",
    "optional": "Mods that this one builds on when they are present.",
    "before": "Mods that load after this one, if present.",
    "after": "Mods that load before this one, if present.",
}
_REQUIRED = ("id", "version")


@dataclass(frozen=True, slots=True)
class ModInfo:
    """A mod's `mod.toml` and where it is. One with no readable id is known by its path."""

    id: str
    version: str
    path: Path
    name: str = ""
    description: str = ""
    requires: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()


def read_manifest(path: Path, table: dict[str, Any]) -> tuple[ModInfo, list[Problem]]:
    """The valid fields of a manifest, and an error for each invalid one."""
    fields: dict[str, Any] = {"id": str(path), "version": ""}
    causes = {key: "is missing" for key in _REQUIRED if key not in table}
    for key, value in table.items():
        try:
            fields[key] = _field(key, value)
        except ModError as error:
            causes[key] = str(error)
    info = ModInfo(path=path, **fields)
    return info, [Problem("error", info.id, MANIFEST, *each) for each in causes.items()]


def python_name(mod_id: str) -> str:
    """The id as an `import` statement would spell it."""
    return unicodedata.normalize("NFKC", mod_id).replace("-", "_")


def manifest_schema() -> dict[str, Any]:
    """JSON Schema for `mod.toml`."""
    texts = {key: {"type": "string", "description": about} for key, about in _TEXTS.items()}
    lists = {
        key: {"type": "array", "items": {"type": "string"}, "description": about}
        for key, about in _LISTS.items()
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": MANIFEST,
        "type": "object",
        "properties": {**texts, **lists},
        "required": list(_REQUIRED),
        "additionalProperties": False,
    }


def _field(key: str, value: object) -> object:
    if key in _LISTS:
        if not isinstance(value, list):
            raise ModError(f'must be a list of ids, such as ["other"], not {quoted(value)}')
        return tuple(dict.fromkeys(map(_id, value)))
    if key not in _TEXTS:
        raise ModError(f"is not a key of {MANIFEST}", suggestion=closest(key, [*_TEXTS, *_LISTS]))
    if not isinstance(value, str):
        raise ModError(f"must be text in quotes, not {quoted(value)}")
    return _id(value) if key == "id" else value


def _id(value: object) -> str:
    if not (isinstance(value, str) and _is_id(value)):
        raise ModError(f"an id is made of letters, digits, '_' and '-', unlike {quoted(value)}")
    if value == ENGINE:
        raise ModError(f"the id {ENGINE!r} is the engine's")
    return nfc(value)


def _is_id(text: str) -> bool:
    return bool(re.fullmatch(r"\S+", text)) and f"_{python_name(text)}".isidentifier()
