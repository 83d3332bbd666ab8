"""Renames what a save names, to bring it from one version of a game or a mod to the next."""

from typing import Any

from msgspec.structs import replace

from ecs.migrations import Renames, renamed_keys, renamed_text
from ecs.saves.document import Block, Column, Document
from ecs.snapshots.packing import NAMES_A_TYPE, Packed


def migrated(document: Document, renames: Renames) -> Document:
    rename = _Renamer(renames)
    resources = {name: rename.value(each) for name, each in document.resources.items()}
    cursors = {kind: renamed_keys(each, renames) for kind, each in document.cursors.items()}
    return replace(
        document,
        tables=list(map(rename.block, document.tables)),
        extras=list(map(rename.block, document.extras)),
        about=renamed_text(document.about, renames),
        resources=renamed_keys(resources, renames),
        removed=list(renamed_keys(dict.fromkeys(document.removed), renames)),
        events=[(at, rename.value(each)) for at, each in document.events if rename.keeps(each)],
        cursors=renamed_keys(cursors, renames),
        turns=renamed_keys(document.turns, renames),
        commands=[rename.value(each) for each in document.commands if rename.keeps(each)],
    )


class _Renamer:
    def __init__(self, renames: Renames) -> None:
        self._renames = renames

    def block(self, block: Block) -> Block:
        components = {
            name: self._fields(name, {field: self._column(each) for field, each in columns.items()})
            for name, columns in block.components.items()
        }
        return Block(block.ids, renamed_keys(components, self._renames))

    def keeps(self, packed: Packed) -> bool:
        """False for an object whose class is dropped."""
        is_named = type(packed) is list and packed[0] in NAMES_A_TYPE
        return not is_named or self._renames.get(packed[2], "") is not None

    def value(self, packed: Packed) -> Packed:
        if type(packed) is not list:
            return renamed_text(packed, self._renames)
        tag, label, head, parts = packed
        if tag == "record":
            parts = self._fields(head, {field: self.value(each) for field, each in parts.items()})
        elif tag in ("item", "enum") and isinstance(parts[0], str):
            parts = [self._name(parts[0], f"{head}." if tag == "enum" else "")]
        else:
            parts = list(map(self.value, parts))
        return [tag, label, self._name(head) if tag in NAMES_A_TYPE else head, parts]

    def _fields(self, owner: str, fields: dict[str, Any]) -> dict[str, Any]:
        return renamed_keys(fields, self._renames, f"{owner}.")

    def _column(self, column: Column) -> Any:
        return list(map(self.value, column)) if isinstance(column, list) else column

    def _name(self, name: str, prefix: str = "") -> str:
        return self._renames.get(prefix + name) or name
