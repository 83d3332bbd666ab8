"""Reloads mods from disk, and swaps the new content into a running scene."""

from pathlib import Path
from typing import Any

from ecs._util.text import did_you_mean
from ecs.app import Scene
from ecs.mods.content import Content
from ecs.mods.disk.files import file_stamp
from ecs.mods.hot_reload.prefab_reload import SpawnedFrom, update_spawned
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
    """The same mods with their data, images and sounds read again. No `setup` is run."""
    track(latest := _read_again(content.core, content.core.paths))
    return latest


def without_mod(content: Content, mod_id: str) -> Content:
    """The same content with one mod switched off. Those that require it are skipped."""
    loader = content.core
    added = {mod.id: mod.package for mod in loader.added}
    if mod_id not in added:
        raise ValueError(f"there is no mod {mod_id!r} to switch off{did_you_mean(mod_id, added)}")
    paths = [path for path, package in loader.packages.items() if package is not added[mod_id]]
    return _read_again(loader, paths)


def _read_again(earlier: ModLoader, paths: list[Path]) -> Content:
    content = Content(ModLoader(paths, earlier.base, earlier, off=earlier.off, order=earlier.order))
    return smoke_test(content, earlier.smoke_test) if earlier.smoke_test else content


def names_in(content: Content) -> set[str]:
    return {name for catalog in content.core.merged.catalogs.values() for name in catalog}


def refresh(scene: Scene, content: Content) -> None:
    """Swap `content` into a scene that has an earlier version of it installed."""
    former = {prefab.name: prefab for prefab in scene.world.catalog(Prefab)}
    for kind in content.core.merged.registry.catalogued:
        _accept_old_versions(scene.world, kind)
    content.supply(scene)
    update_spawned(scene.world, former)


class _ReloadedCatalog(TrackedCatalog[T]):
    """Maps an item from before a reload to its replacement, since the game may still hold it."""

    def index(self, item: T | None) -> int:
        return super().index(self[item.name] if item is not None and item.name in self else item)


def _accept_old_versions(world: World, kind: type) -> None:
    """The replacement shares its state with the catalog, which a system may have kept."""
    replacement: TrackedCatalog[Any] = _ReloadedCatalog(kind)
    vars(replacement).update(vars(world.catalog(kind)))
    world.core.storage.catalogs[kind] = replacement
