"""Following a harm back to the weapon or the enemy behind it."""

from typing import Any

import numpy as np

from components.bosses import Boss
from components.causes import Cause, CausedBy, Causes, LabelDef
from components.effects import ArtifactDef, ModuleDef, StatusDef
from components.enemies import Enemy
from components.weapons import WeaponDef
from ecs import Array, Ids, Prefab, World
from ecs.i18n import tr

_TITLED: tuple[type[Any], ...] = WeaponDef, ArtifactDef, ModuleDef, StatusDef


def caused_by(world: World, causes: Causes) -> object:
    """The `CausedBy` to spawn a batch with."""
    if isinstance(causes, str):
        return CausedBy(Cause(causes) if causes else None)
    known = world.catalog(Cause)
    return CausedBy.columns(
        cause=np.array([known.index(Cause(name)) if name else 0 for name in causes.tolist()])
    )


def causes_of(world: World, ids: Ids) -> Array:
    """For each entity, the name in its `CausedBy`, or else its kind of enemy."""
    marked = world.has_batch(ids, CausedBy)
    if np.count_nonzero(marked) == len(ids):
        return _names(world, Cause, world.read(ids, CausedBy).cause)
    cause, kind = np.zeros((2, len(ids)), np.int64)
    enemy = world.has_batch(ids, Enemy)
    cause[marked] = world.read(ids[marked], CausedBy).cause
    kind[enemy] = world.read(ids[enemy], Enemy).kind
    return np.where(marked, _names(world, Cause, cause), _names(world, Prefab, kind))


def title_of(world: World, cause: str) -> str:
    """What players call a cause. With no title or label, it is the words of its name."""
    for kind in _TITLED:
        if cause in world.catalog(kind):
            return tr(world.catalog(kind)[cause].title)
    for label in reversed([*world.catalog(LabelDef)]):  # a later mod's comes first
        if label.of.name == cause:
            return tr(label.title)
    prefabs = world.catalog(Prefab)
    if cause in prefabs and (boss := prefabs[cause].try_get(Boss)) and boss.fight:
        return str(tr(boss.fight.title))
    return tr(cause.rpartition(".")[2].replace("_", " ").title())


def _names(world: World, kind: type[Cause] | type[Prefab], refs: Array) -> Array:
    catalog = world.catalog(kind)
    return catalog.column("name")[refs] if len(catalog) else np.full(len(refs), "")
