"""`mod.toml`: a mod's id, version and dependencies."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ecs.mods.disk.files import MANIFEST, nfc
from ecs.mods.disk.versions import checked_range
from ecs.mods.problems import ModError, Problem, closest, quoted
from ecs.snapshots.migrations import ENGINE

_TEXTS = {
    "id": "The name that other mods know this one by.",
    "version": 'Any text, such as "1.0".',
    "name": "A title for players.",
    "description": "What the mod does.",
    "author": "Who made it.",
    "homepage": "Where to read more.",
    "game_version": 'The versions of the game that it works with, such as ">=0.2, <0.4".',
}
_LISTS = {
    "requires": 'Mods that this one needs, such as "fire" or "fire >=1.2".',
    "optional": "Mods that this one builds on when they are present.",
    "conflicts": "Mods that this one cannot be used with.",
    "before": "Mods that load after this one, if present.",
    "after": "Mods that load before this one, if present.",
}
_REQUIRED = ("id", "version")
_WITH_RANGES = ("requires", "optional", "conflicts")
_ID_AND_RANGE = re.compile(r"([^<>=!~]*)(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class ModInfo:
    """A mod's `mod.toml` and where it is. One with no readable id is known by its path.

    The lists hold bare ids. `ranges` has the versions that go with one, by the list's name and
    the id: `{("requires", "fire"): ">=1.2"}`.
    """

    id: str
    version: str
    path: Path
    name: str = ""
    description: str = ""
    requires: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()
    author: str = ""
    homepage: str = ""
    game_version: str = ""
    ranges: Mapping[tuple[str, str], str] = field(default_factory=dict, hash=False)


def read_manifest(path: Path, table: dict[str, Any]) -> tuple[ModInfo, list[Problem]]:
    """The valid fields of a manifest, and an error for each invalid one."""
    fields: dict[str, Any] = {"id": str(path), "version": "", "ranges": {}}
    causes = {key: "is missing" for key in _REQUIRED if key not in table}
    for key, value in table.items():
        try:
            if key in _LISTS:
                named = _mods(key, value)
                fields[key] = tuple(named)
                fields["ranges"] |= {(key, mod): each for mod, each in named.items() if each}
            else:
                fields[key] = _text(key, value)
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


def _mods(key: str, value: object) -> dict[str, str]:
    """Each id in a list, with its range of versions, which may be empty."""
    if not isinstance(value, list):
        raise ModError(f'must be a list of ids, such as ["other"], not {quoted(value)}')
    mods: dict[str, str] = {}
    for item in value:
        parts = key in _WITH_RANGES and isinstance(item, str) and _ID_AND_RANGE.fullmatch(item)
        if parts and (spaced := re.fullmatch(r"(\S+)\s+(\d\S*)", item)):
            raise ModError(
                f"{quoted(item)} has no comparison", suggestion=" >=".join(spaced.groups())
            )
        mod, versions = (
            (_id(parts[1].strip()), checked_range(parts[2])) if parts else (_id(item), "")
        )
        if mods.setdefault(mod, versions) != versions:
            raise ModError(f"lists {mod!r} twice, with different versions")
    return mods


def _text(key: str, value: object) -> str:
    if key not in _TEXTS:
        raise ModError(f"is not a key of {MANIFEST}", suggestion=closest(key, [*_TEXTS, *_LISTS]))
    if not isinstance(value, str):
        raise ModError(f"must be text in quotes, not {quoted(value)}")
    if key == "game_version":
        return checked_range(value)
    return _id(value) if key == "id" else value


def _id(value: object) -> str:
    if not (isinstance(value, str) and _is_id(value)):
        raise ModError(f"an id is made of letters, digits, '_' and '-', unlike {quoted(value)}")
    if value == ENGINE:
        raise ModError(f"the id {ENGINE!r} is the engine's")
    return nfc(value)


def _is_id(text: str) -> bool:
    return bool(re.fullmatch(r"\S+", text)) and f"_{python_name(text)}".isidentifier()
