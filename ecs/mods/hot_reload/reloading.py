"""Reloads mods from disk, and swaps the new content into a running scene."""

from collections.abc import Collection
from typing import Any

from ecs._util.text import did_you_mean
from ecs.app import Scene
from ecs.mods.choices import Choices
from ecs.mods.content import Content
from ecs.mods.disk.files import file_stamp
from ecs.mods.hot_reload.code_reload import CodeReloader
from ecs.mods.hot_reload.prefab_reload import SpawnedFrom, update_spawned
from ecs.mods.hot_reload.system_reload import swap_systems
from ecs.mods.loader import ModLoader
from ecs.mods.smoke import smoke_test
from ecs.world import World
from ecs.world.catalog import T, TrackedCatalog
from ecs.world.prefab import Prefab


def track(content: Content) -> None:
    """Mark whatever is spawned from now on, so that an edit of its prefab can find it."""
    for prefab in content.core.merged.catalogs[Prefab].values():
        prefab.marker = (SpawnedFrom(prefab),)


def is_stale(content: Content) -> bool:
    return list(map(file_stamp, content.core.paths)) != content.core.stamps


def reloaded(content: Content) -> Content:
    """The same mods read again. Their old Python stays in place unless it `keeps_all` of them."""
    reloader = CodeReloader(content.core.root)
    kept: Collection[str] = ()
    try:
        track(latest := read_again(content, content.core.choices, reloader=reloader))
        kept = latest.core.mods if keeps_all(content, latest) else ()
    finally:
        for mod_id in [each for each in reloader.before if each not in kept]:
            reloader.undo(mod_id)
    return latest


def keeps_all(content: Content, latest: Content) -> bool:
    return {mod.path for mod in content.mods} <= {mod.path for mod in latest.mods}


def without_mod(content: Content, mod_id: str) -> Content:
    """The same content with one mod off, which is not stored. Those that need it are skipped."""
    loader = content.core
    added = {mod.id: mod.package for mod in loader.added}
    if mod_id not in added:
        raise ValueError(f"there is no mod {mod_id!r} to switch off{did_you_mean(mod_id, added)}")
    choices = loader.choices.switched(mod_id, added[mod_id].info.path, on=False)
    return read_again(content, choices)


def read_again(content: Content, choices: Choices, reloader: CodeReloader | None = None) -> Content:
    """From the same paths, and through the same smoke test."""
    old = content.core
    new = Content(ModLoader(old.paths, old.base, choices, old, reloader))
    return smoke_test(new, old.smoke_test) if old.smoke_test else new


def names_in(content: Content) -> set[str]:
    return {name for catalog in content.core.merged.catalogs.values() for name in catalog}


def refresh(scene: Scene, earlier: Content, content: Content) -> None:
    """Swap `content` into a scene that has an `earlier` version of it installed or supplied."""
    former = {prefab.name: prefab for prefab in scene.world.catalog(Prefab)}
    for kind in content.core.merged.registry.catalogued:
        _accept_old_versions(scene.world, kind)
    content.supply(scene)
    update_spawned(scene.world, former)
    if scene.core.setup.has_systems:
        swap_systems(scene, earlier.core.merged.systems, content.core.merged.systems)


class _ReloadedCatalog(TrackedCatalog[T]):
    """Maps an item from before a reload to its replacement, since the game may still hold it."""

    def index(self, item: T | None) -> int:
        return super().index(self[item.name] if item is not None and item.name in self else item)


def _accept_old_versions(world: World, kind: type) -> None:
    """The replacement shares its state with the catalog, which a system may have kept."""
    replacement: TrackedCatalog[Any] = _ReloadedCatalog(kind)
    vars(replacement).update(vars(world.catalog(kind)))
    world.core.storage.catalogs[kind] = replacement
