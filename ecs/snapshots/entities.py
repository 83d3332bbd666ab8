"""Copies a world's entities out of its tables, and puts them back in the same rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from ecs.arrays import Array, Ids, Mask
from ecs.snapshots.packing import Packer
from ecs.snapshots.unpacking import Unpacker
from ecs.time import TimeEffect
from ecs.time.ledger import EffectCarrier
from ecs.world import World
from ecs.world.catalog import Catalogs
from ecs.world.component import ComponentType, fields_of
from ecs.world.digest import is_presentation
from ecs.world.objects import make_stale, stand_in


@dataclass(frozen=True, slots=True)
class Rows:
    """Entities that have the same types. An object component has one column, of packed values."""

    ids: Ids
    columns: dict[type, list[Array]]

    def take(self, rows: Mask, without: type | None = None) -> "Rows":
        kept = {kind: arrays for kind, arrays in self.columns.items() if kind is not without}
        return Rows(self.ids[rows], {kind: [a[rows] for a in kept[kind]] for kind in kept})


def copy_rows(world: World, packer: Packer) -> Iterator[Rows]:
    """Every entity, less the effects that are timed on the raw clock."""
    for table in world._storage.archetypes.values():
        count = table.count
        if not count:
            continue
        columns = {
            kind: [array[:count].copy() for array in arrays]
            for kind, arrays in table.columns.items()
        }
        for kind in table.object_kinds:
            packed = map(packer.whole, repeat("component"), columns[kind][0])
            columns[kind] = [np.fromiter(packed, object, count)]
        rows = Rows(table.entities(), columns)
        if TimeEffect not in columns:
            yield rows
            continue
        raw = np.fromiter(map(is_presentation, table.arrays(TimeEffect)[0]), np.bool_, count)
        if not raw.all():
            yield rows.take(~raw)
        if raw.any() and EffectCarrier not in columns:
            yield rows.take(raw, without=TimeEffect)


def unpacked(rows: Rows, unpacker: Unpacker) -> Rows:
    columns = dict(rows.columns)
    for kind, arrays in columns.items():
        if not isinstance(kind, ComponentType):
            columns[kind] = [np.fromiter(map(unpacker.unpack, arrays[0]), object, len(rows.ids))]
    return Rows(rows.ids, columns)


def reindexed(rows: Rows, source: Catalogs, target: Catalogs) -> Rows:
    """With the `Ref` columns of one world's catalogs pointing into another's."""
    columns = {kind: list(arrays) for kind, arrays in rows.columns.items()}
    for kind, arrays in columns.items():
        for index, field in enumerate(fields_of(kind)):
            if field.is_ref:
                catalog = target[field.kind]
                places = [0, *(catalog.index(catalog[item.name]) for item in source[field.kind])]
                arrays[index] = np.array(places, field.dtype)[arrays[index]]
    return Rows(rows.ids, columns)


def replace_entities(
    world: World, tables: list[Rows], parents: dict[int, int], next_id: int
) -> None:
    """No hook runs. An entity whose types have not changed keeps its live objects."""
    storage, structure, context = world._storage, world._structure, world._context
    directory, entities = storage.directory, context.entities
    staying = []
    for rows in tables:
        index = storage.archetype(frozenset(rows.columns)).index
        in_place = directory.archetype[rows.ids & directory.mask] == index
        staying.append(directory.holds_many(rows.ids) & in_place)
    living = directory.living()
    kept = [rows.ids[stays] for rows, stays in zip(tables, staying, strict=True)]
    leaving = list(storage.by_archetype(np.setdiff1d(living, np.concatenate([living[:0], *kept]))))

    storage.refill([(rows.ids, rows.columns) for rows in tables], next_id)
    for archetype, ids in leaving:
        made = entities.made_for(ids)
        for entity in filter(directory.holds, made):
            for kind in archetype.signature - storage.signature(entity):
                make_stale(entities[entity][kind], entity, storage)
        context.forget(made)
    for rows in tables:
        for kind in rows.columns:
            if not isinstance(kind, ComponentType):
                for entity in entities.made_for(rows.ids):
                    entities[entity][kind] = stand_in(kind, entity, storage)
    context.drop_caches()
    structure.family.replace(parents)
    structure.despawns += 1
