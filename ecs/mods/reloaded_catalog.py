"""The catalogs of a scene whose content has been swapped while it ran."""

from typing import Any

from ecs.world import Catalog, World
from ecs.world.catalog import T


class ReloadedCatalog(Catalog[T]):
    """Takes an earlier reading of an item for the present one, since the game may still hold it."""

    def index(self, item: T | None) -> int:
        return super().index(self[item.name] if item is not None and item.name in self else item)


def accept_earlier_readings(world: World, kind: type) -> None:
    """The replacement shares its state with the catalog, which a system may have kept."""
    reloaded: Catalog[Any] = ReloadedCatalog(kind)
    vars(reloaded).update(vars(world.catalog(kind)))
    world._storage.catalogs[kind] = reloaded
