"""Renames what a save names, to bring it from one version of a game or a mod to the next."""

from typing import Any, TypeVar

from msgspec.structs import replace

from ecs.installed import Renames
from ecs.saves.document import Block, Column, Document
from ecs.snapshots.packing import NAMES_A_TYPE, Packed

T = TypeVar("T")


def migrated(document: Document, renames: Renames) -> Document:
    rename = _Renamer(renames)
    resources = {name: rename.value(each) for name, each in document.resources.items()}
    return replace(
        document,
        tables=list(map(rename.block, document.tables)),
        extras=list(map(rename.block, document.extras)),
        about=rename.plain(document.about),
        resources=rename.keys(resources),
        removed=list(rename.keys(dict.fromkeys(document.removed))),
        events=[(serial, rename.value(event)) for serial, event in document.events],
        cursors=rename.keys(document.cursors),
        commands=list(map(rename.value, document.commands)),
    )


class _Renamer:
    def __init__(self, renames: Renames) -> None:
        self._renames = renames

    def keys(self, named: dict[str, T], prefix: str = "") -> dict[str, T]:
        """Those that are renamed to None are dropped."""
        pairs = ((self._renames.get(prefix + name, name), each) for name, each in named.items())
        return {name: each for name, each in pairs if name is not None}

    def block(self, block: Block) -> Block:
        components = {
            name: self.keys({f: self._column(each) for f, each in columns.items()}, f"{name}.")
            for name, columns in block.components.items()
        }
        return Block(block.ids, self.keys(components))

    def value(self, packed: Packed) -> Packed:
        if type(packed) is str:
            return self._text(packed)
        if type(packed) is not list:
            return packed
        tag, label, head, parts = packed
        if tag == "record":
            parts = self.keys({f: self.value(each) for f, each in parts.items()}, f"{head}.")
        elif tag in ("item", "enum") and isinstance(parts[0], str):
            parts = [self._name(parts[0], f"{head}." if tag == "enum" else "")]
        else:
            parts = list(map(self.value, parts))
        return [tag, label, self._name(head) if tag in NAMES_A_TYPE else head, parts]

    def plain(self, data: Any) -> Any:
        if isinstance(data, dict):
            return {self.plain(key): self.plain(each) for key, each in data.items()}
        if isinstance(data, list):
            return list(map(self.plain, data))
        return self._text(data) if isinstance(data, str) else data

    def _text(self, text: str) -> str:
        """State may hold a definition's name as text. One with no dot could be any word."""
        return self._name(text) if "." in text else text

    def _column(self, column: Column) -> Any:
        return list(map(self.value, column)) if isinstance(column, list) else column

    def _name(self, name: str, prefix: str = "") -> str:
        return self._renames.get(prefix + name) or name
