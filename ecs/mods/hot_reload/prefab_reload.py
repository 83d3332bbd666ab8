"""Carries an edit of a prefab over to the entities that were spawned from it."""

from typing import Any

import numpy as np

from ecs._util.arrays import Ids
from ecs._util.stored_names import stored_as
from ecs.mods.data.field_shapes import slots_of
from ecs.snapshots.records import set_field
from ecs.world import Component, Ref, World, presentation
from ecs.world.prefab import Prefab


@stored_as("ecs.mods.living.SpawnedFrom")
@presentation
class SpawnedFrom(Component):
    """The prefab that an entity came from. Entities have it only while a `Watcher` runs."""

    prefab: Ref[Prefab]


def update_spawned(world: World, former: dict[str, Prefab]) -> None:
    """Call it once the world's catalog has the prefabs that replace `former`."""
    tracked = world.gather(SpawnedFrom)
    if not len(tracked):
        return
    entities, sources = tracked.entities, np.asarray(tracked[SpawnedFrom].prefab)
    prefabs = world.catalog(Prefab).items
    for index in np.unique(sources).tolist():
        new = prefabs[index]
        if new is not None and new.name in former:
            _update(world, entities[sources == index], former[new.name], new)


def _update(world: World, ids: Ids, old: Prefab, new: Prefab) -> None:
    for template in old.components:
        if new.try_get(type(template)) is None:
            world.remove_batch(ids, type(template))
    for template in new.components:
        kind = type(template)
        before, holds = old.try_get(kind), world.has_batch(ids, kind)
        if before is None:
            world.add_batch(ids[~holds], template)
        elif isinstance(template, Component):
            _update_columns(world, ids[holds], before, template)
        else:
            _update_objects(world, ids[holds], before, template)


def _update_columns(world: World, ids: Ids, old: Any, new: Component) -> None:
    """Replace the whole component, so that its hooks run and update what they derive from it."""
    held, edited = world.read(ids, type(new)), {}
    for field in new.__fields__:
        was, now = getattr(old, field.name), getattr(new, field.name)
        if field.is_ref:
            catalog = world.catalog(field.kind)
            was, now = catalog.index(was), catalog.index(now)
        if was != now:
            column = getattr(held, field.name)
            if (untouched := column == field.dtype.type(was)).any():
                edited[field.name] = np.where(untouched, now, column)
    if edited:
        kept = {name: getattr(held, name) for name in new.__match_args__}
        world.add_batch(ids, new.columns(**kept | edited))


def _update_objects(world: World, ids: Ids, old: object, new: object) -> None:
    for name in slots_of(type(new)):
        was, now = getattr(old, name), getattr(new, name)
        if np.array_equal(was, now) if isinstance(was, np.ndarray) else was == now:
            continue
        for entity in ids.tolist():
            held = world.get(entity, type(new))
            if (getattr(held, name) == was) is True:
                set_field(held, name, getattr(world.core.copy_of(new), name))
