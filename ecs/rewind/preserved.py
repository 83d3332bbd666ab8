"""State that is saved like any other, but that a rewind leaves as it is."""

from typing import Any, TypeVar, cast

import numpy as np

from ecs._util.stored_names import stored_name
from ecs.world import Component, World

Kind = TypeVar("Kind", bound=type)


def not_rewound(kind: Kind) -> Kind:
    """Mark a component or resource type that a rewind must not undo, such as its own charges."""
    cast(Any, kind).__not_rewound__ = True
    return kind


class PreservedState:
    """The marked state of a world as it is now."""

    def __init__(self, world: World) -> None:
        self._living = world.core.storage.entity_index.living()
        self._resources = {
            kind: held for kind, held in world.core.resources.items() if _marked(kind)
        }
        self._components: dict[type, tuple[Any, Any]] = {}
        for kind in filter(_marked, world.core.storage.kinds):
            ids = self._living[world.has_batch(self._living, kind)]
            if issubclass(kind, Component):
                held = world.read(ids, kind)
                values: Any = {name: getattr(held, name) for name in kind.__match_args__}
            else:
                values = [world.get(entity, kind) for entity in ids.tolist()]
            self._components[kind] = ids, values

    def put_back(self, world: World) -> None:
        """After a restore. Only entities that are alive both then and now are touched."""
        for kind in list(filter(_marked, world.core.resources)):
            del world.core.resources[kind]
        world.core.resources.update(self._resources)
        for kind in sorted(self._components, key=stored_name):
            ids, values = self._components[kind]
            world.remove_batch(np.setdiff1d(self._living, ids), kind)
            if issubclass(kind, Component):
                world.add_batch(ids, kind.columns(**values))
            else:
                for entity, component in zip(ids.tolist(), values, strict=True):
                    if world.exists(entity):
                        world.add(entity, component)


def _marked(kind: type) -> bool:
    return getattr(kind, "__not_rewound__", False)
