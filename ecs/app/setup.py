"""What a scene remembers of how it was set up, which snapshots and saves need not hold."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from ecs.world import World

if TYPE_CHECKING:
    from ecs.app.scene import Scene

ItemKey: TypeAlias = tuple[type, str]


@dataclass(frozen=True, slots=True)
class ModSetup:
    """A mod's `on_scene` functions as one, and the resources and items that it added."""

    run: Callable[[Scene], None]
    resources: set[type]
    items: set[ItemKey]


@dataclass(slots=True)
class SceneSetup:
    """`settings` are the originals of those resources, which are captured only once changed."""

    settings: dict[type, object] = field(default_factory=dict)
    packages: dict[str, str] = field(default_factory=dict)  # where each mod's Python is imported
    migrations: dict[str, Sequence[Mapping[str, str | None]]] = field(
        default_factory=dict
    )  # by mod
    setups: dict[str, ModSetup] = field(default_factory=dict)  # by mod
    items: dict[ItemKey, Any] = field(default_factory=dict)  # those that the scene started with
    authors: dict[ItemKey, str] = field(default_factory=dict)  # the mod that defines an item
    removed: dict[str, str] = field(default_factory=dict)  # the mod that removes a definition
    # The last item of each name that a save has asked about, and whether it is a constant.
    constants: dict[ItemKey, tuple[Any, bool]] = field(default_factory=dict)
    # What `run_only_if` has added to each system, which outlasts a hot reload.
    conditions: list[tuple[str, Callable[[Any], bool]]] = field(default_factory=list)
    has_systems: bool = False  # of the mods, which a menu has not
    starting: set[type] | None = None

    def started_with(self, world: World) -> set[type]:
        """The resources that there were at the scene's first frame or load."""
        if self.starting is None:
            self.starting = set(world.core.resources)
            self.items |= items_of(world)
            for catalog in world.core.storage.catalogs.values():
                catalog.replaced.clear()
        return self.starting

    def author_of(self, key: ItemKey) -> str | None:
        """The mod that defines an item, or whose `on_scene` added it."""
        adders = (mod for mod, setup in self.setups.items() if key in setup.items)
        return self.authors.get(key) or next(adders, None)

    def set_up(self, scene: Scene, mod: str, run: Callable[[Scene], None]) -> None:
        world = scene.world
        resources, items = set(world.core.resources), items_of(world)
        run(scene)
        added = world.core.resources.keys() - resources, items_of(world).keys() - items.keys()
        self.setups[mod] = ModSetup(run, *added)


def items_of(world: World) -> dict[ItemKey, Any]:
    catalogs = world.core.storage.catalogs.items()
    return {(kind, item.name): item for kind, catalog in catalogs for item in catalog}
