"""Turns a document into a snapshot for one scene, and sets aside what that scene cannot use."""

from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np

from ecs.arrays import Array, Mask
from ecs.saves.document import WHOLE, Block, Column, Document
from ecs.saves.kept import Kept, with_extra
from ecs.saves.names import Names
from ecs.scene import Scene
from ecs.snapshots.entities import Rows
from ecs.snapshots.packing import Packed
from ecs.snapshots.pending import Pending
from ecs.snapshots.state import State
from ecs.snapshots.unpacking import Missing, Unpacker, default_of, refuse_unknown_fields
from ecs.world.component import ComponentType, fields_of
from ecs.world.digest import is_presentation
from ecs.world.family import Family
from ecs.world.fields import Field

# The most slots that a world's directory is let grow to, to tell the ids of a save apart.
_MOST_SLOTS = 2**24


class Loading:
    """It changes nothing in the scene. `missing` names what has gone into `kept`."""

    def __init__(self, scene: Scene, names: Names, document: Document) -> None:
        self.kept = Kept(document.versions)
        self.missing: set[str] = set()
        self._scene = scene
        self._names = names
        self._document = document
        self._catalogs = scene.world._storage.catalogs

    def state(self) -> State:
        document, scene = self._document, self._scene
        tables, parents = self._entities()
        resources = self._resources()
        # A resource of which the save knows nothing has been added to the game since.
        given = {*scene._installed.started_with(scene.world), *scene._installed.settings}
        untouched = given - resources.keys() - set(map(self._names.find, document.removed))
        events = [(serial, event) for serial, event in document.events if self._is_usable(event)]
        cursors = {
            kind: places
            for name, places in document.cursors.items()
            if (kind := self._names.find(name))
        }
        commands = list(filter(self._is_usable, document.commands))
        if lost := self.missing & self._names.lost:
            raise Missing(min(lost))
        return State(
            tables=tables,
            parents=parents,
            next_id=document.next_id,
            resources=resources,
            untouched=list(untouched),
            pending=Pending(document.sent, events, cursors, document.turns),
            commands=commands,
            time=replace(document.time, limits=scene.time._limits | document.time.limits),
            catalogs=self._catalogs,
            types=self._names,
        )

    def _entities(self) -> tuple[list[Rows], dict[int, int]]:
        document, family = self._document, Family()
        blocks = reduce(with_extra, document.extras, document.tables)
        everyone = _checked_ids(blocks, document)
        family.replace(document.parents)
        # A parent can have been despawned while its child was kept, and takes the child along.
        orphans = family.lineage(family.children.keys() - everyone)
        unusable = family.lineage([e for block in blocks for e in self._unusable(block)]) - orphans
        absent, tables = list(orphans | unusable), []
        for block in blocks:
            if (aside := np.isin(block.ids, list(unusable))).any():
                self.kept.tables.append(block.take(aside))
            if (present := ~np.isin(block.ids, absent)).any():
                tables.append(self._rows(block.take(present)))
        self.kept.parents = {c: p for c, p in document.parents.items() if c in unusable}
        living = everyone.difference(absent)
        return tables, {c: p for c, p in document.parents.items() if c in living}

    def _unusable(self, block: Block) -> list[int]:
        """The entities that are of a missing definition. A missing picture is not enough."""
        usable = np.ones(len(block.ids), np.bool_)
        for name, columns in block.components.items():
            kind = self._names.find(name)
            if kind and not (is_presentation(kind) and isinstance(kind, ComponentType)):
                usable &= self._usable_rows(columns, len(usable))
        return block.ids[~usable].tolist()  # type: ignore[no-any-return]

    def _rows(self, block: Block) -> Rows:
        count = len(block.ids)
        arrays: dict[type, list[Array]] = {}
        for name, columns in block.components.items():
            kind, alone = self._names.find(name), Block(block.ids, {name: columns})
            if kind is None:
                self.missing.add(name)
                self.kept.extras.append(alone)
            elif isinstance(kind, ComponentType):
                if (
                    is_presentation(kind)
                    and not (usable := self._usable_rows(columns, count)).all()
                ):
                    self.kept.extras.append(alone.take(~usable))
                arrays[kind] = self._arrays(kind, columns, count)
            else:
                arrays[kind] = [np.fromiter(_as_objects(kind, columns), object, count)]
        return Rows(block.ids, arrays)

    def _arrays(self, kind: type, columns: dict[str, Column], count: int) -> list[Array]:
        fields = fields_of(kind)
        refuse_unknown_fields(kind, columns.keys() - {field.name for field in fields})
        arrays = []
        for field in fields:
            if field.name in columns:
                values = self._values(field, columns[field.name])
            else:
                values = default_of(kind, field.name)
            encoded = field.encode_many(values, count, self._catalogs)
            arrays.append(np.full(count, encoded, field.dtype))
        return arrays

    def _values(self, field: Field, column: Column) -> Any:
        if not isinstance(column, list):
            if field.is_ref:
                raise ValueError(f"{field.label} was not a Ref")
            return column
        unpack = Unpacker(self._scene, self._names).unpack
        return [unpack(cell) if self._is_usable(cell) else None for cell in column]

    def _resources(self) -> dict[type, Packed]:
        resources = {}
        for name, packed in self._document.resources.items():
            if kind := self._names.find(name):
                resources[kind] = packed
            else:
                self.missing.add(name)
                self.kept.resources[name] = packed
        return resources

    def _usable_rows(self, columns: dict[str, Column], count: int) -> Mask:
        usable = np.ones(count, np.bool_)
        for column in columns.values():
            if isinstance(column, list):
                usable &= np.fromiter(map(self._is_usable, column), np.bool_, count)
        return usable

    def _is_usable(self, packed: Packed) -> bool:
        try:
            Unpacker(self._scene, self._names).unpack(packed)
        except Missing as missing:
            self.missing.add(str(missing))
            return False
        return True


def _as_objects(kind: type, columns: dict[str, Column]) -> list[Packed]:
    if WHOLE not in columns:
        raise ValueError(f"{kind.__name__} was a Component")
    return columns[WHOLE]  # type: ignore[no-any-return]


def _checked_ids(blocks: list[Block], document: Document) -> set[int]:
    ids = np.concatenate([np.zeros(0, np.int64), *(block.ids for block in blocks)])
    sound = (
        ids.dtype == np.int64
        and ((ids > 0) & (ids < document.next_id)).all()
        and len(np.unique(ids % _MOST_SLOTS)) == len(ids)
        and all(parent < child for child, parent in document.parents.items())
    )
    if not sound:
        raise ValueError("its entities' ids make no sense")
    return set(ids.tolist())
