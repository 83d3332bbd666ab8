"""Copies a world's entities out of its tables, and puts them back in the same rows."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ecs._util.arrays import Array, Ids, Mask
from ecs._util.presentation import is_presentation
from ecs.snapshots.graph import LINKS, is_links
from ecs.snapshots.packing import Packer
from ecs.time import TimeEffect
from ecs.time.effect_index import EffectCarrier
from ecs.world import World
from ecs.world.catalog import Catalogs
from ecs.world.component import ComponentType, fields_of
from ecs.world.proxies import make_proxy, make_stale
from ecs.world.table import Table, dtypes_of


@dataclass(frozen=True, slots=True)
class Rows:
    """Entities that have the same types. An object component has one column, of its nodes."""

    ids: Ids
    columns: dict[type, list[Array]]

    def roots(self) -> list[int]:
        linked = (a for arrays in self.columns.values() for a in arrays if is_links(a))
        return [index for array in linked for index in array.tolist()]

    def take(self, rows: Mask, without: type | None = None) -> "Rows":
        kept = {kind: arrays for kind, arrays in self.columns.items() if kind is not without}
        return Rows(self.ids[rows], {kind: [a[rows] for a in kept[kind]] for kind in kept})


def column_bytes(world: World) -> int:
    """About what the rows of simulated entities take. It does not depend on the frame rate."""
    tables = world.core.storage.archetypes.values()
    return sum(table.count * _row_bytes(table.signature) for table in tables if table.count)


def is_cosmetic(signature: frozenset[type]) -> bool:
    """An effect's carrier counts as cosmetic, as it may be timed on the raw clock."""
    return EffectCarrier in signature or all(map(is_presentation, signature))


@functools.lru_cache(maxsize=4096)
def _row_bytes(signature: frozenset[type]) -> int:
    columns = sum(dtype.itemsize for kind in signature for dtype in dtypes_of(kind))
    return 0 if is_cosmetic(signature) else np.dtype(np.int64).itemsize + columns


def copy_rows(tables: Iterable[Table], packer: Packer) -> Iterator[Rows]:
    """Their entities, less the effects that are timed on the raw clock."""
    for table in tables:
        count = table.count
        columns = {
            kind: [array[:count].copy() for array in arrays]
            for kind, arrays in table.columns.items()
        }
        for kind in table.object_kinds:
            nodes = (packer.pack("component", each) for each in columns[kind][0])
            columns[kind] = [np.fromiter(nodes, LINKS, count)]
        rows = Rows(table.entities(), columns)
        if TimeEffect not in columns:
            yield rows
            continue
        raw = np.fromiter(map(is_presentation, table.arrays(TimeEffect)[0]), np.bool_, count)
        if not raw.all():
            yield rows.take(~raw)
        if raw.any() and EffectCarrier not in columns:
            yield rows.take(raw, without=TimeEffect)


def unpacked(rows: Rows, made: Mapping[int, Any]) -> Rows:
    columns = dict(rows.columns)
    for kind, arrays in columns.items():
        if not isinstance(kind, ComponentType):
            objects = map(made.__getitem__, arrays[0].tolist())
            columns[kind] = [np.fromiter(objects, object, len(rows.ids))]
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
    storage, structure, context = world.core.storage, world.core.structure, world.core.context
    entity_index, entities = storage.entity_index, context.entities
    staying = []
    for rows in tables:
        index = storage.archetype(frozenset(rows.columns)).index
        in_place = entity_index.archetype[rows.ids & entity_index.mask] == index
        staying.append(entity_index.holds_many(rows.ids) & in_place)
    living = entity_index.living()
    kept = [rows.ids[stays] for rows, stays in zip(tables, staying, strict=True)]
    leaving = list(storage.by_archetype(np.setdiff1d(living, np.concatenate([living[:0], *kept]))))

    world.core.mover.refill([(rows.ids, rows.columns) for rows in tables], next_id)
    for archetype, ids in leaving:
        made = entities.made_for(ids)
        for entity in filter(entity_index.holds, made):
            for kind in archetype.signature - storage.signature(entity):
                make_stale(entities[entity][kind], entity, storage)
        context.forget(made)
    for rows in tables:
        for kind in rows.columns:
            if not isinstance(kind, ComponentType):
                for entity in entities.made_for(rows.ids):
                    entities[entity][kind] = make_proxy(kind, entity, storage)
    context.drop_caches()
    structure.hierarchy.replace(parents)
